package layer

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"fmt"
	"hash"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/gpucompat/gpucompat/scanner/internal/inflate"
)

// Expect is what a layer's bytes must hash to. Either may be empty.
type Expect struct {
	Digest string
	// DiffID is checked only where there is no Digest, as in old archives.
	DiffID string
}

// Check accepts either of a record's hashes. A plain tar's are the same, and
// an archive or the cache may have met the layer under the other one.
func (e Expect) Check(r *Record) error {
	want, got := e.Digest, r.Digest
	if want == "" {
		want, got = e.DiffID, cmp.Or(r.DiffID, r.Digest)
	}
	if want != "" && want != r.Digest && want != r.DiffID {
		return fmt.Errorf("its content has the digest %s, not the %s that the image lists; copy or push the image again", got, want)
	}
	return nil
}

// Read streams a gzip, zstd or plain tar to its end and verifies it.
func Read(ctx context.Context, src io.Reader, expect Expect, budget *Budget) (*Record, error) {
	// Nothing waits for the first stage: a blocked read of a pipe cannot be
	// interrupted, and must not delay Ctrl-C.
	var fetching sync.WaitGroup
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	digest := newDigester(expect.Digest)
	stored := newReadAhead(ctx, &fetching, io.TeeReader(src, digest))

	builder := &Builder{Budget: budget}
	parseErr := builder.readStored(ctx, stored, expect.Digest == "")
	if _, limited := errors.AsType[*LimitError](parseErr); limited {
		return nil, parseErr
	}
	// The tar can end before the blob does, and a wrong digest explains any
	// other fault best.
	if _, err := io.Copy(io.Discard, stored); err != nil {
		return nil, err
	}
	record := &builder.Record
	record.Digest = digest.String()
	if record.DiffID == "" && expect.Digest == "" {
		record.DiffID = record.Digest
	}
	if err := expect.Check(record); err != nil {
		return nil, err
	}
	if parseErr != nil {
		return nil, fmt.Errorf("it is not a valid layer (%w); build or copy the image again", parseErr)
	}
	// A copy, so that the record does not keep the builder's buffers alive.
	return new(*record), nil
}

func (b *Builder) readStored(ctx context.Context, stored *readAhead, wantDiffID bool) error {
	head, err := stored.buffered()
	if errors.Is(err, io.EOF) {
		return nil
	}
	if !IsCompressed(head) {
		return b.readTar(stored)
	}
	var inflating sync.WaitGroup
	ctx, stop := context.WithCancel(ctx)
	plain, err := Decompress(head, stored)
	if err != nil {
		stop()
		return err
	}
	defer func() {
		stop()
		inflating.Wait()
		_ = plain.Close()
	}()
	// Tar headers and padding belong to no file, so the budget misses them.
	var stream io.Reader = &cappedReader{plain, MaxBytes + 4<<30}
	diffID := newDigester("")
	if wantDiffID {
		stream = io.TeeReader(stream, diffID)
	}
	ahead := newReadAhead(ctx, &inflating, stream)
	if err := b.readTar(ahead); err != nil {
		return err
	}
	// The checksum comes after the tar's end.
	if _, err := io.Copy(io.Discard, &cappedReader{ahead, maxTrailer}); err != nil {
		return err
	}
	if wantDiffID {
		b.Record.DiffID = diffID.String()
	}
	return nil
}

const maxTrailer = 1 << 30

var entryKinds = map[byte]Kind{tar.TypeDir: Dir, tar.TypeSymlink: Symlink, tar.TypeLink: Hardlink}

func (b *Builder) readTar(src io.Reader) error {
	archive := tar.NewReader(src)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return err
		}
		switch header.Typeflag {
		case tar.TypeXGlobalHeader:
			err = b.spend(Usage{Entries: 1})
		case tar.TypeReg, tar.TypeGNUSparse, tar.TypeCont:
			err = b.Add(header.Name, File, "", header.Size, archive)
		default:
			err = b.Add(header.Name, entryKinds[header.Typeflag], header.Linkname, 0, nil)
		}
		if err != nil {
			return err
		}
	}
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte{0x1f, 0x8b}) }

// IsCompressed goes by the magic number, since media types are often wrong.
func IsCompressed(head []byte) bool {
	skippableFrame := len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18"
	return isGzip(head) || skippableFrame || bytes.HasPrefix(head, []byte{0x28, 0xb5, 0x2f, 0xfd})
}

// Decompress wraps a stream that starts with head, for which IsCompressed holds.
func Decompress(head []byte, src io.Reader) (io.ReadCloser, error) {
	if isGzip(head) {
		return io.NopCloser(inflate.NewReader(src)), nil
	}
	decoder, err := zstd.NewReader(src, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow), zstd.WithDecoderMaxMemory(maxZstdWindow))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

type cappedReader struct {
	src  io.Reader
	left int64
}

func (c *cappedReader) Read(p []byte) (int, error) {
	n, err := c.src.Read(p)
	if c.left -= int64(n); c.left < 0 {
		return n, &LimitError{"a layer expands far beyond the files in it"}
	}
	return n, err
}

type digester struct {
	hash.Hash
	algorithm string
}

func newDigester(expected string) digester {
	if strings.HasPrefix(expected, "sha512:") {
		return digester{sha512.New(), "sha512"}
	}
	return digester{sha256.New(), "sha256"}
}

func (d digester) String() string { return fmt.Sprintf("%s:%x", d.algorithm, d.Sum(nil)) }
