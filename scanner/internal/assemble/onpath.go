package assemble

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/start"
	"github.com/gpucompat/gpucompat/scanner/internal/tree"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// InstallTarget returns the environment that an image's `pip install` would install into.
// It reads the same of inv as Inventory does.
func InstallTarget(t *tree.Tree, inv *inventory.Inventory, user string) (inventory.Environment, bool) {
	a := &assembler{tree: t, user: user, folder: inv.Folder}
	a.setUp(new(*inv), start.Config{})
	t.Walk(a.visit)

	// An environment's own folder comes with no PATH.
	environments := a.environments()
	if len(environments) == 0 || !environments[0].OnPath && inv.Folder == "" {
		return inventory.Environment{}, false
	}
	return environments[0], true
}

// firstOnPath returns the environment whose bin folder comes first on PATH, or nil.
func (a *assembler) firstOnPath(set *environmentSet, searched string) *inventory.Environment {
	for dir := range strings.SplitSeq(cmp.Or(searched, inventory.DefaultPath), ":") {
		if path.Base(dir) != "bin" {
			continue
		}

		for _, prefix := range a.prefixesOf(dir) {
			// Packages that were copied to /usr/local without their Python are not on PATH.
			if envs := set.byPrefix[prefix]; len(envs) > 0 && !a.lacksItsPython(envs[0]) {
				return a.environmentOf(dir, envs)
			}
		}
	}
	return nil
}

// prefixesOf returns the prefixes that a bin folder can belong to, the likeliest first.
func (a *assembler) prefixesOf(bin string) []string {
	prefixes := []string{path.Dir(path.Clean(bin))}

	// The folder can be a link, as /bin is to /usr/bin.
	if dir := a.tree.Stat(bin); dir != nil && dir.Parent() != nil {
		prefixes = append(prefixes, dir.Parent().Path())
	}

	// A link such as /usr/local/bin/python belongs to the Python it leads to.
	if python := a.pythonIn(bin); python != nil {
		prefixes = append(prefixes, path.Dir(python.Parent().Path()))
	}
	return prefixes
}

// environmentOf picks among the environments of a prefix by the version in the name that a
// bin folder's "python" leads to, such as python3.11. If none has that version, it is the first.
func (a *assembler) environmentOf(bin string, envs []*inventory.Environment) *inventory.Environment {
	version := ""
	if python := a.pythonIn(bin); python != nil {
		version = releaseOf(python)
	}

	i := slices.IndexFunc(envs, func(env *inventory.Environment) bool { return env.Python == version })
	return envs[max(i, 0)]
}

func (a *assembler) pythonIn(dir string) *tree.Node {
	return cmp.Or(a.tree.Stat(dir+"/python"), a.tree.Stat(dir+"/python3"))
}

// pythonOnPath returns the path by which a shell would call Python, or "".
func (a *assembler) pythonOnPath(searched string) string {
	for dir := range strings.SplitSeq(cmp.Or(searched, inventory.DefaultPath), ":") {
		for _, name := range []string{dir + "/python", dir + "/python3"} {
			if node := a.tree.Stat(name); path.IsAbs(dir) && node != nil && isELF(node) {
				return name
			}
		}
	}
	return ""
}

func (a *assembler) lacksItsPython(env *inventory.Environment) bool {
	isLocal := env.Path == "/usr/local" && env.Kind == inventory.SystemPython
	return isLocal && !a.hasOwnPython(env) && a.pythonIn("/usr/bin") != nil
}
