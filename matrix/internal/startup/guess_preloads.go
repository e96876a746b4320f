package startup

import (
	"path"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// The loader never searches for a library that is loaded already. The guesses in this
// file are the ways in which Python code may have loaded one that no search would find.

// Search is a library that the loader has looked for in vain.
type Search struct {
	*subject
	// Name is what From asks for, such as libcublas.so.12.
	Name string
	From *ldso.Object
}

// Found is the library that a guess takes to be loaded already.
type Found struct {
	Object *ldso.Object
	// IsAssumed asks for the note assumed-preload: the package probably loads it.
	IsAssumed bool
	// Preload asks for the warning borrowed-library: the user has to load it.
	Preload stack.Preload
}

// ownLibrary finds a library of the member's framework or of its own package. A wheel's
// ops/__init__.py often opens ops/lib/libcore.so before it imports ops/_C.so, which links
// to that without an RPATH. An unknown package must show such code, unless the library
// is itself a module that it can import.
func ownLibrary(s Search) *Found {
	for _, file := range s.stack.Providers(s.Name) {
		object := ldso.At(file, s.From)
		if owner := s.stack.ComponentOf(file); owner != nil && owner == s.member.Framework {
			return &Found{Object: object}
		}
		if !s.isOwn(file) && !s.isInOwnFolder(file.Path) {
			continue
		}

		if !s.member.IsUnknown() {
			return &Found{Object: object, IsAssumed: !s.member.IsImported()}
		}
		if s.code.opensLibraries || stack.IsPythonModule(file) {
			return &Found{Object: object, IsAssumed: true}
		}
	}
	return nil
}

// foundByAnotherModule finds a library through another of the member's files. If ops.so
// has an RPATH to cuBLAS and libplugin.so has none, Python may import ops.so first.
func foundByAnotherModule(s Search) *Found {
	if s.member.Site == "" {
		return nil
	}

	for _, file := range s.stack.Users(s.Name) {
		if file.Kind == inventory.Program || !s.isOwn(file) {
			continue
		}

		module := ldso.At(file, nil)
		if copies := s.searcher.Search(s.Name, module); len(copies) > 0 {
			return &Found{Object: s.searcher.Place(copies[0], module), IsAssumed: true}
		}
	}
	return nil
}

// frameworkImportedFirst finds a library that importing a framework loads. ONNX Runtime
// gets cuDNN from NVIDIA's wheel that way, if the job imports torch first.
func frameworkImportedFirst(s Search) *Found {
	for _, framework := range s.frameworks {
		object := framework.process.Loaded(s.Name)
		if object == nil {
			continue
		}

		if slices.Contains(s.member.Known.Imports, framework.Known.Name) {
			return &Found{Object: object}
		}

		// A package probably imports a framework that it cannot be installed without.
		if slices.ContainsFunc(s.code.alwaysRequires, framework.Known.ShipsIn) {
			return &Found{Object: object, IsAssumed: true}
		}

		preload := stack.Preload{Import: framework.Component}
		if preloadCall(s) != nil {
			preload.Call = s.call
		}
		return &Found{Object: object, Preload: preload}
	}
	return nil
}

// preloadCall finds a library that the package loads only when the job asks it to, as with
// onnxruntime.preload_dlls(). The image's own code must make the call, unless the package is not what it is for.
// A list of packages has none of its owner's code, which is taken to make it.
func preloadCall(s Search) *Found {
	copies := s.searcher.SearchIn(s.Name, s.searchedOnCall)
	inv := s.stack.Inventory
	if len(copies) == 0 || s.member.Primary && inv.Coverage.Purpose && !inv.CallsPreload && inv.Plan == nil {
		return nil
	}
	return &Found{Object: s.searcher.Place(copies[0], s.From), Preload: stack.Preload{Call: s.call}}
}

// libraryOfAnotherWheel finds a library of another installed package. The member may
// load it if it requires that package, as pylibcudf does libcudf. Otherwise the user
// has to import that package first. For a framework, only the data says what it loads.
func libraryOfAnotherWheel(s Search) *Found {
	if s.member.Site == "" || s.member.Known.Role == knowledge.Framework {
		return nil
	}

	for _, file := range s.stack.Providers(s.Name) {
		object, owner := ldso.At(file, s.From), s.stack.ComponentOf(file)

		// Some wheels, such as MKL's, put their libraries in the environment's own lib folder.
		isInPrefix := owner == nil && path.Dir(file.Path) == s.member.Home+"/lib"
		if isInPrefix && s.code.opensLibraries || s.mayOpen(file.Path) {
			return &Found{Object: object, IsAssumed: true}
		}

		isBeside := owner != nil && owner != s.member.Component && stack.Within(file.Path, s.member.Site)
		if isBeside && s.importMayLoad(owner, file) {
			return &Found{Object: object, Preload: stack.Preload{Import: owner}}
		}
	}
	return nil
}

// libraryOfAnArchive finds a library in a jar for another that is in one. Java code unpacks them and
// loads each by its path, as JavaCPP does for the libraries of several jars.
func libraryOfAnArchive(s Search) *Found {
	if s.From == nil || !stack.IsInArchive(s.From.File) {
		return nil
	}

	for _, file := range s.stack.Providers(s.Name) {
		if stack.IsInArchive(file) {
			return &Found{Object: ldso.At(file, s.From)}
		}
	}
	return nil
}

// importMayLoad reports whether importing a package may load one of its files. Importing
// nvidia.cublas does not: a library's wheel has no module that links to it.
func (s *subject) importMayLoad(owner *stack.Component, file *inventory.File) bool {
	if owner.Known.Role != knowledge.Library || s.stack.OpensLibraries(s.stack.PackageFolder(file.Path)) {
		return true
	}

	// An older inventory shows neither what an extension requires nor who opens libraries.
	return !s.stack.Inventory.Coverage.Loading && s.member.Known.Role == knowledge.Extension
}
