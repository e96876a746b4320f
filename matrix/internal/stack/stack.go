// Package stack works out what an inventory's files add up to: the components, and
// which of them count in each environment. It depends on no GPU and no driver.
// Package startup then adds what each of them loads.
package stack

import (
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Root is the environment of whatever lies outside the Python environments.
const Root = "/"

// Stack is an analysed image, as one launcher starts it.
type Stack struct {
	Inventory *inventory.Inventory
	// CPU is the processor that the image is for, such as "amd64".
	CPU        string
	Launcher   knowledge.Launcher
	Components []*Component
	// Environments starts with the first on PATH, and ends with Root.
	Environments []*Environment

	// HasIdleLibraries is set if the image starts a program, and nothing in it uses its CUDA libraries.
	HasIdleLibraries bool
	// Engines are TensorRT's, apart from those in caches and among test data.
	Engines []*inventory.File

	// IsOverruled is set if the user has named the environment that decides, in place of the start.
	IsOverruled bool

	Data *knowledge.Data
	// Files finds the inventory's files by path.
	Files *ldso.Index

	index
	// loader is what every process of the container starts with.
	loader ldso.Config
	// unread holds what could not be read, where that may have counted.
	unread []unreadPath
}

// Component is one copy of a framework, extension, library or application.
type Component struct {
	// Known is the component's data, or a bare record made for it.
	Known *knowledge.Component
	// Version is as the package spells it, and Release its numbers.
	Version string
	Release version.Version
	// Home is the environment that the files lie in. Site is the site-packages
	// folder that Python imports it from, or "".
	Home, Site string
	Files      []*inventory.File
	Packages   []*inventory.Package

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

	// Ignored is set in caches, samples and profilers. Used is set for a member, and for what one loads.
	Ignored, Used bool
	// PartlyUnread is set if something of its package could not be read, beside its damaged Files.
	PartlyUnread bool

	// unknown is set if the data has no file for it.
	unknown bool
	// position is its index in the stack's Components.
	position int
	// picked is the part that was chosen by CUDA release. If several environments
	// share the component, it is the last one's.
	picked []Part
	// twins has, for each of the Files, those whose paths are its own but for their numbers.
	twins map[*inventory.File][]*inventory.File
}

// Analyse takes a launcher by its name in the data. It never fails: what it cannot tell shows in the result.
func Analyse(data *knowledge.Data, inv *inventory.Inventory, cpu, launcher string) *Stack {
	inv = withOwnFiles(inv)
	inv.Packages = slices.Concat(inv.Packages, builtWithoutKernels(data, inv))
	s := &Stack{Inventory: inv, CPU: cpu, Data: data, Files: ldso.NewIndex(inv, cpu), index: newIndex(inv)}
	s.Launcher = data.Launcher(launcher)
	s.loader = s.prepareLoader()
	s.indexInventory()

	for _, c := range s.settleDeviceCode(s.groupFiles()) {
		s.describe(c)
		s.addComponent(c)
	}
	s.indexFolders()
	s.findEnvironments()

	s.findUnread()
	s.markPartlyUnread()

	s.chooseLeaders()
	return s
}

// builtWithoutKernels returns a record for each known package that a list would install from source, and whose
// build makes no kernels. Installed, it would be no more than that record, so DeepSpeed is judged by its `needs`.
func builtWithoutKernels(data *knowledge.Data, inv *inventory.Inventory) []inventory.Package {
	if inv.Plan == nil || len(inv.Environments) == 0 || len(inv.Environments[0].SitePackages) == 0 {
		return nil
	}

	var records []inventory.Package
	for _, name := range inv.Plan.FromSource() {
		if data.ByPackage(name) != nil && data.BuildsNoKernels.Match(name) {
			metadata := path.Join(inv.Environments[0].SitePackages[0], name+".dist-info/METADATA")
			records = append(records, inventory.Package{Manager: pip, Name: name, Path: metadata})
		}
	}
	return records
}

// NotGiven returns the name of a package that holds a component, and that the given wheels
// require but do not include, or "". For a lone jax wheel, that is jaxlib.
func (s *Stack) NotGiven(known *knowledge.Component) string {
	if s.Inventory.Plan == nil {
		return ""
	}

	for _, name := range s.Inventory.Plan.Assumed {
		if s.Data.ByPackage(name) == known {
			return name
		}
	}
	return ""
}

// CopiesBeside returns the copies of a library in a component's own
// site-packages folder, which is where its installer put the one it wants.
func (s *Stack) CopiesBeside(c *Component, library *knowledge.Component) []*Component {
	var copies []*Component
	for _, other := range s.bySite[c.Site] {
		if other.Known == library {
			copies = append(copies, other)
		}
	}
	return copies
}

// Provides reports whether a copy has a file or a symlink of a name, such as libcudnn.so.9,
// whether or not the loader would look in its folder.
func (s *Stack) Provides(c *Component, soname string) bool {
	return slices.ContainsFunc(c.Files, func(file *inventory.File) bool {
		return file.SOName == soname || s.Files.Lookup(path.Dir(file.Path)+"/"+soname) == file
	})
}

// LinksTo reports whether some file of a component is linked to a library of another, as an extension's
// module is to libtorch.so.
func (s *Stack) LinksTo(c, other *Component) bool {
	return slices.ContainsFunc(c.Files, func(file *inventory.File) bool {
		return slices.ContainsFunc(file.Needed, func(name string) bool { return s.KnownFile(name) == other.Known })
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

// Marked returns the files that have a mark in the component's data, such as `is: imported`.
func (c *Component) Marked(mark knowledge.FileMark) []*inventory.File {
	var files []*inventory.File
	for _, file := range c.Files {
		if c.Known.Marks(file.Path, mark) {
			files = append(files, file)
		}
	}
	return files
}

// HasRuleFor reports whether an entry of `files` in the component's data says how a file counts.
func (c *Component) HasRuleFor(file *inventory.File) bool { return ruleFor(c, file) >= 0 }
