package source

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/source/squashfs"
)

const (
	maxMembers    = 20 * layer.MaxLayers
	maxMemberName = 4096
	// maxDocuments bounds the JSON that a streamed archive keeps in memory.
	maxDocuments = 64 << 20
)

// openFile goes by a file's content, whatever its prefix or extension says.
func (o *Opener) openFile(ctx context.Context, location string, want Want) (*Source, error) {
	if location == "-" {
		return o.openStream(ctx, o.Stdin, "", want)
	}
	name, imageName := splitName(location)
	file, err := os.Open(name)
	if err != nil {
		return nil, cannotOpen(err)
	}
	s, err := o.openByContent(ctx, file, imageName, want)
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	s.closer = file
	return s, nil
}

func (o *Opener) openByContent(ctx context.Context, file *os.File, imageName string, want Want) (*Source, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("it is a folder; use oci-dir: for an OCI layout, or dir: for an unpacked root")
	}
	head := make([]byte, 64)
	if _, err := file.ReadAt(head, 0); err != nil || !info.Mode().IsRegular() || layer.IsCompressed(head) {
		return o.openStream(ctx, file, imageName, want)
	}
	switch {
	case squashfs.HasMagic(head):
		return openSquashfs(file, 0, info.Size(), "sqsh", &Image{})
	case isSIF(head):
		return openSIF(file, info.Size())
	}
	// A plain tar is indexed, so that its layers can be read side by side.
	a := &archive{file: file, members: map[string]*member{}}
	err = a.eachMember(file, func(m *member, _ string, _ io.Reader) (err error) {
		m.offset, err = file.Seek(0, io.SeekCurrent)
		return err
	})
	if err != nil {
		return nil, err
	}
	return openFiles(ctx, a, imageName, want)
}

// archive is a saved image. Either file is set and members are read from it at
// their offsets, or they were all read as they streamed past.
type archive struct {
	file    io.ReaderAt
	members map[string]*member
}

type member struct {
	offset, size int64
	link         string

	document []byte
	record   *layer.Record
	err      error
}

func brokenArchive(err error) error {
	if _, limited := errors.AsType[*layer.LimitError](err); limited || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("it is not a complete image archive, SIF or squashfs file (%w); save or copy the image again", err)
}

func (a *archive) eachMember(src io.Reader, read func(m *member, name string, content io.Reader) error) error {
	members := tar.NewReader(src)
	for count := 0; ; count++ {
		header, err := members.Next()
		switch {
		case errors.Is(err, io.EOF) && count > 0:
			return nil
		case errors.Is(err, io.EOF):
			return brokenArchive(errors.New("it is empty"))
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return brokenArchive(err)
		case count > maxMembers:
			return fmt.Errorf("it has more than %d files, so it is no saved image; unpack a root file system and scan it with dir:PATH", maxMembers)
		}
		if len(header.Name) > maxMemberName || len(header.Linkname) > maxMemberName {
			return &layer.LimitError{What: fmt.Sprintf("a path is longer than %d bytes", maxMemberName)}
		}
		name, m := cleanName(header.Name), &member{size: header.Size}
		switch header.Typeflag {
		case tar.TypeSymlink:
			m.link = cleanName(path.Join(path.Dir(name), header.Linkname))
		case tar.TypeLink:
			m.link = cleanName(header.Linkname)
		case tar.TypeReg:
			if err := read(m, name, members); err != nil {
				return brokenArchive(err)
			}
		default:
			continue
		}
		a.members[name] = m
	}
}

// openStream reads every layer as it passes, since the manifests can come last.
func (o *Opener) openStream(ctx context.Context, src io.Reader, imageName string, want Want) (*Source, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	buffered := bufio.NewReaderSize(layer.Interruptible(ctx, src), 64<<10)
	head, _ := buffered.Peek(64)
	if squashfs.HasMagic(head) || isSIF(head) {
		return nil, errors.New("a SIF or squashfs file cannot be read from a pipe; give its path")
	}
	src = buffered
	if layer.IsCompressed(head) {
		plain, err := layer.Decompress(head, buffered)
		if err != nil {
			return nil, brokenArchive(err)
		}
		src = plain
	}
	a := &archive{members: map[string]*member{}}
	budget, documents := &layer.Budget{}, int64(0)
	err := a.eachMember(src, func(m *member, name string, content io.Reader) error {
		if m.size > layer.MaxBytes {
			return &layer.LimitError{What: fmt.Sprintf("a file in the archive is larger than %d GiB", layer.MaxBytes>>30)}
		}
		peeked := bufio.NewReader(content)
		start, _ := peeked.Peek(512)
		// What is shorter than a tar header, such as a VERSION file, is no layer.
		tiny := len(start) < 512 && !layer.IsCompressed(start)
		if !tiny && !looksLikeJSON(start) || m.size > maxDocument {
			return o.streamLayer(ctx, m, name, peeked, budget)
		}
		if documents += m.size; documents > maxDocuments {
			return &layer.LimitError{What: fmt.Sprintf("the archive has more than %d MiB of JSON", maxDocuments>>20)}
		}
		var err error
		m.document, err = io.ReadAll(peeked)
		return err
	})
	if err != nil {
		return nil, err
	}
	// This checks the outer checksum, and spares the writer a broken pipe.
	if _, err := io.CopyN(io.Discard, src, 1<<30); !errors.Is(err, io.EOF) && err != nil {
		return nil, brokenArchive(err)
	}
	s, err := openFiles(ctx, a, imageName, want)
	s.Streamed = true
	return s, err
}

func looksLikeJSON(start []byte) bool {
	start = bytes.TrimSpace(start)
	return len(start) > 0 && (start[0] == '{' || start[0] == '[') && bytes.IndexByte(start, 0) < 0
}

func (o *Opener) streamLayer(ctx context.Context, m *member, name string, content io.Reader, budget *layer.Budget) error {
	l := Layer{Expect: layer.Expect{Digest: digestInName(name)}, Size: m.size, File: name}
	m.record, m.err = o.Stream(ctx, l, budget, func(meter Meter) (*layer.Record, error) {
		return layer.Read(ctx, meter.count(content), l.Expect, budget)
	})
	// Another fault matters only if the manifest names this file.
	if _, limited := errors.AsType[*layer.LimitError](m.err); limited {
		return m.err
	}
	return ctx.Err()
}

func (a *archive) find(name string) *member {
	m := a.members[name]
	for hops := 0; m != nil && m.link != ""; hops++ {
		if m = a.members[m.link]; hops > 8 {
			return nil
		}
	}
	return m
}

func (a *archive) size(name string) int64 {
	if m := a.find(name); m != nil {
		return m.size
	}
	return -1
}

func (a *archive) open(name string) (io.ReadCloser, error) {
	m := a.find(name)
	if a.file != nil {
		return io.NopCloser(io.NewSectionReader(a.file, m.offset, m.size)), nil
	}
	return io.NopCloser(bytes.NewReader(m.document)), nil
}

func (a *archive) readLayer(ctx context.Context, l Layer, meter Meter) (*layer.Record, error) {
	m := a.find(l.File)
	if a.file != nil || m == nil || m.document != nil {
		return readLayerFile(ctx, a, l, meter)
	}
	if m.err != nil {
		return nil, m.err
	}
	return m.record, cmp.Or(l.Check(m.record), meter.Budget.Spend(m.record.Usage))
}
