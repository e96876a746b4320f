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
	"path"
	"strings"

	"github.com/diskfs/go-diskfs/backend/file"
	"github.com/diskfs/go-diskfs/filesystem"
	"github.com/diskfs/go-diskfs/filesystem/squashfs"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/sylabs/sif/v2/pkg/sif"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
)

const superblockSize = 96

func isSquashfs(head []byte) bool { return bytes.HasPrefix(head, []byte("hsqs")) }

func isSIF(head []byte) bool {
	return len(head) > 48 && bytes.HasPrefix(head[32:], []byte("SIF_MAGIC"))
}

func brokenSquashfs(cause any) error {
	return fmt.Errorf("its file system is damaged (%v); copy or build the image again", cause)
}

func openSIF(f *os.File, size int64) (*Source, error) {
	// The library allocates for as many descriptors as the header claims.
	const descriptorCountAt, maxDescriptors = 88, 4096
	var count [8]byte
	if _, err := f.ReadAt(count[:], descriptorCountAt); err != nil || binary.LittleEndian.Uint64(count[:]) > maxDescriptors {
		return nil, brokenSquashfs("its SIF header is not valid")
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
		return nil, errors.New("this SIF file's root is encrypted or not squashfs; unpack it with `apptainer build --sandbox` and scan that with dir:")
	}
	if root.Offset() < 0 || root.Size() < 0 || root.Size() > size-root.Offset() {
		return nil, brokenSquashfs("the file is cut short")
	}
	image := &Image{Created: container.CreatedAt().UTC()}
	if cpu != "unknown" {
		image.Platform = "linux/" + cpu
	}
	container.WithDescriptors(func(d sif.Descriptor) bool {
		var config v1.Config
		if d.Name() == "oci-config.json" && json.NewDecoder(io.LimitReader(d.GetReader(), maxDocument)).Decode(&config) == nil {
			image.applyConfig(config)
		}
		return false
	})
	return openSquashfs(f, root.Offset(), root.Size(), "sif", image)
}

func openSquashfs(f *os.File, offset, size int64, format string, image *Image) (*Source, error) {
	view := &squashfsView{File: f, section: io.NewSectionReader(f, offset, size)}
	if err := view.checkSuperblock(size); err != nil {
		return nil, brokenSquashfs(err)
	}
	read := func(ctx context.Context, _ Layer, meter Meter) (record *layer.Record, err error) {
		// The library trusts the file more than it should.
		defer func() {
			if cause := recover(); cause != nil {
				record, err = nil, brokenSquashfs(cause)
			}
		}()
		view.report = meter.Read
		root, err := squashfs.Read(file.New(view, true), size, 0, 0)
		if err != nil {
			return nil, brokenSquashfs(err)
		}
		root.SetCacheSize(32 << 20)
		b := &layer.Builder{Budget: meter.Budget}
		err = addSquashfsFolder(ctx, b, root, ".")
		if _, limited := errors.AsType[*layer.LimitError](err); err != nil && !limited && ctx.Err() == nil {
			err = brokenSquashfs(err)
		}
		return new(b.Record), err
	}
	image.Layers = []Layer{{File: path.Base(f.Name()), Size: size}}
	return &Source{Format: format, Images: []*Image{image}, readLayer: read}, nil
}

// squashfsView is the file system's part of a file, without its extended
// attributes: they are of no use here, and their table is read unbounded.
type squashfsView struct {
	*os.File
	section    *io.SectionReader
	superblock [superblockSize]byte
	report     func(int)
}

func (v *squashfsView) checkSuperblock(size int64) error {
	if _, err := v.section.ReadAt(v.superblock[:], 0); err != nil || !isSquashfs(v.superblock[:]) {
		return errors.New("it has no squashfs superblock")
	}
	le := binary.LittleEndian
	blockSize, fragments, used := le.Uint32(v.superblock[12:]), le.Uint32(v.superblock[16:]), le.Uint64(v.superblock[40:])
	switch {
	case used > uint64(size):
		return errors.New("the file is cut short")
	case blockSize < 4<<10 || blockSize > 1<<20 || fragments > layer.MaxEntries:
		return errors.New("its superblock is not valid")
	}
	le.PutUint64(v.superblock[56:], ^uint64(0))
	return nil
}

func (v *squashfsView) ReadAt(p []byte, offset int64) (int, error) {
	n, err := v.section.ReadAt(p, offset)
	if offset >= 0 && offset < superblockSize {
		copy(p[:n], v.superblock[offset:])
	}
	v.report(n)
	return n, err
}

type squashfsEntry interface {
	fs.FileInfo
	Readlink() (string, error)
	Open() (filesystem.File, error)
}

// maxFolderDepth ends a folder that contains itself.
const maxFolderDepth = 128

func addSquashfsFolder(ctx context.Context, b *layer.Builder, root *squashfs.FileSystem, dir string) error {
	if strings.Count(dir, "/") > maxFolderDepth {
		return &layer.LimitError{What: fmt.Sprintf("its folders are nested more than %d deep", maxFolderDepth)}
	}
	entries, err := root.ReadDir(dir)
	for _, listed := range entries {
		entry, ok := listed.(squashfsEntry)
		if !ok || strings.Contains(listed.Name(), "/") || strings.Trim(listed.Name(), ".") == "" && len(listed.Name()) <= 2 {
			return fmt.Errorf("the entry %q is not valid", listed.Name())
		}
		name := path.Join(dir, entry.Name())
		err := cmp.Or(ctx.Err(), addSquashfsEntry(b, name, entry))
		if err == nil && entry.IsDir() {
			err = addSquashfsFolder(ctx, b, root, name)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func addSquashfsEntry(b *layer.Builder, name string, entry squashfsEntry) error {
	switch {
	case entry.IsDir():
		return b.Add(name, layer.Dir, "", 0, nil)
	case entry.Mode()&fs.ModeSymlink != 0:
		target, err := entry.Readlink()
		return cmp.Or(err, b.Add(name, layer.Symlink, target, 0, nil))
	case !entry.Mode().IsRegular() || entry.Size() <= 0:
		return b.Add(name, layer.File, "", 0, nil)
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	return b.Add(name, layer.File, "", entry.Size(), content)
}
