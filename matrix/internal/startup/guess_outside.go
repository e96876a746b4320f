package startup

import (
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// The guesses in this file are the ways in which a plain library or a symbol can be
// there at run time, although the loader's model does not find it in the image.

// Fault is something that the file From lacks: the plain library SOName if IsPlain is
// set, and otherwise the Symbols.
type Fault struct {
	*subject
	*stack.Link

	// process is what is loaded at that moment, and program what it is loaded into.
	process *ldso.Process
	program mainProgram
	// absent is set only for symbols.
	absent absentLibraries
}

const (
	glibc = "libc.so.6"
	// pythonPrefix is the inventory's prefix for the symbols of Python's C API.
	pythonPrefix = "Py"
	// mangledPrefix starts every C++ name.
	mangledPrefix = "_Z"
)

// unversionedSymbol returns the missing symbols if any library may define them. It is nil
// for a missing library, and for a symbol that is asked of one library by version.
func (f Fault) unversionedSymbol() *inventory.Import {
	if f.IsPlain || f.Symbols.Import.Library != "" {
		return nil
	}
	return f.Symbols.Import
}

// unclaimedSymbol is like unversionedSymbol, but is also nil if the symbols should come
// from Python or from a loaded library. Nothing else defines c10::Error if PyTorch does not.
func (f Fault) unclaimedSymbol() *inventory.Import {
	wanted := f.unversionedSymbol()
	if wanted == nil || wanted.Prefix == pythonPrefix || f.Symbols.Copy != nil {
		return nil
	}
	return wanted
}

// hasGlibc is false in a scanned folder, and in an image that is built on musl.
func (f Fault) hasGlibc() bool {
	libc := f.process.Loaded(glibc)
	return libc != nil && libc.File.SOName == glibc
}

// lacksRuntimes reports whether the C and C++ runtimes are loaded without having been scanned.
func (f Fault) lacksRuntimes() bool { return f.absent.runtime || f.program == absentPython }

// driverSymbol excuses a symbol such as cuInit. The host's libcuda defines it, and is never scanned.
func driverSymbol(f Fault) bool {
	wanted := f.unversionedSymbol()
	return wanted != nil && slices.ContainsFunc(f.stack.Data.Components, func(c *knowledge.Component) bool {
		return c.Role == knowledge.Driver && slices.Contains(c.Symbols, wanted.Prefix)
	})
}

// pythonSymbol excuses a symbol such as PyModule_Create2 where the interpreter was not
// scanned, as in a venv whose python is a link to the machine's.
func pythonSymbol(f Fault) bool {
	wanted := f.unversionedSymbol()
	return wanted != nil && wanted.Prefix == pythonPrefix && f.program != imagePython
}

// notRecorded excuses every plain library in a saved report whose scan kept only the
// GPU's. That such a report does not list libz.so.1 says nothing about the image.
func notRecorded(f Fault) bool { return f.IsPlain && !f.stack.Inventory.Coverage.Loading }

// baseSystem excuses what the operating system probably has. A scanned venv has no system
// of its own, so libstdc++.so.6 and memcpy are missing there only in appearance. A
// library that the package bundles, and fails to find, is not the system's.
func baseSystem(f Fault) bool {
	if f.IsPlain && f.stack.MissingCapability(f.SOName) != "" {
		return false
	}
	if f.IsPlain {
		hasSystem := f.hasGlibc() || f.stack.HasOwnSystem()
		return !hasSystem && (f.stack.Data.Runtimes.Files.Match(f.SOName) || !f.bundlesOneOf(f.Elsewhere))
	}

	// Any library may export operator delete by accident, as an old cuFile does. It is still libstdc++'s.
	wanted := f.unclaimedSymbol()
	if symbol := f.unversionedSymbol(); symbol != nil && strings.HasPrefix(symbol.Symbol, mangledPrefix) {
		wanted = symbol
	}
	return wanted != nil && f.lacksRuntimes() && runtimesMayDefine(f.stack.Data, wanted, f.From)
}

// runtimesMayDefine goes by a symbol's name. The runtimes may define std::string, sqrt,
// __cxa_throw and pthread_create, but not acme::Widget or acme_run.
func runtimesMayDefine(data *knowledge.Data, wanted *inventory.Import, user *inventory.File) bool {
	if strings.HasPrefix(wanted.Symbol, mangledPrefix) {
		return slices.Contains(data.Runtimes.Namespaces, wanted.Prefix)
	}

	// libc has names of every shape, such as posix_memalign. A file that was linked with
	// glibc asks for those by version, so they do not get here. Any other file may mean them.
	if !slices.Contains(user.Needed, glibc) {
		return true
	}

	isOneWord := !strings.Contains(wanted.Symbol, "_")
	return isOneWord || strings.HasPrefix(wanted.Symbol, "_") || slices.Contains(data.Runtimes.Prefixes, wanted.Prefix)
}

// suppliedAtStart excuses the libraries under never_missed in images.yaml, and those that the
// launcher mounts. No image has to have libnvcuvid.so.1, if it asks for the capability video.
func suppliedAtStart(f Fault) bool {
	return f.IsPlain && (f.stack.Data.NeverMissed.Files.Match(f.SOName) || f.stack.Mounts(f.SOName))
}

// lentByProgram excuses a plugin outside Python that nothing in the image links to, such
// as a back end of an inference server. The program that opens it may define its symbols,
// and may have loaded any library that lies somewhere in the image.
func lentByProgram(f Fault) bool {
	if f.program != unknownProgram {
		return false
	}
	if f.IsPlain {
		return f.hasGlibc() && len(f.Elsewhere) > 0
	}
	return f.unclaimedSymbol() != nil
}

// symbolOfAbsentLibrary excuses any symbol once another guess has excused a library whose
// symbols are not known. The libnvcuvid that a launcher mounts may define cuvidCreateDecoder.
func symbolOfAbsentLibrary(f Fault) bool { return f.unclaimedSymbol() != nil && f.absent.other }

// symbolOfTheMachine excuses a C symbol of an unknown package that opens libraries, where
// the machine was not scanned. Its code may open the machine's libmpi for MPI_Init.
func symbolOfTheMachine(f Fault) bool {
	wanted := f.unclaimedSymbol()
	if wanted == nil || strings.HasPrefix(wanted.Symbol, mangledPrefix) {
		return false
	}
	return f.lacksRuntimes() && f.member.IsUnknown() && f.code.opensLibraries
}

// openedGlobally excuses a symbol that a library in the image defines, if Python code may
// open that library. After ctypes.CDLL("libcore.so", RTLD_GLOBAL), a module gets
// libcore's symbols without linking to it.
func openedGlobally(f Fault) bool { return globalDefiner(f) != "" }

// globalDefiner returns the name of the library that openedGlobally takes to be opened, or "".
func globalDefiner(f Fault) string {
	wanted := f.unversionedSymbol()
	if wanted == nil || wanted.Prefix == pythonPrefix || f.program == ownProgram {
		return ""
	}

	// The loader would not load a second copy of a library beside the one that lacks the symbol.
	if f.Symbols.Better != nil {
		return ""
	}

	for _, definer := range wanted.DefinedBy {
		file := f.stack.Files.File(definer)
		if file != nil && file.Kind == inventory.Program {
			continue
		}

		// Where the symbol should come from a loaded library, an unrelated file does not stand in for that.
		isPlausible := f.Symbols.Copy == nil || file != nil && f.process.ObjectOf(file) != nil
		if f.mayOpen(definer) || isPlausible && f.code.opensLibraries {
			return path.Base(definer)
		}
	}
	return ""
}
