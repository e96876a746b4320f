package startup

import (
	"path"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// addFaults adds the plain libraries, the symbols and the kind of stack that an object lacks.
func (w *walk) addFaults(object *ldso.Object, need knowledge.Need, fatal bool) {
	for _, dependency := range w.stack.Dependencies(object) {
		if dependency.Object != nil || w.stack.KnownFile(dependency.Name) != nil {
			continue
		}

		fault := w.libraryFault(w.faultOf(object, need, fatal), dependency.Name)
		if !w.tryToExcuse(fault) {
			w.links = append(w.links, fault.Link)
		}
	}

	if fault := w.symbolFault(object, need, fatal); fault != nil {
		w.links = append(w.links, fault)
	}

	// A program that is not known may link to the file, and so get such a stack at its start.
	if w.program != unknownProgram && w.process.RefusesStackOf(object) {
		fault := w.faultOf(object, need, fatal)
		fault.IsStackRefused = true
		w.links = append(w.links, fault.Link)
	}
}

// addMissingGPULibraries adds those that an object links to and does not get, without following the others.
func (w *walk) addMissingGPULibraries(object *ldso.Object) {
	for _, dependency := range w.stack.Dependencies(object) {
		if known := w.stack.KnownFile(dependency.Name); dependency.Object == nil && known != nil && known.IsNVIDIALibrary() {
			link := &stack.Link{SOName: dependency.Name, Known: known, From: object.File, Need: knowledge.Required, Fatal: true}
			w.add(link, nil, nil)
		}
	}
}

// faultOf returns a fault of an object that does not yet say what is lacking.
func (w *walk) faultOf(object *ldso.Object, need knowledge.Need, fatal bool) Fault {
	link := &stack.Link{Known: w.member.Known, From: object.File, Need: need, Fatal: fatal, AtImport: w.atImport}
	return Fault{subject: w.subject, Link: link, process: w.process, program: w.program}
}

// libraryFault completes a fault with the plain library that is missing.
func (w *walk) libraryFault(fault Fault, name string) Fault {
	fault.SOName, fault.IsPlain, fault.Elsewhere = name, true, w.stack.Providers(path.Base(name))
	return fault
}

// tryToExcuse records a fault as excused if a guess applies to it, and reports whether one does.
func (w *walk) tryToExcuse(fault Fault) bool {
	guess := guessFor(fault)
	if guess == nil {
		return false
	}

	w.excuse(fault.Link, guess)
	if guess.Assumes != nil {
		w.assume(guess.Assumes(fault))
	}
	return true
}

// symbolFault returns one link for the symbols that an object lacks, or nil. It names
// the first of the gravest, and counts the others that have the same cause.
func (w *walk) symbolFault(object *ldso.Object, need knowledge.Need, fatal bool) *stack.Link {
	if object.File.SymbolDamage != "" {
		fault := w.faultOf(object, need, fatal)
		fault.Symbols = &stack.SymbolFault{Unreadable: object.File}
		return fault.Link
	}

	unresolved := w.process.Unresolved(object)
	if len(unresolved) == 0 {
		return nil
	}
	absent := w.absentFrom(object.Scope())

	var first *stack.Link
	for _, lacked := range unresolved {
		if followsFromOtherFault(lacked, absent) {
			continue
		}

		fault := w.faultOf(object, need, fatal)
		fault.Symbols, fault.absent = w.blame(object, lacked), absent
		switch {
		case w.tryToExcuse(fault):
		case first == nil || w.isGraver(fault.Symbols, first.Symbols):
			first = fault.Link
		case haveOneCause(first.Symbols, fault.Symbols):
			first.Symbols.Count += fault.Symbols.Count
		}
	}
	return first
}

// isGraver prefers a symbol that stops the start, and then one of the member's framework.
// A guess may excuse a file for lacking acme_run, and must not hide c10::Error behind that.
func (s *subject) isGraver(fault, other *stack.SymbolFault) bool {
	if fault.Deferred != other.Deferred {
		return other.Deferred
	}
	return s.blamesFramework(fault) && !s.blamesFramework(other)
}

func (s *subject) blamesFramework(fault *stack.SymbolFault) bool {
	return fault != nil && fault.Component != nil && fault.Component == s.member.Framework
}

// followsFromOtherFault is true of a symbol that a missing or unreadable library may
// define. Where libcublas is missing, that is the fault, and cublasCreate is not a second one.
func followsFromOtherFault(lacked ldso.SymbolError, absent absentLibraries) bool {
	if lacked.Library != nil {
		return isUnreadable(lacked.Library.File)
	}
	return absent.faulty
}

func isUnreadable(file *inventory.File) bool { return file.Damage != "" || file.SymbolDamage != "" }

func haveOneCause(a, b *stack.SymbolFault) bool {
	sameCopy := a.Copy == b.Copy || a.Component != nil && a.Component == b.Component
	return sameCopy && (a.Import.Symbol == "") == (b.Import.Symbol == "")
}

// absentLibraries says which kinds of library a scope links to without having their symbols.
type absentLibraries struct {
	// faulty is set if one is missing or unreadable, which is a fault of its own.
	faulty bool
	// runtime and other are set if a guess takes some to come from outside the
	// image: the C and C++ runtimes, and any others.
	runtime, other bool
}

func (w *walk) absentFrom(scope []*ldso.Object) absentLibraries {
	var absent absentLibraries
	for _, object := range scope {
		absent.faulty = absent.faulty || isUnreadable(object.File)

		for _, dependency := range w.stack.Dependencies(object) {
			switch name := dependency.Name; {
			case dependency.Object != nil:
			case w.stack.KnownFile(name) != nil:
				absent.faulty = true
			case guessFor(w.libraryFault(w.faultOf(object, knowledge.Required, true), name)) == nil:
				absent.faulty = true
			case w.stack.Data.Runtimes.Files.Match(name):
				absent.runtime = true
			default:
				absent.other = true
			}
		}
	}
	return absent
}
