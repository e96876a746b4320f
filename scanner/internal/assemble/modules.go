package assemble

import (
	"path"
	"strings"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner/internal/tree"
)

// maxImportSteps bounds the work on the import statements of one image: the folders that are tried, and the
// imports that are followed. An install of vLLM 0.22 takes half a million.
const maxImportSteps = 50_000_000

// importer follows Python's import statements over the tree, as one environment would.
type importer struct {
	tree *tree.Tree
	// path has the folders that Python searches, in order.
	path []*tree.Node
	// extensions has the kept binaries by the name under which they are imported.
	extensions map[moduleKey]*tree.Node
	// always remembers what each file imports without a condition, since every extension leads into PyTorch.
	always map[*tree.Node][]*tree.Node
	// steps is shared by all the importers of an image.
	steps *int
}

// moduleKey is a module's name within its folder: "_C" for ops/_C.abi3.so.
type moduleKey struct {
	folder *tree.Node
	name   string
}

func (a *assembler) newImporter(folders []string) importer {
	if a.extensions == nil {
		a.extensions = map[moduleKey]*tree.Node{}
		for _, node := range a.binaries {
			if name, _, _ := strings.Cut(node.Name, "."); a.kept[node] && path.Ext(node.Name) == ".so" {
				a.extensions[moduleKey{node.Parent(), name}] = node
			}
		}
	}

	im := importer{tree: a.tree, extensions: a.extensions, always: map[*tree.Node][]*tree.Node{}, steps: &a.importSteps}
	for _, folder := range folders {
		if node := a.tree.Stat(folder); node != nil {
			im.path = append(im.path, node)
		}
	}
	return im
}

// loadedWith returns the files that Python always loads with some others, and those themselves.
func (im importer) loadedWith(files []*tree.Node) map[*tree.Node]bool {
	loaded := map[*tree.Node]bool{}
	for ; len(files) > 0 && *im.steps <= maxImportSteps; *im.steps++ {
		file := files[len(files)-1]
		files = files[:len(files)-1]
		if loaded[file] {
			continue
		}

		loaded[file] = true
		files = append(files, im.alwaysImportedBy(file)...)
	}
	return loaded
}

func (im importer) alwaysImportedBy(file *tree.Node) []*tree.Node {
	imported, isKnown := im.always[file]
	if isKnown {
		return imported
	}

	for _, module := range factsOf(im.tree.Follow(file)).Modules.All() {
		if !module.IsIndented {
			imported = append(imported, im.resolve(file, module)...)
		}
	}
	im.always[file] = imported
	return imported
}

// resolve returns the files that one statement of a file loads. For `from ops.attention import _C`,
// they are the __init__.py of ops and of attention, and _C.so.
func (im importer) resolve(from *tree.Node, module extract.Module) []*tree.Node {
	folders := im.path
	name := strings.TrimLeft(module.Name, ".")
	if dots := len(module.Name) - len(name); dots > 0 {
		for ; dots > 0 && from != nil; dots-- {
			from = from.Parent()
		}
		folders = []*tree.Node{from}
	}

	var files []*tree.Node
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' }) {
		var file *tree.Node
		if file, folders = im.find(folders, part); file != nil {
			files = append(files, file)
		}
	}
	for _, member := range module.Members {
		if file, _ := im.find(folders, member); file != nil {
			files = append(files, file)
		}
	}
	return files
}

// find returns the file of a module, and the folders in which its own modules lie. A namespace
// package, such as nvidia, has no file and can have several folders.
func (im importer) find(folders []*tree.Node, name string) (file *tree.Node, within []*tree.Node) {
	if *im.steps += 1 + len(folders); *im.steps > maxImportSteps {
		return nil, nil
	}

	for _, folder := range folders {
		child := folder.Child(name)
		if child != nil {
			child = im.tree.Follow(child)
		}
		if init := child.Child("__init__.py"); init != nil {
			return init, []*tree.Node{child}
		}
		if extension := im.extensions[moduleKey{folder, name}]; extension != nil {
			return extension, nil
		}
		if source := folder.Child(name + ".py"); source != nil {
			return source, nil
		}
		if child != nil {
			within = append(within, child)
		}
	}
	return nil, within
}

// named returns the files that any statement in or below a file or folder loads, at whatever moment.
func (im importer) named(top *tree.Node) map[*tree.Node]bool {
	named := map[*tree.Node]bool{}
	for pending := []*tree.Node{top}; len(pending) > 0 && *im.steps <= maxImportSteps; *im.steps++ {
		node := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], node.Children()...)

		for _, module := range factsOf(node).Modules.All() {
			for _, file := range im.resolve(node, module) {
				named[file] = true
			}
		}
	}
	return named
}
