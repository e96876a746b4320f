package stack

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/fit"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Part is a file, or several variants of which one is enough.
type Part struct {
	Files  []*inventory.File
	Need   knowledge.Need
	Serves string
	// GPUs are those on which the part is used at all.
	GPUs version.Range
	// Feature names the part on the other GPUs, where the image runs without it.
	Feature string
}

func partOf(need knowledge.Need, files ...*inventory.File) Part {
	return Part{Files: files, Need: need}
}

// partsOf sorts a component's files by how they count.
func partsOf(c *Component) []Part {
	var plain, cubins []*inventory.File
	byRule := make([][]*inventory.File, len(c.Known.Files))
	for _, file := range c.Files {
		switch rule := ruleFor(c, file); {
		case rule >= 0:
			byRule[rule] = append(byRule[rule], file)
		case file.Kind == inventory.Cubin:
			cubins = append(cubins, file)
		default:
			plain = append(plain, file)
		}
	}

	parts, unruled := coreParts(c, plain), 0
	if len(parts) == 0 {
		parts = defaultParts(c, plain)
		unruled = len(parts)
	}
	for i, rule := range c.Known.Files {
		parts = append(parts, partsByRule(rule, byRule[i])...)
	}
	weighOnDemand(c, parts, unruled)

	// Loose cubins are picked by GPU at run time. Beside a library with kernels
	// they are extras.
	if len(cubins) > 0 && !slices.ContainsFunc(plain, MayHaveKernels) {
		parts = append(parts, partOf(knowledge.Required, mergeCubins(cubins)))
	}
	return parts
}

// weighOnDemand makes a module optional that its package imports only when a job asks for it, as vLLM does
// with its kernels for one model. The first count of the parts are those that the data does not rule on. If
// all that have kernels are such modules, the largest is what the package is for, and stays required.
func weighOnDemand(c *Component, parts []Part, count int) {
	var onDemand []*Part
	hasMain := false
	for i := range parts {
		switch part := &parts[i]; {
		case part.Need != knowledge.Required || !slices.ContainsFunc(part.Files, MayHaveKernels):
		case i < count && len(part.Files) == 1 && part.Files[0].OnDemand:
			onDemand = append(onDemand, part)
		default:
			hasMain = hasMain || part.GPUs.IsZero()
		}
	}

	slices.SortStableFunc(onDemand, func(a, b *Part) int {
		return cmp.Compare(fit.DeviceBytes(b.Files[0]), fit.DeviceBytes(a.Files[0]))
	})
	for i, part := range onDemand {
		if i > 0 || hasMain {
			module, _, _ := strings.Cut(path.Base(part.Files[0].Path), ".")
			part.Need, part.Serves = knowledge.Optional, c.Known.Name+"."+module
		}
	}
}

// ruleFor returns the index of the first rule that makes a part of a file, or -1.
func ruleFor(c *Component, file *inventory.File) int {
	return slices.IndexFunc(c.Known.Files, func(rule knowledge.FileRule) bool {
		return rule.Is == "" && rule.Match.Match(file.Path) && rule.Versions.Contains(c.Release)
	})
}

func partsByRule(rule knowledge.FileRule, files []*inventory.File) []Part {
	need := cmp.Or(rule.Need, knowledge.Required)
	part := Part{Need: need, Serves: rule.Serves, GPUs: rule.GPUs, Feature: rule.Feature}

	// A pick by CUDA starts as a pick of any. pickByCUDA narrows it for each environment.
	if rule.Pick != "" && len(files) > 0 {
		part.Files = withoutCPUBuilds(files)
		return []Part{part}
	}

	var parts []Part
	for _, file := range files {
		part.Files = []*inventory.File{file}
		parts = append(parts, part)
	}
	return parts
}

// withoutCPUBuilds drops the variants without kernels, if others have some. Otherwise
// a libops_cpu.so would be the one variant that never lacks a kernel.
func withoutCPUBuilds(variants []*inventory.File) []*inventory.File {
	if !slices.ContainsFunc(variants, MayHaveKernels) {
		return variants
	}
	return slices.DeleteFunc(slices.Clone(variants), func(file *inventory.File) bool { return !MayHaveKernels(file) })
}

// coreParts returns the files that the data marks as core, if they have or make kernels.
func coreParts(c *Component, files []*inventory.File) []Part {
	var parts []Part
	hasKernels := c.compilesKernels()
	for _, file := range files {
		if c.Known.Marks(file.Path, knowledge.Core) || c.Known.Marks(file.SOName, knowledge.Core) {
			parts = append(parts, partOf(knowledge.Required, file))
			hasKernels = hasKernels || MayHaveKernels(file)
		}
	}

	if !hasKernels {
		return nil
	}
	return parts
}

