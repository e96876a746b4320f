package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/gpucompat/gpucompat/scanner/internal/input"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/registry"
	"github.com/gpucompat/gpucompat/scanner/internal/resolve"
)

// packageSource is one image, with a layer for each package.
type packageSource struct {
	client *registry.Client
	logins *resolve.Logins

	image  Image
	byFile map[string]resolve.Package
}

// OpenPackages returns a Source whose layers are the packages, in their order.
func (o *Opener) OpenPackages(ctx context.Context, packages []resolve.Package, logins *resolve.Logins) (Source, error) {
	s := &packageSource{client: o.Registry, logins: logins, byFile: map[string]resolve.Package{}}
	for _, p := range packages {
		key := cacheKey(p)

		// A file on disk is cached by its own hash, and only if that is all that the list
		// asks of it. Otherwise it is read, which checks it against the list.
		if p.Path != "" {
			sum, size, err := hashFile(ctx, p.Path)
			if err != nil {
				return nil, err
			}

			p.Size, p.Hash = size, cmp.Or(p.Hash, sum)
			key = ""
			if p.Hash == sum && len(p.OneOf) == 0 {
				key = sum
			}
		}

		l := Layer{Size: p.Size, Step: "install " + p.FileName, File: p.FileName, IsPackage: true}
		l.Digest = key
		s.image.Layers = append(s.image.Layers, l)
		s.byFile[p.FileName] = p
	}
	return s, nil
}

// cacheKey is a digest of a package's URL and its listed hashes. With the hash alone, a lock
// file whose URL leads to another file would pass on a warm cache and fail on a cold one.
// The key is empty for a package without a hash, whose URL may have other bytes tomorrow.
func cacheKey(p resolve.Package) string {
	if p.URL == nil || p.Hash == "" && len(p.OneOf) == 0 {
		return ""
	}

	address := *p.URL
	address.User = nil
	return fmt.Sprintf("sha256:%x", sha256.Sum256(fmt.Appendln(nil, address.String(), p.Hash, p.OneOf)))
}

func hashFile(ctx context.Context, path string) (sum string, size int64, err error) {
	file, err := input.OpenRegular(path)
	if err != nil {
		return "", 0, err
	}
	defer func() { _ = file.Close() }()

	hash := sha256.New()
	size, err = io.Copy(hash, layer.Interruptible(ctx, io.LimitReader(file, layer.MaxPackageSize+1)))
	return fmt.Sprintf("sha256:%x", hash.Sum(nil)), size, err
}

func (s *packageSource) Contents(context.Context, Want) (*Contents, error) {
	return &Contents{Images: []*Image{&s.image}}, nil
}

func (s *packageSource) ReadLayer(ctx context.Context, l Layer, meter Meter) (record *layer.Record, err error) {
	err = s.open(ctx, s.byFile[l.File], meter, func(stored layer.Package) error {
		record, err = layer.ReadPackage(ctx, stored, meter.Budget)
		return err
	})
	return record, err
}

// SourceWalker returns the function by which a list's resolution reads source releases.
func (o *Opener) SourceWalker(logins *resolve.Logins) resolve.SourceWalker {
	s := &packageSource{client: o.Registry, logins: logins}
	return func(ctx context.Context, p resolve.Package, visit func(string, io.Reader) error) error {
		return s.open(ctx, p, Meter{}, func(stored layer.Package) error {
			return layer.WalkSourceRelease(ctx, stored, visit)
		})
	}
}

// open gives read the bytes of a package, whether it is on a server or on disk.
func (s *packageSource) open(ctx context.Context, p resolve.Package, meter Meter, read func(layer.Package) error) error {
	stored := layer.Package{FileName: p.FileName, Size: p.Size, Hash: p.Hash, OneOf: p.OneOf}

	if p.URL != nil {
		remote, err := s.client.Package(ctx, s.logins.Apply(p.URL), p.Size)
		if err != nil {
			return err
		}

		stored.Size = remote.Size
		stored.Range = func(ctx context.Context, start, end int64) io.Reader {
			return meteredReader{remote.Range(ctx, start, end), meter}
		}
		return read(stored)
	}

	file, err := input.OpenRegular(p.Path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()

	info, err := file.Stat()
	if err != nil {
		return err
	}
	stored.Size = info.Size()
	stored.Range = func(_ context.Context, start, end int64) io.Reader {
		return meteredReader{io.NewSectionReader(file, start, end-start), meter}
	}
	return read(stored)
}

func (s *packageSource) Close() error { return nil }
