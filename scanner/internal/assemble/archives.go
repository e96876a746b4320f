package assemble

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/tree"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// unpackArchives puts the libraries of each archive into a folder beside it, such as /app/ops.jar!, so
// that all that follows sees them as files. Hard links can give one archive any number of names.
func (a *assembler) unpackArchives() {
	added := 0
	for _, archive := range a.tree.Find(func(node *tree.Node) bool { return len(factsOf(node).Members) > 0 }) {
		for _, name := range slices.Sorted(maps.Keys(archive.Facts.Members)) {
			if added += strings.Count(name, "/") + 1; added > maxInstalled {
				a.refuse(maxInstalled, "libraries and folders in archives")
				return
			}
			addMember(archive, archive.Name+inventory.ArchiveMark+"/"+name, archive.Facts.Members[name])
		}
	}
}

// addMember never takes the place of anything, since the image's own files may have such names too.
func addMember(archive *tree.Node, name string, facts *extract.Facts) {
	dir := archive.Parent()
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if dir.Child(folder) == nil {
			dir.Add(tree.Node{Name: folder, Kind: layer.Dir, Layer: archive.Layer})
		}
		if dir = dir.Child(folder); dir.Kind != layer.Dir {
			return
		}
	}

	if base := path.Base(name); dir.Child(base) == nil {
		dir.Add(tree.Node{Name: base, Kind: layer.File, Facts: facts, Layer: archive.Layer})
	}
}
