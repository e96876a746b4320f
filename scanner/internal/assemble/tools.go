package assemble

import (
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/tree"
)

// maxTools leaves room for hundreds of environments, each with a compiler and a CUDA toolkit.
const maxTools = 50_000

// toolPatterns are those of knownTools that are no plain names. Every file of the image is held against them.
var toolPatterns = slices.DeleteFunc(slices.Clone(knownTools), func(name string) bool {
	return !strings.ContainsAny(name, "*?[{")
})

// isTool is true of a compiler, a header or the like. A pattern, such as gcc-[0-9]*, holds only in a bin folder.
func isTool(node *tree.Node) bool {
	if node.Kind == layer.Dir || node.InStore {
		return false
	}
	_, isNamed := slices.BinarySearch(knownTools, node.Name)
	return isNamed || node.Parent().Name == "bin" && matchesAny(toolPatterns, node.Name)
}

// toolPaths maps each tool's path to the file that it links to, or to "". A link that leads
// nowhere is left out, as /usr/bin/cc is once gcc has been removed.
func (a *assembler) toolPaths() map[string]string {
	if len(a.tools) > maxTools {
		a.refuse(maxTools, "compilers and headers")
		return nil
	}

	paths := map[string]string{}
	for _, node := range a.tools {
		switch target := a.tree.Follow(node); {
		case target == node:
			paths[node.Path()] = ""
		case target != nil && target.Kind == layer.File:
			paths[node.Path()] = target.Path()
		}
	}
	if len(paths) == 0 {
		return nil
	}
	return paths
}
