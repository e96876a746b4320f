package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

// corpus is a folder with one OCI layout per recipe, and the tools to try on it.
type corpus struct {
	dir       string
	gpucompat string
	registry  string
	cuobjdump string
}

// A step is what a command does with one image, once that is built.
type step func(context.Context, recipe) error

// forEach builds what is missing and runs the step. It goes on after an image fails.
func (c *corpus) forEach(ctx context.Context, names []string, run step) error {
	recipes, err := recipesNamed(names...)
	if err != nil {
		return err
	}

	var failures []error
	for _, r := range recipes {
		if err := c.process(ctx, r, run); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.Name, err))
		}
	}
	return errors.Join(failures...)
}

func (c *corpus) process(ctx context.Context, r recipe, run step) error {
	image, err := c.build(ctx, r)
	if err != nil {
		return err
	}

	if c.registry != "" {
		if err := push(ctx, image, c.input(r)); err != nil {
			return err
		}
	}
	return run(ctx, r)
}

func push(ctx context.Context, image v1.Image, reference string) error {
	ref, err := name.ParseReference(reference)
	if err != nil {
		return err
	}
	return remote.Write(ref, image, remote.WithContext(ctx))
}

// input names a recipe's image for gpucompat.
func (c *corpus) input(r recipe) string {
	if c.registry == "" {
		return "oci-dir:" + c.layoutDir(r.Name)
	}
	return c.registry + "/corpus:" + r.Name
}

func (c *corpus) layoutDir(name string) string { return filepath.Join(c.dir, name) }

func (c *corpus) blobDir(name string) string {
	return filepath.Join(c.layoutDir(name), "blobs", "sha256")
}

// open returns an image that has been built.
func (c *corpus) open(name string) (v1.Image, error) {
	index, err := layout.ImageIndexFromPath(c.layoutDir(name))
	if err != nil {
		return nil, err
	}
	manifest, err := index.IndexManifest()
	if err != nil {
		return nil, err
	}

	if len(manifest.Manifests) == 0 {
		return nil, fmt.Errorf("%s holds no image", c.layoutDir(name))
	}
	return index.Image(manifest.Manifests[0].Digest)
}
