package startup

import (
	"cmp"
	"path"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// loader loads one member's files, in the order in which a job would.
type loader struct {
	*trace
	process *ldso.Process
	// separate holds the processes of the member's programs and variants.
	separate []*ldso.Process
}

func newLoader(s *subject) *loader {
	l := &loader{trace: newTrace(s)}

	config := s.searcher.Config()
	config.Fallback = l.fallback
	l.process = cmp.Or(s.parent(), s.searcher).Fork(config)
	return l
}

// loadMember fills in the member's Loading. It returns the process as importing the
// member leaves it, which is what a package that is imported next would find.
func (l *loader) loadMember() (imported *ldso.Process) {
	links := linksByFile{}

	// This much happens at import.
	imports := l.loadImported()
	l.loadParts(knowledge.Required, links)
	preloads := l.openUses(knowledge.AtImport)
	imported = l.fork()

	// The rest happens when a job first needs it.
	l.loadParts(knowledge.ForFeature, links)
	l.loadParts(knowledge.Optional, links)
	l.loading.Links = l.excuseUnusedFiles(links, false)
	l.loading.Opened = slices.Concat(imports, preloads, l.openUses(knowledge.AtFirstUse), l.loadHelpers())
	l.loading.Libcuda = l.ownLibcuda()

	l.member.Loading = l.loading
	return imported
}

// loadCPUExtension fills in the Loading of an extension that has only helpers.
func (l *loader) loadCPUExtension() {
	l.loading.Opened = l.loadHelpers()
	l.member.Loading = l.loading
}

func (l *loader) fork() *ldso.Process { return l.process.Fork(l.process.Config()) }

// loadImported loads the files that the data marks as global or imported, such as
// libtorch_global_deps.so and libtorch_python.so, and returns the links of the imported ones.
func (l *loader) loadImported() []*stack.Link {
	for _, file := range slices.Concat(l.member.Marked(knowledge.Global), l.member.Marked(knowledge.Imported)) {
		if entry := l.chooseEntry(l.process, file); entry != nil {
			l.process.OpenFile(entry.file, l.modeOf(entry.file))
		}
		l.process.OpenFile(file, l.modeOf(file))
	}

	w := l.newWalk(l.process, nil)
	w.atImport = true
	for _, file := range l.member.Marked(knowledge.Imported) {
		w.follow(l.process.ObjectOf(file), knowledge.Required, true)
	}
	return w.links
}

// loadParts loads the parts with one need, and adds the links of each of their files.
func (l *loader) loadParts(need knowledge.Need, links linksByFile) {
	for _, part := range l.member.Parts {
		if part.Need != need {
			continue
		}

		for _, file := range part.Files {
			links[file] = l.loadFile(l.processFor(file, part), file)
		}
	}
}

// loadFile loads a file through its entry, if it has one, and returns its links.
func (l *loader) loadFile(process *ldso.Process, file *inventory.File) []*stack.Link {
	first := file
	var entryFaults []*stack.Link

	if entry := l.chooseEntry(process, file); entry != nil {
		if l.startsProcess(entry.file) {
			process, first = ldso.NewProcess(l.stack.Files, process.Config()), entry.file
			l.separate = append(l.separate, process)
		}
		process.OpenFile(entry.file, l.modeOf(entry.file))
		entryFaults = entry.faults
	}

	// What is missing shows in the objects' dependencies, which the walk reads.
	object := process.OpenFile(file, l.modeOf(file))
	w := l.newWalk(process, first)
	w.atImport = l.member.Known.Marks(file.Path, knowledge.Imported) || l.isLinkedByEveryBuild(file)
	w.follow(object, knowledge.Required, true)

	return append(w.links, entryFaults...)
}

// isLinkedByEveryBuild is true of an application's back end that it cannot start without. The libggml.so of
// llama-cpp-python links to libggml-cuda.so, whereas Ollama opens that by name, and node-llama-cpp has a
// second libggml.so for the CPU.
func (l *loader) isLinkedByEveryBuild(backEnd *inventory.File) bool {
	if l.member.Known.Role != knowledge.Application {
		return false
	}

	name := ldso.SOName(backEnd)
	return slices.ContainsFunc(l.stack.Users(name), func(user *inventory.File) bool {
		isOtherBuild := func(twin *inventory.File) bool { return l.isOwn(twin) && !slices.Contains(twin.Needed, name) }
		return !slices.ContainsFunc(l.stack.Providers(ldso.SOName(user)), isOtherBuild)
	})
}

// processFor returns the process that a file is loaded in. A program has its own, and
// so has each variant: the builds for CUDA 11 and 12 must not share a libcublas.
func (l *loader) processFor(file *inventory.File, part stack.Part) *ldso.Process {
	config := l.process.Config()
	ownPath := l.ownLibraryPath(file)
	config.LibraryPath = slices.Concat(ownPath, config.LibraryPath)

	var process *ldso.Process
	switch {
	case file.Kind == inventory.Program:
		process = ldso.NewProcess(l.stack.Files, config)
	case len(part.Files) > 1 || len(ownPath) > 0:
		process = l.process.Fork(config)
	default:
		return l.process
	}

	l.separate = append(l.separate, process)
	return process
}

// ownLibraryPath is what an application puts first on LD_LIBRARY_PATH when it starts
// a back end. For Ollama that is lib/ollama/cuda_v12, and then lib/ollama.
func (l *loader) ownLibraryPath(backEnd *inventory.File) []string {
	for dir := path.Dir(backEnd.Path); len(dir) > 1; dir = path.Dir(dir) {
		if l.stack.Data.OwnLibraryPath.Match(dir) {
			return []string{path.Dir(backEnd.Path), dir}
		}
	}
	return nil
}

// loadHelpers returns the symbols and the GPU libraries that an extension's helpers lack. That is how a build
// for another release of the framework or of CUDA shows where it has no kernels, as in torchtext.
func (l *loader) loadHelpers() []*stack.Link {
	if l.framework == nil {
		return nil
	}

	faults := linksByFile{}
	for _, file := range l.member.Files {
		if !l.isHelper(file) {
			continue
		}

		// Where the scan has found all its symbols, it stays in the map as a variant that loads.
		faults[file] = nil
		if len(file.Imports) == 0 && !l.stack.UsesCUDA(file) {
			continue
		}

		process := l.fork()
		w := l.newWalk(process, file)
		object := process.OpenFile(file, l.modeOf(file))
		w.addFaults(object, knowledge.Required, true)
		w.addMissingGPULibraries(object)
		faults[file] = w.links
	}

	faults = l.excuseUnusedFiles(faults, true)

	var counting []*stack.Link
	for _, file := range l.member.Files {
		counting = append(counting, faults[file]...)
	}
	return counting
}

// isHelper is true of a library without kernels that the data does not name, and that
// none of the member's parts has loaded.
func (l *loader) isHelper(file *inventory.File) bool {
	if l.process.ObjectOf(file) != nil || l.member.HasRuleFor(file) {
		return false
	}
	return file.Kind == inventory.Library && !stack.MayHaveKernels(file)
}
