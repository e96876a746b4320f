package stack

import (
	"path"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// installation is a component in one environment. The conditions and the folders in the
// component's data are read against it.
type installation struct {
	stack     *Stack
	env       *Environment
	component *Component

	// packages is made when a condition first asks, which few do.
	packages map[string]*inventory.Package
}

func (s *Stack) installedAs(env *Environment, c *Component) *installation {
	return &installation{stack: s, env: env, component: c}
}

// holds reports whether all of a condition's keys do. The empty condition always holds.
func (in *installation) holds(condition knowledge.Condition) bool {
	for _, requirement := range condition.With {
		if !in.has(requirement) {
			return false
		}
	}
	if slices.ContainsFunc(condition.Without, in.has) {
		return false
	}
	return condition.Versions.Contains(in.component.Release) && condition.Switch.IsOn(in.env.Variables)
}

// has reports whether a package is installed beside the component, in a release that meets a requirement.
func (in *installation) has(requirement version.Requirement) bool {
	p := in.project(requirement.Name)
	return p != nil && requirement.Versions.Contains(version.Parse(p.Version))
}

// project returns the Python or conda package that the component sees under a name, or nil.
func (in *installation) project(name string) *inventory.Package {
	if in.packages == nil {
		in.packages = map[string]*inventory.Package{}

		for _, p := range in.stack.packagesIn(in.env, sitesOf(in.env, in.component)) {
			// A later layer can leave an earlier one's record behind.
			project := knowledge.ProjectName(p.Name)
			if first := in.packages[project]; first == nil || p.Layer > first.Layer && p.Site() == first.Site() {
				in.packages[project] = p
			}
		}
	}
	return in.packages[name]
}

// PackagesBeside returns the packages that a component can import, in that order, and then conda's.
func (s *Stack) PackagesBeside(env *Environment, c *Component) []*inventory.Package {
	return s.packagesIn(env, sitesOf(env, c))
}

// packagesIn returns the wheels of some site folders in their order, and then the environment's conda packages.
func (s *Stack) packagesIn(env *Environment, sites []string) []*inventory.Package {
	rank := func(p *inventory.Package) int {
		if p.Manager == conda && path.Dir(path.Dir(p.Path)) == env.Path {
			return len(sites)
		}
		if p.Manager != pip {
			return -1
		}
		return slices.Index(sites, p.Site())
	}

	var found []*inventory.Package
	for i := range charge(s, s.Inventory.Packages) {
		if p := &s.Inventory.Packages[i]; rank(p) >= 0 {
			found = append(found, p)
		}
	}
	slices.SortStableFunc(found, func(a, b *inventory.Package) int { return rank(a) - rank(b) })
	return found
}
