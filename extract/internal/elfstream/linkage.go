package elfstream

import (
	"cmp"
	"debug/elf"
	"encoding/json"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

const (
	programHeaderSize = 56
	sectionHeaderSize = 64
	maxProgramHeaders = 512
	maxSections       = 1 << 16
	maxDynamicSize    = 64 << 10
	maxCandidates     = 16
	// maxLinkageText bounds the names and paths that one file may list.
	maxLinkageText = 512 << 10
)

type segment struct {
	kind                  elf.ProgType
	offset, address, size uint64
}

// layout holds the pieces that the ELF header and program headers point to.
type layout struct {
	programHeaders, sectionHeaders, dynamic *piece
	sectionNames                            int
	segments                                []segment
	dynamicCandidates                       []*piece
}

func (f *file) locateHeaders(header []byte) {
	l, w := &f.layout, &f.window
	l.programHeaders = w.keep(le.Uint64(header[32:]), uint64(le.Uint16(header[56:]))*programHeaderSize, maxProgramHeaders*programHeaderSize)
	l.sectionHeaders = w.keep(le.Uint64(header[40:]), uint64(le.Uint16(header[60:]))*sectionHeaderSize, maxSections*sectionHeaderSize)
	l.sectionNames = int(le.Uint16(header[62:]))
	if l.programHeaders == nil || l.sectionHeaders == nil {
		f.damaged("it is cut short: its headers lie past its end")
	}
}

// followProgramHeaders asks for the dynamic section, once the
// program headers have passed.
func (f *file) followProgramHeaders() {
	l, w := &f.layout, &f.window
	if l.segments != nil || !l.programHeaders.complete() {
		return
	}
	l.segments = []segment{}
	for h := range slices.Chunk(l.programHeaders.data, programHeaderSize) {
		s := segment{elf.ProgType(le.Uint32(h)), le.Uint64(h[8:]), le.Uint64(h[16:]), le.Uint64(h[32:])}
		l.segments = append(l.segments, s)
		switch {
		case s.kind == elf.PT_LOAD && s.size > 0 && !w.contains(s.offset, s.size):
			f.damaged("it is cut short: a segment lies past its end")
		case s.kind == elf.PT_DYNAMIC && l.dynamic == nil:
			l.dynamic = w.keep(s.offset, min(s.size, maxDynamicSize), maxDynamicSize)
		}
	}
}

// symbolSizeEntry is DT_SYMENT, which every dynamic section has.
var symbolSizeEntry = needle{"\x0b\x00\x00\x00\x00\x00\x00\x00\x18\x00\x00\x00\x00\x00\x00\x00", 0}

// keepDynamicCandidates serves files whose program headers patchelf has moved
// behind the dynamic section: until they come, whatever looks like one is kept.
func (f *file) keepDynamicCandidates(from, to int) {
	const reach = 8 << 10
	l, w := &f.layout, &f.window
	for l.segments == nil {
		hit := symbolSizeEntry.index(w.data, from, to)
		if hit < 0 {
			return
		}
		start := max(hit-reach, 0)
		candidate := &piece{offset: w.base + int64(start), data: slices.Clone(w.data[start:min(hit+reach, len(w.data))])}
		// Tables of constants can match too, and the dynamic section follows them.
		l.dynamicCandidates = append(l.dynamicCandidates[max(len(l.dynamicCandidates)-maxCandidates+1, 0):], candidate)
		from = hit + reach/2
	}
}

func (l *layout) dynamicSection() []byte {
	if l.dynamic == nil || l.dynamic.complete() {
		return cmp.Or(l.dynamic, &piece{}).data
	}
	for _, c := range slices.Backward(l.dynamicCandidates) {
		if skip := l.dynamic.offset - c.offset; skip >= 0 && skip < int64(len(c.data)) {
			return c.data[skip:]
		}
	}
	return nil
}

func (l *layout) has(kind elf.ProgType) bool {
	return slices.ContainsFunc(l.segments, func(s segment) bool { return s.kind == kind && s.size > 0 })
}

func (l *layout) fileOffset(address uint64) (uint64, bool) {
	for _, s := range l.segments {
		if s.kind == elf.PT_LOAD && address >= s.address && address-s.address < s.size {
			return s.offset + address - s.address, true
		}
	}
	return 0, false
}

func (f *file) readLinkage(fileType elf.Type) {
	b, l := &f.binary, &f.layout
	entries := map[elf.DynTag][]uint64{}
	for e := range slices.Chunk(l.dynamicSection(), 16) {
		if len(e) < 16 || le.Uint64(e) == 0 {
			break
		}
		tag := elf.DynTag(le.Uint64(e))
		entries[tag] = append(entries[tag], le.Uint64(e[8:]))
	}
	var table uint64
	var found bool
	if addresses := entries[elf.DT_STRTAB]; len(addresses) > 0 {
		table, found = l.fileOffset(addresses[0])
	}
	if !found && l.has(elf.PT_DYNAMIC) {
		f.damaged("its dynamic section cannot be read")
	}
	budget := maxLinkageText
	texts := func(tag elf.DynTag) (all []string) {
		for _, offset := range entries[tag] {
			text := f.strings.at(table + offset)
			if budget -= len(text); budget < 0 || text == "" && f.strings.overflowed() {
				f.damaged("it names more libraries and paths than can be kept")
			} else if text != "" && found {
				all = append(all, text)
			}
		}
		return all
	}
	b.Needed = texts(elf.DT_NEEDED)
	b.RPath, b.RunPath = splitPaths(texts(elf.DT_RPATH)), splitPaths(texts(elf.DT_RUNPATH))
	if names := texts(elf.DT_SONAME); len(names) > 0 {
		b.SOName = names[0]
	}
	b.Mentions = f.strings.mentions(append([]string{b.SOName}, b.Needed...))
	b.Kind = inventory.Library
	if fileType == elf.ET_EXEC || l.has(elf.PT_INTERP) && b.SOName == "" {
		b.Kind = inventory.Program
	}
}

func splitPaths(lists []string) (dirs []string) {
	seen := map[string]bool{"": true}
	for dir := range strings.SplitSeq(strings.Join(lists, ":"), ":") {
		if !seen[dir] {
			seen[dir] = true
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// parseCompatNote reads the JSON of .note.cuda.fwd_compatibility.
func parseCompatNote(note string) *inventory.ForwardCompat {
	var parsed struct {
		CUDA   string `json:"CUDA version"`
		Driver []int  `json:"driver"`
		Device []int  `json:"device"`
	}
	if json.Unmarshal([]byte(note), &parsed) != nil {
		return nil
	}
	return &inventory.ForwardCompat{CUDA: parsed.CUDA, Branches: parsed.Driver, Brands: parsed.Device}
}