// defaultParts sorts the files that no rule in the data speaks of. Each file with kernels is
// required, unless isOptional says otherwise. Files of one name, as cu12/libops.so and
// cu13/libops.so, are variants. Modules are not: a package can have a _C.so in each folder.
func defaultParts(c *Component, files []*inventory.File) []Part {
	var total int64
	for _, file := range c.Files {
		total += fit.DeviceBytes(file)
	}

	var parts []Part
	variants := map[string]int{}
	for _, file := range files {
		// Beside files with kernels, the others are helpers. A library keeps them, because its
		// users may link only to those, as to libcudnn.so.9.
		if total > 0 && !MayHaveKernels(file) && c.Known.Role != knowledge.Library {
			continue
		}

		recognised := c.Known.Recognise.Files
		if recognised.Match(file.Path) || recognised.Match(file.SOName) {
			parts = append(parts, partOf(knowledge.Required, file))
			continue
		}
		if isOptional(file, total) {
			parts = append(parts, partOf(knowledge.Peripheral, file))
			continue
		}

		name := nameForAnyGPU(file) + " " + revisionFolder.FindString(file.Path)
		if i, seen := variants[name]; seen {
			parts[i].Files = append(parts[i].Files, file)
			continue
		}
		if file.Kind == inventory.Program || !IsPythonModule(file) || nameForAnyGPU(file) != path.Base(file.Path) {
			variants[name] = len(parts)
		}
		parts = append(parts, partOf(knowledge.Required, file))
	}

	isRequiredByRule := func(file *inventory.File) bool {
		rule := ruleFor(c, file)
		return rule >= 0 && c.Known.Files[rule].Need == knowledge.Required && MayHaveKernels(file)
	}
	if slices.ContainsFunc(c.Files, isRequiredByRule) {
		return parts
	}
	return withOneRequired(parts)
}

// revisionFolder tells attn_v1/libops.so from attn_v2/libops.so. Those hold different operations,
// so one does not stand in for the other. Two digits, as in cuda_v12, are rather a release.
var revisionFolder = regexp.MustCompile(`[/_-]v\d/`)

// withOneRequired joins parts that are all optional into one that is required. A package
// with only sm90/ops.so and sm100/ops.so needs one of the two.
func withOneRequired(parts []Part) []Part {
	hasRequired := slices.ContainsFunc(parts, func(part Part) bool { return part.Need == knowledge.Required })
	if hasRequired || len(parts) < 2 {
		return parts
	}

	joined := partOf(knowledge.Required)
	for _, part := range parts {
		joined.Files = append(joined.Files, part.Files...)
	}
	return []Part{joined}
}

// A trace of device code, such as a statically linked profiler leaves, is under
// this size and under this share of its component's.
const (
	traceBytes = 512 << 10
	traceShare = 100
)

// isOptional is true of a trace, and of a file for one generation beside others.
func isOptional(file *inventory.File, total int64) bool {
	size := fit.DeviceBytes(file)
	if size == 0 {
		return false
	}

	isTrace := size < traceBytes && size < total/traceShare
	return isTrace || size < total && isNamedForItsGPU(file)
}

var archInName = regexp.MustCompile(`sm_?(\d{2,3})|_(\d{2,3})[af][._]`)

// isNamedForItsGPU is true of a file such as _C_cutlass_90a.so or sm90/ops.so,
// which a package loads only on that generation.
func isNamedForItsGPU(file *inventory.File) bool {
	arches := map[string]bool{}
	for _, group := range file.Fatbins {
		for _, target := range group.Targets {
			arches[strconv.Itoa(target.Arch)] = true
		}
	}
	if len(arches) != 1 {
		return false
	}

	name := path.Base(path.Dir(file.Path)) + "/" + path.Base(file.Path)
	return slices.ContainsFunc(archInName.FindAllStringSubmatch(name, -1), func(match []string) bool {
		return arches[match[1]+match[2]]
	})
}

// mergeCubins returns one file with the targets of all a component's loose cubins. There can
// be thousands, and one that suits the GPU is enough.
func mergeCubins(cubins []*inventory.File) *inventory.File {
	merged := &inventory.File{Path: cubins[0].Path, Layer: cubins[0].Layer}
	merged.Kind = inventory.Cubin
	if len(cubins) > 1 {
		merged.Path = path.Dir(merged.Path)
	}

	targets := map[inventory.Target]bool{}
	for _, cubin := range cubins {
		// A damaged one may have been the one for this GPU.
		merged.Damage = cmp.Or(merged.Damage, cubin.Damage)

		for _, group := range cubin.Fatbins {
			for _, target := range group.Targets {
				targets[target] = true
			}
		}
	}

	if len(targets) > 0 {
		sorted := slices.SortedFunc(maps.Keys(targets), inventory.Target.Compare)
		merged.Fatbins = []inventory.FatbinGroup{{Targets: sorted, PTXISA: oldestPTX(cubins), Count: len(cubins)}}
	}
	return merged
}
