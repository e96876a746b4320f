package stack

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

var (
	moduleName = regexp.MustCompile(`(/_[^/]*|\.cpython-[^/]*|\.abi3)\.so$`)
	abiTag     = regexp.MustCompile(`\.cpython-(\d)(\d+)[a-z]*-`)
)

// IsPythonModule is true of a name such as _C.so, ops.abi3.so or ops.cpython-312-x86_64-linux-gnu.so.
func IsPythonModule(file *inventory.File) bool { return moduleName.MatchString(file.Path) }

// PythonOf returns the Python release that a module's name asks for, such as "3.12", or "".
func PythonOf(file *inventory.File) string {
	if tag := abiTag.FindStringSubmatch(file.Path); tag != nil {
		return tag[1] + "." + tag[2]
	}
	return ""
}

// IsImported is true of what Python loads: a package in a site folder, or a module that is built in place.
func (c *Component) IsImported() bool {
	return c.Site != "" || slices.ContainsFunc(c.Files, func(file *inventory.File) bool { return PythonOf(file) != "" })
}

// OtherPython returns the release that a member's modules are built for, if the
// environment's interpreter can import none of them. Otherwise it is "".
func (env *Environment) OtherPython(member *Member) string {
	if env.Interpreter == "" || member.Site == "" || !strings.Contains(env.Python, ".") {
		return ""
	}

	other := ""
	for _, file := range member.Files {
		python := PythonOf(file)
		if python == env.Python || strings.HasSuffix(file.Path, ".abi3.so") {
			return ""
		}
		other = cmp.Or(other, python)
	}
	return other
}

// sitesOf returns the site folders that a component imports from, in order. Its own is
// not among the environment's if it was installed with pip's --target.
func sitesOf(env *Environment, c *Component) []string {
	if c.Site == "" || slices.Contains(env.SitePackages, c.Site) {
		return env.SitePackages
	}
	return slices.Concat(env.SitePackages, []string{c.Site})
}

// installed returns the records of the wheel that a component would import under a
// name. There are several where an install has left an earlier one's behind.
func (s *Stack) installed(env *Environment, c *Component, name string) []*inventory.Package {
	for _, site := range sitesOf(env, c) {
		if records := s.wheels[wheelKey{site: site, name: name}]; len(records) > 0 {
			return records
		}
	}
	return nil
}

// RequiredBy returns the installed wheels that a component requires, directly or not.
// It includes those that only an extra or another platform asks for.
func (s *Stack) RequiredBy(env *Environment, c *Component) []*inventory.Package {
	found := slices.Clone(c.Packages)
	seen := map[string]bool{}

	for next := 0; next < len(found); next++ {
		for _, requirement := range s.Requirements(found[next]) {
			if !seen[requirement.Name] {
				seen[requirement.Name] = true
				found = append(found, s.installed(env, c, requirement.Name)...)
			}
		}
	}
	return found[len(c.Packages):]
}

// PackageFolders returns the folders that hold some wheels' Python code. The inventory lists
// only their binaries, so those are the binaries' folders and a folder of each wheel's name.
func (s *Stack) PackageFolders(packages []*inventory.Package) map[string]bool {
	folders := map[string]bool{}
	for _, p := range packages {
		if p.Manager != pip {
			continue
		}

		folders[p.Site()+"/"+strings.ReplaceAll(pep508.Name(p.Name), "-", "_")] = true
		for _, name := range charge(s, p.Files) {
			if folder := s.PackageFolder(name); folder != "" {
				folders[folder] = true
			}
		}
	}
	return folders
}
