// Package builds is the catalogue of the frameworks' published builds, with the
// verdict of each on each GPU. It chooses among them for `suggest` and for advice.
package builds

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/installer"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

//go:embed builds.yaml
var embedded []byte

// Catalogue is builds.yaml, which `corpus catalogue` writes.
type Catalogue struct {
	Date string
	// Channel is the one that conda's builds are from.
	Channel string
	// Brings has, by framework or for "all", the packages that a build chooses itself.
	Brings map[string]knowledge.Globs
	// Builds has the most wanted first: the newest, and of one release the plainest.
	Builds []*Build

	// capabilities are those that some build serves.
	capabilities []string
}

// Build is one way to install one release.
type Build struct {
	// Package is the component's name, such as "pytorch".
	Package     string
	Version     version.Version
	CUDA, CuDNN version.Version
	// Python is the one that it was measured with, and Pythons are all that it is published for.
	Python  string
	Pythons version.Range
	// Glibc is the minor that its wheels need, if that is above 17.
	Glibc       int
	Manager     installer.Manager
	Specs, Pins []string
	// Requires are its bounds on other packages, as its manager spells them.
	Requires []string
	// Index is pip's, or conda's channel. It is empty for pip's default.
	Index string
	// Note is what the user must know besides.
	Note string

	// Declared is set if its targets are those that its makers state, and were not measured.
	Declared bool
	Source   string

	Features []string
	// Support leaves out the GPUs that it cannot use with any driver.
	Support []Support

	Companions []Companion
}

// Companion is the release of a package such as torchvision that goes with a build.
type Companion struct {
	Name, Version string
	Pythons       version.Range
	Requires      []string
	// Support is that of both together. It is empty if that is the build's own.
	Support []Support
}

// Support is a build's verdict on some GPUs, from a driver on.
type Support struct {
	CPU     string
	GPUs    []string
	Verdict finding.Verdict
	Driver  version.Version
}

// Embedded returns the built-in catalogue. It panics if that is broken, which the tests rule out.
var Embedded = sync.OnceValue(func() *Catalogue {
	catalogue, err := Load(embedded)
	if err != nil {
		panic(fmt.Errorf("the built-in catalogue: %w", err))
	}
	return catalogue
})

// Load reads a catalogue, and puts its builds in order.
func Load(text []byte) (*Catalogue, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)

	catalogue := &Catalogue{}
	if err := decoder.Decode(catalogue); err != nil {
		return nil, err
	}

	slices.SortStableFunc(catalogue.Builds, func(a, b *Build) int {
		return cmp.Or(
			b.Version.Compare(a.Version),
			falseFirst(a.Declared, b.Declared),
			falseFirst(a.Manager == installer.Conda, b.Manager == installer.Conda),
			len(a.Pins)-len(b.Pins),
			b.CUDA.Compare(a.CUDA),
		)
	})

	for _, build := range catalogue.Builds {
		for _, support := range build.Support {
			catalogue.capabilities = append(catalogue.capabilities, support.GPUs...)
		}
	}
	catalogue.capabilities = slices.Compact(slices.Sorted(slices.Values(catalogue.capabilities)))
	return catalogue, nil
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}

// Packages returns the names that have builds, sorted.
func (c *Catalogue) Packages() []string {
	var names []string
	for _, build := range c.Builds {
		names = append(names, build.Package)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Of returns a package's builds. Where a site names its CUDA majors, only those count.
func (c *Catalogue) Of(name string, cudaMajors []int) []*Build {
	return slices.DeleteFunc(slices.Clone(c.Builds), func(build *Build) bool {
		isUnsupported := len(cudaMajors) > 0 && !slices.Contains(cudaMajors, build.CUDA.Part(0))
		return build.Package != name || isUnsupported
	})
}

// HasCompanion reports whether a package moves with a framework, as torchvision does with pytorch.
func (c *Catalogue) HasCompanion(framework, name string) bool {
	return slices.ContainsFunc(c.Builds, func(b *Build) bool { return b.Package == framework && b.companion(name) != nil })
}

// IsBrought reports whether the builds of a framework choose a package themselves, as PyTorch's do Triton.
func (c *Catalogue) IsBrought(framework, name string) bool {
	return c.Brings["all"].Match(name) || c.Brings[framework].Match(name)
}

// Host is all that a build's verdict depends on.
type Host struct {
	CPU    string
	GPU    knowledge.Capability
	Driver version.Version
	// Needs are the features that the job must have.
	Needs []string
}

// StandIn returns the capability whose verdicts hold for a GPU. For one that was not measured, such as 12.2,
// that is the nearest before it in its generation, whose cubins it runs.
func (c *Catalogue) StandIn(gpu knowledge.Capability) version.Version {
	var nearest version.Version
	for _, text := range c.capabilities {
		cc := version.Parse(text)
		if !gpu.Tegra && cc.Part(0) == gpu.CC.Part(0) && cc.Compare(gpu.CC) <= 0 && cc.Compare(nearest) > 0 {
			nearest = cc
		}
	}
	return nearest.Or(gpu.CC)
}

// SupportOn returns false if no driver lets the build use the host's GPU.
func (b *Build) SupportOn(h Host) (Support, bool) {
	support, isUsable := supportOn(b.Support, h)
	if isUsable && slices.ContainsFunc(h.Needs, func(name string) bool { return !slices.Contains(b.Features, name) }) {
		support.Verdict = finding.Worst(support.Verdict, finding.Partial)
	}
	return support, isUsable
}

func supportOn(rows []Support, h Host) (Support, bool) {
	cc := h.GPU.CC.String()
	for _, support := range rows {
		if support.CPU == h.CPU && slices.Contains(support.GPUs, cc) {
			return support, true
		}
	}
	return Support{}, false
}

// On is the build's verdict. Below its minimum driver it may do better than Fails,
// but the catalogue does not say.
func (b *Build) On(h Host) finding.Verdict {
	support, isUsable := b.SupportOn(h)
	if !isUsable || h.Driver.Below(support.Driver) || h.GPU.LastDriver.Below(h.Driver.Cut(1)) {
		return finding.Fails
	}
	return support.Verdict
}

// on is the verdict of a companion, where its build runs.
func (c *Companion) on(h Host) finding.Verdict {
	if len(c.Support) == 0 {
		return finding.Runs
	}

	support, isUsable := supportOn(c.Support, h)
	if !isUsable || h.Driver.Below(support.Driver) {
		return finding.Fails
	}
	return support.Verdict
}

func (b *Build) companion(name string) *Companion {
	for i := range b.Companions {
		if b.Companions[i].Name == name {
			return &b.Companions[i]
		}
	}
	return nil
}

// Edit installs the build alone.
func (b *Build) Edit() installer.Edit {
	return installer.Edit{Manager: b.Manager, Install: slices.Concat(b.Specs, b.Pins), Index: b.Index, CUDA: b.CUDA.String()}
}

// Command installs the build. With conda, it makes an environment of the package's name.
func (b *Build) Command() string { return installer.Create(b.Package, b.Edit()) }
