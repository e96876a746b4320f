// Command corpus builds real GPU images from PyPI and conda-forge, and holds
// gpucompat against them. The images are gigabytes and hold NVIDIA's binaries,
// so they are built on demand and never committed.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/spf13/cobra"
)

// corpus is a folder with one OCI layout per recipe, and the tools to try on it.
type corpus struct {
	dir       string
	gpucompat string
	registry  string
	cuobjdump string
}

func main() {
	c := &corpus{}
	root := &cobra.Command{Use: "corpus", Short: "Build real GPU images, and hold gpucompat against them", SilenceUsage: true}
	flags := root.PersistentFlags()
	flags.StringVar(&c.dir, "dir", filepath.Join(os.TempDir(), "gpucompat-corpus"), "where the images are kept")
	flags.StringVar(&c.gpucompat, "gpucompat", "gpucompat", "the binary under test")
	flags.StringVar(&c.registry, "registry", "", "a registry on loopback to push to and scan from, such as 127.0.0.1:5000")
	flags.StringVar(&c.cuobjdump, "cuobjdump", "cuobjdump", "cuobjdump 12.9; version 13 aborts on sm_35")
	for _, step := range []struct {
		use, short string
		run        func(context.Context, recipe) error
	}{
		{"build", "Build the images, and push them if there is a --registry", func(context.Context, recipe) error { return nil }},
		{"verify", "Compare the verdicts on all built-in sites with the expected ones", c.verify},
		{"cubins", "Compare the cubin counts of every ELF file with cuobjdump's", c.compareCubins},
		{"bench", "Time gpucompat beside igzip, syft, and crane with cuobjdump", c.bench},
	} {
		root.AddCommand(&cobra.Command{
			Use: step.use + " [NAME...]", Short: step.short,
			RunE: func(cmd *cobra.Command, names []string) error { return c.each(cmd.Context(), names, step.run) },
		})
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := root.ExecuteContext(ctx)
	if stop(); err != nil {
		os.Exit(1)
	}
}

// each builds what is missing, and goes on after an image fails.
func (c *corpus) each(ctx context.Context, names []string, run func(context.Context, recipe) error) error {
	recipes, failures := recipesNamed(names...)
	log.SetFlags(0)
	for _, r := range recipes {
		err := c.provide(ctx, r)
		if err == nil {
			err = run(ctx, r)
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", r.Name, err))
		}
	}
	return failures
}

func (c *corpus) provide(ctx context.Context, r recipe) error {
	image, err := c.build(ctx, r)
	if err != nil || c.registry == "" {
		return err
	}
	ref, err := name.ParseReference(c.input(r))
	if err != nil {
		return err
	}
	return remote.Write(ref, image, remote.WithContext(ctx))
}

func (c *corpus) input(r recipe) string {
	if c.registry == "" {
		return "oci-dir:" + c.layoutDir(r.Name)
	}
	return c.registry + "/corpus:" + r.Name
}
