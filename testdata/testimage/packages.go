package testimage

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Site is where Wheel installs.
const Site = "/opt/conda/lib/python3.11/site-packages"

// Sets of targets, as in real builds.
const (
	ToHopper    = "sm_50 sm_60 sm_70 sm_75 sm_80 sm_86 sm_90"
	FromVolta   = "sm_70 sm_75 sm_80 sm_86 sm_90 sm_100 sm_120"
	EveryTarget = "sm_50 sm_60 sm_70 sm_75 sm_80 sm_86 sm_87 sm_90 sm_100 sm_120 compute_120"
)

// Package adds pip's records to files, with paths relative to site-packages.
func Package(name, version string, files Files, requires ...string) Files {
	metadata := fmt.Sprintf("Metadata-Version: 2.1\nName: %s\nVersion: %s\n", name, version)
	for _, requirement := range requires {
		metadata += "Requires-Dist: " + requirement + "\n"
	}

	// A line of RECORD has a path, a hash and a size. The last two may be empty.
	record := strings.Join(slices.Sorted(maps.Keys(files)), ",,\n") + ",,\n"

	info := fmt.Sprintf("%s-%s.dist-info/", strings.ReplaceAll(name, "-", "_"), version)
	return Join(files, Files{
		info + "METADATA": []byte(metadata),
		info + "RECORD":   []byte(record),
	})
}

// Wheel is a Package in Site.
func Wheel(name, version string, files Files, requires ...string) Files {
	return Package(name, version, files, requires...).Under(Site)
}

// SizedWheel is a Wheel whose RECORD has the size of each file, which tells who wrote one that two wheels share.
func SizedWheel(name, version string, files Files) Files {
	var record []byte
	for _, file := range slices.Sorted(maps.Keys(files)) {
		record = fmt.Appendf(record, "%s,,%d\n", file, len(files[file]))
	}

	info := fmt.Sprintf("%s/%s-%s.dist-info/", Site, strings.ReplaceAll(name, "-", "_"), version)
	return Join(Wheel(name, version, files), Files{info + "RECORD": record})
}

// NvidiaWheel is one of NVIDIA's libraries as pip lays it out, such as
// ("cudnn", "9.1.0.70", "libcudnn.so.9", targets).
func NvidiaWheel(name, version, soname, targets string) Files {
	dir := "nvidia/" + strings.ReplaceAll(name, "-", "_") + "/lib/"
	return Wheel("nvidia-"+name, version, Files{dir + soname: Lib(targets)})
}

// TorchPackage is PyTorch as pip lays it out, relative to site-packages. It
// links to the libraries that are named.
func TorchPackage(version, cuda, targets string, needed ...string) Files {
	rpath := "$ORIGIN"
	for _, dir := range []string{"cuda_runtime", "cublas", "cudnn", "nccl", "cufft", "cufile"} {
		rpath += ":$ORIGIN/../../nvidia/" + dir + "/lib"
	}

	versionFile := fmt.Sprintf("__version__ = '%s'\ncuda: Optional[str] = '%s'\nhip = None\n", version, cuda)
	declaredTargets := strings.ReplaceAll(targets, "@13", "")

	return Package("torch", version, Files{
		"torch/version.py":             []byte(versionFile),
		"torch/lib/libtorch_cuda.so":   ELF{Fatbins: []string{targets}, Needed: needed, RPath: rpath}.Bytes(),
		"torch/lib/libtorch_python.so": ELF{Strings: []string{declaredTargets}}.Bytes(),
	})
}

// Torch is a TorchPackage in Site.
func Torch(version, cuda, targets string, needed ...string) Files {
	return TorchPackage(version, cuda, targets, needed...).Under(Site)
}

// CPUTorch is PyTorch's CPU build, relative to site-packages.
func CPUTorch(version string) Files {
	return Package("torch", version+"+cpu", Files{
		"torch/version.py":          fmt.Appendf(nil, "__version__ = '%s+cpu'\ncuda = None\n", version),
		"torch/lib/libtorch_cpu.so": Lib(""),
	})
}

// Torch24 runs from Maxwell to Hopper.
func Torch24() Files { return Torch("2.4.0", "12.1", ToHopper) }

// Torch28 runs from Volta to Blackwell.
func Torch28() Files { return Torch("2.8.0", "12.8", FromVolta) }
