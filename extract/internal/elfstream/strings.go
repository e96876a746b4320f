package elfstream

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A string table passes before the headers that point into it, and can be
// tens of megabytes. So the strings that a header could name are kept with
// their offsets, and looked up at the end of the file.
var linkageNeedles = []needle{{".so", 0}, {"ORIGIN", 3}, {"\x00/", 1}, {"fatbin\x00", 4}}

const (
	stringBudget   = 8 << 20
	stringOverhead = 48
	maxLabel       = 1024
	maxMentions    = 64
)

type keptString struct {
	offset int64
	text   string
}

type stringSieve struct {
	needles []needle
	kept    []keptString
	spent   int
}

func (s *stringSieve) overflowed() bool { return s.spent > stringBudget }

// sift keeps the NUL-terminated strings that hold a needle in data[from:to].
func (s *stringSieve) sift(data []byte, base int64, from, to int) {
	for _, n := range s.needles {
		for at := from; !s.overflowed(); {
			hit := n.index(data, at, to)
			if hit < 0 {
				break
			}
			start, end := hit+n.anchor, hit+n.anchor
			for start > 0 && printable(data[start-1]) {
				start--
			}
			for end < len(data) && printable(data[end]) {
				end++
			}
			if end < len(data) && data[end] == 0 && !isSourcePath(data[start:end]) {
				s.kept = append(s.kept, keptString{base + int64(start), string(data[start:end])})
				s.spent += end - start + stringOverhead
			}
			at = max(end, hit+1)
		}
	}
}

func printable(b byte) bool { return b >= ' ' && b != 0x7f }

var sourceExtensions = []string{".c", ".cc", ".cpp", ".cu", ".cuh", ".h", ".hpp", ".go", ".rs", ".py"}

// isSourcePath spots the file names of assertions and debug information,
// which would otherwise use up the budget.
func isSourcePath(text []byte) bool {
	dot := bytes.LastIndexByte(text, '.')
	return dot >= 0 && len(text)-dot <= 4 && slices.Contains(sourceExtensions, string(text[dot:]))
}

func (s *stringSieve) sort() {
	slices.SortFunc(s.kept, func(a, b keptString) int { return cmp.Compare(a.offset, b.offset) })
}

// at returns the string at a file offset. Linkers merge tails, so the offset
// can lie inside a kept string.
func (s *stringSieve) at(offset uint64) string {
	i, exact := slices.BinarySearchFunc(s.kept, offset, func(k keptString, o uint64) int {
		return cmp.Compare(uint64(k.offset), o)
	})
	if !exact {
		i--
	}
	if i < 0 || offset-uint64(s.kept[i].offset) >= uint64(len(s.kept[i].text)) {
		return ""
	}
	return s.kept[i].text[offset-uint64(s.kept[i].offset):]
}

var nvidiaLibrary = regexp.MustCompile(`^lib(cu(da|dnn|blas|fft|rand|solver|sparse|tensor)|nv(rtc|infer|JitLink)|nccl)\w{0,40}\.so(\.\d{1,4}){1,3}$`)

func (s *stringSieve) mentions(except []string) []string {
	found := map[string]bool{}
	for _, k := range s.kept {
		if len(found) < maxMentions && strings.HasPrefix(k.text, "lib") &&
			nvidiaLibrary.MatchString(k.text) && !slices.Contains(except, k.text) {
			found[k.text] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// A label is a string that one known program carries about itself.
type label struct {
	file    string
	needle  needle
	pattern *regexp.Regexp
}

var (
	archListLabel = label{
		"libtorch_python*", needle{"sm_", 2},
		// The constant before it need not end in a NUL.
		regexp.MustCompile(`((?:(?:sm|compute)_\d{2,3}[af]? )+(?:sm|compute)_\d{2,3}[af]?|^sm_\d{2,3}[af]?)$`),
	}
	compatLabel = label{
		"libcuda.so*", needle{`"CUDA `, 2},
		regexp.MustCompile(`(\{.*"CUDA [vV]ersion".*\})`),
	}
	ptxasLabel = label{
		"ptxas*", needle{", release ", 0},
		regexp.MustCompile(`^Cuda compilation tools, release (\d{1,2}\.\d{1,2})`),
	}
)

func (l label) appliesTo(name string) bool {
	matched, _ := path.Match(l.file, path.Base(name))
	return matched
}

// find returns the longest text that the label's pattern captures.
func (l label) find(name string, s *stringSieve) (best string) {
	if !l.appliesTo(name) {
		return ""
	}
	for _, k := range s.kept {
		if match := l.pattern.FindStringSubmatch(k.text); match != nil && len(match[1]) <= maxLabel && len(match[1]) > len(best) {
			best = match[1]
		}
	}
	return best
}
