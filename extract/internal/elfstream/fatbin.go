package elfstream

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gpucompat/gpucompat/extract/facts"
)

// FatbinMagic is the magic number, the version and the header's size.
const FatbinMagic = "\x50\xed\x55\xba\x01\x00\x10\x00"

var fatbinMagic = needle{text: FatbinMagic, anchor: 1}

const (
	fatbinHeaderSize = 16
	// fatbinSizeOffset is where the header states the size of all entries.
	fatbinSizeOffset = 8

	// The most seen are 24,000 fatbins in a file and 40 shapes.
	maxFatbins       = 500_000
	maxShapes        = 4096
	maxBrokenFatbins = 4096
	maxTargets       = 128
)

type fatbin struct {
	offset, size int64
	shape        *shape
	// toolkit is unknown unless a cubin was opened.
	toolkit cudaRelease
	// library is nil for the file's own code. probed says that its kernels' names were read.
	library *staticLibrary
	probed  bool
}

// shape is a fatbin apart from its place and size. Most of a file's fatbins
// are built with the same flags, and share one.
type shape struct {
	// entries counts the payloads per target.
	entries map[facts.Target]int
	// isa is the newest among the PTX entries.
	isa     ptxVersion
	kernels bool
	zstd    bool
}

func (s *shape) targets() []facts.Target {
	return slices.SortedFunc(maps.Keys(s.entries), facts.Target.Compare)
}

// key is the same for equal shapes. It also orders groups of the same size.
func (s *shape) key() []byte {
	key := fmt.Appendf(nil, "[%d %d] %t %t", s.isa.major, s.isa.minor, s.kernels, s.zstd)
	for _, t := range s.targets() {
		key = append(key, t.String()...)
		key = le.AppendUint32(key, uint32(s.entries[t]))
	}
	return key
}

// readFatbin walks the fatbin at the window's position.
func (f *file) readFatbin() {
	w := &f.window
	size, ok := parseFatbinHeader(w.peek(fatbinHeaderSize + fullEntryHeader))
	if !ok {
		w.pos++
		return
	}

	found := fatbin{
		offset: w.pos,
		size:   fatbinHeaderSize + size,
		shape:  &shape{entries: map[facts.Target]int{}},
	}
	w.pos += fatbinHeaderSize
	if size > w.size-w.pos {
		f.addBrokenFatbin(found.offset)
		return
	}

	end := w.pos + size
	for w.pos < end {
		e, ok := parseEntry(w.peek(fullEntryHeader), end-w.pos)
		if !ok || len(found.shape.entries) > maxTargets {
			f.addBrokenFatbin(found.offset)
			return
		}

		w.pos += e.headerSize
		if e.loadable() {
			found.shape.add(e)
			f.inspectPayload(e, &found)
			f.probeNames(e, &found)
		}
		w.pos += e.payloadSize
	}

	f.addFatbin(found)
}

// parseFatbinHeader returns the size of the entries. The magic also occurs in
// code that writes or checks fatbins, so the first entry must look right too.
func parseFatbinHeader(head []byte) (int64, bool) {
	if len(head) < fatbinHeaderSize {
		return 0, false
	}

	size := int64(le.Uint64(head[fatbinSizeOffset:]))
	if size < 0 {
		return 0, false
	}
	if size == 0 {
		return 0, true
	}

	_, ok := parseEntry(head[fatbinHeaderSize:], size)
	return size, ok
}

func (s *shape) add(e entry) {
	s.entries[e.target()]++
	if e.flags&flagZstd != 0 {
		s.zstd = true
	}
	if e.kind == kindPTX && e.isa.newerThan(s.isa) {
		s.isa = e.isa
	}
}

// inspectPayload reads the payload at the window's position, if it can still
// tell whether the fatbin has kernels or which toolkit built it.
func (f *file) inspectPayload(e entry, found *fatbin) {
	s := found.shape
	limit := 0
	if !s.kernels {
		limit = maxStubSize
	}
	if e.kind == kindCubin && found.toolkit == unknownRelease && f.toolkitProbes < maxToolkitProbes {
		limit = maxProbeSize
		f.toolkitProbes++
	}

	payload := f.payloads.read(&f.window, e, limit)
	switch {
	case payload == nil:
		// Only a payload that was read can prove to be a stub.
		s.kernels = true
	case e.kind == kindPTX:
		s.kernels = s.kernels || ptxHasKernels(payload)
	default:
		s.kernels = s.kernels || cubinHasKernels(payload)
		if found.toolkit == unknownRelease {
			found.toolkit = cubinToolkit(payload)
		}
	}
}

func (f *file) addFatbin(found fatbin) {
	if len(f.fatbins) >= maxFatbins || len(f.shapes) >= maxShapes {
		f.damagedFatbin("it has more than %d fatbins or %d sets of targets", maxFatbins, maxShapes)
		return
	}

	key := found.shape.key()
	if known := f.shapes[string(key)]; known != nil {
		found.shape = known
	} else {
		f.shapes[string(key)] = found.shape
	}
	f.fatbins = append(f.fatbins, found)
}

func (f *file) addBrokenFatbin(offset int64) {
	if len(f.brokenFatbins) < maxBrokenFatbins {
		f.brokenFatbins = append(f.brokenFatbins, offset)
	}
}
