package stack

import (
	"slices"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/pin"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file tells the software that an environment is for from what only came along with it.
//
// vLLM has kernels for a GPU, and requires a dozen packages with kernels of their own, each for the few GPUs
// and models that it speeds up. Its makers ship them all to every user, so one that does not serve a GPU is
// no fault. A package without kernels, such as faster-whisper, is different: it does its work through what
// it requires.

// IsStarted is true if the image's command runs the component's package.
func (c *Component) IsStarted() bool {
	return slices.ContainsFunc(c.Packages, func(p *inventory.Package) bool { return p.Started })
}

// IsAskedFor is true of a package that no other has brought, and whose code imports a package of the inventory.
func (c *Component) IsAskedFor() bool {
	return slices.ContainsFunc(c.Packages, func(p *inventory.Package) bool {
		return len(p.BroughtBy) == 0 && len(p.Imports) > 0
	})
}

// bringsBackEnds is true of software that serves a GPU by itself, and picks among the packages that it requires.
func (c *Component) bringsBackEnds() bool {
	return c.Known.Role != knowledge.Framework && c.Known.Role != knowledge.Library &&
		(c.HasKernels() || c.Known.Has(knowledge.PicksBackEnds))
}

// requirementGraph is an environment's packages, with the edges from each to those that it brought.
type requirementGraph struct {
	brought, imported map[*inventory.Package][]*inventory.Package
	memberOf          map[*inventory.Package]*Member
}

func (s *Stack) requirementGraphOf(env *Environment, packages []*inventory.Package) requirementGraph {
	g := requirementGraph{
		brought:  map[*inventory.Package][]*inventory.Package{},
		imported: map[*inventory.Package][]*inventory.Package{},
		memberOf: map[*inventory.Package]*Member{},
	}
	for _, member := range slices.Concat(env.Members, env.CPUExtensions) {
		for _, p := range member.Packages {
			g.memberOf[p] = member
		}
	}

	// conda and pip each have names of their own.
	byName := map[[2]string]*inventory.Package{}
	for _, p := range packages {
		byName[[2]string{p.Manager, pep508.Name(p.Name)}] = p
	}
	for _, p := range packages {
		for _, name := range charge(s, p.BroughtBy) {
			bringer := byName[[2]string{p.Manager, name}]
			g.brought[bringer] = append(g.brought[bringer], p)
		}
		for _, name := range charge(s, p.Imports) {
			if other := byName[[2]string{p.Manager, name}]; other != nil {
				g.imported[p] = append(g.imported[p], other)
			}
		}
	}
	return g
}

// markCameAlong sets CameAlong on the members that nothing but software with back ends has brought.
func (s *Stack) markCameAlong(env *Environment) {
	if len(env.Members) < 2 {
		return
	}
	packages := s.packagesIn(env, env.SitePackages)
	g := s.requirementGraphOf(env, packages)

	roots := slices.DeleteFunc(slices.Clone(packages), func(p *inventory.Package) bool {
		member := g.memberOf[p]
		return len(p.BroughtBy) > 0 && (member == nil || !s.standsForItself(env, member))
	})
	all := reach(roots, func(p *inventory.Package) []*inventory.Package { return g.brought[p] })
	wanted := reach(roots, g.wantedWith)

	for _, member := range slices.Concat(env.Members, env.CPUExtensions) {
		isWanted := func(p *inventory.Package) bool { return wanted[p] || !all[p] }
		member.CameAlong = len(member.Packages) > 0 && !slices.ContainsFunc(member.Packages, isWanted)
	}
}

// wantedWith returns the packages that count wherever one does. Of what software with back ends has brought,
// those are the ones that it always imports, and those in another release than it requires, which the user chose.
func (g requirementGraph) wantedWith(p *inventory.Package) []*inventory.Package {
	bringer := g.memberOf[p]
	if bringer == nil || !bringer.bringsBackEnds() {
		return slices.Concat(g.imported[p], g.brought[p])
	}

	pins := map[string]pin.Pin{}
	for _, requirement := range pin.All(p) {
		if !requirement.IsConditional {
			pins[requirement.Name] = requirement
		}
	}

	wanted := slices.Clone(g.imported[p])
	for _, other := range g.brought[p] {
		if pins[pep508.Name(other.Name)].Refuses(other.Version) {
			wanted = append(wanted, other)
		}
	}
	return wanted
}

// standsForItself is true of a member that counts whoever brought it: the framework, one that does not go with
// the framework's release, and one that another member links to.
func (s *Stack) standsForItself(env *Environment, member *Member) bool {
	if member.Primary && member.Known.Role == knowledge.Framework || member.BrokenPin != nil {
		return true
	}

	// The faults of unknown software's library reach the member that links to it anyway.
	if member.unknown {
		return false
	}
	isOtherMember := func(user *inventory.File) bool {
		c := s.componentOf[user]
		return c != member.Component && env.HasMember(c)
	}
	return slices.ContainsFunc(member.Files, func(file *inventory.File) bool {
		return file.SOName != "" && !IsPythonModule(file) && slices.ContainsFunc(s.Users(file.SOName), isOtherMember)
	})
}

// reach returns some packages, and all that a relation leads to from them.
func reach(
	pending []*inventory.Package, next func(*inventory.Package) []*inventory.Package,
) map[*inventory.Package]bool {
	reached := map[*inventory.Package]bool{}
	for pending = slices.Clone(pending); len(pending) > 0; pending = pending[1:] {
		if p := pending[0]; !reached[p] {
			reached[p] = true
			pending = append(pending, next(p)...)
		}
	}
	return reached
}
