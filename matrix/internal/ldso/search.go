package ldso

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Via is the setting that puts a folder on a search path.
type Via int

// The settings, in the order in which the loader uses them.
const (
	ViaPath Via = iota // The name was a path, so there was no search.
	ViaRPath
	ViaLibraryPath
	ViaRunPath
	ViaCache
)

// Dir is one folder of a search path.
type Dir struct {
	Path string
	Via  Via
	// Owner is the file whose RPATH or RUNPATH names the folder. It is nil for
	// the other settings, and for Config.ProgramRPath.
	Owner *inventory.File
}

// Copy is a file that answers to a name, and where it was found.
type Copy struct {
	File *inventory.File
	Dir  Dir
}

// machines gives the name that Debian's folders have for each CPU.
var machines = map[string]string{"amd64": "x86_64", "arm64": "aarch64", "ppc64le": "powerpc64le"}

func multiarchDir(cpu string) string { return "lib/" + machines[cpu] + "-linux-gnu" }

// defaultDirs are searched last. The list covers Debian's and Red Hat's builds of glibc.
func defaultDirs(cpu string) []string {
	return []string{"/" + multiarchDir(cpu), "/usr/" + multiarchDir(cpu), "/lib64", "/usr/lib64", "/lib", "/usr/lib"}
}

// searchPath lists the folders in which an object's libraries are looked for. It
// follows ld.so(8).
func (p *Process) searchPath(from *Object) []Dir {
	var dirs []Dir

	// A RUNPATH switches off every RPATH, the inherited ones too.
	if len(from.File.RunPath) == 0 {
		dirs = p.inheritedRPath(from)
	}
	dirs = appendDirs(dirs, p.config.LibraryPath, ViaLibraryPath, nil)
	dirs = appendDirs(dirs, p.expand(from.File.RunPath, from), ViaRunPath, from.File)
	return appendDirs(dirs, p.cacheDirs, ViaCache, nil)
}

// inheritedRPath is the RPATH of an object, then of each that led to its loading.
func (p *Process) inheritedRPath(from *Object) []Dir {
	var dirs []Dir
	for object := from; object != nil; object = object.Loader {
		if len(object.File.RunPath) == 0 {
			dirs = appendDirs(dirs, p.expand(object.File.RPath, object), ViaRPath, object.File)
		}

		openedByProgram := object.Loader == nil && object.File.Kind != inventory.Program
		if openedByProgram {
			dirs = appendDirs(dirs, p.config.ProgramRPath, ViaRPath, nil)
		}
	}
	return dirs
}

func appendDirs(dirs []Dir, paths []string, via Via, owner *inventory.File) []Dir {
	for _, dir := range paths {
		dirs = append(dirs, Dir{Path: dir, Via: via, Owner: owner})
	}
	return dirs
}

// expand fills in $ORIGIN and $LIB.
func (p *Process) expand(paths []string, owner *Object) []string {
	var expanded []string
	for _, dir := range paths {
		dir = replaceToken(dir, "ORIGIN", owner.Origin)

		// $LIB depends on who built glibc, so both common values are tried.
		redHat := replaceToken(dir, "LIB", "lib64")
		expanded = append(expanded, redHat)
		if redHat != dir {
			expanded = append(expanded, replaceToken(dir, "LIB", multiarchDir(p.config.CPU)))
		}
	}
	return expanded
}

// maxPathLength is Linux's PATH_MAX.
const maxPathLength = 4096

// replaceToken returns "", which is never searched, for a path that would be too long.
func replaceToken(dir, token, value string) string {
	dir = strings.ReplaceAll(dir, "${"+token+"}", "$"+token)
	if strings.Count(dir, "$"+token)*len(value) > maxPathLength {
		return ""
	}
	return strings.ReplaceAll(dir, "$"+token, value)
}

// Search returns every copy of a library on an object's search path, starting
// with the one that would load. It loads nothing.
func (p *Process) Search(name string, from *Object) []Copy {
	if strings.Contains(name, "/") {
		dir, base := path.Split(replaceToken(name, "ORIGIN", from.Origin))
		return p.SearchIn(base, []string{dir})
	}

	// Most searches that fail are for a library that is nowhere in the image.
	if !p.index.names[name] {
		p.index.Spend(1)
		return nil
	}
	return p.copiesIn(name, p.searchPath(from))
}

// SearchIn returns the copies of a library that opening it in each folder would give.
func (p *Process) SearchIn(name string, dirs []string) []Copy {
	return p.copiesIn(name, appendDirs(nil, dirs, ViaPath, nil))
}

func (p *Process) copiesIn(name string, dirs []Dir) []Copy {
	if !p.index.Spend(len(dirs)) {
		return nil
	}

	var copies []Copy
	for _, dir := range dirs {
		// A relative folder depends on the working directory, which the job chooses.
		if !path.IsAbs(dir.Path) {
			continue
		}

		candidate := p.index.realDir(dir.Path) + "/" + name
		file := p.index.files[cmp.Or(p.index.links[candidate], candidate)]

		// Which tuned build is taken depends on the processor, so a plain one stands for them all.
		file = cmp.Or(file, p.index.tuned[candidate])

		// Launchers run ldconfig, which links each SONAME in its folders to the file.
		if file == nil && p.index.bySOName[candidate] != nil && p.isCached(dir.Path) {
			file = p.index.bySOName[candidate]
		}
		if file != nil {
			copies = append(copies, Copy{File: file, Dir: dir})
		}
	}
	return copies
}

func (p *Process) isCached(dir string) bool {
	p.index.Spend(len(p.cacheDirs))

	resolved := p.index.realDir(dir)
	return slices.ContainsFunc(p.cacheDirs, func(cached string) bool { return p.index.realDir(cached) == resolved })
}

// Mount says where a launcher puts the host's libraries.
type Mount int

// The places.
const (
	// InDefaultDirs is the image's own folder for system libraries.
	InDefaultDirs Mount = iota
	// OnLibraryPath is a folder of its own, at the end of LD_LIBRARY_PATH.
	OnLibraryPath
)

// AheadOfHost returns the copies of a library that the search reaches before the
// host's own.
func (p *Process) AheadOfHost(name string, from *Object, mount Mount) []Copy {
	defaults := defaultDirs(p.config.CPU)
	dirs := p.searchPath(from)

	host := slices.IndexFunc(dirs, func(dir Dir) bool {
		if mount == OnLibraryPath {
			return dir.Via > ViaLibraryPath
		}
		return slices.Contains(defaults, path.Clean(dir.Path))
	})
	// Every search path ends with the default folders, so there is such a place.
	return p.copiesIn(name, dirs[:host])
}
