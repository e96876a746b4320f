package stack

import (
	"path"
	"regexp"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file tells the CPU builds that take the place of a GPU build from those that are meant for the CPU.

// DecidingCPUBuilds returns the CPU builds that lower the verdict. A CPU PyTorch does so beside
// an unknown GPU program, but not beside JAX with CUDA. Software that is commonly installed for
// the CPU on purpose, as ONNX Runtime and XGBoost are, does so only where nothing uses the GPU.
func (env *Environment) DecidingCPUBuilds() []*Component {
	return slices.DeleteFunc(slices.Clone(env.CPUBuilds), func(c *Component) bool {
		switch {
		case env.contents == cpuSoftware || c.standsInForGPUBuild():
			return false
		case env.contents == cpuBuildsOnly:
			return c.Known.Has(knowledge.OptionalGPU)
		}
		return env.HasKnownGPUSoftware() || isOnCPUOnPurpose(c)
	})
}

func isOnCPUOnPurpose(c *Component) bool {
	return c.Known.Has(knowledge.OftenCPUOnly) || c.Known.Has(knowledge.OptionalGPU)
}

// standsInForGPUBuild is true of a CPU build that its user cannot have meant: one that has replaced the files of
// its GPU twin, and one of an extension that gets its tensors from a framework on the GPU.
func (c *Component) standsInForGPUBuild() bool {
	hasLostFiles := func(p *inventory.Package) bool { return len(p.Replaced) > 0 && !namedForCPU.MatchString(p.Name) }
	isOtherProject := func(p *inventory.Package) bool { return p.Name != c.Packages[0].Name }
	if slices.ContainsFunc(c.Packages, hasLostFiles) && slices.ContainsFunc(c.Packages, isOtherProject) {
		return true
	}
	return c.Known.Role == knowledge.Extension && c.Known.Extends != "" && c.Vendor == ""
}

// namedForCPU matches faiss-cpu, and the module _scatter_cpu.so.
var namedForCPU = regexp.MustCompile(`[-_]cpu($|\.)`)

// isCPUBuildOfExtension is true of a framework's extension that has no kernels, although it can be built with
// them. Either the data knows that, or a module is named for the CPU and none for CUDA: torch-scatter has
// _scatter_cuda.so beside _scatter_cpu.so, unless its build found no nvcc.
func (s *Stack) isCPUBuildOfExtension(c *Component) bool {
	if c.Known.Extends == "" || len(c.Files) == 0 || slices.ContainsFunc(c.Files, s.UsesCUDA) {
		return false
	}

	return s.Data.CUDASources.Match(c.Known.Name) || slices.ContainsFunc(c.Files, func(f *inventory.File) bool {
		return IsPythonModule(f) && namedForCPU.MatchString(path.Base(f.Path))
	})
}

// UsesCUDA is true of a file that has kernels, or that links to a library of CUDA's.
func (s *Stack) UsesCUDA(file *inventory.File) bool {
	return MayHaveKernels(file) || slices.ContainsFunc(file.Needed, func(name string) bool {
		known := s.KnownFile(name)
		return known != nil && known.IsNVIDIALibrary()
	})
}

// Overwriter returns a CPU package of a framework that owns some of the same files as its GPU package, as
// onnxruntime does beside onnxruntime-gpu, and whether it certainly came later. The layers tell that, or else
// the sizes in the two records. It is nil where the GPU package has won. Of a list that is installed in one
// go, neither is known to.
func (c *Component) Overwriter(isOneInstall bool) (cpuPackage *inventory.Package, isLater bool) {
	var gpuPackages, cpuPackages []*inventory.Package
	for _, p := range c.Packages {
		if p.Manager != pip {
			continue
		}

		if slices.ContainsFunc(p.Files, func(name string) bool { return c.Known.Marks(name, knowledge.Core) }) {
			gpuPackages = append(gpuPackages, p)
		} else {
			cpuPackages = append(cpuPackages, p)
		}
	}

	for _, gpu := range gpuPackages {
		isShared := func(name string) bool { return slices.Contains(gpu.Files, name) }
		for _, cpu := range cpuPackages {
			if isOneInstall && slices.ContainsFunc(cpu.Files, isShared) {
				return cpu, false
			}

			hasLost := len(cpu.Replaced) > 0 && len(gpu.Replaced) == 0
			if cpu.Layer >= gpu.Layer && !hasLost && slices.ContainsFunc(cpu.Files, isShared) {
				return cpu, cpu.Layer > gpu.Layer || len(gpu.Replaced) > 0
			}
		}
	}
	return nil, false
}
