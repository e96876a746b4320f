// Package elfstream reads an ELF file's linkage and CUDA device code in one
// forward pass and fixed memory. debug/elf cannot: it needs random access.
package elfstream

import (
	"debug/elf"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Magic starts every ELF file.
const Magic = elf.ELFMAG

const elfHeaderSize = 64

var cpuNames = map[elf.Machine]string{elf.EM_X86_64: "amd64", elf.EM_AARCH64: "arm64", elf.EM_PPC64: "ppc64le"}

// Reader holds buffers between files. It is not safe for concurrent use.
type Reader struct {
	buffer []byte
	opener opener
}

// file is the state of one pass.
type file struct {
	window  window
	opener  *opener
	strings stringSieve
	layout  layout

	fatbins       []fatbin
	shapes        map[string]*shape
	brokenFatbins []int64
	toolkitProbes int

	binary inventory.Binary
}

// Read returns nil for a file that no 64-bit little-endian process would load.
// A fault in the file is reported in Damage; an error comes from src alone.
func (r *Reader) Read(name string, size int64, src io.Reader) (*inventory.Binary, error) {
	if r.buffer == nil {
		r.buffer = make([]byte, 0, windowSize)
	}
	f := &file{window: window{src: src, size: size, data: r.buffer}, opener: &r.opener, shapes: map[string]*shape{}}
	header := f.window.peek(elfHeaderSize)
	if len(header) < elfHeaderSize {
		return &inventory.Binary{Damage: "it ends inside its ELF header"}, f.window.err
	}
	fileType, machine := elf.Type(le.Uint16(header[16:])), elf.Machine(le.Uint16(header[18:]))
	if elf.Class(header[elf.EI_CLASS]) != elf.ELFCLASS64 || elf.Data(header[elf.EI_DATA]) != elf.ELFDATA2LSB ||
		fileType != elf.ET_EXEC && fileType != elf.ET_DYN {
		return nil, f.window.err
	}
	if machine == elf.EM_CUDA {
		return looseCubin(header, size), f.window.err
	}
	if f.binary.CPU = cpuNames[machine]; f.binary.CPU == "" {
		return nil, f.window.err
	}
	f.strings.needles = slices.Clone(linkageNeedles)
	for _, l := range []label{archListLabel, compatLabel, ptxasLabel} {
		if l.appliesTo(name) {
			f.strings.needles = append(f.strings.needles, l.needle)
		}
	}
	f.locateHeaders(header)
	f.scan()
	if f.window.err != nil {
		return nil, f.window.err
	}
	f.strings.sort()
	f.readLinkage(fileType)
	f.attributeFatbins()
	f.binary.ArchList = strings.Fields(archListLabel.find(name, &f.strings))
	f.binary.Compat = parseCompatNote(compatLabel.find(name, &f.strings))
	if release := ptxasLabel.find(name, &f.strings); release != "" {
		f.binary.Toolkit = release
	}
	// A copy, so that the result does not keep the pass's state alive.
	binary := f.binary
	return &binary, nil
}

func (f *file) scan() {
	w := &f.window
	for w.pos < w.size && w.err == nil {
		f.followProgramHeaders()
		if len(w.peek(2*margin)) == 0 {
			return
		}
		from, to := int(w.pos-w.base), len(w.data)
		if w.end() < w.size {
			to -= margin
		}
		magic := fatbinMagic.index(w.data, from, to)
		if magic >= 0 {
			to = magic
		}
		f.strings.sift(w.data, w.base, from, to)
		f.keepDynamicCandidates(from, to)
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

func looseCubin(head []byte, size int64) *inventory.Binary {
	cubin := &inventory.Binary{Kind: inventory.Cubin, Toolkit: releaseText(cubinToolkit(head))}
	target := looseCubinTarget(head)
	switch {
	case !plausibleArch(target.Arch):
		cubin.Damage = "its header names no GPU architecture"
	case size > maxStubSize || cubinHasKernels(head):
		cubin.Fatbins = []inventory.FatbinGroup{{Targets: []inventory.Target{target}, Count: 1, Bytes: size, Largest: size}}
	}
	return cubin
}

func releaseText(timesTen int) string {
	if timesTen == 0 {
		return ""
	}
	return fmt.Sprintf("%d.%d", timesTen/10, timesTen%10)
}
