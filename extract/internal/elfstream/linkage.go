package elfstream

import (
	"cmp"
	"debug/elf"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/facts"
)

const (
	// maxLinkageText bounds the names and paths that one file may list.
	maxLinkageText = 512 << 10
	maxMentions    = 64
)

// linkageNeedles find the strings that a header could name: libraries, search
// paths, and the sections that hold fatbins.
var linkageNeedles = []needle{
	{text: ".so", anchor: 0},
	{text: "ORIGIN", anchor: 3},
	{text: "\x00/", anchor: 1},
	{text: "fatbin\x00", anchor: 4},
}

func (f *file) readLinkage(fileType elf.Type) {
	entries := parseDynamicSection(f.layout.dynamicSection())
	table := f.findStringTable(entries)
	if !table.found && f.layout.hasSegment(elf.PT_DYNAMIC) {
		f.damaged("its dynamic section cannot be read")
	}

	b := &f.binary
	b.Needed = table.lookUp(entries[elf.DT_NEEDED])
	b.RPath = splitPaths(table.lookUp(entries[elf.DT_RPATH]))
	b.RunPath = splitPaths(table.lookUp(entries[elf.DT_RUNPATH]))
	if names := table.lookUp(entries[elf.DT_SONAME]); len(names) > 0 {
		b.SOName = names[0]
	}
	if table.incomplete {
		f.damaged("it names more libraries and paths than can be kept")
	}
	b.Mentions = f.mentionedLibraries()
	if interpreter, _ := f.layout.segment(elf.PT_INTERP); interpreter.size > 0 {
		b.Interpreter = f.strings.at(interpreter.offset)
	}
	b.ExecutableStack = f.asksForExecutableStack()

	// A position-independent program has a library's file type.
	isPIE := f.layout.hasSegment(elf.PT_INTERP) && b.SOName == ""
	b.Kind = facts.Library
	if fileType == elf.ET_EXEC || isPIE {
		b.Kind = facts.Program
	}
}

// asksForExecutableStack follows the loader. On x86-64, code without a PT_GNU_STACK asks for one too.
func (f *file) asksForExecutableStack() bool {
	if stack, isStated := f.layout.segment(elf.PT_GNU_STACK); isStated {
		return stack.flags&elf.PF_X != 0
	}

	isCode := func(s segment) bool { return s.kind == elf.PT_LOAD && s.flags&elf.PF_X != 0 }
	return f.binary.CPU == cpuNames[elf.EM_X86_64] && slices.ContainsFunc(f.layout.segments, isCode)
}

// stringTable is the table that dynamic entries point into.
type stringTable struct {
	strings *stringIndex
	offset  uint64
	found   bool
	// whole is empty unless the table was kept for the symbols. It has the strings that no needle
	// finds, such as the RUNPATH "." or "lib:".
	whole table

	budget int
	// incomplete says that a limit has cost a lookup its string.
	incomplete bool
}

func (f *file) findStringTable(entries dynamicEntries) stringTable {
	table := stringTable{strings: &f.strings, budget: maxLinkageText}
	if addresses := entries[elf.DT_STRTAB]; len(addresses) > 0 {
		table.offset, table.found = f.layout.fileOffset(addresses[0])
		table.whole, _ = f.tableBuffer.table(span{offset: table.offset, size: entries.value(elf.DT_STRSZ)})
	}
	return table
}

func (t *stringTable) lookUp(offsets []uint64) []string {
	var texts []string
	for _, offset := range offsets {
		text := t.strings.at(t.offset + offset)
		if text == "" && t.budget >= 0 && offset < uint64(t.whole.size) {
			// A text without an end costs the search for one.
			found, isEnded := t.whole.text(uint32(offset))
			if text = string(found); !isEnded {
				t.budget -= t.whole.size - int(offset)
			}
		}
		t.budget -= len(text)

		dropped := text == "" && t.strings.overflowed()
		if dropped || t.budget < 0 {
			t.incomplete = true
		} else if text != "" && t.found {
			texts = append(texts, text)
		}
	}
	return texts
}

// splitPaths returns each folder of some colon-separated lists once. An empty entry, which CMake
// leaves at the end of a RUNPATH in its build tree, stands for the working folder.
func splitPaths(lists []string) []string {
	if len(lists) == 0 {
		return nil
	}

	var dirs []string
	seen := map[string]bool{}
	for dir := range strings.SplitSeq(strings.Join(lists, ":"), ":") {
		if dir = cmp.Or(dir, "."); !seen[dir] {
			seen[dir] = true
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

var nvidiaLibrary = regexp.MustCompile(
	`^lib(cu(da|dnn|blas|fft|rand|solver|sparse|tensor)|nv(rtc|infer|JitLink)|nccl)\w{0,40}\.so(\.\d{1,4}){1,3}$` +
		// cuDNN 9 adds its own release to the names of its parts.
		`|^libcudnn_\w{1,40}\.so$`)

// IsNVIDIALibrary is true of the name of one of CUDA's libraries, such as libcublas.so.12.
func IsNVIDIALibrary(name string) bool { return nvidiaLibrary.MatchString(name) }

// mentionedLibraries returns NVIDIA's libraries that the file names without
// linking to them. It may open those at run time.
func (f *file) mentionedLibraries() []string {
	var mentions []string
	for _, kept := range f.strings.kept {
		name := kept.text
		// The prefix spares most strings the pattern.
		if !strings.HasPrefix(name, "lib") || !nvidiaLibrary.MatchString(name) {
			continue
		}
		linked := name == f.binary.SOName || slices.Contains(f.binary.Needed, name)
		if linked || slices.Contains(mentions, name) {
			continue
		}

		mentions = append(mentions, name)
		if len(mentions) == maxMentions {
			break
		}
	}

	slices.Sort(mentions)
	return mentions
}
