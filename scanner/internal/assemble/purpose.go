package assemble

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/tree"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file notes what tells the software that an image is for from what only came along with it:
// which packages the start runs, and which modules and packages are loaded as one is imported.

// installed is a package, whether the inventory keeps it or not.
type installed struct {
	*inventory.Package
	isKept bool
	// site is the folder that a Python package is installed in, and tops are its files and folders there.
	site string
	tops []*tree.Node
	// isRequested is set if the user has asked for it by name, or if the start's own code imports it.
	isRequested bool
}

// newInstalled takes a package whose Files are still all that its record lists.
func (a *assembler) newInstalled(p *inventory.Package) *installed {
	found := &installed{Package: p}
	if p.Manager != "python" {
		return found
	}

	found.site = p.Site()

	// The record's Python files are not kept, so the folders are those of its binaries, and that of its name.
	names := map[string]bool{strings.ReplaceAll(pep508.Name(p.Name), "-", "_"): true}
	for _, file := range p.Files {
		if below, isBelow := strings.CutPrefix(file, found.site+"/"); isBelow {
			name, _, _ := strings.Cut(below, "/")
			names[name] = true
		}
	}

	site := a.tree.Stat(found.site)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if top := site.Child(name); top.Child("__init__.py") != nil {
			found.tops = append(found.tops, top)
		}
	}
	return found
}

// markImports fills in each kept package's Imports, and marks the modules that are opened on demand.
func (a *assembler) markImports(inv *inventory.Inventory, packages []*installed) {
	ownersOf := map[*tree.Node][]*installed{}
	for _, p := range packages {
		for _, top := range p.tops {
			if init := top.Child("__init__.py"); p.isKept && len(ownersOf[init]) < maxOwners {
				ownersOf[init] = append(ownersOf[init], p)
			}
		}
	}

	isOnDemand, importers := map[string]bool{}, map[string]importer{}
	for _, p := range packages {
		if !p.isKept {
			continue
		}

		im, isMade := importers[p.site]
		if !isMade {
			im = a.newImporter(importPath(inv.Environments, p.site))
			importers[p.site] = im
		}

		var inits []*tree.Node
		named := map[*tree.Node]bool{}
		for _, top := range p.tops {
			inits = append(inits, top.Child("__init__.py"))
			if len(p.Files) > 0 {
				maps.Copy(named, im.named(top))
			}
		}

		loaded := im.loadedWith(inits)
		for _, name := range p.Files {
			node := a.tree.Stat(name)
			isOnDemand[name] = named[node] && !loaded[node]
		}
		p.Imports = namesOfOwners(loaded, ownersOf, p)
	}

	for i := range inv.Files {
		inv.Files[i].OnDemand = isOnDemand[inv.Files[i].Path]
	}
	a.markStarted(inv.Environments, ownersOf)

	if a.importSteps > maxImportSteps {
		a.refuse(maxImportSteps, "steps to take through the imports of its Python code")
	}
}

// maxOwners bounds the packages that share one top-level folder, as NVIDIA's wheels share nvidia.
const maxOwners = 64

func namesOfOwners(files map[*tree.Node]bool, ownersOf map[*tree.Node][]*installed, except *installed) []string {
	var names []string
	for file := range files {
		if owners := ownersOf[file]; !slices.Contains(owners, except) {
			for _, owner := range owners {
				names = append(names, pep508.Name(owner.Name))
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// importPath returns the site folders of the first environment that has one of them.
func importPath(environments []inventory.Environment, site string) []string {
	for _, env := range environments {
		if slices.Contains(env.SitePackages, site) {
			return env.SitePackages
		}
	}
	return []string{site}
}

// markStarted notes the packages that the start's Python runs or imports.
func (a *assembler) markStarted(environments []inventory.Environment, ownersOf map[*tree.Node][]*installed) {
	for _, p := range a.processes {
		i := slices.IndexFunc(environments, func(env inventory.Environment) bool { return env.Path == p.Environment })
		if i < 0 || p.Module == "" && p.Script == "" {
			continue
		}

		folder, modules := p.WorkDir, []extract.Module{{Name: p.Module}}
		script := a.tree.Stat(p.Script)
		if p.Script != "" && script != nil {
			folder, modules = script.Parent().Path(), factsOf(script).Modules.All()
		}

		im := a.newImporter(slices.Concat([]string{folder}, environments[i].SitePackages))
		var files []*tree.Node
		for _, module := range modules {
			files = append(files, im.resolve(script, module)...)
		}

		// A console script, such as bin/vllm, does nothing but call its package.
		runsFirstFile := p.Module != "" || path.Base(folder) == "bin" && countPackages(files) == 1
		if runsFirstFile && len(files) > 0 && p.Role == inventory.Command && len(p.Doubt) == 0 {
			for _, owner := range ownersOf[files[0]] {
				owner.Started = true
			}
		}

		// What a package of the inventory imports in turn is in its own Imports.
		isOwnCode := func(file *tree.Node) bool { return len(ownersOf[file]) == 0 }
		if len(files) > 0 && (p.Module == "" && !runsFirstFile || isOwnCode(files[0])) {
			for file := range im.loadedWith(files) {
				for _, owner := range ownersOf[file] {
					owner.isRequested = true
				}
			}
		}
	}
}

// countPackages counts the top-level packages among some modules' files.
func countPackages(files []*tree.Node) int {
	tops := map[*tree.Node]bool{}
	for _, file := range files {
		if file.Name == "__init__.py" && file.Parent().Parent().Child("__init__.py") == nil {
			tops[file] = true
		}
	}
	return len(tops)
}

// callsPreload reports whether any code but ONNX Runtime's own has it load the libraries of NVIDIA's wheels.
func (a *assembler) callsPreload() bool {
	return slices.ContainsFunc(a.metadata, func(node *tree.Node) bool {
		return node.Facts.CallsPreload && !strings.Contains(node.Path(), "-packages/onnxruntime/")
	})
}
