package elfstream

import (
	"bytes"
	"cmp"
	"slices"
)

const (
	// stringBudget bounds the memory of one file's strings. Each costs its
	// length and stringOverhead.
	stringBudget   = 8 << 20
	stringOverhead = 48

	// Strings shorter than "/opt" occur by chance, some 300,000 times in the cubins of
	// cuDNN 8.9. Only the first are kept, so that they cannot use up the budget.
	shortStringLength = 4
	maxShortStrings   = 20_000
)

// stringIndex keeps the strings that hold one of its needles, with their
// offsets. A string table passes before the headers that point into it, and
// can be tens of megabytes, so it cannot be kept whole.
type stringIndex struct {
	needles []needle
	kept    []keptString
	spent   int
	short   int
}

type keptString struct {
	offset int64
	text   string
}

func (s *stringIndex) overflowed() bool { return s.spent > stringBudget }

// collect keeps the NUL-terminated strings that hold a needle in data[from:to].
// The data starts at the file offset base.
func (s *stringIndex) collect(data []byte, base int64, from, to int) {
	for _, n := range s.needles {
		next := from
		for !s.overflowed() {
			hit := n.index(data, next, to)
			if hit < 0 {
				break
			}

			start, end := printableRun(data, hit+n.anchor)
			terminated := end < len(data) && data[end] == 0
			if terminated && s.isWorthKeeping(data[start:end]) {
				s.kept = append(s.kept, keptString{offset: base + int64(start), text: string(data[start:end])})
				s.spent += end - start + stringOverhead
			}
			next = max(end, hit+1)
		}
	}
}

func (s *stringIndex) isWorthKeeping(text []byte) bool {
	if len(text) >= shortStringLength {
		return !isSourcePath(text)
	}

	s.short++
	return s.short <= maxShortStrings
}

// printableRun returns the bounds of the printable bytes around an index.
func printableRun(data []byte, index int) (start, end int) {
	start, end = index, index
	for start > 0 && printable(data[start-1]) {
		start--
	}
	for end < len(data) && printable(data[end]) {
		end++
	}
	return start, end
}

func printable(b byte) bool { return b >= ' ' && b != 0x7f }

var sourceExtensions = []string{".c", ".cc", ".cpp", ".cu", ".cuh", ".h", ".hpp", ".go", ".rs", ".py"}

const longestSourceExtension = len(".cpp")

// isSourcePath spots the file names of assertions and debug information,
// which would otherwise use up the budget.
func isSourcePath(text []byte) bool {
	dot := bytes.LastIndexByte(text, '.')
	if dot < 0 || len(text)-dot > longestSourceExtension {
		return false
	}
	return slices.Contains(sourceExtensions, string(text[dot:]))
}

// sort must come between the last collect and the first at.
func (s *stringIndex) sort() {
	slices.SortFunc(s.kept, func(a, b keptString) int { return cmp.Compare(a.offset, b.offset) })
}

// at returns the string at a file offset, or "" if it was not kept. Linkers
// merge tails, so the offset can lie inside a kept string.
func (s *stringIndex) at(offset uint64) string {
	i, exact := slices.BinarySearchFunc(s.kept, offset, func(k keptString, o uint64) int {
		return cmp.Compare(uint64(k.offset), o)
	})
	if !exact {
		i--
	}
	if i < 0 {
		return ""
	}

	kept := s.kept[i]
	skip := offset - uint64(kept.offset)
	if skip >= uint64(len(kept.text)) {
		return ""
	}
	return kept.text[skip:]
}
