package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/registry"
)

// ErrBadReference marks an input that is neither a file nor a reference.
var ErrBadReference = errors.New("not a file or an image reference")

// Reference parses a registry reference, with or without its prefix.
func (o *Opener) Reference(input string) (name.Reference, error) {
	if input = strings.TrimPrefix(input, "docker://"); !portAndPath.MatchString(input) {
		input = strings.TrimPrefix(input, "registry:")
	}
	ref, err := name.ParseReference(input, o.Registry.NameOptions()...)
	if err != nil || strings.Contains(input, "://") {
		return nil, fmt.Errorf("%w; write HOST/REPOSITORY:TAG in lower case, with no https:// and no login in it", ErrBadReference)
	}
	return ref, nil
}

func (o *Opener) openRegistry(ctx context.Context, location string, want Want) (*Source, error) {
	ref, err := o.Reference(location)
	if err != nil {
		return nil, err
	}
	repository, err := o.Registry.Repository(ctx, ref.Context())
	if err != nil {
		return nil, err
	}
	r := &resolver{store: registryStore{repository}, cache: o.Cache}
	digest, doc, err := r.resolveTag(ctx, repository, ref)
	if err != nil {
		return nil, err
	}
	s := &Source{readLayer: registryStore{repository}.readLayer}
	if tag, ok := ref.(name.Tag); ok {
		s.Tags = []string{tag.TagStr()}
	}
	if doc.Image == nil {
		s.IndexDigest = digest
	}
	s.Images, err = r.images(ctx, doc, want, 0)
	return s, err
}

// resolveTag asks the registry even when the cache could answer, so that a
// deleted image or a refused login is noticed.
func (r *resolver) resolveTag(ctx context.Context, repository *registry.Repository, ref name.Reference) (string, *document, error) {
	digest, err := repository.Resolve(ctx, ref)
	if err != nil {
		return "", nil, err
	}
	if pinned, ok := ref.(name.Digest); ok && digest != "" {
		digest = pinned.DigestStr()
	}
	if digest != "" {
		// Some registries give a digest by which they will not serve the manifest.
		if doc, err := r.document(ctx, digest); !errors.Is(err, registry.ErrNotFound) {
			return digest, doc, err
		}
	}
	raw, err := repository.Manifest(ctx, ref)
	if err != nil {
		return "", nil, err
	}
	hash, _, err := v1.SHA256(bytes.NewReader(raw))
	if err != nil {
		return "", nil, err
	}
	doc, err := r.parse(ctx, hash.String(), raw)
	return hash.String(), doc, err
}

type registryStore struct{ repository *registry.Repository }

func (s registryStore) has(v1.Descriptor) bool { return true }

func (s registryStore) manifest(ctx context.Context, d v1.Descriptor) ([]byte, error) {
	return s.repository.ManifestAt(ctx, d.Digest)
}

func (s registryStore) config(ctx context.Context, d v1.Descriptor) ([]byte, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return io.ReadAll(s.repository.Blob(ctx, d))
}

func (s registryStore) readLayer(ctx context.Context, l Layer, meter Meter) (*layer.Record, error) {
	digest, err := v1.NewHash(l.Digest)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	blob := s.repository.Blob(ctx, v1.Descriptor{Digest: digest, Size: l.Size})
	return layer.Read(ctx, meter.count(blob), l.Expect, meter.Budget)
}
