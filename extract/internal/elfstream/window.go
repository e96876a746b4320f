package elfstream

import (
	"bytes"
	"io"
)

const (
	windowSize = 1 << 20
	// margin is how far a search may look before and after its position, and
	// so bounds the length of a string such as a RUNPATH.
	margin = 64 << 10
	// maxPeek is the most that peek can return.
	maxPeek = windowSize - margin
)

// window is a sliding view of a file that can only be read forwards.
type window struct {
	src  io.Reader
	size int64
	// data holds the file's bytes from offset base.
	data []byte
	base int64
	pos  int64
	// pieces are ranges to keep as they pass.
	pieces []*piece
	err    error
}

type piece struct {
	offset int64
	length int
	data   []byte
}

func (p *piece) complete() bool { return p != nil && len(p.data) == p.length }

func (w *window) end() int64 { return w.base + int64(len(w.data)) }

// peek returns the buffered bytes from the position: at least n of them,
// unless the file ends or fails first.
func (w *window) peek(n int) []byte {
	for w.end() < min(w.pos+int64(n), w.size) && w.err == nil {
		w.refill()
	}
	if w.pos >= w.end() {
		return nil
	}
	return w.data[w.pos-w.base:]
}

func (w *window) refill() {
	if drop := min(w.pos-margin, w.end()) - w.base; drop > 0 {
		w.data = w.data[:copy(w.data, w.data[drop:])]
		w.base += drop
	}
	room := min(int64(cap(w.data)-len(w.data)), w.size-w.end())
	n, err := io.ReadFull(w.src, w.data[len(w.data):len(w.data)+int(room)])
	w.data, w.err = w.data[:len(w.data)+n], err
	for _, p := range w.pieces {
		w.fill(p)
	}
}

// keep asks for a range of the file. It stays incomplete if it lies outside
// the file or has already left the window.
func (w *window) keep(offset, length uint64, limit int) *piece {
	if length > uint64(limit) || !w.contains(offset, length) {
		return nil
	}
	p := &piece{offset: int64(offset), length: int(length)}
	w.pieces = append(w.pieces, p)
	w.fill(p)
	return p
}

func (w *window) contains(offset, length uint64) bool {
	return offset <= uint64(w.size) && length <= uint64(w.size)-offset
}

func (w *window) fill(p *piece) {
	from, to := p.offset+int64(len(p.data)), min(p.offset+int64(p.length), w.end())
	if from >= w.base && from < to {
		p.data = append(p.data, w.data[from-w.base:to-w.base]...)
	}
}

// needle is a byte string with the index of its rarest byte in machine code.
// Searching for that byte is several times faster than bytes.Index.
type needle struct {
	text   string
	anchor int
}

// index returns the first match that starts in data[from:to], or -1.
func (n needle) index(data []byte, from, to int) int {
	to = min(to, len(data)-len(n.text)+1)
	for from < to {
		i := bytes.IndexByte(data[from+n.anchor:to+n.anchor], n.text[n.anchor])
		if i < 0 {
			break
		}
		from += i
		if string(data[from:from+len(n.text)]) == n.text {
			return from
		}
		from++
	}
	return -1
}
