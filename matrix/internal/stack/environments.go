package stack

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Environment is a Python installation or a conda prefix, or else Root: all that lies outside them.
type Environment struct {
	inventory.Environment
	// Variables are those that a job in it starts with, and WorkDir is its working folder or "".
	Variables map[string]string
	WorkDir   string
	// Process is the one of the image's start that runs in it, or nil. Program is that process's
	// file, if that is GPU software and no Python.
	Process *inventory.Process
	Program *inventory.File
	// Programs must load for it to be of use. Only a leading environment has any.
	Programs []Program
	// Members are the components that count, the primary ones first.
	Members []*Member
	// CPUBuilds are frameworks and applications without CUDA code.
	CPUBuilds []*Component
	// CPUExtensions extend a framework and have no GPU code, as torchtext. They only have to load.
	CPUExtensions []*Member
	// Leads is set if the environment decides the image's verdict.
	Leads bool
	// Unread is what may have counted here, and could not be read.
	Unread []inventory.Unread
	// OpaqueUse is set for a leader if all that shows GPU use in the image cannot be read.
	OpaqueUse *OpaqueUse
	// DropsHostAt names the place at which the start takes the host's libraries off LD_LIBRARY_PATH, if it does.
	DropsHostAt string
	// Libcuda is what the search for the driver comes to in every process. Package startup sets it.
	Libcuda LibcudaSearch

	contents contents
	memberOf map[*Component]*Member
	// frameworks has the copy of each that Python imports, by its name.
	frameworks map[string]*Component
}

// contents is the best that an environment has to offer a GPU. A later value is a better offer.
type contents int

const (
	nothing contents = iota
	// cpuSoftware is CPU builds of software whose GPU support is optional.
	cpuSoftware
	librariesOnly
	// incidentalSoftware could use the GPU, but nothing shows that it is meant to.
	incidentalSoftware
	cpuBuildsOnly
	gpuSoftware
)

// LibrariesOnly is true of a base image, whose libraries have no user yet.
func (env *Environment) LibrariesOnly() bool { return env.contents == librariesOnly }

// Matters is false for an environment with nothing that bears on GPUs.
func (env *Environment) Matters() bool { return env.contents != nothing }

// HasMember reports whether a component counts by itself here.
func (env *Environment) HasMember(c *Component) bool { return env.memberOf[c] != nil }

// defaultToolkit is a link to the CUDA toolkit in use.
const defaultToolkit = "/usr/local/cuda"

// findEnvironments makes an Environment of each that the inventory lists, and one of the rest.
func (s *Stack) findEnvironments() {
	inPlace := s.inPlaceExtensions()

	adopted := map[*Component]bool{}
	for _, described := range s.Inventory.Environments {
		for _, env := range s.startsOf(described) {
			components := s.visibleIn(env)
			for _, extension := range s.extensionsFor(env, components, inPlace) {
				components = append(components, extension)
				adopted[extension] = true
			}

			s.chooseMembers(env, components)
			s.Environments = append(s.Environments, env)
		}
	}

	for _, root := range s.startsOf(inventory.Environment{Path: Root}) {
		s.chooseMembers(root, slices.DeleteFunc(s.visibleIn(root), func(c *Component) bool { return adopted[c] }))
		s.Environments = append(s.Environments, root)
	}
}

// visibleIn returns an environment's components, without the copies that an
// earlier folder of Python's search path hides.
func (s *Stack) visibleIn(env *Environment) []*Component {
	components := slices.Clone(s.byHome[env.Path])
	for _, site := range env.SitePackages {
		components = append(components, s.bySite[site]...)
	}
	slices.SortFunc(components, func(a, b *Component) int { return cmp.Compare(a.position, b.position) })
	components = slices.DeleteFunc(slices.Compact(components), func(c *Component) bool { return c.Ignored })

	if env.Program != nil {
		components = s.narrowToProgram(env, components)
	}

	importRank := func(c *Component) int {
		if rank := slices.Index(env.SitePackages, c.Site); rank >= 0 {
			return rank
		}
		return len(env.SitePackages)
	}
	first := map[string]int{}
	for _, c := range components {
		if rank, seen := first[c.Known.Name]; !seen || importRank(c) < rank {
			first[c.Known.Name] = importRank(c)
		}
	}

	return slices.DeleteFunc(components, func(c *Component) bool {
		return importRank(c) > first[c.Known.Name] || s.inSpareToolkit(c)
	})
}

// inSpareToolkit is true of a library in another toolkit than the default one, such as
// /usr/local/cuda-11.8 where /usr/local/cuda leads to cuda-12.4.
func (s *Stack) inSpareToolkit(c *Component) bool {
	current, isLinked := s.Inventory.Links[defaultToolkit]
	if !isLinked || c.Known.Role != knowledge.Library || len(c.Files) == 0 {
		return false
	}

	name := c.Files[0].Path
	return strings.HasPrefix(name, defaultToolkit+"-") && !Within(name, current)
}

// inPlaceExtensions returns the libraries with kernels that lie outside any environment
// and that Python may open, such as /src/ops/_C.so after `pip install -e`. A library that a
// program links to, or that lies in a system folder, is not one unless it is named as a module.
func (s *Stack) inPlaceExtensions() []*Component {
	isProgram := func(user *inventory.File) bool { return user.Kind == inventory.Program }

	var extensions []*Component
	for _, c := range s.byHome[Root] {
		if c.Ignored || c.Known.Role != knowledge.Extension || !c.HasKernels() {
			continue
		}

		file := c.Files[0]
		servesPrograms := s.Data.System.Match(file.Path) || slices.ContainsFunc(s.Users(ldso.SOName(file)), isProgram)
		if file.Kind != inventory.Cubin && (PythonOf(file) != "" || !servesPrograms) {
			extensions = append(extensions, c)
		}
	}
	return extensions
}

// extensionsFor returns the in-place extensions that suit an environment's Python and
// frameworks, and that no installed package of the same name hides.
func (s *Stack) extensionsFor(env *Environment, components, inPlace []*Component) []*Component {
	if !slices.ContainsFunc(components, isGPUFramework) {
		return nil
	}

	frameworks := frameworksByName(components)
	installed := map[string]bool{}
	for _, c := range components {
		installed[c.Known.Name] = true
	}

	// Each environment starts and judges them anew.
	const stepsPerMember = 100
	return slices.DeleteFunc(slices.Collect(Metered(s, inPlace, stepsPerMember)), func(c *Component) bool {
		python := PythonOf(c.Files[0])
		forOtherPython := python != "" && env.Python != "" && python != env.Python
		lacksFramework := c.Known.Extends != "" && frameworks[c.Known.Extends] == nil
		return forOtherPython || lacksFramework || installed[c.Known.Name]
	})
}
