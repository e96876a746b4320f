package check

import (
	"fmt"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/fit"
	"github.com/gpucompat/gpucompat/matrix/internal/host"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// ComponentInput is one component on one GPU with one driver. Its findings are
// about the component: assess weighs them by how much it is needed.
type ComponentInput struct {
	Image
	Environment *stack.Environment

	Component *stack.Component
	// Member is the component itself, or the member that loads it.
	Member *stack.Member
	Files  []File

	GPU    knowledge.Capability
	Driver host.Driver
}

// File is one file of a component's parts, on the GPU.
type File struct {
	File *inventory.File
	Part *stack.Part
	Fit  fit.Result

	// Need is the part's, or Peripheral on a GPU where the part is not used.
	Need knowledge.Need
	// Counts is false for a peripheral file, and for a variant that another beats.
	Counts bool
}

// IsMember is false for a library that a member loads.
func (in ComponentInput) IsMember() bool { return in.Component == in.Member.Component }

// damagedImports makes the verdict unknown for a damaged file that must load, even if it has no
// kernels that count. A truncated libc10_cuda.so stops PyTorch's import, for example.
func damagedImports(in ComponentInput) finding.List {
	var findings finding.List
	for _, file := range in.Component.Files {
		if file.Damage != "" && in.Component.Known.Marks(file.Path, knowledge.Imported) {
			findings = append(findings, damagedFile(in, file))
		}
	}

	if in.IsMember() {
		for _, file := range in.Member.DamagedLinks {
			findings = append(findings, damagedFile(in, file))
		}
	}
	return findings
}

func damagedFile(in ComponentInput, file *inventory.File) finding.Finding {
	return finding.Finding{
		Code:      finding.Unreadable,
		Limit:     finding.Unknown,
		Component: in.Component.Known.Name,
		Path:      file.Path,
		Message:   fmt.Sprintf("%s cannot be read: %s", file.Path, file.Damage),
		Remedy:    in.remedy(finding.Reinstall, "Install {package} again"+andRebuild(in.Subject)),
	}
}

// overwrittenByCPUBuild finds a CPU package that installs the same files as the GPU one, as
// onnxruntime does beside onnxruntime-gpu. If it is known to have come later, the GPU code is out
// of use. Otherwise the order is not known, and that is a warning.
func overwrittenByCPUBuild(in ComponentInput) finding.List {
	c := in.Component
	plan := in.Stack.Inventory.Plan
	isOneInstall := plan != nil && plan.Base == "" && plan.List != inventory.EnvironmentFile
	cpuPackage, isLater := c.Overwriter(isOneInstall)
	if cpuPackage == nil {
		return nil
	}

	f := finding.Finding{
		Code:      finding.CPUBuild,
		Component: c.Known.Name,
		Path:      cpuPackage.Path,
		Remedy:    in.remedy(finding.Reinstall, "Uninstall both, then install only the GPU package."),
		Symptom:   c.Known.Advice.CPUBuild.Symptom,
	}
	if isLater {
		f.Limit = finding.CPUOnly
		f.Message = fmt.Sprintf("The CPU package %s was installed over %s", cpuPackage.Name, c.Title())
	} else {
		f.Warns = true
		f.Message = fmt.Sprintf("The CPU package %s shares files with %s, and whichever was installed last is in use",
			cpuPackage.Name, c.Title())
	}
	if isOneInstall {
		f.Limit = finding.Unknown
		f.Remedy.Other = cpuPackage.Name
		f.Remedy.Text = "Keep {other} out of the list, with an override if another package brings it. " +
			"Or, after each install, uninstall both and install only the GPU package."
	}
	return finding.List{f}
}

// missingFileForCUDA fails a member that ships a file per CUDA release, and none for the release in
// use. bitsandbytes beside a PyTorch for CUDA 12.8 needs libbitsandbytes_cuda128.so.
func missingFileForCUDA(in ComponentInput) finding.List {
	missing, c := in.Member.MissingFile, in.Component
	if missing == nil || !in.IsMember() {
		return nil
	}

	advice := "Install a release of {package} that has this file"
	if variable := missing.Rule.Variable; variable != "" {
		advice += fmt.Sprintf(", or set %s to one that it has", variable)
	}

	return finding.List{{
		Code:      finding.MissingLibrary,
		Limit:     finding.Fails,
		Component: c.Known.Name,
		Message:   fmt.Sprintf("%s has no %s for the CUDA release in use", c.Title(), missing.Name),
		Remedy:    in.remedy(finding.OtherBuild, advice+"."),
		Symptom:   missing.Rule.Symptom,
		Source:    c.Known.Source,
	}}
}

// driverFloor fails a component whose CUDA major is newer than the driver allows: all of CUDA 13
// needs driver 580.
func driverFloor(in ComponentInput) finding.List { return driverFloorFor(in, in.Component.CUDA) }

// driverFloorFor is driverFloor for a given release of CUDA.
func driverFloorFor(in ComponentInput, cuda version.Version) finding.List {
	// A compiler runs on the CPU, and makes code for the runtime in use.
	if cuda.IsZero() || in.Component.Known.Role == knowledge.Compiler {
		return nil
	}

	// A member that is built for the same major reports the floor itself.
	userCUDA := in.Member.CUDA
	if !in.IsMember() && !userCUDA.IsZero() && cuda.Cut(1).Agrees(userCUDA) {
		return nil
	}

	floor := in.Data.Floor(cuda)
	if !in.Driver.Below(floor.Driver) {
		return nil
	}

	f := finding.Finding{
		Code:      finding.DriverTooOld,
		Limit:     finding.Fails,
		Component: in.Component.Known.Name,
		Message: fmt.Sprintf("%s is built for CUDA %s, which needs driver %s, not %s",
			in.Component.Title(), cuda, floor.Driver, in.Driver.Version),
		Remedy:  baseWithCUDA(in.Data.CUDAOf(in.Driver.Version).Part(0)),
		Symptom: "The NVIDIA driver on your system is too old (error 35)",
		Source:  floor.Source,

		NeedsNewerDriver: true,
	}
	if floor.IsPastData {
		what := fmt.Sprintf("%s is built for CUDA %s", in.Component.Title(), cuda)
		f = pastData(f, &in.Data.Platform, what, in.Driver.Version)
	}
	return finding.List{f}
}
