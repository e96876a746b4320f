package squashfs

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	lzo "github.com/anchore/go-lzo"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
	"github.com/pierrec/lz4/v4"
)

const (
	metadataBlockSize = 8 << 10
	maxBlockSize      = 1 << 20
	maxCached         = 32 << 20
)

// A codec expands src into dst, and fails if dst is too small.
type codec func(src, dst []byte) (int, error)

func newCodec(id uint16) (codec, error) {
	switch id {
	case 1:
		return zlibCodec(), nil
	case 3:
		return lzo.Decompress, nil
	case 4:
		decoder, err := xz.NewReader(nil, maxBlockSize)
		return func(src, dst []byte) (int, error) {
			if err := decoder.Reset(bytes.NewReader(src)); err != nil {
				return 0, err
			}
			return readWhole(decoder, dst)
		}, err
	case 5:
		return lz4.UncompressBlock, nil
	case 6:
		decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(8*maxBlockSize))
		return func(src, dst []byte) (int, error) {
			if err := decoder.Reset(bytes.NewReader(src)); err != nil {
				return 0, err
			}
			return readWhole(decoder, dst)
		}, err
	}
	return nil, fmt.Errorf("its compression (number %d) is none of gzip, lzo, xz, lz4 and zstd", id)
}

func zlibCodec() codec {
	var decoder io.ReadCloser
	return func(src, dst []byte) (_ int, err error) {
		if reusable, ok := decoder.(zlib.Resetter); ok {
			err = reusable.Reset(bytes.NewReader(src), nil)
		} else {
			decoder, err = zlib.NewReader(bytes.NewReader(src))
		}
		if err != nil {
			return 0, err
		}
		return readWhole(decoder, dst)
	}
}

// readWhole reads on to the end of src, where the checksum is.
func readWhole(src io.Reader, dst []byte) (n int, err error) {
	for err == nil && n < len(dst) {
		var more int
		more, err = src.Read(dst[n:])
		n += more
	}
	if err == nil {
		if _, err = io.ReadFull(src, make([]byte, 1)); err == nil {
			return 0, errors.New("it is too large")
		}
	}
	if errors.Is(err, io.EOF) {
		return n, nil
	}
	return 0, err
}

func (f *FileSystem) readAt(p []byte, at uint64) error {
	if at > f.Used || uint64(len(p)) > f.Used-at {
		return errors.New("it points past its own end")
	}
	if n, err := f.src.ReadAt(p, int64(at)); n < len(p) {
		return err
	}
	return nil
}

// block is the place of some stored bytes.
type block struct {
	at         uint64
	size       uint32
	compressed bool
}

func dataBlock(at uint64, word uint32) block {
	const storedPlain = 1 << 24
	return block{at, word &^ storedPlain, word&storedPlain == 0}
}

// expand returns the part of dst that the block fills.
func (f *FileSystem) expand(b block, dst []byte) ([]byte, error) {
	if b.size == 0 || uint64(b.size) > uint64(len(dst)) {
		return nil, errors.New("a block's size is not valid")
	}
	if !b.compressed {
		return dst[:b.size], f.readAt(dst[:b.size], b.at)
	}
	stored := f.stored[:b.size]
	if err := f.readAt(stored, b.at); err != nil {
		return nil, err
	}
	n, err := f.codec(stored, dst)
	if err != nil || n <= 0 || n > len(dst) {
		return nil, errors.New("a block does not decompress")
	}
	return dst[:n], nil
}

// shared is expand for the blocks that many files have a part in.
func (f *FileSystem) shared(b block, limit uint32) ([]byte, error) {
	if data, ok := f.cached[b]; ok {
		return data, nil
	}
	if f.cachedSize += int(limit); f.cachedSize > maxCached {
		clear(f.cached)
		f.cachedSize = int(limit)
	}
	data, err := f.expand(b, make([]byte, limit))
	if err == nil {
		f.cached[b] = data
	}
	return data, err
}

// table reads on through a chain of metadata blocks. Its first error sticks.
type table struct {
	fs   *FileSystem
	next uint64
	data []byte
	err  error
}

func (f *FileSystem) table(at uint64, offset uint16) *table {
	t := &table{fs: f, next: at}
	t.bytes(int(offset))
	return t
}

func (t *table) load() {
	const storedPlain = 1 << 15
	var header [2]byte
	if t.err = t.fs.readAt(header[:], t.next); t.err != nil {
		return
	}
	word := le.Uint16(header[:])
	b := block{t.next + 2, uint32(word &^ storedPlain), word&storedPlain == 0}
	t.data, t.err = t.fs.shared(b, metadataBlockSize)
	t.next = b.at + uint64(b.size)
}

// bytes returns n bytes, which are zeros after an error. They must not be changed.
func (t *table) bytes(n int) []byte {
	var joined []byte
	for t.err == nil {
		missing := n - len(joined)
		if missing <= len(t.data) {
			last := t.data[:missing]
			if t.data = t.data[missing:]; joined == nil {
				return last
			}
			return append(joined, last...)
		}
		joined = append(joined, t.data...)
		t.load()
	}
	return make([]byte, n)
}
