package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/sylabs/sif/v2/pkg/sif"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/source/squashfs"
)

func isSIF(head []byte) bool {
	return len(head) > 48 && bytes.HasPrefix(head[32:], []byte("SIF_MAGIC"))
}

func brokenSquashfs(cause error) error {
	return fmt.Errorf("its file system is damaged (%w); copy or build the image again", cause)
}

func openSIF(f *os.File, size int64) (*Source, error) {
	// The library allocates for as many descriptors as the header claims.
	const descriptorCountAt, maxDescriptors = 88, 4096
	var count [8]byte
	if _, err := f.ReadAt(count[:], descriptorCountAt); err != nil || binary.LittleEndian.Uint64(count[:]) > maxDescriptors {
		return nil, brokenSquashfs(errors.New("its SIF header is not valid"))
	}
	container, err := sif.LoadContainer(f, sif.OptLoadWithCloseOnUnload(false))
	if err != nil {
		return nil, brokenSquashfs(err)
	}
	root, err := container.GetDescriptor(sif.WithPartitionType(sif.PartPrimSys))
	if err != nil {
		return nil, errors.New("this SIF file has no root partition, as with OCI-SIF; scan the image that it was pulled from")
	}
	kind, _, cpu, err := root.PartitionMetadata()
	if err != nil || kind != sif.FsSquash {
		return nil, errors.New("this SIF file's root is encrypted or not squashfs; unpack it with `apptainer build --sandbox` and scan that with dir:PATH")
	}
	if root.Offset() < 0 || root.Offset() > size || root.Size() < 0 || root.Size() > size-root.Offset() {
		return nil, brokenSquashfs(errors.New("the file is cut short"))
	}
	image := &Image{Created: container.CreatedAt().UTC()}
	if cpu != "unknown" {
		image.Platform = "linux/" + cpu
	}
	container.WithDescriptors(func(d sif.Descriptor) bool {
		var config v1.Config
		if d.Name() != "oci-config.json" {
			return false
		}
		err = json.NewDecoder(io.LimitReader(d.GetReader(), maxDocument)).Decode(&config)
		image.applyConfig(config)
		return true
	})
	if err != nil {
		return nil, brokenSquashfs(fmt.Errorf("oci-config.json: %w", err))
	}
	return openSquashfs(f, root.Offset(), root.Size(), "sif", image)
}

func openSquashfs(f *os.File, offset, size int64, format string, image *Image) (*Source, error) {
	stored := &meteredSection{io.NewSectionReader(f, offset, size), func(int) {}}
	root, err := squashfs.Open(stored, size)
	if err != nil {
		return nil, brokenSquashfs(err)
	}
	read := func(ctx context.Context, _ Layer, meter Meter) (*layer.Record, error) {
		stored.report = meter.Read
		b := &layer.Builder{Budget: meter.Budget}
		err := root.Walk(func(e squashfs.Entry) error {
			return cmp.Or(ctx.Err(), b.Add(e.Path, entryKinds[e.Type], e.Link, e.Size, e.Content))
		})
		if _, limited := errors.AsType[*layer.LimitError](err); err != nil && !limited && ctx.Err() == nil {
			err = brokenSquashfs(err)
		}
		return new(b.Record), err
	}
	image.Layers = []Layer{{File: filepath.Base(f.Name()), Size: size}}
	return &Source{Format: format, Images: []*Image{image}, readLayer: read}, nil
}

var entryKinds = map[fs.FileMode]layer.Kind{fs.ModeDir: layer.Dir, fs.ModeSymlink: layer.Symlink}

type meteredSection struct {
	section *io.SectionReader
	report  func(int)
}

func (m *meteredSection) ReadAt(p []byte, offset int64) (int, error) {
	n, err := m.section.ReadAt(p, offset)
	m.report(n)
	return n, err
}
