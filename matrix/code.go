package matrix

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

const compatibilityGuide = "https://docs.nvidia.com/cuda/blackwell-compatibility-guide/"

// fits reports whether code for a target can run on a GPU, given a driver that
// knows its PTX.
func fits(target inventory.Target, gpu knowledge.Capability) bool {
	own := gpu.Arch()
	switch {
	case target.Arch == own || target.Arch == gpu.SameAs:
		return true
	case target.Suffix == "a" || target.Arch > own:
		return false
	case target.PTX && target.Suffix == "":
		return true
	}
	built, _ := knowledge.Get().Capability(target.Arch)
	return target.Arch/10 == own/10 && !gpu.Tegra && !built.Tegra
}

// closest returns the cubin and the PTX that the driver would pick, if any.
func closest(targets []inventory.Target, gpu knowledge.Capability) (cubin, ptx inventory.Target) {
	for _, target := range targets {
		best := &cubin
		if target.PTX {
			best = &ptx
		}
		if fits(target, gpu) && (best.Arch == 0 || target.Compare(*best) > 0) {
			*best = target
		}
	}
	return cubin, ptx
}

// fileFit is how one file's device code serves a GPU.
type fileFit struct {
	verdict Verdict
	// target serves the most bytes. It is zero if nothing fits.
	target inventory.Target
	// blocker is the driver that some fitting code needs and does not get.
	blocker      knowledge.Toolkit
	blockedByPTX string
}

func (t *trial) fitGroup(group inventory.FatbinGroup, nvidias bool) fileFit {
	cubin, ptx := closest(group.Targets, t.gpu)
	compiler := t.data.ForPTX(version.Parse(group.PTXISA))
	switch {
	case cubin.Arch == 0 && ptx.Arch == 0:
		return fileFit{verdict: Fails}
	case cubin.Arch == 0 && t.driverBelow(compiler.Driver):
		return fileFit{verdict: Fails, blocker: compiler, blockedByPTX: group.PTXISA}
	case group.Zstd && !nvidias && t.driverBelow(t.data.Zstd.Driver):
		return fileFit{verdict: Fails, blocker: t.data.Zstd}
	case cubin.Arch == 0:
		return fileFit{verdict: JIT, target: ptx}
	}
	return fileFit{verdict: Runs, target: cubin}
}

// fitFile takes the best of a file's fatbins, since libraries keep kernels for
// one generation apart on purpose. A fatbin with over half of the bytes is the
// file, though, and must itself fit.
func (t *trial) fitFile(f *inventory.File, nvidias bool) fileFit {
	best, limit := fileFit{verdict: Fails}, fileFit{verdict: Runs}
	var blocked fileFit
	var bestBytes int64
	total := stack.DeviceBytes(f)
	for _, group := range f.Fatbins {
		fit := t.fitGroup(group, nvidias)
		if best.verdict.WorseThan(fit.verdict) || fit.verdict == best.verdict && group.Bytes > bestBytes {
			best, bestBytes = fit, group.Bytes
		}
		if group.Largest > total/2 {
			limit = fit
		}
		if fit.blocker.Driver.Compare(blocked.blocker.Driver) > 0 {
			blocked = fit
		}
	}
	switch {
	case limit.verdict == Fails:
		return limit
	case blocked.verdict == Fails && best.verdict == Fails:
		return blocked
	case blocked.verdict == Fails && !nvidias:
		// Its makers meant those kernels for this GPU, so they will be called.
		blocked.verdict, blocked.target = Partial, best.target
		return blocked
	case limit.verdict.WorseThan(best.verdict):
		return limit
	}
	return best
}

// targetsOf returns what a component as a whole is built for: the cubin targets
// that all its core files serve, and PTX if they all have some.
func targetsOf(c *stack.Component) (whole []inventory.Target) {
	var parts [][]inventory.Target
	candidates := map[inventory.Target]bool{}
	var largest int64
	for _, part := range c.Parts {
		var own []inventory.Target
		var size int64
		for _, f := range part.Files {
			own, size = append(own, mainTargets(f)...), size+stack.DeviceBytes(f)
		}
		if len(own) == 0 || part.Need != knowledge.Required || !part.GPUs.IsZero() && len(parts) > 0 {
			continue
		}
		// The largest part names the targets, and the others may veto them.
		if parts = append(parts, own); size >= largest {
			largest = size
			clear(candidates)
			for _, target := range own {
				candidates[target] = true
			}
		}
	}
	for _, target := range slices.SortedFunc(maps.Keys(candidates), inventory.Target.Compare) {
		gpu, known := knowledge.Get().Capability(target.Arch)
		if !known {
			gpu = knowledge.Capability{CC: version.Of(target.Arch/10, target.Arch%10)}
		}
		if !slices.ContainsFunc(parts, func(own []inventory.Target) bool {
			cubin, ptx := closest(own, gpu)
			return target.PTX && ptx.Arch == 0 || !target.PTX && cubin.Arch == 0
		}) {
			whole = append(whole, target)
		}
	}
	return whole
}

// mainTargets leaves out the strays of a file in which most bytes share one set
// of targets, as the few sm_89 cubins of libtorch_cuda.so.
func mainTargets(f *inventory.File) (targets []inventory.Target) {
	total := stack.DeviceBytes(f)
	if len(f.Fatbins) > 0 {
		if main := slices.MaxFunc(f.Fatbins, func(a, b inventory.FatbinGroup) int { return cmp.Compare(a.Bytes, b.Bytes) }); main.Largest > total/2 || main.Bytes > total/10*9 {
			return main.Targets
		}
	}
	for _, group := range f.Fatbins {
		targets = append(targets, group.Targets...)
	}
	return targets
}
