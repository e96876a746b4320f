package startup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/fit"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// openUses opens the libraries that the data says the member asks for by name at one
// moment, as TensorFlow does with cuDNN, and returns their links.
func (l *loader) openUses(moment knowledge.Moment) []*stack.Link {
	w := l.newWalk(l.process, nil)
	for _, use := range l.member.Known.Uses {
		if use.OpenedAt(l.member.Release) == moment {
			w.open(use)
		}
	}
	return w.links
}

// open is one call of dlopen.
func (w *walk) open(use knowledge.Use) {
	callers := w.callers()
	if len(callers) == 0 {
		return
	}

	// A preload takes what is there, and misses nothing.
	name, isThere := w.nameToOpen(use, callers)
	if !isThere && use.How == knowledge.Preloaded {
		return
	}

	caller, copies := w.searchFor(name, use, callers)
	var object *ldso.Object
	if len(copies) > 0 && w.process.Loaded(name) == nil {
		object = w.process.OpenCopy(name, copies[0], caller)
	} else {
		object = w.process.Open(name, caller, ldso.Local)
	}

	// TensorFlow gives up the GPU if any of its libraries is missing, whatever that serves.
	known, library := w.member.Known, w.stack.Data.Named(use.Library)
	isChecked := known.Has(knowledge.FallsBackToCPU) && !use.IsLate(w.member.Release)
	isEssential := isChecked || known.NeedOf(library) == knowledge.Required
	link := &stack.Link{
		SOName: name,
		Known:  library,
		From:   callers[0].File,
		Need:   knowledge.Required,
		Fatal:  use.How == knowledge.Opened && isEssential,
	}
	w.add(link, object, copies)
}

// nameToOpen returns the name that the member asks for, and whether it would find that.
func (w *walk) nameToOpen(use knowledge.Use, callers []*ldso.Object) (name string, isThere bool) {
	finds := func(name string) bool {
		_, copies := w.searchFor(name, use, callers)
		return len(copies) > 0 || w.process.Loaded(name) != nil || len(w.searchedCopies(name)) > 0
	}

	// Paddle 2 asks for libcudnn.so. Where that is absent, the link goes to libcudnn.so.8
	// instead, so that a check can name the copy that lacks the symlink.
	if use.As != "" && use.AsVersions.Contains(w.member.Release) && finds(use.As) {
		return use.As, true
	}

	names := w.sonamesOf(w.stack.Data.Named(use.Library))
	if i := slices.IndexFunc(names, finds); i >= 0 {
		return names[i], true
	}
	return names[0], false
}

// callers returns the files that make the call, whose RPATH or RUNPATH the search uses.
// Where the data does not name them, any file may, and those with most kernels come first.
func (w *walk) callers() []*ldso.Object {
	files := w.member.Marked(knowledge.Opener)
	if len(files) == 0 {
		files = slices.Clone(w.member.Files)
	}

	slices.SortStableFunc(files, func(a, b *inventory.File) int {
		return cmp.Compare(fit.DeviceBytes(b), fit.DeviceBytes(a))
	})

	var callers []*ldso.Object
	for _, file := range files {
		callers = append(callers, cmp.Or(w.process.ObjectOf(file), ldso.At(file, nil)))
	}
	return callers
}

// searchFor returns the first caller that finds a library, and the copies that any would find.
func (w *walk) searchFor(name string, use knowledge.Use, callers []*ldso.Object) (*ldso.Object, []ldso.Copy) {
	if use.How == knowledge.Preloaded {
		return callers[0], w.searchedCopies(name)
	}

	var finder *ldso.Object
	var copies []ldso.Copy
	for caller := range stack.Metered(w.stack, callers, 1) {
		copies = append(copies, w.process.Search(name, caller)...)
		if finder == nil && len(copies) > 0 {
			finder = caller
		}
	}
	return cmp.Or(finder, callers[0]), copies
}

// sonamesOf returns the name by which the member opens a library, such as libcublas.so.12
// for a CUDA 12 build. If its build does not tell, the name of any copy in the image will do.
func (s *subject) sonamesOf(library *knowledge.Component) []string {
	if soname := library.SOName(s.member.CUDA, s.member.BuiltAgainst[library.Name]); soname != "" {
		return []string{soname}
	}

	stem := "lib" + library.Name
	if len(library.SONames) > 0 {
		stem, _, _ = strings.Cut(library.SONames[0].Name, ".so")
	}

	var names []string
	for _, c := range s.stack.CopiesNamed(library.Name) {
		for _, file := range c.Files {
			name := ldso.SOName(file)
			if !c.Ignored && strings.HasPrefix(name, stem+".so") {
				names = append(names, name)
			}
		}
	}
	return append(slices.Compact(names), stem+".so")
}

// openOwnParts follows a library that opens its other files by name, as libcudnn.so.9
// opens libcudnn_adv.so.9. Another copy's file can come first in that search, and a
// copy that a wheel has bundled alone finds none.
func (w *walk) openOwnParts(link *stack.Link, object *ldso.Object) {
	if !link.Known.Has(knowledge.OpensOwnParts) || w.stack.ComponentOf(link.From) == link.Copy {
		return
	}

	// It opens them at its first use, so what is imported next does not find them loaded.
	config := w.process.Config()
	config.Fallback = nil
	parts := &walk{trace: w.trace, process: w.process.Fork(config), program: w.program, visited: w.visited}

	named := w.partsNamedBy(object.File, link)
	names := slices.Clone(named)
	for _, file := range link.Copy.Files {
		names = append(names, ldso.SOName(file))
	}

	for _, name := range names {
		part := parts.process.Open(name, object, ldso.Local)
		found := &stack.Link{SOName: name, Known: link.Known, From: object.File, Need: link.Need}

		if part != nil && w.stack.ComponentOf(part.File) != link.Copy {
			parts.add(found, part, nil)
		}

		// The first missing part stands for all, since they have one remedy.
		if part == nil && slices.Contains(named, name) {
			copies := w.stack.OtherCopies(link.Known, name, w.member.Component)
			found.Others = slices.DeleteFunc(copies, func(c *stack.Component) bool {
				return c == link.Copy && !w.stack.Provides(c, name)
			})
			parts.links = append(parts.links, found)
			break
		}
	}
	w.links = append(w.links, parts.links...)
}

// partsNamedBy returns the library's other files whose names are among one file's strings.
func (s *subject) partsNamedBy(file *inventory.File, link *stack.Link) []string {
	var names []string
	for _, name := range file.Mentions {
		if strings.HasSuffix(name, ".so") {
			name += "." + link.Copy.Release.Cut(1).String()
		}

		// Only a part has an underscore. A renamed copy still mentions plain libcudnn.so.9.
		if strings.Contains(name, "_") && s.stack.KnownFile(name) == link.Known {
			names = append(names, name)
		}
	}
	return names
}
