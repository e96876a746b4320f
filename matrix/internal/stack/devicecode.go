package stack

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/fit"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file decides which device code counts, of all that lies elsewhere than in the fatbins of an
// installed library. What counts ends up in a file's Fatbins, so nothing else has to tell them apart.

// withOwnFiles returns an inventory whose files the stack may change. Others share the one that is given.
func withOwnFiles(inv *inventory.Inventory) *inventory.Inventory {
	own := *inv
	own.Files = slices.Clone(inv.Files)
	return &own
}

// settleDeviceCode runs once the files are grouped, and before anything asks for their kernels.
func (s *Stack) settleDeviceCode(components []*Component) []*Component {
	// launchers has the programs without kernels that start some, by their folder.
	launchers := map[string][]*inventory.File{}
	for _, c := range components {
		for _, file := range c.Files {
			if file.Kind == inventory.Cubin && s.isSpareCode(c, file) {
				file.Fatbins = nil
			}
			if file.Kind == inventory.Engine && s.mayCount(file.Path) {
				s.Engines = append(s.Engines, file)
			}
			if !c.unknown {
				continue
			}

			if len(file.BareCode) > 0 && usesItsBareCode(file) {
				file.Fatbins = slices.Concat(file.Fatbins, bareCodeBeside(file))
			}
			if s.hasOnlyFastPaths(file) {
				file.Fatbins = nil
			}
			if file.Kind == inventory.Program && !MayHaveKernels(file) && usesDriver(file) && !c.Ignored {
				launchers[path.Dir(file.Path)] = append(launchers[path.Dir(file.Path)], file)
			}
		}
	}

	s.ignoreIdleArchives(components)
	return slices.DeleteFunc(components, func(c *Component) bool { return lendLooseCode(c, launchers) })
}

// isSpareCode is true of loose device code among test data. It is also true of loose PTX in known software, and
// of a Python package's for one generation: FlashInfer has some for sm_100a among the sources that it compiles.
func (s *Stack) isSpareCode(c *Component, file *inventory.File) bool {
	isSource := func(group inventory.FatbinGroup) bool {
		return path.Ext(file.Path) == ".ptx" && (!c.unknown || c.Site != "" && fit.IsFastPath(group))
	}
	return slices.ContainsFunc(file.Fatbins, isSource) || s.Data.NoSoftware.Match(s.inItsEnvironment(file.Path))
}

func (s *Stack) inItsEnvironment(name string) string {
	return Below(name, s.places.of(name).home, s.Inventory.Folder)
}

// usesDriver is true of a file that calls the driver itself, and not only for video.
func usesDriver(file *inventory.File) bool {
	isDriver := func(name string) bool { return strings.HasPrefix(name, "libcuda.so") }
	return file.Sign == inventory.LaunchesKernels || file.Sign == inventory.OpensDriver ||
		file.Sign == "" && slices.ContainsFunc(slices.Concat(file.Needed, file.Mentions), isDriver)
}

// usesItsBareCode is false of FFmpeg, whose PTX is for some filters that a job would have to ask for.
func usesItsBareCode(file *inventory.File) bool {
	return usesDriver(file) || file.Kind == inventory.Program && file.Sign == ""
}

// bareCodeBeside leaves out the cubins of a file that has fatbins too. Those are fast paths, as
// TensorRT's attention kernels in ONNX Runtime are. It also leaves out a trace of PTX beside one of
// NVIDIA's libraries that is linked in, since CUPTI brings some along.
func bareCodeBeside(file *inventory.File) []inventory.FatbinGroup {
	hasLibrary := len(fit.StaticLibraries(file)) > 0
	return slices.DeleteFunc(slices.Clone(file.BareCode), func(group inventory.FatbinGroup) bool {
		return group.PTXISA == "" && len(file.Fatbins) > 0 || hasLibrary && group.Bytes < traceBytes
	})
}

// lendLooseCode gives a folder's device code to the programs that will load it, and reports whether there
// are any. gpu_burn has no kernels, and reads the compare.ptx beside it.
func lendLooseCode(c *Component, launchers map[string][]*inventory.File) bool {
	isOther := func(file *inventory.File) bool { return file.Kind != inventory.Cubin || file.Damage != "" }
	if !c.unknown || len(c.Files) == 0 || slices.ContainsFunc(c.Files, isOther) {
		return false
	}

	// The code can be in a folder of its own, such as kernels.
	programs := launchers[c.Dir()]
	if len(programs) == 0 && !c.Ignored {
		programs = launchers[path.Dir(c.Dir())]
	}

	for _, program := range programs[:min(len(programs), maxRecords)] {
		program.Fatbins = mergeCubins(append([]*inventory.File{program}, c.Files...)).Fatbins
		program.Toolkit = cmp.Or(program.Toolkit, c.Files[0].Toolkit)
	}
	return len(programs) > 0
}

