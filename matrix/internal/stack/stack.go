// Package stack works out what an inventory's files add up to: the components,
// which of them count in each environment, and which copy of a library each
// would load. It depends on no GPU and no driver.
package stack

import (
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/matrix/internal/pin"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Root is the environment of whatever lies outside the Python environments.
const Root = "/"

// Stack is an analysed image.
type Stack struct {
	Inventory *inventory.Inventory
	// CPU is the processor that the image is for, such as "amd64".
	CPU        string
	Components []*Component
	// Environments starts with the first on PATH, and ends with Root.
	Environments []*Environment

	data  *knowledge.Data
	files *ldso.Index

	// These indexes keep the work in step with the number of environments.
	componentOf map[*inventory.File]*Component
	byKnown     map[*knowledge.Component][]*Component
	bySite      map[string][]*Component
	byHome      map[string][]*Component
	wheels      map[packageKey][]*inventory.Package
	// bystanders are extensions without GPU code, by their site folder.
	bystanders map[string][]*Component

	unread []unreadPath
}

// Component is one copy of a framework, extension, library or application.
type Component struct {
	// Known is the component's data, or a bare record made for it.
	Known *knowledge.Component
	// Version is as the package spells it, and Release its numbers.
	Version string
	Release version.Version
	// Home is the environment that the files lie in.
	Home     string
	Files    []*inventory.File
	Packages []*inventory.Package

	// Parts are the files that bear on the verdict.
	Parts []Part
	// MainBytes is the device code of the largest file that always counts.
	MainBytes int64

	// CUDA is the release that it was built for, and BuiltAgainst has those of
	// other libraries, by their name.
	CUDA         version.Version
	BuiltAgainst map[string]version.Version
	// Declared is its own list of targets.
	Declared []inventory.Target
	// Vendor is "AMD" or "Intel" for a build for their GPUs.
	Vendor string

	// Ignored marks caches, samples and profilers, and Used whatever counts.
	Ignored, Used bool
	// PartlyUnread is set if something of its package could not be read, beside its damaged Files.
	PartlyUnread bool

	// site is the site-packages folder that Python imports it from.
	site string
	// unknown is set if the data has no file for it.
	unknown bool
	// position is its index in the stack's Components.
	position int
	// picked is the part that was chosen by CUDA release. If several environments
	// share the component, it is the last one's.
	picked []Part
}

// Analyse never fails: what it cannot tell shows in the result.
func Analyse(data *knowledge.Data, inv *inventory.Inventory, cpu string) *Stack {
	s := &Stack{Inventory: inv, CPU: cpu, data: data, files: ldso.NewIndex(inv, cpu)}
	s.bystanders = map[string][]*Component{}
	names := newNameCache(data)

	describer := newDescriber(inv, s.files, names)
	for _, component := range groupFiles(inv, s.files, names) {
		describer.describe(component)
		if !component.unknown || component.usesGPU(names) {
			s.Components = append(s.Components, component)
		}
		if component.Known.Extends != "" && !component.HasKernels() && !component.Ignored {
			s.bystanders[component.site] = append(s.bystanders[component.site], component)
		}
	}
	s.indexComponents()
	s.indexWheels()

	linker := newLinker(s, names)
	s.findEnvironments(linker)
	for _, env := range s.Environments {
		linker.link(env)
	}

	s.findUnread()
	s.markPartlyUnread()

	s.chooseLeaders()
	first := s.Environments[0]
	s.assignUnread(first.OnPath && s.isMeantForGPU(first))
	s.markUsed()
	return s
}

func (s *Stack) indexComponents() {
	s.componentOf = map[*inventory.File]*Component{}
	s.byKnown = map[*knowledge.Component][]*Component{}
	s.bySite = map[string][]*Component{}
	s.byHome = map[string][]*Component{}

	for position, c := range s.Components {
		c.position = position
		s.byKnown[c.Known] = append(s.byKnown[c.Known], c)
		s.byHome[c.Home] = append(s.byHome[c.Home], c)
		if c.site != "" {
			s.bySite[c.site] = append(s.bySite[c.site], c)
		}
		for _, file := range c.Files {
			s.componentOf[file] = c
		}
	}
}

func (s *Stack) indexWheels() {
	s.wheels = map[packageKey][]*inventory.Package{}
	for i := range s.Inventory.Packages {
		p := &s.Inventory.Packages[i]
		key := packageKey{site: siteOf(p), name: pin.Name(p.Name)}
		if p.Manager == pip && len(s.wheels[key]) < maxOwners {
			s.wheels[key] = append(s.wheels[key], p)
		}
	}
}

// TooComplex reports whether following the links took more work than is allowed.
func (s *Stack) TooComplex() bool { return s.files.Exhausted() }

// CopiesOf returns every copy of a known component in the image.
func (s *Stack) CopiesOf(known *knowledge.Component) []*Component { return s.byKnown[known] }

// NotGiven returns a dependency of loose packages that holds a component and was not given, or "".
func (s *Stack) NotGiven(known *knowledge.Component) string {
	if s.Inventory.Plan == nil {
		return ""
	}

	for _, name := range s.Inventory.Plan.Assumed {
		if s.data.ByPackage(name) == known {
			return name
		}
	}
	return ""
}

// CopiesBeside returns the copies of a library in a component's own
// site-packages folder, which is where its installer put the one it wants.
func (s *Stack) CopiesBeside(c *Component, library *knowledge.Component) []*Component {
	var copies []*Component
	for _, other := range s.bySite[c.site] {
		if other.Known == library {
			copies = append(copies, other)
		}
	}
	return copies
}

// Provides reports whether a copy would answer to a name, were it within reach.
func (s *Stack) Provides(c *Component, soname string) bool {
	return slices.ContainsFunc(c.Files, func(file *inventory.File) bool {
		return file.SOName == soname || s.files.Lookup(path.Dir(file.Path)+"/"+soname) == file
	})
}

// Title is the name and version, for a message.
func (c *Component) Title() string { return strings.TrimSpace(c.Known.DisplayName() + " " + c.Version) }

// IsUnknown is true if the data has no file for the component.
func (c *Component) IsUnknown() bool { return c.unknown }

// Dir is the folder of a library's files.
func (c *Component) Dir() string { return path.Dir(c.Files[0].Path) }

// PartsInUse are the Parts, or the one that an environment picks from them.
func (c *Component) PartsInUse() []Part {
	if c.picked != nil {
		return c.picked
	}
	return c.Parts
}

// nameCache remembers which component a name belongs to. The same few hundred
// names are asked for by every file of an image.
type nameCache struct {
	data       *knowledge.Data
	components map[string]*knowledge.Component
}

func newNameCache(data *knowledge.Data) *nameCache {
	return &nameCache{data: data, components: map[string]*knowledge.Component{}}
}

func (n *nameCache) byFile(name string) *knowledge.Component {
	known, cached := n.components[name]
	if !cached {
		known = n.data.ByFile(name)
		n.components[name] = known
	}
	return known
}
