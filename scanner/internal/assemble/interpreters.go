package assemble

import (
	"cmp"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/tree"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file matches Pythons with environments, as CPython's getpath.py and site.py do.

var releaseInName = regexp.MustCompile(`^(?:lib)?python(\d\.\d+)`)

// releaseOf returns a Python's release by its name or its library's, such as "3.12", or "".
func releaseOf(interpreter *tree.Node) string {
	for _, name := range slices.Concat([]string{interpreter.Name}, binaryOf(interpreter).Needed) {
		if match := releaseInName.FindStringSubmatch(path.Base(name)); match != nil {
			return match[1]
		}
	}
	return ""
}

// homeOfPython returns the prefix and the release of a Python that is called by a path. A venv is
// known by the pyvenv.cfg above that very path. Any other Python is where its links lead.
func (a *assembler) homeOfPython(executable string) (prefix, release string) {
	interpreter := a.tree.Stat(executable)
	if interpreter == nil {
		return "", ""
	}

	if config := a.tree.Stat(path.Dir(path.Dir(executable)) + "/pyvenv.cfg"); config != nil {
		return config.Parent().Path(), releaseOf(interpreter)
	}
	if prefix = path.Dir(interpreter.Parent().Path()); prefix == "/" {
		prefix = "/usr"
	}
	return prefix, releaseOf(interpreter)
}

// environmentOfPython adds one if the Python has no packages of its own. It may still import from the
// user's folder, or from PYTHONPATH.
func (a *assembler) environmentOfPython(set *environmentSet, executable string) *inventory.Environment {
	prefix, release := a.homeOfPython(executable)
	switch {
	case prefix == "":
		return nil
	case release == "" && len(set.byPrefix[prefix]) > 0:
		return set.byPrefix[prefix][0]
	}
	return a.findOrAdd(set, prefix, release)
}

// ownPython returns the path at which an environment has, or should have, its Python.
func (a *assembler) ownPython(env *inventory.Environment) string {
	names := []string{"python", "python3", "python" + env.Python}
	if env.Kind == inventory.SystemPython && env.Python != anyPython3 {
		slices.Reverse(names)
	}

	bin := a.tree.Stat(env.Path + "/bin")
	for _, name := range names {
		if bin.Child(name) != nil {
			return env.Path + "/bin/" + name
		}
	}
	return env.Path + "/bin/python"
}

// describeInterpreter notes an environment's Python, and the RPATH that its modules inherit.
func (a *assembler) describeInterpreter(env *inventory.Environment) {
	interpreter := a.tree.Stat(a.ownPython(env))
	if interpreter == nil || !isELF(interpreter) {
		return
	}

	// After an upgrade, the folder of the old release stays behind and is not read.
	release := releaseOf(interpreter)
	isOfRelease := func(site string) bool { return sitePattern.FindStringSubmatch(site)[2] == release }
	if env.Kind != inventory.SystemPython && env.Python != release && slices.ContainsFunc(env.SitePackages, isOfRelease) {
		env.Python = release
	}
	if env.Kind != inventory.SystemPython && env.Python == release {
		env.SitePackages = slices.DeleteFunc(env.SitePackages, func(site string) bool { return !isOfRelease(site) })
	}
	if env.Kind == inventory.SystemPython && release != "" && env.Python != release && env.Python != anyPython3 {
		return
	}
	env.RPath = inheritedRPath(interpreter)

	// A wrapper that starts the real one is neither of these.
	isLibpython := func(name string) bool { return strings.HasPrefix(path.Base(name), "libpython") }
	if symbolsOf(interpreter).Has(pythonEntryPoint) || slices.ContainsFunc(binaryOf(interpreter).Needed, isLibpython) {
		env.Interpreter = interpreter.Path()
	}
}

// inheritedRPath returns the DT_RPATH that all that the interpreter loads inherits.
func inheritedRPath(interpreter *tree.Node) []string {
	// The loader ignores DT_RPATH where there is a DT_RUNPATH.
	binary := interpreter.Facts.Binary
	if len(binary.RunPath) > 0 {
		return nil
	}

	var dirs []string
	for _, dir := range binary.RPath {
		if strings.Count(dir, "$") <= 1 {
			variables := map[string]string{"ORIGIN": interpreter.Parent().Path()}
			dirs = append(dirs, path.Clean(os.Expand(dir, func(name string) string { return variables[name] })))
		}
	}
	return dirs
}

// pythonFault returns why no Python of an image imports from an environment, or nil. imported has the
// folders that some other Python reads, as through PYTHONPATH.
func (a *assembler) pythonFault(env *inventory.Environment, imported map[string]bool) *inventory.StartFault {
	if !a.isImage || !a.container.IsStartable() || len(env.SitePackages) == 0 || env.Path == inventory.NewPrefix {
		return nil
	}
	if env.Kind == inventory.SystemPython {
		return a.notImported(env, imported)
	}

	name := a.ownPython(env)
	interpreter := a.tree.Stat(name)
	switch {
	case interpreter == nil && a.tree.Stat(env.Path+"/bin").Child(path.Base(name)) != nil:
		return &inventory.StartFault{Kind: inventory.NoPython, Path: name, Lacks: a.endOfLinks(name)}
	case interpreter == nil && a.container.HasSystem():
		return &inventory.StartFault{Kind: inventory.NoPython, Path: name}
	case interpreter == nil || !isELF(interpreter):
		return nil
	}

	if release := releaseOf(interpreter); release != "" && release != env.Python {
		return &inventory.StartFault{Kind: inventory.OtherPython, Path: name, Lacks: release}
	}
	if loader := binaryOf(interpreter).Interpreter; loader != "" && a.tree.Stat(loader) == nil {
		return &inventory.StartFault{Kind: inventory.NoInterpreter, Path: name, Lacks: loader}
	}

	// A venv with a copy of its Python still needs the standard library, which lies beside its home.
	home := factsOf(a.tree.Stat(env.Path + "/pyvenv.cfg")).Values["home"]
	hasLibrary := func(prefix string) bool { return len(a.tree.Glob(prefix+"/lib*/python"+env.Python+"/os.py*")) > 0 }
	isCopy := home != "" && strings.HasPrefix(interpreter.Path(), env.Path+"/") && a.container.HasSystem()
	if isCopy && !slices.ContainsFunc([]string{path.Dir(home), env.Path, "/usr", "/usr/local"}, hasLibrary) {
		library := path.Dir(home) + "/lib/python" + env.Python
		return &inventory.StartFault{Kind: inventory.NoPython, Path: name, Lacks: library}
	}
	return nil
}

// notImported is for packages in a system's or a user's folder. Under any other prefix they may belong
// to an application that finds them by itself, as in Nix and Spack.
func (a *assembler) notImported(env *inventory.Environment, imported map[string]bool) *inventory.StartFault {
	isSystems := env.Path == "/usr" || env.Path == "/usr/local" || path.Base(env.Path) == ".local"
	if !isSystems || imported[env.SitePackages[0]] || a.hasOwnPython(env) {
		return nil
	}

	fault := &inventory.StartFault{Kind: inventory.NotImported, Path: env.SitePackages[0]}
	if a.tree.Stat("/usr/bin/python"+env.Python) != nil && a.isDebian() && env.Path == "/usr/local" {
		fault.Lacks = path.Dir(fault.Path) + "/dist-packages"
		return fault
	}

	// A program that embeds Python needs only its library.
	library := "/libpython" + env.Python + "*"
	embeds := len(a.tree.Glob(env.Path+"/lib*"+library)) > 0 || len(a.tree.Glob("/usr/lib/*"+library)) > 0
	if !a.container.HasSystem() || embeds && path.Base(env.Path) != ".local" {
		return nil
	}
	return fault
}

func (a *assembler) hasOwnPython(env *inventory.Environment) bool {
	prefix, release := a.homeOfPython(a.ownPython(env))
	return prefix == env.Path && (release == "" || release == env.Python || env.Python == anyPython3)
}

// endOfLinks returns where a chain of symlinks points to, which is nowhere.
func (a *assembler) endOfLinks(name string) string {
	const maxHops = 8
	for range maxHops {
		link := a.tree.Stat(path.Dir(name)).Child(path.Base(name))
		if link == nil || link.Kind != layer.Symlink {
			break
		}

		if name = link.Link; !path.IsAbs(name) {
			name = path.Join(link.Parent().Path(), name)
		}
	}
	return name
}

// addedSites returns the real paths of the folders that variables put before an environment's own.
func (a *assembler) addedSites(env *inventory.Environment, variables map[string]string, workDir string) []string {
	var dirs []string
	for dir := range strings.SplitSeq(variables["PYTHONPATH"], ":") {
		if !path.IsAbs(dir) && workDir != "" && dir != "" {
			dir = path.Join(workDir, dir)
		}
		dirs = append(dirs, dir)
	}
	if base := cmp.Or(variables["PYTHONUSERBASE"], variables["PYTHONHOME"]); base != "" && env.Kind != inventory.Venv {
		dirs = append(dirs, base+"/lib/python"+env.Python+"/site-packages")
	}
	return a.newFolders(env, dirs)
}

// linkedSites returns the folders of packages that an environment's .pth files add. The others that those
// name are source trees.
func (a *assembler) linkedSites(env *inventory.Environment) []string {
	var dirs []string
	for _, site := range env.SitePackages {
		for _, file := range a.pathFiles[site] {
			for dir := range strings.FieldsSeq(string(file.Facts.Text)) {
				if !path.IsAbs(dir) {
					dir = path.Join(site, dir)
				}
				if isSiteName(path.Base(dir)) && len(dirs) < maxSearchDirs {
					dirs = append(dirs, dir)
				}
			}
		}
	}
	return a.newFolders(env, dirs)
}

// newFolders returns the real paths of those that are there and that an environment does not have yet.
func (a *assembler) newFolders(env *inventory.Environment, dirs []string) []string {
	var added []string
	for _, dir := range dirs {
		// The root would put every file of the image into the environment.
		node := a.tree.Stat(dir)
		if !path.IsAbs(dir) || node == nil || node.Parent() == nil {
			continue
		}

		if !slices.Contains(env.SitePackages, node.Path()) && !slices.Contains(added, node.Path()) {
			added = append(added, node.Path())
		}
	}
	return added
}
