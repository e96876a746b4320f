package stack

import (
	"maps"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/pin"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// BrokenPin is a requirement that the installed version does not meet.
type BrokenPin struct {
	// Of is the package that has the requirement, or nil if that is the data's.
	Of        *inventory.Package
	Pin       pin.Pin
	Installed string
}

// PinOn returns what a component's packages always require of another's, and the
// package that does.
func (c *Component) PinOn(other *Component) (pin.Pin, *inventory.Package) {
	for _, p := range c.describingPackages() {
		for _, requirement := range pin.All(p) {
			namesOther := other.Known.ShipsIn(requirement.Name)

			// A library is pinned for one platform, but a framework may be for each.
			applies := !requirement.IsConditional || other.Known.Role == knowledge.Library
			if namesOther && applies && requirement.Versions != "" {
				return requirement, p
			}
		}
	}
	return pin.Pin{}, nil
}

// describingPackages returns the records of the release that is installed, without those that
// earlier installs left behind. It prefers conda's record to pip's, since conda's solver went by that.
func (c *Component) describingPackages() []*inventory.Package {
	current := slices.DeleteFunc(slices.Clone(c.Packages), func(p *inventory.Package) bool {
		return p.Version != c.Version
	})

	isConda := func(p *inventory.Package) bool { return p.Manager == conda }
	if slices.ContainsFunc(current, isConda) {
		return slices.DeleteFunc(current, func(p *inventory.Package) bool { return !isConda(p) })
	}
	return current
}

// brokenFrameworkPin holds an extension's requirement against the framework beside it, as
// torchvision 0.19's torch==2.4.0. It is nil if that is met.
func brokenFrameworkPin(env *Environment, member *Member) *BrokenPin {
	framework := member.Framework
	if !env.HasMember(framework) || framework == member.Component {
		return nil
	}

	if requirement, of := member.PinOn(framework); of != nil && requirement.Refuses(framework.Version) {
		return &BrokenPin{Of: of, Pin: requirement, Installed: framework.Version}
	}
	return nil
}

// brokenRange applies a row of `needs` that names a package, such as that jax's pin on jaxlib must hold.
// It is nil if the row is met.
func (in *installation) brokenRange(row *knowledge.Prerequisite) *BrokenPin {
	s, env, c := in.stack, in.env, in.component
	if row.PinnedBy == "" {
		installed := in.project(row.Package)
		if installed == nil || row.Range.Contains(version.Parse(installed.Version)) {
			return nil
		}

		return &BrokenPin{Pin: pin.Pin{Name: row.Package, Versions: row.Range.Specifiers()}, Installed: installed.Version}
	}

	of := s.currentWheel(env, c, row.PinnedBy)
	if of == nil {
		return nil
	}

	// Several extras can pin one package. Those count only where nothing always does.
	pins := map[string][]pin.Pin{}
	for _, requirement := range pin.All(of) {
		if row.IsAbout(requirement.Name) {
			pins[requirement.Name] = append(pins[requirement.Name], requirement)
		}
	}

	for _, name := range slices.Sorted(maps.Keys(pins)) {
		candidates := pins[name]
		if i := slices.IndexFunc(candidates, func(p pin.Pin) bool { return !p.IsConditional }); i >= 0 {
			candidates = candidates[i : i+1]
		}

		installed := s.currentWheel(env, c, name)
		accepts := func(p pin.Pin) bool { return !p.Refuses(installed.Version) }
		if installed != nil && !slices.ContainsFunc(candidates, accepts) {
			return &BrokenPin{Of: of, Pin: candidates[0], Installed: installed.Version}
		}
	}
	return nil
}

// currentWheel returns the record of the latest layer, or nil if that has none or several.
func (s *Stack) currentWheel(env *Environment, c *Component, name string) *inventory.Package {
	records := slices.Clone(s.installed(env, c, name))
	slices.SortFunc(records, func(a, b *inventory.Package) int { return b.Layer - a.Layer })

	if len(records) == 0 || len(records) > 1 && records[0].Layer == records[1].Layer {
		return nil
	}
	return records[0]
}
