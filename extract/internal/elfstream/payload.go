package elfstream

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

const (
	// A stub is 2 KB, or some more with global variables. Anything larger is
	// taken to have kernels without being opened.
	maxStubSize = 32 << 10
	// The first few cubins are opened, even if large, for their toolkit.
	maxToolkitProbes = 8
	maxProbeSize     = 2 << 20

	osABIBlackwell = 0x41
)

// opener decompresses payloads into one reused buffer.
type opener struct {
	buffer []byte
	zstd   *zstd.Decoder
}

// open returns the payload at the window's position, or nil if it is larger
// than limit or cannot be read.
func (o *opener) open(w *window, e entry, limit int) []byte {
	if e.payload > int64(min(limit, maxPeek)) || e.uncompressed > uint64(limit) || e.compressed > e.payload {
		return nil
	}
	data := w.peek(int(e.payload))
	if int64(len(data)) < e.payload {
		return nil
	}
	if e.compressed == 0 {
		return data[:e.payload]
	}
	if o.buffer == nil {
		o.buffer = make([]byte, maxProbeSize)
	}
	out := o.buffer[:e.uncompressed:e.uncompressed]
	switch {
	case e.flags&flagLZ4 != 0:
		if n, err := lz4.UncompressBlock(data[:e.compressed], out); err == nil && n > 0 {
			return out[:n]
		}
	case e.flags&flagZstd != 0:
		return o.unzstd(data[:e.compressed], out)
	}
	return nil
}

func (o *opener) unzstd(data, out []byte) []byte {
	var err error
	if o.zstd == nil {
		o.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	}
	if err == nil {
		out, err = o.zstd.DecodeAll(data, out[:0])
	}
	if err != nil {
		return nil
	}
	return out
}

func ptxHasKernels(ptx []byte) bool {
	// Some of NVIDIA's PTX is obfuscated, and then shows no directive at all.
	return bytes.Contains(ptx, []byte(".entry")) || !bytes.Contains(ptx, []byte(".version"))
}

func cubinHasKernels(cubin []byte) bool {
	return !bytes.HasPrefix(cubin, []byte(Magic)) || bytes.Contains(cubin, []byte("\x00.text."))
}

// cubinToolkit returns the CUDA release that made a cubin, times ten, or 0.
func cubinToolkit(cubin []byte) int {
	if len(cubin) < elfHeaderSize || !bytes.HasPrefix(cubin, []byte(Magic)) {
		return 0
	}
	release := int(le.Uint32(cubin[20:]))
	if cubin[7] == osABIBlackwell {
		// This ABI moved the release from e_version to the compiler's banner.
		release = 0
		if i := bytes.Index(cubin, []byte("Cuda compilation tools, release ")); i >= 0 {
			if match := ptxasLabel.pattern.FindSubmatch(cubin[i:min(i+64, len(cubin))]); match != nil {
				release, _ = strconv.Atoi(strings.Replace(string(match[1]), ".", "", 1))
			}
		}
	}
	if release < 50 || release > 999 {
		return 0
	}
	return release
}

// looseCubinTarget reads the target from a cubin's ELF header. The Blackwell
// ABI's flags do not show the a and f suffixes.
func looseCubinTarget(header []byte) inventory.Target {
	flags := le.Uint32(header[48:])
	if header[7] == osABIBlackwell {
		return inventory.Target{Arch: int(flags >> 8 & 0xff)}
	}
	t := inventory.Target{Arch: int(flags & 0xff)}
	if flags&0x800 != 0 {
		t.Suffix = "a"
	}
	return t
}
