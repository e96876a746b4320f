package elfstream

import (
	"bytes"
	"cmp"
	"debug/elf"
	"slices"
	"sync"
)

const (
	blockSize = 4 << 10
	// sampleStride is how often a sample is looked at, and sampleSize how much of it.
	sampleStride = 512
	sampleSize   = 64

	// Around a sample, these many bytes are kept too. That covers a table's two
	// ends, and the small tables of versions that follow the large ones.
	keptBefore = blockSize
	keptAfter  = 2 * blockSize

	// A table can be too small to be sampled. Linkers put it at the file's start,
	// and patchelf moves it to the end.
	keptAtStart = 64 << 10
	keptAtEnd   = 256 << 10

	// Linkers put the relocations last of all the tables. This far behind them, only code and data follow.
	pastRelocations = 64 << 10
	// maxRewrites is how often patchelf may have appended a copy of the tables.
	maxRewrites = 4

	// maxConstants is how far read-only data is searched where the segments are not known yet.
	maxConstants = 64 << 20

	// maxBlocks allows 192 MiB. TensorFlow 2.22's largest library needs 133 MiB.
	maxBlocks = 48 << 10
	// droppedAtOnce spreads the cost of making room.
	droppedAtOnce = 1 << 10
)

type blockData = [blockSize]byte

// zeroes stands for every block that holds nothing else.
var zeroes blockData

// spareBlocks is shared, so that layers that are read at once reuse the same memory.
var spareBlocks = sync.Pool{New: func() any { return new(blockData) }}

// tableBuffer keeps the blocks of a file that look like tables of symbols, names,
// versions or relocations. The dynamic section says where those tables are, but
// it passes after them, and patchelf moves any of them to any place.
type tableBuffer struct {
	// blocks is in the order of the file.
	blocks []block
	// next is the number of the first block that may still be added.
	next int64
	// firstRelocation and lastRelocation are offsets in the linker's own table. They are 0 until it is met.
	firstRelocation, lastRelocation int64
}

type block struct {
	number int64
	data   *blockData
}

// reset gets ready for another file.
func (s *tableBuffer) reset() {
	for _, b := range s.blocks {
		b.release()
	}
	clear(s.blocks)
	*s = tableBuffer{blocks: s.blocks[:0]}
}

func (b block) release() {
	if b.data != &zeroes {
		spareBlocks.Put(b.data)
	}
}

// keepTableBlocks samples the window's data[from:to], and keeps the blocks around each sample that
// may be part of a table.
func (f *file) keepTableBlocks(from, to int) {
	w := &f.window
	start, end, endOfConstants := w.base+int64(from), w.base+int64(to), f.endOfConstants()

	for offset := (start + sampleStride - 1) / sampleStride * sampleStride; offset < end; offset += sampleStride {
		isAtEdge := offset < keptAtStart || offset > w.size-keptAtEnd
		sample := w.data[offset-w.base:]
		if f.mayHoldTable(offset, sample) || isAtEdge || uint64(offset) < endOfConstants && startsDefinitions(sample) {
			f.tableBuffer.keep(w, offset-keptBefore, offset+keptAfter)
		}
	}
}

// mayHoldTable reports whether a sample lies where a linker or patchelf puts tables, and looks like
// one. Its bytes alone would not do, since much else in a file looks like a table.
func (f *file) mayHoldTable(offset int64, sample []byte) bool {
	s := f.tableBuffer
	isInHead := s.lastRelocation == 0 || offset < s.lastRelocation+pastRelocations
	if len(sample) < sampleSize || !isInHead && !f.mayBeAppended(offset) {
		return false
	}

	if isInHead && anyPair(sample, areRelocations) {
		s.firstRelocation, s.lastRelocation = cmp.Or(s.firstRelocation, offset), offset
	}

	isNamesOrVersions := looksLikeNames(sample[:sampleSize]) || looksLikeVersions(sample[:sampleSize])
	looksRight := isNamesOrVersions || anyPair(sample, areSymbols) || anyPair(sample, areSymbolRelocations)
	return looksRight && f.layout.mayBeLoaded(offset)
}

// endOfConstants returns where the read-only data before the code ends, among which mold
// puts the definitions of versions.
func (f *file) endOfConstants() uint64 {
	if f.layout.segments == nil {
		return maxConstants
	}

	var end uint64
	for _, s := range f.layout.segments {
		if s.kind == elf.PT_LOAD && s.offset == 0 && s.flags&elf.PF_X == 0 {
			end = max(end, s.size)
		}
	}
	return end
}

// mayBeAppended reports whether an offset can lie in a segment that patchelf has added.
func (f *file) mayBeAppended(offset int64) bool {
	// All that it moves came before the relocations.
	largest := maxRewrites * (f.tableBuffer.firstRelocation + keptAtEnd)

	// It may have moved the program headers too.
	if f.layout.segments == nil {
		return offset >= f.window.size-largest
	}

	holdsIt := func(s segment) bool { return s.kind == elf.PT_LOAD && s.holds(offset) && s.size <= uint64(largest) }
	return offset >= f.layout.appendedFrom && slices.ContainsFunc(f.layout.segments, holdsIt)
}

// keep copies the blocks of a range of the file, as far as the window holds them.
func (s *tableBuffer) keep(w *window, start, end int64) {
	firstWhole := (w.base + blockSize - 1) / blockSize
	for number := max(start/blockSize, firstWhole, s.next); number*blockSize < min(end, w.end()); number++ {
		data := w.data[number*blockSize-w.base:]
		if len(data) < blockSize && w.end() < w.size {
			return
		}

		// The tables lie near the file's two ends, so the middle is given up first.
		if len(s.blocks) == maxBlocks {
			s.dropMiddle()
		}
		s.blocks = append(s.blocks, block{number: number, data: copyOf(data)})
		s.next = number + 1
	}
}

func (s *tableBuffer) dropMiddle() {
	from, to := maxBlocks/2, maxBlocks/2+droppedAtOnce
	for _, b := range s.blocks[from:to] {
		b.release()
	}
	s.blocks = slices.Delete(s.blocks, from, to)
}

func copyOf(data []byte) *blockData {
	data = data[:min(len(data), blockSize)]
	if bytes.Equal(data, zeroes[:]) {
		return &zeroes
	}

	copied := spareBlocks.Get().(*blockData)
	clear(copied[copy(copied[:], data):])
	return copied
}

// table returns a range of the file, and false if some of it was not kept.
func (s *tableBuffer) table(at span) (table, bool) {
	if at.size == 0 {
		return table{}, true
	}
	if at.size > maxBlocks*blockSize || at.offset > 1<<62 {
		return table{}, false
	}

	first, last := int64(at.offset/blockSize), int64((at.offset+at.size-1)/blockSize)
	i, found := slices.BinarySearchFunc(s.blocks, first, func(b block, n int64) int { return cmp.Compare(b.number, n) })
	j := i + int(last-first)
	if !found || j >= len(s.blocks) || s.blocks[j].number != last {
		return table{}, false
	}
	return table{blocks: s.blocks[i : j+1], skip: int(at.offset % blockSize), size: int(at.size)}, true
}
