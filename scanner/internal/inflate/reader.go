// Package inflate decompresses gzip streams (RFC 1951 and RFC 1952) with as
// little CPU time as it can, because inflating is most of the cost of a scan.
//
// It accepts the streams compress/gzip accepts, and also zero padding after
// the last member. Header fields are checked and then discarded.
package inflate

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

var (
	// ErrHeader reports bytes that are not a valid gzip member header.
	ErrHeader = errors.New("gzip: invalid header")
	// ErrCorrupt reports invalid DEFLATE data inside a member.
	ErrCorrupt = errors.New("gzip: corrupt compressed data")
	// ErrChecksum reports a member whose CRC-32 or length differs from its trailer.
	ErrChecksum = errors.New("gzip: invalid checksum")
)

const (
	// historySize is the farthest a match can reach back.
	historySize = 32 << 10
	// readAheadSize is how much is decoded at once to serve small reads.
	readAheadSize = 128 << 10
	// minDirectRead is the smallest buffer for which decoding in place saves
	// more copying than carrying the history in and out costs.
	minDirectRead = 3 * historySize
)

// Reader decompresses a gzip stream of one or more members. It uses a fixed
// amount of memory and is not safe for concurrent use.
type Reader struct {
	decoder decoder
	err     error

	// window[:decoded] is the latest output; the caller has yet to receive
	// window[delivered:decoded].
	delivered, decoded int
	window             [historySize + readAheadSize]byte
}

// NewReader returns a Reader that decompresses src. Nothing is read from src
// until the first Read, and src needs no buffering.
func NewReader(src io.Reader) *Reader {
	r := new(Reader)
	r.decoder.in.src = src
	return r
}

// ResetRaw starts again with bare DEFLATE data, as a zip archive stores it. The
// data is framed as a gzip member, so that the checksum and the size are checked.
func (r *Reader) ResetRaw(raw io.Reader, crc uint32, size uint64) {
	header := make([]byte, fixedHeaderSize)
	copy(header, memberMagic)

	trailer := binary.LittleEndian.AppendUint32(nil, crc)
	trailer = binary.LittleEndian.AppendUint32(trailer, uint32(size))

	*r = Reader{}
	r.decoder.in.src = io.MultiReader(bytes.NewReader(header), raw, bytes.NewReader(trailer))
}

// Read decompresses into p, all of which it may use as scratch space. It is
// fastest with buffers of 256 KB or more. It decodes a whole buffer before it
// returns, so it does not suit interactive streams.
//
// Output is only known to be intact once Read returns io.EOF. A source that is
// empty or ends early gives io.ErrUnexpectedEOF, and any other error from the
// source is returned unchanged. Errors are permanent.
func (r *Reader) Read(p []byte) (int, error) {
	if r.delivered == r.decoded && r.err == nil && len(p) > 0 {
		if len(p) >= minDirectRead {
			return r.readDirect(p)
		}
		r.decodeIntoWindow(readAheadSize)
	}
	return r.deliver(p)
}

// readDirect decodes all but the start of p in place. The start goes through
// the window, so that the hot loop always finds its history right behind it.
func (r *Reader) readDirect(p []byte) (int, error) {
	r.decodeIntoWindow(historySize)
	n, err := r.deliver(p)
	if err != nil {
		return n, err
	}

	n, r.err = r.decoder.decode(p, n)
	r.keepHistory(p[:n])
	return n, r.err
}

func (r *Reader) decodeIntoWindow(size int) {
	if r.decoded > historySize {
		r.keepHistory(r.window[:r.decoded])
	}
	r.decoded, r.err = r.decoder.decode(r.window[:r.decoded+size], r.decoded)
}

// keepHistory restarts the window with the end of already delivered output.
func (r *Reader) keepHistory(output []byte) {
	r.decoded = copy(r.window[:], output[max(0, len(output)-historySize):])
	r.delivered = r.decoded
}

// deliver holds an error back until the output that preceded it is delivered.
func (r *Reader) deliver(p []byte) (int, error) {
	n := copy(p, r.window[r.delivered:r.decoded])
	r.delivered += n
	if r.delivered < r.decoded {
		return n, nil
	}
	return n, r.err
}
