package startup

import (
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// walk goes through what a process has loaded, and makes a link for each GPU library
// and for each fault that no guess excuses.
type walk struct {
	*trace
	process *ldso.Process
	program mainProgram
	// atImport is set if the walk is over files that importing the member loads.
	atImport bool

	links   []*stack.Link
	visited map[visit]bool
}

// visit is one way of reaching an object. An object is followed once for each way,
// because cuBLAS matters more when PyTorch links to it than when only cuDNN does.
type visit struct {
	object *ldso.Object
	need   knowledge.Need
	fatal  bool
}

// newWalk takes the first file to be opened, or nil if there are several.
func (t *trace) newWalk(process *ldso.Process, first *inventory.File) *walk {
	return &walk{trace: t, process: process, program: t.mainProgramOf(first), visited: map[visit]bool{}}
}

// follow adds an object's libraries and faults. It returns false if it had done so before.
func (w *walk) follow(object *ldso.Object, need knowledge.Need, fatal bool) bool {
	way := visit{object: object, need: need, fatal: fatal}
	if w.visited[way] {
		return false
	}
	w.visited[way] = true

	for _, dependency := range w.stack.Dependencies(object) {
		link := &stack.Link{
			SOName: dependency.Name,
			Known:  w.stack.KnownFile(dependency.Name),
			From:   object.File,
			Need:   need,
			Fatal:  fatal,

			AtImport: w.atImport,
		}
		w.add(link, dependency.Object, nil)
	}

	if !w.isInherited(object) {
		w.addFaults(object, need, fatal)
	}
	return true
}

// add completes a link to an object, which is nil if it is missing, and follows
// it. The copies are those that a dlopen's own search has found.
func (w *walk) add(link *stack.Link, object *ldso.Object, copies []ldso.Copy) {
	if object != nil {
		link.Copy = w.stack.ComponentOf(object.File)
	}
	if link.Copy != nil {
		link.Known = link.Copy.Known
	}
	if link.Known != nil {
		link.Need = link.Need.Weaker(w.member.Known.NeedOf(link.Known))
	}

	// A missing plain library is left to addFaults.
	if object == nil {
		if link.Known != nil {
			link.Others = w.stack.OtherCopies(link.Known, link.SOName, w.member.Component)
			w.links = append(w.links, link)
		}
		return
	}

	// The checks look at the damage of a library that counts, but not at that of a
	// helper or a peripheral library. Those still keep the file from loading.
	isCheckedAnyway := link.Copy != w.member.Component && link.Need != knowledge.Peripheral
	if link.Fatal && object.File.Damage != "" && !isCheckedAnyway {
		w.addDamaged(object.File)
	}

	// Plain libraries and the member's own files only lead to others.
	if link.Copy == nil || link.Copy == w.member.Component {
		w.follow(object, link.Need, link.Fatal)
		return
	}

	// Another member reports its own libraries: torchvision need not repeat PyTorch's.
	if link.Known.Role != knowledge.Library && !link.Copy.IsUnknown() && w.env.HasMember(link.Copy) {
		return
	}

	w.describeSearch(link, object, copies)
	w.links = append(w.links, link)
	if w.follow(object, link.Need, link.Fatal) {
		w.openOwnParts(link, object)
	}
}

// describeSearch says how a library was found, and which copies it hides. Only the
// first link to an object says so, in the member that loads it first.
func (w *walk) describeSearch(link *stack.Link, object *ldso.Object, copies []ldso.Copy) {
	if !w.isInherited(object) && !w.described[object] {
		w.described[object] = true
		copies = slices.Concat(object.Copies, copies)
		link.Preload = w.preloads[object.File]
		link.NeedsActivation = w.needsActivation(copies)
	}

	for _, found := range copies {
		other := w.stack.ComponentOf(found.File)
		if other != nil && other != link.Copy && !slices.Contains(link.Others, other) {
			link.Others = append(link.Others, other)
		}
	}
}

// needsActivation is true if every copy lies in a folder that only an entrypoint or
// conda's activate.d scripts put on LD_LIBRARY_PATH.
func (s *subject) needsActivation(copies []ldso.Copy) bool {
	if len(copies) == 0 {
		return false
	}

	configured := s.stack.ConfiguredLibraryPath()
	for _, found := range copies {
		dir := found.Dir.Path
		isAdded := !slices.Contains(configured, dir) && dir != "." && slices.Contains(s.searcher.Config().LibraryPath, dir)
		if found.Dir.Via != ldso.ViaLibraryPath || !isAdded {
			return false
		}
	}
	return true
}
