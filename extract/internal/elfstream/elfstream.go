// Package elfstream reads an ELF file's linkage, symbols and CUDA device code in
// one forward pass and bounded memory. debug/elf cannot: it needs random access.
package elfstream

import (
	"debug/elf"
	"fmt"
	"io"
	"slices"

	"github.com/gpucompat/gpucompat/extract/facts"
	"github.com/gpucompat/gpucompat/extract/internal/symbols"
)

// Magic starts every ELF file.
const Magic = elf.ELFMAG

var cpuNames = map[elf.Machine]string{
	elf.EM_X86_64:  "amd64",
	elf.EM_AARCH64: "arm64",
	elf.EM_PPC64:   "ppc64le",
}

// Reader holds buffers between files. It is not safe for concurrent use.
type Reader struct {
	buffer      []byte
	payloads    payloadReader
	tableBuffer tableBuffer
}

// Contents is what a file holds. Symbols is nil if it has no dynamic ones.
type Contents struct {
	Binary  *facts.Binary
	Symbols *symbols.Table
	// ByName has, for a file read as AnyName, the Binary under the names that match each pattern.
	ByName map[string]*facts.Binary
	// HasDamagedFatbin is set if the Damage of Binary names a fault in its device code.
	HasDamagedFatbin bool
}

// file is the state of one pass.
type file struct {
	window      window
	payloads    *payloadReader
	strings     stringIndex
	tableBuffer *tableBuffer
	layout      layout

	fatbins []fatbin
	// shapes has one shape per key, for the fatbins to share.
	shapes map[string]*shape
	// brokenFatbins are the offsets of those whose entries do not add up.
	brokenFatbins []int64
	toolkitProbes int
	nameProbes    int
	isSharedCopy  bool

	bare            bareCode
	isExecutable    bool
	launchesKernels bool
	namesDriver     bool

	binary           facts.Binary
	hasDamagedFatbin bool
}

func (r *Reader) newFile(size int64, src io.Reader) *file {
	if r.buffer == nil {
		r.buffer = make([]byte, 0, windowSize)
	}
	return &file{
		window:      window{src: src, size: size, data: r.buffer},
		payloads:    &r.payloads,
		tableBuffer: &r.tableBuffer,
		shapes:      map[string]*shape{},
	}
}

// Read returns no Binary for a file that no 64-bit little-endian process would load.
// A fault in the file is reported in Damage; an error comes from src alone.
func (r *Reader) Read(name string, size int64, src io.Reader) (Contents, error) {
	f := r.newFile(size, src)
	defer r.tableBuffer.reset()

	head := f.window.peek(elfHeaderSize)
	if len(head) < elfHeaderSize {
		return Contents{Binary: &facts.Binary{Damage: "it ends inside its ELF header"}}, f.window.err
	}
	header := parseFileHeader(head)
	if !header.loadable() {
		return Contents{}, f.window.err
	}
	if header.machine == elf.EM_CUDA {
		f.binary = *looseCubin(head, size)
		if !f.window.inFile(header.programTable) || !f.window.inFile(header.sectionTable) {
			f.damaged(headersPastEnd)
		}
		return Contents{Binary: new(f.binary)}, f.window.err
	}
	cpu, known := cpuNames[header.machine]
	if !known {
		return Contents{}, f.window.err
	}

	f.strings.needles = needlesFor(name)
	f.isSharedCopy, f.isExecutable = isSharedCopy(name), header.fileType == elf.ET_EXEC
	f.captureHeaderTables(header)
	f.scan()
	if f.window.err != nil {
		return Contents{}, f.window.err
	}

	f.binary.CPU = cpu
	f.strings.sort()
	f.readLinkage(header.fileType)
	f.summarizeFatbins()
	f.binary.BareCode, f.binary.Sign = f.bare.groups(), f.sign()
	f.readLabels(name, &f.binary)

	// A copy, so that the result does not keep the pass's state alive.
	contents := Contents{Binary: new(f.binary), Symbols: f.readSymbols(header.machine), HasDamagedFatbin: f.hasDamagedFatbin}
	if name == AnyName {
		contents.ByName = f.labelledByName()
	}
	return contents, nil
}

// ReadLoose reads a file that is device code alone: fatbins, or PTX as text. Its Binary is nil if it has no kernels.
func (r *Reader) ReadLoose(size int64, src io.Reader) (Contents, error) {
	f := r.newFile(size, src)
	defer r.tableBuffer.reset()

	f.isSharedCopy = true
	f.scan()
	f.summarizeFatbins()

	f.binary.Kind = facts.Cubin
	f.binary.Fatbins = append(f.binary.Fatbins, f.bare.groups()...)
	if len(f.binary.Fatbins) == 0 && f.binary.Damage == "" {
		return Contents{}, f.window.err
	}
	return Contents{Binary: new(f.binary), HasDamagedFatbin: f.hasDamagedFatbin}, f.window.err
}

// SizeByHeaders returns how far an ELF file goes by the headers among its first bytes.
func SizeByHeaders(head []byte) int64 {
	if len(head) < elfHeaderSize {
		return int64(len(head))
	}

	header := parseFileHeader(head)
	spans := []span{{size: elfHeaderSize}, header.programTable, header.sectionTable}
	if table := header.programTable; (&window{size: int64(len(head))}).inFile(table) {
		for entry := range slices.Chunk(head[table.offset:][:table.size], programHeaderSize) {
			spans = append(spans, parseProgramHeader(entry).span)
		}
	}

	const tooLarge = 1 << 40
	var size uint64
	for _, s := range spans {
		size = max(size, min(s.offset, tooLarge)+min(s.size, tooLarge))
	}
	return int64(size)
}

// scan passes over the file once. It walks each fatbin that it meets, and
// collects strings and tables from the bytes between them.
func (f *file) scan() {
	w := &f.window
	for w.pos < w.size && w.err == nil {
		f.followProgramHeaders()
		if len(w.peek(2*margin)) == 0 {
			return
		}

		// The last margin waits for the next round, so that no string is cut in two.
		from, to := int(w.pos-w.base), len(w.data)
		if w.end() < w.size {
			to -= margin
		}
		magic := fatbinMagic.index(w.data, from, to)
		if magic >= 0 {
			to = magic
		}

		f.strings.collect(w.data, w.base, from, to)
		f.bare.collect(w.data, from, to)
		f.findSigns(from, to)
		f.keepDynamicCandidates(from, to)
		f.keepTableBlocks(from, to)
		w.pos = w.base + int64(to)

		if magic >= 0 {
			f.readFatbin()
		}
	}

	// A last fatbin may have been skipped without being read.
	w.peek(0)
	f.followProgramHeaders()
}

// damaged keeps the first fault, which the later ones tend to follow from.
func (f *file) damaged(format string, args ...any) {
	if f.binary.Damage == "" {
		f.binary.Damage = fmt.Sprintf(format, args...)
	}
}

// damagedFatbin is damaged, for a fault in the device code.
func (f *file) damagedFatbin(format string, args ...any) {
	if f.binary.Damage == "" {
		f.damaged(format, args...)
		f.hasDamagedFatbin = true
	}
}
