package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
)

// kernelFolders hold no files of the image, and reading them can block.
var kernelFolders = []string{"proc", "sys", "dev"}

// openFolder reads a root file system. A Python environment or site-packages
// folder is placed at its own path, where its scripts and links expect it.
func (o *Opener) openFolder(_ context.Context, dir string, _ Want) (*Source, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, cannotOpen(err)
	}
	mount := "/"
	if absolute, err := filepath.Abs(dir); err == nil && isPythonFolder(root, absolute) {
		mount = filepath.ToSlash(absolute)
	}
	read := func(ctx context.Context, _ Layer, meter Meter) (*layer.Record, error) {
		b := &layer.Builder{Budget: meter.Budget}
		err := fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
			if slices.Contains(kernelFolders, name) && entry.IsDir() {
				return fs.SkipDir
			}
			if err == nil {
				err = addFolderEntry(b, root, name, path.Join(mount, name), entry, meter)
			}
			if errors.Is(err, fs.ErrPermission) && name != "." {
				b.Record.Entries = append(b.Record.Entries, layer.Entry{Path: path.Join(mount, name), Facts: &extract.Facts{Problem: "you may not read it"}})
				err = nil
			}
			return cmp.Or(err, ctx.Err())
		})
		return new(b.Record), err
	}
	return &Source{Images: []*Image{{Layers: []Layer{{File: dir}}}}, readLayer: read, closer: root}, nil
}

func isPythonFolder(root *os.Root, absolute string) bool {
	_, notConda := root.Lstat("conda-meta")
	_, notVenv := root.Lstat("pyvenv.cfg")
	return notConda == nil || notVenv == nil || slices.Contains([]string{"site-packages", "dist-packages"}, filepath.Base(absolute))
}

func addFolderEntry(b *layer.Builder, root *os.Root, name, placed string, entry fs.DirEntry, meter Meter) error {
	switch {
	case entry.IsDir():
		return b.Add(placed, layer.Dir, "", 0, nil)
	case entry.Type()&fs.ModeSymlink != 0:
		target, err := root.Readlink(name)
		return cmp.Or(err, b.Add(placed, layer.Symlink, target, 0, nil))
	case !entry.Type().IsRegular():
		return b.Add(placed, layer.File, "", 0, nil)
	}
	file, err := root.Open(name)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", placed, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return b.Add(placed, layer.File, "", info.Size(), meter.count(file))
}
