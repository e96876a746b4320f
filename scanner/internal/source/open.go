package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gpucompat/gpucompat/scanner/internal/cache"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/registry"
	"github.com/gpucompat/gpucompat/scanner/internal/source/squashfs"
)

// headSize covers the magic numbers of all formats.
const headSize = 64

// Opener holds what sources share.
type Opener struct {
	Registry *registry.Client
	// Manifests keeps the parsed manifests of registries. It may be nil.
	Manifests *cache.Cache
	Stdin     io.Reader
}

// Open returns the Source of an input. The caller closes it.
func (o *Opener) Open(ctx context.Context, input Input) (Source, error) {
	switch input.kind {
	case kindDocker:
		return openEngine(ctx, dockerEndpoint(), input.location)
	case kindPodman:
		return openEngine(ctx, podmanEndpoint(), input.location)
	case kindStdin:
		return newStreamedArchive(io.NopCloser(o.Stdin), ""), nil
	case kindFile:
		return openFile(input.location, input.imageName)
	case kindLayout:
		return openLayout(input.location, input.imageName)
	case kindFolder:
		if isSavedImage(input.location) {
			return openLayout(input.location, input.imageName)
		}
		return openFolder(input.location, input.imageName)
	default:
		return o.OpenRegistry(ctx, input.location)
	}
}

func openFile(path, imageName string) (Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotOpen(err)
	}

	src, err := openByContent(file, imageName)
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return src, nil
}

// openByContent goes by a file's first bytes, whatever its prefix or extension says.
func openByContent(file *os.File, imageName string) (Source, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("it is a folder; use oci-dir: for an OCI layout, or dir: for an unpacked root")
	}

	head := make([]byte, headSize)
	_, err = file.ReadAt(head, 0)
	seekable := err == nil && info.Mode().IsRegular()

	if err := refuseOtherFormat(head); err != nil {
		return nil, err
	}

	switch {
	case !seekable || layer.IsCompressed(head):
		return newStreamedArchive(file, imageName), nil
	case squashfs.HasMagic(head):
		return openSquashfs(file, io.NewSectionReader(file, 0, info.Size()), "sqsh", &Image{})
	case isSIF(head):
		return openSIF(file, info.Size())
	default:
		return openIndexedArchive(file, imageName)
	}
}

func cannotOpen(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot open %s: %w; check the path", pathErr.Path, pathErr.Err)
	}
	return err
}
