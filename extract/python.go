package extract

import (
	"bytes"
	"strings"
)

// This file notes what Python code loads: libraries by itself, and modules through its import statements.

// mayLoadLibraries looks for the ways in which Python code loads a library itself, or changes
// how the loader will: with ctypes, cffi, PyTorch, TensorFlow, cuda-pathfinder or sys.
var mayLoadLibraries = mentions(
	"CDLL", "LoadLibrary", "load_library", "load_op_library", "dlopen", "_dynamic_lib", "LD_LIBRARY_PATH",
)

// callsPreload looks for the call with which a job has ONNX Runtime load the libraries of NVIDIA's wheels.
var callsPreload = mentions(".preload_dlls(")

func pythonSource(text []byte) (*Facts, error) {
	facts := Facts{Preloads: mayLoadLibraries(text), CallsPreload: callsPreload(text), Modules: importedModules(text)}
	if !facts.Preloads && facts.Modules == "" {
		return nil, nil
	}
	return &facts, nil
}

// Modules holds the import statements of a Python file, as one text because an image has many thousands.
// `from .ops import _C, run` is the word ".ops:_C,run", and an indented statement starts with "?".
type Modules string

// Module is one that a statement imports. Its Name starts with dots if it is relative.
type Module struct {
	Name string
	// Members are the names after `from … import`. Each may be a module too.
	Members []string
	// IsIndented is set within a function, a condition or a try block. Importing the file may then
	// do without the module.
	IsIndented bool
}

// All returns the modules in the order of their statements.
func (m Modules) All() []Module {
	var all []Module
	for word := range strings.FieldsSeq(string(m)) {
		word, isIndented := strings.CutPrefix(word, "?")
		name, members, _ := strings.Cut(word, ":")
		isComma := func(r rune) bool { return r == ',' }
		all = append(all, Module{Name: name, Members: strings.FieldsFunc(members, isComma), IsIndented: isIndented})
	}
	return all
}

// maxModulesText is more than the statements of the largest __init__.py come to.
const maxModulesText = 32 << 10

// isDottedName is true of a name such as "torch.nn" or "..ops".
func isDottedName(name string) bool {
	const maxName, letters = 200, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
	return name != "" && len(name) <= maxName && strings.Trim(name, letters) == ""
}

// importedModules finds the statements that start a line. It does not tell code from a long string, so
// an example in a docstring counts too.
func importedModules(text []byte) Modules {
	const keyword = "import "

	var words []byte
	for at := 0; len(words) < maxModulesText; {
		found := bytes.Index(text[at:], []byte(keyword))
		if found < 0 {
			break
		}

		// What comes before the keyword is looked at only as far back as the last one.
		before := text[at : at+found]
		lineStart := bytes.LastIndexByte(before, '\n') + 1
		startsLine := lineStart > 0 || at == 0
		at += found + len(keyword)
		if startsLine {
			words = appendStatement(words, string(before[lineStart:]), text[at:])
		}
	}
	return Modules(words)
}

// appendStatement takes the text of a line before its word `import`, and all that follows that word.
func appendStatement(words []byte, before string, after []byte) []byte {
	mark := ""
	if strings.HasPrefix(before, " ") || strings.HasPrefix(before, "\t") {
		mark = "?"
	}

	switch fields := strings.Fields(before); {
	case len(fields) == 0:
		for _, name := range importedNames(after) {
			words = append(words, mark+name+" "...)
		}
	case len(fields) == 2 && fields[0] == "from" && isDottedName(fields[1]):
		words = append(words, mark+fields[1]+":"+strings.Join(importedNames(after), ",")+" "...)
	}
	return words
}

// importedNames reads a list such as `a as b, c`, which may go on over several lines within brackets.
func importedNames(text []byte) []string {
	const maxList = 4 << 10
	text = text[:min(len(text), maxList)]

	end := []byte("\n")
	if bytes.HasPrefix(text, []byte("(")) {
		text, end = text[1:], []byte(")")
	}
	list, _, _ := bytes.Cut(text, end)

	var names []string
	for line := range strings.Lines(string(list)) {
		line, _, _ = strings.Cut(line, "#")
		line, _, _ = strings.Cut(line, ";")
		for item := range strings.SplitSeq(line, ",") {
			name, _, _ := strings.Cut(strings.TrimSpace(item), " ")
			if isDottedName(name) {
				names = append(names, name)
			}
		}
	}
	return names
}
