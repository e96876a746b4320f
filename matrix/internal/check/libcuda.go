package check

import (
	"cmp"
	"fmt"
	"path"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/host"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
)

const (
	forwardCompatGuide = "https://docs.nvidia.com/deploy/cuda-compatibility/forward-compatibility.html"
	dependsOnRuntime   = "Whether this happens depends on the version and mode of the node's container runtime."
)

// LibcudaInput is the driver that a host gives an image's processes.
type LibcudaInput struct {
	Data    *knowledge.Data
	Host    host.Host
	Libcuda host.Libcuda
}

// aboutLibcuda completes a finding about the image's copy.
func aboutLibcuda(in LibcudaInput, f finding.Finding) finding.List {
	f.Component, f.Path = "cuda-compat", in.Libcuda.File.Path
	f.Source = cmp.Or(f.Source, forwardCompatGuide)
	return finding.List{f}
}

// removal is how to keep the image's copy from being used.
func removal(libcuda host.Libcuda) string {
	if libcuda.Setting == "" {
		return "drop cuda-compat from the image"
	}
	return fmt.Sprintf("remove %s from %s", path.Dir(libcuda.File.Path), libcuda.Setting)
}

// forcedDriver reports a copy that hides the host's and cannot replace it.
func forcedDriver(in LibcudaInput) finding.List {
	libcuda := in.Libcuda

	switch libcuda.Outcome {
	case host.Stub:
		return aboutLibcuda(in, finding.Finding{
			Code:    finding.StubDriver,
			Limit:   finding.Fails,
			Message: libcuda.Setting + " puts the toolkit's stub libcuda before the host's driver",
			Advice:  fmt.Sprintf("In the image, %s: the stub is only for linking.", removal(libcuda)),
			Symptom: "CUDA driver is a stub library (error 34)",
			Source:  loaderManual,
		})

	case host.Damaged:
		return aboutLibcuda(in, finding.Finding{
			Code:    finding.Unreadable,
			Limit:   finding.Unknown,
			Message: libcuda.Setting + " puts a damaged libcuda before the host's driver: " + libcuda.File.Damage,
			Advice:  fmt.Sprintf("In the image, %s.", removal(libcuda)),
			Source:  loaderManual,
		})

	case host.Unversioned:
		return aboutLibcuda(in, finding.Finding{
			Code:    finding.CompatMismatch,
			Warns:   true,
			Message: libcuda.Setting + " puts a libcuda of unknown version before the host's driver",
			Advice:  fmt.Sprintf("In the image, %s.", removal(libcuda)),
		})

	case host.Mismatch:
		return aboutLibcuda(in, finding.Finding{
			Code:  finding.CompatMismatch,
			Limit: finding.Fails,
			Message: fmt.Sprintf("%s puts the image's libcuda %s before the host's driver %s",
				libcuda.Setting, libcuda.Version, in.Host.Driver),
			Advice:  fmt.Sprintf("In the image, %s. %s", removal(libcuda), dependsOnRuntime),
			Symptom: "system has unsupported display driver / cuda driver combination (error 803)",
		})
	}
	return nil
}

// compatDriver reports a cuda-compat that replaces the host's driver.
func compatDriver(in LibcudaInput) finding.List {
	compat, driver := in.Libcuda.Version, in.Host.Driver

	switch in.Libcuda.Outcome {
	case host.StandsIn:
		return aboutLibcuda(in, finding.Finding{
			Code:    finding.ForwardCompat,
			Message: fmt.Sprintf("The image's cuda-compat %s stands in for driver %s", compat, driver),
		})

	case host.MayStandIn:
		return aboutLibcuda(in, finding.Finding{
			Code:  finding.ForwardCompat,
			Warns: true,
			Message: fmt.Sprintf("The image's cuda-compat %s replaces driver %s, which only some cards allow",
				compat, driver),
			Advice: fmt.Sprintf("If the job ends with error 804, %s.", removal(in.Libcuda)),
		})

	case host.Ineligible:
		return aboutLibcuda(in, finding.Finding{
			Code:  finding.CompatUnsupported,
			Limit: finding.Fails,
			Message: fmt.Sprintf("The image's cuda-compat %s would replace driver %s, and this card may not use it",
				compat, driver),
			Advice:  fmt.Sprintf("Change the image: %s. %s", removal(in.Libcuda), dependsOnRuntime),
			Symptom: "forward compatibility was attempted on non supported HW (error 804)",

			NeedsNewerDriver: true,
		})
	}
	return nil
}

// probedDriver explains a compat driver that the image tries at start. Where it
// does not work the host's is used, so it never causes an error of its own.
func probedDriver(in LibcudaInput) finding.List {
	compat, driver := in.Libcuda.Version, in.Host.Driver
	f := finding.Finding{Code: finding.ForwardCompat}

	switch in.Libcuda.Outcome {
	case host.ProbeSucceeds:
		f.Message = fmt.Sprintf("The image's cuda-compat %s stands in for driver %s, "+
			"if the launcher lets the image switch to it at start", compat, driver)
		f.Advice = fmt.Sprintf("That depends on the launcher: the switch needs the image's entrypoint or a shell, "+
			"and may need a writable root. Otherwise put %s first on LD_LIBRARY_PATH.", path.Dir(in.Libcuda.File.Path))

		// Apptainer's root is read-only. Within one CUDA major, the host's own
		// driver does nearly as well.
		raisesMajor := in.Data.CUDAOf(driver).Part(0) < in.Data.CUDAOf(compat).Part(0)
		f.Warns = in.Host.Launcher == host.Apptainer && raisesMajor

	case host.ProbeLinkStays:
		f.Warns = true
		f.Message = fmt.Sprintf("The image has a link to its cuda-compat %s, which does not suit this node, "+
			"and may be unable to remove it at start", compat)
		f.Advice = fmt.Sprintf("That depends on the launcher. Delete %s/lib in the image, "+
			"or start it with --writable-tmpfs.",
			path.Dir(path.Dir(in.Libcuda.File.Path)))

	case host.ProbeFails:
		f.Message = fmt.Sprintf("The image's cuda-compat %s does not suit this card with driver %s, "+
			"so the image leaves it unused", compat, driver)

	case host.ProbeMaySucceed:
		f.Message = fmt.Sprintf("The image's cuda-compat %s is not counted, because only some cards may use it", compat)

	default:
		return nil
	}
	return aboutLibcuda(in, f)
}
