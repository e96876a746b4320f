package stack

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/fit"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// describe works out what a component is, from its files and their surroundings. It fills
// in all but Used. Each step needs those before it.
func (s *Stack) describe(c *Component) {
	sortPackages(c)
	c.Version = s.versionText(c)
	c.Release = version.Parse(c.Version)

	c.Parts = partsOf(c)
	c.MainBytes = mainBytes(c.Parts)
	c.Vendor = s.vendorOf(c)
	if c.unknown {
		c.Known.Role, c.Known.Extends = s.defaultRole(c)
	}

	c.CUDA = s.cudaOf(c)
	c.BuiltAgainst = s.builtAgainst(c)
	c.Declared = s.declaredTargets(c)
}

// sortPackages puts first the record that describes the files: one that owns
// some that no other has replaced, and then the latest, since a later layer leaves
// an earlier one's records. A plugin does not describe the whole.
func sortPackages(c *Component) {
	ownsFiles := func(p *inventory.Package) int {
		if c.isPlugin(p) {
			return 0
		}
		return min(len(p.Files), 1)
	}

	slices.SortStableFunc(c.Packages, func(a, b *inventory.Package) int {
		return cmp.Or(
			cmp.Compare(ownsFiles(b), ownsFiles(a)),
			cmp.Compare(len(a.Replaced), len(b.Replaced)),
			cmp.Compare(b.Layer, a.Layer),
		)
	})
}

func (c *Component) isPlugin(p *inventory.Package) bool {
	return c.Known.Recognise.Plugins.Match(pep508.Name(p.Name))
}

// MismatchedPlugin returns a plugin of another release, or nil. openmm[cuda12]==8.2.0 brings the newest one.
func (c *Component) MismatchedPlugin() *inventory.Package {
	for _, p := range c.Packages {
		if c.isPlugin(p) && version.Parse(p.Version).Compare(c.Release) != 0 {
			return p
		}
	}
	return nil
}

// IsFromConda reports whether conda has installed the component. Its packages have pip's records too, so
// conda's own decides, unless pip has installed another release over its files.
func (c *Component) IsFromConda() bool {
	return slices.ContainsFunc(c.Packages, func(p *inventory.Package) bool {
		return p.Manager == conda && len(p.Replaced) == 0 && version.Parse(p.Version).Agrees(c.Release)
	})
}

// mainBytes is the device code of the largest file that counts on every GPU.
func mainBytes(parts []Part) int64 {
	var largest int64
	for _, part := range parts {
		if part.Need == knowledge.Required && part.GPUs.IsZero() {
			largest = max(largest, fit.DeviceBytes(part.Files[0]))
		}
	}
	return largest
}

// declaredTargets returns the list that the framework would print, as torch.cuda.get_arch_list() does.
func (s *Stack) declaredTargets(c *Component) []inventory.Target {
	names := strings.Fields(s.stated(c, knowledge.OfTargets))
	for _, file := range c.Files {
		names = append(names, file.ArchList...)
	}

	var targets []inventory.Target
	for _, name := range names {
		target, err := inventory.ParseTarget(name)
		if err == nil && !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	return targets
}

// vendorOf returns "AMD" or "Intel" for a build for their GPUs, and otherwise "". It goes by the
// build record, such as hip in torch/version.py, and by the runtime that the files link to.
func (s *Stack) vendorOf(c *Component) string {
	if c.HasKernels() {
		return ""
	}

	declares := func(vendor string) bool {
		value := s.stated(c, vendor)
		return value != "" && value != "False"
	}
	hasHIP := slices.ContainsFunc(c.Files, func(file *inventory.File) bool { return file.HIP })
	if declares(knowledge.OfAMD) || hasHIP || c.linksTo("libamdhip64") {
		return "AMD"
	}

	// MKL and oneDNN ship SYCL libraries beside their CPU ones, so an unknown
	// library that links to SYCL proves nothing.
	usesSYCL := c.linksTo("libsycl") && (!c.unknown || c.Files[0].Kind == inventory.Program)
	if declares(knowledge.OfIntel) || usesSYCL {
		return "Intel"
	}
	return ""
}

func (c *Component) linksTo(prefix string) bool {
	for _, file := range c.Files {
		if slices.ContainsFunc(file.Needed, func(name string) bool { return strings.HasPrefix(name, prefix) }) {
			return true
		}
	}
	return false
}

// defaultRole is for software that the data does not know. It is an application if it has a
// program outside Python, and otherwise an extension. It extends the framework that it links to.
func (s *Stack) defaultRole(c *Component) (role knowledge.Role, extends string) {
	role = knowledge.Extension
	for _, file := range c.Files {
		if file.Kind == inventory.Program && c.Site == "" {
			role = knowledge.Application
		}
		for _, name := range file.Needed {
			if known := s.KnownFile(name); known != nil && known.Role == knowledge.Framework {
				extends = known.Name
			}
		}
	}

	// A module that only calls CUDA's libraries is the companion of a framework that its package requires or imports.
	if extends == "" && !c.HasKernels() && len(c.Packages) > 0 {
		names := slices.Clone(charge(s, c.Packages[0].Imports))
		for _, requirement := range s.Requirements(c.Packages[0]) {
			if !requirement.IsConditional {
				names = append(names, requirement.Name)
			}
		}
		for _, name := range names {
			if known := s.Data.ByPackage(name); known != nil && known.Role == knowledge.Framework {
				extends = cmp.Or(extends, known.Name)
			}
		}
	}
	return role, extends
}

// usesGPU is true of software that has kernels, is built for another vendor's GPUs, or links
// to a library that computes, such as cuBLAS. Linking to the CUDA runtime alone is not enough.
func (s *Stack) usesGPU(c *Component) bool {
	if c.HasKernels() || c.Vendor != "" {
		return true
	}

	computes := func(soname string) bool {
		known := s.KnownFile(soname)
		if known == nil || known.Role != knowledge.Library {
			return false
		}
		return known.Need != knowledge.Peripheral && !known.CUDAFrom(knowledge.OwnRelease)
	}

	// A plug-in of a system library links to CUDA only in case someone loads it.
	return slices.ContainsFunc(c.Files, func(file *inventory.File) bool {
		isStarted := file.Kind == inventory.Program || c.Site != ""
		return isStarted && slices.ContainsFunc(file.Needed, computes)
	})
}

// HasKernels is true if a file that counts has device code, or is damaged and may have had
// some. It is also true of software that compiles its kernels in the job.
func (c *Component) HasKernels() bool {
	return c.compilesKernels() || slices.ContainsFunc(c.Parts, func(part Part) bool {
		return part.Need != knowledge.Peripheral && slices.ContainsFunc(part.Files, MayHaveKernels)
	})
}

// MayHaveKernels is true of a file with device code, and of a damaged one.
func MayHaveKernels(file *inventory.File) bool { return len(file.Fatbins) > 0 || file.Damage != "" }
