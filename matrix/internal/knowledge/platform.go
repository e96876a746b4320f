package knowledge

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Platform is platform.yaml, which explains its rows.
type Platform struct {
	DataVersion string `yaml:"data_version"`

	Toolkits      []Toolkit
	Floors        []Toolkit
	JetsonDrivers []Toolkit `yaml:"jetson_drivers"`
	Zstd          Toolkit
	// WithoutComputeCap has the driver to assume where nvidia-smi refuses that field.
	WithoutComputeCap Toolkit `yaml:"without_compute_cap"`

	Capabilities  []Capability
	Brands        []Brand
	ForwardCompat []Eligibility `yaml:"forward_compat"`
	Features      []Feature
	OtherVendors  []Vendor `yaml:"other_vendors"`
	Lookalikes    []Lookalike
}

// Lookalike is something else that has the short names of some cards.
type Lookalike struct {
	What   string
	Names  *regexp.Regexp
	Source string
}

// Vendor is another maker of accelerators, and how its products are named.
type Vendor struct {
	Vendor string
	Names  *regexp.Regexp
	Source string
}

// Toolkit ties a CUDA release to a driver.
type Toolkit struct {
	CUDA, PTX, Driver version.Version
	Source            string
	// IsPastData marks a release that the data does not have. Its Driver is only a bound.
	IsPastData bool `yaml:"-"`
}

// Capability is a compute capability.
type Capability struct {
	CC           version.Version
	Architecture string
	FirstCUDA    version.Version `yaml:"first_cuda"`
	LastCUDA     version.Version `yaml:"last_cuda"`
	FirstDriver  version.Version `yaml:"first_driver"`
	LastDriver   version.Version `yaml:"last_driver"`
	Tegra        bool
	// SameAs is the number that another toolkit gave the same chip.
	SameAs int `yaml:"same_as"`
	// Common names a typical card, if the capability is in wide use.
	Common string
	Source string
}

// Arch is the capability as targets spell it: 86 for 8.6.
func (c Capability) Arch() int { return c.CC.Part(0)*10 + c.CC.Part(1) }

// Target is the capability's own cubin target.
func (c Capability) Target() string { return "sm_" + strconv.Itoa(c.Arch()) }

// IsDroppedBy reports whether a CUDA release, which may be unknown, can no longer target the capability.
func (c Capability) IsDroppedBy(cuda version.Version) bool { return c.LastCUDA.Below(cuda.Cut(1)) }

// Brand is what NVML may report for a class of cards.
type Brand struct {
	Name    string
	ID      int
	Classes []string
	Source  string
}

// Eligibility says whether a class of cards may use forward compatibility.
type Eligibility struct {
	Class    string
	Eligible bool
	Source   string
}

// Feature is something that a job may need of GPU and image together.
type Feature struct {
	Name   string
	GPUs   version.Range
	CUDA   version.Version
	AnyOf  []version.Requirement `yaml:"any_of"`
	Source string
}

// Capability returns the row of an architecture number such as 86.
func (p *Platform) Capability(arch int) (Capability, bool) {
	for _, c := range p.Capabilities {
		if c.Arch() == arch {
			return c, true
		}
	}
	return Capability{}, false
}

// Newest is the last toolkit known.
func (p *Platform) Newest() Toolkit { return p.Toolkits[len(p.Toolkits)-1] }

// pastTheTable stands for whatever driver comes after the known ones.
func (p *Platform) pastTheTable() Toolkit {
	nextBranch := version.Of(p.Newest().Driver.Part(0) + 1)
	return Toolkit{Driver: nextBranch, IsPastData: true}
}

// IsPastData is true of a driver whose branch is newer than all that the data has.
func (p *Platform) IsPastData(driver version.Version) bool {
	return driver.Part(0) > p.Newest().Driver.Part(0)
}

// ForPTX returns the first toolkit whose driver compiles a PTX version.
func (p *Platform) ForPTX(isa version.Version) Toolkit {
	for _, t := range p.Toolkits {
		if t.PTX.Compare(isa) >= 0 {
			return t
		}
	}
	return p.pastTheTable()
}

// Floor returns the oldest driver that runs the cubins of a CUDA release.
func (p *Platform) Floor(cuda version.Version) Toolkit {
	for _, floor := range p.Floors {
		if floor.CUDA.Part(0) == cuda.Part(0) {
			return floor
		}
	}

	// A major without a floor needs the driver of its own release.
	for _, t := range p.Toolkits {
		if t.CUDA.Compare(cuda.Cut(2)) >= 0 {
			return t
		}
	}
	return p.pastTheTable()
}

// CUDAOf returns the CUDA level that a driver reports, which its branch decides.
func (p *Platform) CUDAOf(driver version.Version) version.Version {
	// A driver from before the table is taken for CUDA 8's.
	level := version.Of(8, 0)
	for _, t := range p.Toolkits {
		if t.Driver.Part(0) <= driver.Part(0) {
			level = t.CUDA
		}
	}
	return level
}

// DesktopDriver returns the driver of the toolkits' table that can do as much as
// a GPU's own. Only Jetson's drivers are numbered differently.
func (p *Platform) DesktopDriver(driver version.Version, gpu Capability) version.Version {
	equal := driver
	for _, jetson := range p.JetsonDrivers {
		if !gpu.Tegra || driver.Below(jetson.Driver) {
			continue
		}
		for _, toolkit := range p.Toolkits {
			if toolkit.CUDA.Agrees(jetson.CUDA) && equal.Below(toolkit.Driver) {
				equal = toolkit.Driver
			}
		}
	}
	return equal
}

// BrandsOf returns every brand for a card of unknown class.
func (p *Platform) BrandsOf(class string) []Brand {
	return slices.DeleteFunc(slices.Clone(p.Brands), func(brand Brand) bool {
		return class != "" && !slices.Contains(brand.Classes, class)
	})
}