// oldestPTX returns the oldest version of PTX in some files, or "".
func oldestPTX(files []*inventory.File) string {
	oldest := ""
	for _, file := range files {
		for _, group := range file.Fatbins {
			if isa := group.PTXISA; isa != "" && (oldest == "" || version.Parse(isa).Compare(version.Parse(oldest)) < 0) {
				oldest = isa
			}
		}
	}
	return oldest
}

// IsInArchive is true of a library in a jar or a zip file.
func IsInArchive(file *inventory.File) bool {
	return strings.Contains(file.Path, inventory.ArchiveMark+"/")
}

// ignoreIdleArchives lets the libraries in archives count only if the image starts Java, or has no other
// software with kernels. Otherwise they are a download that was left behind, or a jar that came along.
func (s *Stack) ignoreIdleArchives(components []*Component) {
	isJava := func(p inventory.Process) bool { return path.Base(p.Program) == "java" && p.Role != inventory.Helper }
	if slices.ContainsFunc(s.Processes(), isJava) {
		return
	}

	isUnpacked := func(file *inventory.File) bool { return !IsInArchive(file) }
	hasOther := slices.ContainsFunc(components, func(c *Component) bool {
		isSoftware := !c.Ignored && c.Known.Role != knowledge.Library && c.Known.Role != knowledge.Driver
		return isSoftware && slices.ContainsFunc(c.Files, func(file *inventory.File) bool {
			return isUnpacked(file) && len(file.Fatbins) > 0
		})
	})

	for _, c := range components {
		if len(c.Files) > 0 && (hasOther || c.Site != "") && slices.ContainsFunc(c.Files, IsInArchive) {
			unpacked := slices.DeleteFunc(slices.Clone(c.Files), IsInArchive)
			if c.Ignored = c.Ignored || len(unpacked) == 0; len(unpacked) > 0 {
				c.Files = unpacked
			}
		}
	}
}

// cannotBeRebuilt is true of a file in a cache that only nvcc can fill again, if the image has none. What
// PyTorch has compiled into ~/.cache/torch_extensions is then all that a job can load.
func (s *Stack) cannotBeRebuilt(name string) bool {
	isInCache := s.Inventory.Coverage.Purpose && s.Data.RebuiltByNVCC.Match(name)

	return isInCache && len(s.toolsNamed(knowledge.Globs{"nvcc"})) == 0
}

// nameForAnyGPU returns a file's name without the number that says which GPU it is built for: "router"
// for a router-80 with sm_80 kernels. Files that then have one name are variants.
func nameForAnyGPU(file *inventory.File) string {
	name := path.Base(file.Path)
	for _, at := range number.FindAllStringIndex(name, -1) {
		arch, _ := strconv.Atoi(name[at[0]:at[1]])
		isTarget := func(target inventory.Target) bool { return target.Arch == arch }
		hasTarget := func(group inventory.FatbinGroup) bool { return slices.ContainsFunc(group.Targets, isTarget) }

		isRelease := strings.HasSuffix(name[:at[0]], "cu") || strings.HasSuffix(name[:at[0]], "cuda")
		if stem := strings.TrimRight(name[:at[0]], "-_.") + name[at[1]:]; stem != "" && !isRelease &&
			slices.ContainsFunc(slices.Concat(file.Fatbins, file.BareCode), hasTarget) {
			return stem
		}
	}
	return name
}

// isPickedByGPU is true of a program such as router-80, unless the start is sure to run that one.
func (s *Stack) isPickedByGPU(file *inventory.File) bool {
	isSure := func(p inventory.Process) bool { return p.Program == file.Path && doubtOf(&p) == nil }
	return file.Kind == inventory.Program && nameForAnyGPU(file) != path.Base(file.Path) &&
		!slices.ContainsFunc(s.Processes(), isSure)
}

// hasOnlyFastPaths is true of a file that has kernels only for single generations, and links to a library
// with the rest. cuEquivariance's module has sm_90a and sm_100a, and its libcue_ops.so has all.
func (s *Stack) hasOnlyFastPaths(file *inventory.File) bool {
	isGeneral := func(group inventory.FatbinGroup) bool { return !fit.IsFastPath(group) }
	hasTheRest := func(library *inventory.File) bool {
		return s.KnownFile(path.Base(library.Path)) == nil && slices.ContainsFunc(library.Fatbins, isGeneral)
	}

	if len(file.Fatbins) == 0 || slices.ContainsFunc(file.Fatbins, isGeneral) {
		return false
	}
	return slices.ContainsFunc(s.Needed(file), func(name string) bool {
		return slices.ContainsFunc(s.Providers(name), hasTheRest)
	})
}

// mayCount is false in caches, among samples and test data, and in the system's own bin folders.
func (s *Stack) mayCount(name string) bool {
	name = s.inItsEnvironment(name)
	return !s.Data.Ignored.Match(name) && !s.Data.NoSoftware.Match(name)
}
