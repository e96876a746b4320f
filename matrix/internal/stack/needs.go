package stack

import (
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Prerequisite is a row of a member's `needs` that applies to its install, with what the image has for it.
type Prerequisite struct {
	*knowledge.Prerequisite

	// Found is set for a row that names a tool, Broken for one whose package is out of its range, and
	// Other for one that names another member.
	Found  *FoundTool
	Broken *BrokenPin
	Other  *Member
}

// FoundTool is the outcome of a search for a tool.
type FoundTool struct {
	*knowledge.JobTool
	// Path is "" if the search fails. OutOfReach is then a copy where the software does not look, or "".
	Path, OutOfReach string
	// CUDA is the release of a compiler, if that is known.
	CUDA version.Version
}

// prerequisitesOf leaves out the rows that are met, or taken to be, on every GPU and driver.
func (s *Stack) prerequisitesOf(env *Environment, member *Member) []Prerequisite {
	in := s.installedAs(env, member.Component)
	isSet := func(variable string) bool { return env.Variables[variable] != "" && env.Variables[variable] != "0" }
	isPrebuilt := slices.ContainsFunc(member.Files, func(file *inventory.File) bool {
		return file.Kind == inventory.Library && MayHaveKernels(file)
	})

	var rows []Prerequisite
	for _, need := range s.needsOf(member) {
		row := Prerequisite{Prerequisite: &need}
		if !in.holds(row.Condition) || slices.ContainsFunc(row.Unless, isSet) || row.UnlessPrebuilt && isPrebuilt {
			continue
		}

		switch tool := s.Data.Tool(row.Tool); {
		case tool == nil && row.Working == "":
			row.Broken = in.brokenRange(row.Prerequisite)
		case tool == nil:
			isNamed := func(other *Member) bool { return other.Known.Name == row.Working }
			if i := slices.IndexFunc(env.Members, isNamed); i >= 0 {
				row.Other = env.Members[i]
			}
		case s.showsTool(env, tool) && !slices.ContainsFunc(tool.Variables, isSet):
			row.Found = in.findTool(tool)
		}

		if row.Found != nil || row.Broken != nil || row.Other != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// needsOf returns the rows of a member's data, and the one for NumPy 1 if a module shows that and the data is silent.
func (s *Stack) needsOf(member *Member) []knowledge.Prerequisite {
	isForNumPy1 := func(file *inventory.File) bool { return file.ForNumPy1 && !file.OnDemand }
	isOfNumPy := func(row knowledge.Prerequisite) bool { return row.Package == s.Data.NumPy1.Package }
	if !slices.ContainsFunc(member.Files, isForNumPy1) || slices.ContainsFunc(member.Known.Needs, isOfNumPy) {
		return member.Known.Needs
	}
	return append(slices.Clip(member.Known.Needs), s.Data.NumPy1)
}

// showsTool is false where a tool may come from outside the input. A venv or a list of packages without a base
// gets its compilers from the system that it is used on. Lone wheels, and an image with neither a Python nor
// a C library, are only a part of what a job will have.
func (s *Stack) showsTool(env *Environment, tool *knowledge.JobTool) bool {
	inv := s.Inventory
	switch {
	case inv.Plan != nil && inv.Plan.Loose:
		return false
	case len(s.Processes()) == 0, inv.Plan != nil && env.Interpreter == "":
		return !tool.OfSystem
	}
	return env.Interpreter != "" || inv.Loader.LibcDir != ""
}

// findTool tries a tool's folders in their order.
func (in *installation) findTool(tool *knowledge.JobTool) *FoundTool {
	s, found := in.stack, &FoundTool{JobTool: tool}
	copies := s.toolsNamed(tool.Files)

	for _, pattern := range tool.Folders {
		for _, folder := range in.expand(pattern) {
			folder = s.Files.RealPath(folder)
			for name := range Metered(s, copies, 1) {
				if dir := path.Dir(name); dir == folder || doublestar.MatchUnvalidated(folder, dir) {
					found.Path, found.CUDA = name, s.releaseOfTool(name)
					return found
				}
			}
		}
	}

	// Another package's own copy, such as Triton's ptxas, is not worth naming.
	for _, name := range copies {
		if !tool.OfSystem && s.siteAround(name) == "" && !s.Data.Ignored.Match(path.Dir(path.Dir(name))+"/x") {
			found.OutOfReach = name
		}
	}
	return found
}

// toolsNamed returns the paths of the inventory's tools that have one of some names, sorted.
func (s *Stack) toolsNamed(names knowledge.Globs) []string {
	if !s.Files.Spend(len(s.Inventory.Tools)) {
		return nil
	}

	var paths []string
	for name := range s.Inventory.Tools {
		if names.Match(name) {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths
}

// releaseOfTool is that of the ptxas beside a compiler, or beside the file that it links to.
func (s *Stack) releaseOfTool(name string) version.Version {
	for _, program := range []string{s.Inventory.Tools[name], name} {
		if ptxas := s.Files.Lookup(path.Dir(program) + "/ptxas"); ptxas != nil {
			return version.Parse(ptxas.Toolkit).Cut(2)
		}
	}
	return nil
}
