package layer

import (
	"archive/tar"
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// This file reads conda's two formats: one tar, or a zip of a tar with the info
// folder and a tar with the rest.

const (
	condaIndex        = "info/index.json"
	maxCondaIndexSize = 1 << 20

	// magicSize covers the magic numbers of all compressions.
	magicSize = 16
)

// condaRecord is the package's index.json, and then its file in conda-meta.
type condaRecord struct {
	Name    string   `json:"name"`
	Version string   `json:"version"`
	Build   string   `json:"build"`
	Depends []string `json:"depends"`
	Files   []string `json:"files"`
}

type condaReader struct {
	builder *Builder
	index   []byte
	files   []string
}

// IsCondaTar reports whether a compressed tar starts with the info folder, as conda's do.
func IsCondaTar(stored io.Reader) bool {
	plain, err := decompressAny(stored)
	if err != nil {
		return false
	}
	defer func() { _ = plain.Close() }()

	header, err := tar.NewReader(plain).Next()
	return err == nil && isCondaInfo(header.Name)
}

func isCondaInfo(name string) bool { return strings.HasPrefix(path.Clean(name)+"/", "info/") }

func decompressAny(stored io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReader(stored)
	head, _ := buffered.Peek(magicSize)
	if !IsCompressed(head) {
		return nil, errors.New("its tar is not compressed in a known way")
	}
	return Decompress(head, buffered)
}

func (b *Builder) readCondaTar(ctx context.Context, stored io.Reader) error {
	reader := &condaReader{builder: b}
	if err := reader.readTar(ctx, stored); err != nil {
		return err
	}
	return reader.addRecord()
}

func (b *Builder) readCondaZip(ctx context.Context, file *packageFile) error {
	reader := &condaReader{builder: b}
	hasContent := false

	err := walkZip(file, func(name string, size int64, content io.Reader) error {
		if !strings.HasSuffix(name, ".tar.zst") {
			return b.spend(Usage{Entries: 1, Bytes: size})
		}

		hasContent = hasContent || strings.HasPrefix(name, "pkg-")
		return reader.readTar(ctx, content)
	})
	if err != nil {
		return err
	}
	if !hasContent {
		return errors.New("it has no pkg-*.tar.zst")
	}
	return reader.addRecord()
}

func (r *condaReader) readTar(ctx context.Context, stored io.Reader) error {
	plain, err := decompressAny(stored)
	if err != nil {
		return err
	}
	defer func() { _ = plain.Close() }()

	return r.builder.readDecompressed(ctx, plain, io.Discard, r.addEntry)
}

func (r *condaReader) addEntry(header *tar.Header, content io.Reader) error {
	isWanted, err := checkMemberName(header.Name)
	if err != nil {
		return err
	}

	name := path.Clean(header.Name)
	if name == condaIndex {
		r.index, err = io.ReadAll(io.LimitReader(content, maxCondaIndexSize))
		if err != nil {
			return err
		}
	}
	if !isWanted || isCondaInfo(name) {
		return r.builder.spend(Usage{Entries: 1, Bytes: header.Size})
	}

	if header.Typeflag != tar.TypeDir {
		r.files = append(r.files, name)
	}

	// The installer decides a file's permissions.
	header.Mode = int64(UnknownMode)
	return r.builder.addTarEntry(header, content)
}

// addRecord adds the file that conda would write to conda-meta.
func (r *condaReader) addRecord() error {
	var record condaRecord
	if json.Unmarshal(r.index, &record) != nil || record.Name == "" {
		return errors.New("it has no valid " + condaIndex)
	}
	record.Files = r.files

	name := fmt.Sprintf("%s-%s-%s.json", record.Name, record.Version, record.Build)
	if strings.Contains(name, "/") || strings.HasPrefix(name, ".") {
		return fmt.Errorf("its %s names it %.200q", condaIndex, name)
	}

	text, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return r.builder.Add("/conda-meta/"+name, File, "", int64(len(text)), bytes.NewReader(text))
}
