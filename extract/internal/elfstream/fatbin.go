package elfstream

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// NVIDIA does not document fatbins; docs/architecture.md gives the layout as
// measured. The needle is the magic, the version and the header's size.
var fatbinMagic = needle{"\x50\xed\x55\xba\x01\x00\x10\x00", 1}

const (
	fatbinHeaderSize = 16
	minEntryHeader   = 48
	maxEntryHeader   = 1 << 20

	kindPTX   = 1
	kindCubin = 2

	flagLZ4            = 0x2000
	flagZstd           = 0x8000
	flagArchSpecific   = 1 << 20
	flagFamilySpecific = 1 << 21

	// The most seen are 24,000 fatbins in a file and 40 shapes.
	maxFatbins = 500_000
	maxShapes  = 4096
	maxTargets = 128
)

var le = binary.LittleEndian

type entry struct {
	kind                uint16
	headerSize, payload int64
	compressed          int64
	uncompressed        uint64
	isa                 [2]uint16
	arch                int
	flags               uint64
}

// parseEntry reads an entry's header if the whole entry fits in room bytes.
func parseEntry(data []byte, room int64) (entry, bool) {
	if len(data) < minEntryHeader || data[3] != 1 {
		return entry{}, false
	}
	e := entry{
		kind:       le.Uint16(data),
		headerSize: int64(le.Uint32(data[4:])),
		payload:    int64(le.Uint64(data[8:])),
		compressed: int64(le.Uint32(data[16:])),
		isa:        [2]uint16{le.Uint16(data[26:]), le.Uint16(data[24:])},
		arch:       int(le.Uint32(data[28:])),
		flags:      le.Uint64(data[40:]),
	}
	if e.headerSize >= 64 && len(data) >= 64 {
		e.uncompressed = le.Uint64(data[56:])
	}
	fits := e.headerSize >= minEntryHeader && e.headerSize <= maxEntryHeader &&
		e.payload >= 0 && e.payload <= room-e.headerSize
	return e, fits && (!e.loadable() || plausibleArch(e.arch))
}

func plausibleArch(arch int) bool { return arch >= 10 && arch <= 999 }

// loadable leaves out LTO-IR and the like, which need a linker first.
func (e entry) loadable() bool { return e.kind == kindPTX || e.kind == kindCubin }

func (e entry) target() inventory.Target {
	t := inventory.Target{PTX: e.kind == kindPTX, Arch: e.arch}
	switch {
	case e.flags&flagArchSpecific != 0:
		t.Suffix = "a"
	case e.flags&flagFamilySpecific != 0:
		t.Suffix = "f"
	}
	return t
}

// shape is what fatbins of one kind have in common.
type shape struct {
	// entries counts the payloads per target.
	entries map[inventory.Target]int
	isa     [2]uint16
	kernels bool
	zstd    bool
}

func (s *shape) targets() []inventory.Target {
	return slices.SortedFunc(maps.Keys(s.entries), inventory.Target.Compare)
}

type fatbin struct {
	offset, size int64
	shape        *shape
	// toolkit is a CUDA release times ten, or 0 if no cubin was opened.
	toolkit int
}

// readFatbin walks the fatbin at the window's position. Its magic also occurs
// in code that writes or checks fatbins, so nothing is skipped until the first
// entry looks right.
func (f *file) readFatbin() {
	w := &f.window
	head := w.peek(fatbinHeaderSize + 64)
	if len(head) < fatbinHeaderSize {
		w.pos++
		return
	}
	start, size := w.pos, int64(le.Uint64(head[8:]))
	if size == 0 {
		w.pos += fatbinHeaderSize
		f.addFatbin(fatbin{offset: start, size: fatbinHeaderSize}, &shape{})
		return
	}
	if _, ok := parseEntry(head[fatbinHeaderSize:], size); !ok || size < 0 {
		w.pos++
		return
	}
	w.pos += fatbinHeaderSize
	if size > w.size-w.pos {
		f.brokenFatbins = appendBounded(f.brokenFatbins, start)
		return
	}
	found := fatbin{offset: start, size: fatbinHeaderSize + size}
	s := &shape{entries: map[inventory.Target]int{}}
	for end := w.pos + size; w.pos < end; {
		e, ok := parseEntry(w.peek(64), end-w.pos)
		if !ok || len(s.entries) > maxTargets {
			f.brokenFatbins = appendBounded(f.brokenFatbins, start)
			return
		}
		w.pos += e.headerSize
		if e.loadable() {
			f.readEntry(e, s, &found)
		}
		w.pos += e.payload
	}
	f.addFatbin(found, s)
}

func appendBounded(offsets []int64, offset int64) []int64 {
	if len(offsets) >= maxShapes {
		return offsets
	}
	return append(offsets, offset)
}

func (f *file) readEntry(e entry, s *shape, found *fatbin) {
	s.entries[e.target()]++
	s.zstd = s.zstd || e.flags&flagZstd != 0
	if e.kind == kindPTX && slices.Compare(e.isa[:], s.isa[:]) > 0 {
		s.isa = e.isa
	}
	limit := 0
	if !s.kernels {
		limit = maxStubSize
	}
	if e.kind == kindCubin && found.toolkit == 0 && f.toolkitProbes < maxToolkitProbes {
		limit = maxProbeSize
		f.toolkitProbes++
	}
	payload := f.opener.open(&f.window, e, limit)
	switch {
	case payload == nil:
		s.kernels = true
	case e.kind == kindPTX:
		s.kernels = s.kernels || ptxHasKernels(payload)
	default:
		s.kernels = s.kernels || cubinHasKernels(payload)
		found.toolkit = cmp.Or(found.toolkit, cubinToolkit(payload))
	}
}

func (f *file) addFatbin(found fatbin, s *shape) {
	if len(f.fatbins) >= maxFatbins || len(f.shapes) >= maxShapes {
		f.damaged("it has more than %d fatbins or %d sets of targets", maxFatbins, maxShapes)
		return
	}
	key := fmt.Appendf(nil, "%v %t %t", s.isa, s.kernels, s.zstd)
	for _, t := range s.targets() {
		key = le.AppendUint32(append(key, t.String()...), uint32(s.entries[t]))
	}
	if f.shapes[string(key)] == nil {
		f.shapes[string(key)] = s
	}
	found.shape = f.shapes[string(key)]
	f.fatbins = append(f.fatbins, found)
}
