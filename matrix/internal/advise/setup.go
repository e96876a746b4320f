package advise

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/builds"
	"github.com/gpucompat/gpucompat/matrix/internal/installer"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/pin"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file reads off an environment what another build of its framework must fit.

// maxBounds keeps the work on each build small, whatever a saved report holds.
const maxBounds = 500

var preRelease = regexp.MustCompile(`^[\d.]+(a|b|rc|dev)`)

func (fw *framework) describe() *builds.Setup {
	c, env := fw.component, fw.env.Stack
	setup := &builds.Setup{
		Framework:  c.Known,
		Manager:    managerOf(c),
		Version:    c.Release,
		CUDA:       c.CUDA,
		IsCPUBuild: slices.Contains(env.CPUBuilds, c),
		IsOwnBuild: preRelease.MatchString(c.Version),
		Python:     version.Parse(env.Python).Cut(2),
		Glibc:      fw.stack.Inventory.Loader.Glibc,
		Versions:   map[string]string{},
	}

	packages := fw.stack.PackagesBeside(env, c)
	for _, p := range packages {
		name := pep508.Name(p.Name)
		if _, isListed := setup.Versions[name]; !isListed && fw.catalogue.HasCompanion(c.Known.Name, name) {
			setup.Companions = append(setup.Companions, name)
		}
		if _, isListed := setup.Versions[name]; !isListed || slices.Index(c.Packages, p) == 0 {
			setup.Versions[name] = p.Version
		}
	}
	slices.Sort(setup.Companions)

	for _, p := range c.Packages {
		if name := pep508.Name(p.Name); installer.ManagerOf(p.Manager) == setup.Manager && !slices.Contains(setup.Own, name) {
			setup.Own = append(setup.Own, name)
		}
	}

	for _, library := range fw.libraries {
		if library.Known.Name == knowledge.CuDNN {
			setup.CuDNN = library.Release
		}
		if wheel := fw.wheelOf(library); wheel != "" {
			setup.Libraries = append(setup.Libraries, wheel)
		}
	}
	setup.Libraries = slices.Compact(slices.Sorted(slices.Values(setup.Libraries)))

	setup.Bounds = fw.bounds(packages, setup.Versions)
	fw.addNeighbours(setup)
	fw.followEarlier(setup)

	// A pin on the framework itself is the obstacle to name, where there are several.
	isIndirect := func(bound builds.Bound) int { return -min(slices.Index(setup.Own, bound.Pin.Name), 0) }
	slices.SortStableFunc(setup.Bounds, func(a, b builds.Bound) int { return isIndirect(a) - isIndirect(b) })

	addProject(setup, fw.stack.Inventory.Plan)

	// A companion that is pinned in an unused part of a project is locked with the rest, and must move too.
	for _, line := range setup.Pins {
		if line.Versions != "" && fw.catalogue.HasCompanion(fw.name(), line.Name) && !slices.Contains(setup.Companions, line.Name) {
			setup.Companions = append(setup.Companions, line.Name)
		}
	}
	return setup
}

// wheelOf returns the name of the wheel that a library is in, if the framework's builds bring such a one.
func (fw *framework) wheelOf(library *stack.Component) string {
	for _, p := range library.Packages {
		if name := pep508.Name(p.Name); library.Site != "" && fw.catalogue.IsBrought(fw.name(), name) {
			return name
		}
	}
	return ""
}

// bounds returns what the packages that stay require of the others. A requirement that is not met today does
// not count: it is for another platform, or the owner has overridden it.
func (fw *framework) bounds(packages []*inventory.Package, versions map[string]string) []builds.Bound {
	var bounds []builds.Bound
	add := func(by string, required pin.Pin) {
		name, _, _ := strings.Cut(by, " ")
		// An extra's exact pin that is met shows that the extra is in use.
		isInForce := !required.IsOptional || required.IsExact() && versions[required.Name] != ""
		isMet := isInForce && !required.Refuses(versions[required.Name])
		if isMet && !fw.moves(pep508.Name(name)) && len(bounds) < maxBounds {
			bounds = append(bounds, builds.Bound{By: by, Pin: required})
		}
	}

	isFromConda := managerOf(fw.component) == installer.Conda
	for _, p := range packages {
		// conda's solver moves the other packages along by itself.
		if installer.ManagerOf(p.Manager) == installer.Conda || isFromConda && fw.isCondas(p, packages) {
			continue
		}

		for _, required := range pin.All(p) {
			add(p.Name+" "+p.Version, required)
		}
		for _, bound := range p.Bounds {
			if required, ok := pin.Parse(p.Manager, bound.Requirement); ok {
				add(bound.By, required)
			}
		}
	}
	return bounds
}

// isCondas reports whether a Python package's record has come with a package of conda's.
func (fw *framework) isCondas(wheel *inventory.Package, packages []*inventory.Package) bool {
	return slices.ContainsFunc(packages, func(p *inventory.Package) bool {
		isSame := pep508.Name(p.Name) == pep508.Name(wheel.Name) || fw.component.Known.ShipsIn(wheel.Name)
		return installer.ManagerOf(p.Manager) == installer.Conda && isSame
	})
}

// moves reports whether a package changes with the framework.
func (fw *framework) moves(name string) bool {
	return name == fw.name() || fw.component.Known.ShipsIn(name) ||
		fw.catalogue.HasCompanion(fw.name(), name) || fw.catalogue.IsBrought(fw.name(), name)
}

// addProject adds what a list itself asks for. The plan is nil for an image.
func addProject(setup *builds.Setup, plan *inventory.Plan) {
	if plan == nil {
		return
	}

	setup.IsList = !plan.Loose
	for _, line := range plan.Requirements[:min(len(plan.Requirements), 8*maxBounds)] {
		if read, ok := pin.Parse(line.Manager, line.Text); ok && installer.ManagerOf(line.Manager) == setup.Manager {
			setup.Pins = append(setup.Pins, read)
		}
	}

	// conda's solver takes the Python that the packages call for, unless the file names one.
	namesPython := func(line pin.Pin) bool { return line.Name == "python" && line.Versions != "" }
	setup.SolvesPython = plan.List == inventory.EnvironmentFile && setup.Manager == installer.Conda
	if setup.SolvesPython && !slices.ContainsFunc(setup.Pins, namesPython) {
		setup.Python = nil
	}

	// uv resolves for every Python that the project allows.
	if allowed := (pin.Pin{Versions: plan.RequiresPython}); plan.List == inventory.UVProject && allowed.Versions != "" {
		for minor := range builds.NewestMinor {
			if python := version.Of(3, minor); !allowed.Refuses(python.String() + ".99") {
				setup.OldestPython = python
				break
			}
		}
	}
}

// shadowingFolder returns a folder of LD_LIBRARY_PATH from which the framework loads a library. That would
// hide the one which another build brings. It is "" if there is none.
func (fw *framework) shadowingFolder() string {
	onPath := strings.Split(fw.env.Stack.Variables["LD_LIBRARY_PATH"], ":")
	for _, library := range fw.libraries {
		for _, folder := range onPath {
			if library.Site == "" && folder != "" && fw.stack.Files.Lookup(path.Join(folder, path.Base(library.Files[0].Path))) != nil {
				return folder
			}
		}
	}
	return ""
}
