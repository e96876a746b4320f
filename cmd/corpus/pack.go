package main

import (
	"archive/tar"
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/partial"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"
)

// packLayers writes root as count gzip layers of about equal size.
func packLayers(root, blobs string, count int) ([]v1.Layer, error) {
	var names []string
	var offsets []int64
	var total int64
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == root {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		names, offsets = append(names, name), append(offsets, total)
		total += info.Size()
		return nil
	})
	if err != nil {
		return nil, err
	}
	shares := make([][]string, count)
	for i, name := range names {
		share := offsets[i] * int64(count) / (total + 1)
		shares[share] = append(shares[share], name)
	}
	layers := make([]v1.Layer, count)
	var group errgroup.Group
	for i, share := range shares {
		group.Go(func() (err error) {
			layers[i], err = packLayer(root, share, blobs)
			return err
		})
	}
	return layers, group.Wait()
}

func packLayer(root string, names []string, blobs string) (v1.Layer, error) {
	file, err := os.CreateTemp(blobs, "partial")
	if err != nil {
		return nil, err
	}
	digest, diffID := sha256.New(), sha256.New()
	buffered := bufio.NewWriterSize(io.MultiWriter(file, digest), 1<<20)
	compressed := gzip.NewWriter(buffered)
	archive := tar.NewWriter(io.MultiWriter(compressed, diffID))
	for _, name := range names {
		if err := packFile(archive, root, name); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	if err := errors.Join(archive.Close(), compressed.Close(), buffered.Flush(), file.Chmod(0o644), file.Close()); err != nil {
		return nil, err
	}
	layer := packedLayer{
		digest: v1.Hash{Algorithm: "sha256", Hex: hex.EncodeToString(digest.Sum(nil))},
		diffID: v1.Hash{Algorithm: "sha256", Hex: hex.EncodeToString(diffID.Sum(nil))},
	}
	layer.path = filepath.Join(blobs, layer.digest.Hex)
	if err := os.Rename(file.Name(), layer.path); err != nil {
		return nil, err
	}
	return partial.CompressedToLayer(layer)
}

func packFile(archive *tar.Writer, root, name string) error {
	info, err := os.Lstat(name)
	if err != nil {
		return err
	}
	var target string
	if info.Mode()&fs.ModeSymlink != 0 {
		if target, err = os.Readlink(name); err != nil {
			return err
		}
	}
	header, err := tar.FileInfoHeader(info, target)
	if err != nil {
		return err
	}
	if header.Name, err = filepath.Rel(root, name); err != nil {
		return err
	}
	if err := archive.WriteHeader(header); err != nil || !info.Mode().IsRegular() {
		return err
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(archive, file)
	return errors.Join(err, file.Close())
}

// packedLayer carries the hashes taken while writing, which spares reading
// gigabytes again.
type packedLayer struct {
	path           string
	digest, diffID v1.Hash
}

func (l packedLayer) Digest() (v1.Hash, error)            { return l.digest, nil }
func (l packedLayer) DiffID() (v1.Hash, error)            { return l.diffID, nil }
func (l packedLayer) Compressed() (io.ReadCloser, error)  { return os.Open(l.path) }
func (l packedLayer) MediaType() (types.MediaType, error) { return types.OCILayer, nil }

func (l packedLayer) Size() (int64, error) {
	info, err := os.Stat(l.path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
