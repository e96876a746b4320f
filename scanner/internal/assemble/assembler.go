package assemble

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/start"
	"github.com/gpucompat/gpucompat/scanner/internal/tree"
)

// assembler makes the inventory of one image. One walk of the tree fills its lists with the nodes
// that may bear on GPUs, and each part of the inventory is made from those.
type assembler struct {
	tree *tree.Tree
	env  map[string]string
	user string
	// folder is the inventory's Folder.
	folder string

	container *start.Container
	// isImage is false for an input that gets its system from elsewhere, and so starts nothing.
	isImage   bool
	processes []start.Process

	// Each list is in the order of the paths.
	binaries, symlinks, metadata []*tree.Node
	siteDirs, condaPrefixes      []*tree.Node
	unreadFolders, tools         []*tree.Node
	rpmDatabase                  *tree.Node
	// pathFiles has the .pth files of each site-packages folder.
	pathFiles map[string][]*tree.Node

	// pickBinaries sets these three. names has the names that each binary answers to.
	names map[*tree.Node][]string
	// gpuFiles may hold GPU code or link to it. kept has those, and all that they need to load.
	gpuFiles, kept map[*tree.Node]bool

	// The importers share these two.
	extensions  map[moduleKey]*tree.Node
	importSteps int

	// limitErr is set once something was left out. The inventory is then
	// refused, because what was left out might decide a verdict.
	limitErr error
}

// refuse notes that the image has more of something than the limit allows.
func (a *assembler) refuse(limit int, what string) {
	if a.limitErr == nil {
		a.limitErr = &layer.LimitError{What: fmt.Sprintf("the image has more than %d %s", limit, what)}
	}
}

var rpmDatabaseNames = []string{"rpmdb.sqlite", "Packages", "Packages.db"}

func (a *assembler) visit(node *tree.Node) {
	if isTool(node) {
		a.tools = append(a.tools, node)
	}

	switch node.Kind {
	case layer.Symlink:
		a.symlinks = append(a.symlinks, node)
	case layer.Dir:
		a.visitFolder(node)
	default:
		a.visitFile(node)
	}
}

func (a *assembler) visitFolder(node *tree.Node) {
	if node.Facts != nil {
		a.unreadFolders = append(a.unreadFolders, node)
	}

	switch {
	case isSiteName(node.Name):
		a.siteDirs = append(a.siteDirs, node)
	case node.Name == "conda-meta":
		a.condaPrefixes = append(a.condaPrefixes, node.Parent())
	}
}

func (a *assembler) visitFile(node *tree.Node) {
	switch {
	case node.InStore:
		// It counts under its installed name.
	case isELF(node) || isBrokenBinary(node):
		a.binaries = append(a.binaries, node)
	case strings.HasSuffix(node.Name, ".pth") && len(factsOf(node).Text) > 0:
		if a.pathFiles == nil {
			a.pathFiles = map[string][]*tree.Node{}
		}
		a.pathFiles[node.Parent().Path()] = append(a.pathFiles[node.Parent().Path()], node)
	case node.Facts != nil:
		a.metadata = append(a.metadata, node)
	case node.Parent().Name == "rpm" && slices.Contains(rpmDatabaseNames, node.Name):
		a.rpmDatabase = node
	}
}

// factsOf is never nil.
func factsOf(node *tree.Node) *extract.Facts {
	if node == nil || node.Facts == nil {
		return &extract.Facts{}
	}
	return node.Facts
}

func isELF(node *tree.Node) bool { return node.Facts != nil && node.Facts.Binary != nil }

// inCache reports whether a path lies in a package cache, such as /opt/conda/pkgs or ~/.cache/pip.
// Those have the layout of an environment, and are never imported from.
func (a *assembler) inCache(name string) bool {
	// A folder that the user named is wanted wherever it lies, and so is a Python that starts.
	for _, p := range a.processes {
		if prefix := path.Dir(path.Dir(p.Python)); len(prefix) > 1 && strings.HasPrefix(name+"/", prefix+"/") {
			name = name[len(prefix):]
			break
		}
	}
	name = strings.TrimPrefix(name, a.folder)
	if strings.Contains(name, "/pkgs/") {
		return true
	}

	// Poetry and uv keep real environments in their cache folders.
	if strings.Contains(name, "/virtualenvs/") || strings.Contains(name, "/environments-v") {
		return false
	}
	return strings.Contains(name, "/.cache/")
}
