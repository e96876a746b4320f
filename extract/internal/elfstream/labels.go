package elfstream

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/facts"
)

const maxLabelSize = 1024

// A label is a string that one known program carries about itself.
type label struct {
	// file is a pattern for the program's base name.
	file string
	// needle finds the string, and pattern captures the label in it.
	needle  needle
	pattern *regexp.Regexp
}

var (
	archListLabel = label{
		file:   "libtorch_python*",
		needle: needle{text: "sm_", anchor: 2},
		// The constant before the list need not end in a NUL, so the list can start anywhere.
		pattern: regexp.MustCompile(`((?:(?:sm|compute)_\d{2,3}[af]? )+(?:sm|compute)_\d{2,3}[af]?|^sm_\d{2,3}[af]?)$`),
	}
	compatLabel = label{
		file:    "libcuda.so*",
		needle:  needle{text: `"CUDA `, anchor: 2},
		pattern: regexp.MustCompile(`(\{.*"CUDA [vV]ersion".*\})`),
	}
	ptxasLabel = label{
		file:    "ptxas*",
		needle:  needle{text: ", release ", anchor: 0},
		pattern: regexp.MustCompile(`^Cuda compilation tools, release (\d{1,2}\.\d{1,2})`),
	}

	nvvmLabel = label{file: "libnvvm.so*", needle: ptxasLabel.needle, pattern: ptxasLabel.pattern}

	// The files of cuDNN's wheels are named only for its major. This is such as cudnn_version_9_1_0_70.
	cudnnLabel = label{
		file:    "libcudnn_graph.so*",
		needle:  needle{text: "cudnn_version_", anchor: 6},
		pattern: regexp.MustCompile(`^cudnn_version_(\d{1,2}_\d{1,3}_\d{1,3})_`),
	}
	// A module imports NumPy's C API from numpy._core if it is built for NumPy 2, and may try the old name after that.
	numpy1Label = label{
		file:    "*.cpython-*.so",
		needle:  needle{text: "numpy.", anchor: 4},
		pattern: regexp.MustCompile(`^(numpy\.core\.(?:multiarray|_multiarray_umath))$`),
	}
	numpy2Label = label{file: numpy1Label.file, needle: numpy1Label.needle, pattern: regexp.MustCompile(`(numpy\._core)`)}

	labels = []label{archListLabel, compatLabel, ptxasLabel, nvvmLabel, cudnnLabel, numpy1Label}
)

// AnyName stands for the name of a file that links may give any name.
const AnyName = ""

// needlesFor returns all that is searched for in the file of that name.
func needlesFor(name string) []needle {
	needles := slices.Clone(linkageNeedles)
	for _, l := range labels {
		if l.appliesTo(name) || name == AnyName && !slices.Contains(needles, l.needle) {
			needles = append(needles, l.needle)
		}
	}
	return needles
}

// labelledByName returns the binary as it would be under each name that has a label.
func (f *file) labelledByName() map[string]*facts.Binary {
	byName := map[string]*facts.Binary{}
	for _, l := range labels {
		// A pattern's star matches itself, so the pattern serves as a name.
		if l.find(l.file, &f.strings) != "" {
			byName[l.file] = new(f.binary)
			f.readLabels(l.file, byName[l.file])
		}
	}
	return byName
}

func (f *file) readLabels(name string, binary *facts.Binary) {
	binary.ArchList = strings.Fields(archListLabel.find(name, &f.strings))
	binary.Release = strings.ReplaceAll(cudnnLabel.find(name, &f.strings), "_", ".")
	binary.ForNumPy1 = numpy1Label.find(name, &f.strings) != "" && numpy2Label.find(name, &f.strings) == ""
	binary.Compat = parseCompatNote(compatLabel.find(name, &f.strings))
	if release := cmp.Or(ptxasLabel.find(name, &f.strings), nvvmLabel.find(name, &f.strings)); release != "" {
		binary.Toolkit = release
	}
}

func (l label) appliesTo(name string) bool {
	matched, _ := path.Match(l.file, path.Base(name))
	return matched
}

// find returns the longest text that the label's pattern captures.
func (l label) find(name string, index *stringIndex) string {
	if !l.appliesTo(name) {
		return ""
	}

	longest := ""
	for _, kept := range index.kept {
		match := l.pattern.FindStringSubmatch(kept.text)
		if match == nil {
			continue
		}
		if text := match[1]; len(text) > len(longest) && len(text) <= maxLabelSize {
			longest = text
		}
	}
	return longest
}

// parseCompatNote reads the JSON of .note.cuda.fwd_compatibility.
func parseCompatNote(note string) *facts.ForwardCompat {
	var parsed struct {
		CUDA   string `json:"CUDA version"`
		Driver []int  `json:"driver"`
		Device []int  `json:"device"`
	}
	if err := json.Unmarshal([]byte(note), &parsed); err != nil {
		return nil
	}
	return &facts.ForwardCompat{CUDA: parsed.CUDA, Branches: parsed.Driver, Brands: parsed.Device}
}
