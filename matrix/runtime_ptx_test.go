package matrix_test

import (
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

// colabDriver knows CUDA 12.4, and so PTX 8.4.
const colabDriver = "550.54.15"

// pythonPackage has no file that the scanner keeps.
func pythonPackage(name, version string) ti.Files {
	return ti.Wheel(name, version, ti.Files{name + "/__init__.py": nil})
}

// openMM is laid out as its two wheels are.
func openMM(major string) ti.Files {
	const runPath = "$ORIGIN/..:$ORIGIN/../../../nvidia/cuda_nvrtc/lib"
	nvrtcSOName := "libnvrtc.so." + major
	platform := ti.ELF{Needed: []string{"libcuda.so.1", nvrtcSOName}, RunPath: runPath}

	return ti.Join(pythonPackage("openmm", "8.3.1"), ti.Wheel("openmm-cuda-"+major, "8.3.1", ti.Files{
		"OpenMM.libs/lib/plugins/libOpenMMCUDA.so":       platform.Bytes(),
		"OpenMM.libs/lib/plugins/libOpenMMAmoebaCUDA.so": ti.Lib("", "libOpenMMCUDA.so", nvrtcSOName),
	}))
}

func nvrtcWheel(version string) ti.Files {
	return ti.NvidiaWheel("cuda-nvrtc", version, "libnvrtc.so."+version[:2], "")
}

func TestPTXFromNVRTC(t *testing.T) {
	bareNVRTC := ti.Files{ti.SystemLibs + "/libnvrtc.so.12": ti.Lib("")}
	builtins := ti.Files{ti.SystemLibs + "/libnvrtc-builtins.so.12.8": ti.Lib("")}
	tooNew := []string{"error ptx-too-new openmm"}

	checkScenarios(t, []scenario{
		{
			name:  "newer than the driver",
			image: ti.Of(openMM("12"), nvrtcWheel("12.6.77")),
			want: []expectation{
				{
					gpu: "T4", driver: colabDriver, verdict: matrix.Fails, minDriver: "555.42.02", findings: tooNew,
					mentions: []string{"NVRTC 12.6.77", "PTX 8.5", "or pin NVRTC to 12.4", "(222)"},
				},
				{gpu: "T4", driver: "555.42.02", verdict: matrix.Runs},
			},
		},
		{
			name:  "pinned as advised",
			image: ti.Of(openMM("12"), nvrtcWheel("12.4.127")),
			want:  []expectation{{gpu: "T4", driver: colabDriver, verdict: matrix.Runs, minDriver: "550.54.14"}},
		},
		{
			name:  "beside a framework that works",
			image: ti.Of(ti.Torch24(), openMM("12"), nvrtcWheel("12.6.77")),
			want:  []expectation{{gpu: "T4", driver: colabDriver, verdict: matrix.Partial, findings: tooNew}},
		},
		{
			name:  "for software that makes cubins",
			image: ti.Of(ti.Torch("2.8.0", "12.8", ti.FromVolta, "libnvrtc.so.12"), bareNVRTC, builtins),
			want:  []expectation{{gpu: "T4", driver: colabDriver, verdict: matrix.Runs, minDriver: "525.60.13"}},
		},
		{
			name:  "whose release only a file's name tells",
			image: ti.Of(openMM("12"), bareNVRTC, builtins),
			want: []expectation{
				{gpu: "T4", driver: colabDriver, verdict: matrix.Fails, minDriver: "570.26", findings: tooNew},
			},
		},
		{
			name:  "whose release nothing tells",
			image: ti.Of(openMM("12"), bareNVRTC),
			want: []expectation{
				{
					gpu: "T4", driver: colabDriver, verdict: matrix.Runs,
					findings: []string{"warning ptx-too-new openmm"},
				},
				{gpu: "T4", driver: "580", verdict: matrix.Runs},
			},
		},
		{
			name:  "that has dropped the GPU",
			image: ti.Of(openMM("13"), nvrtcWheel("13.0.88")),
			want: []expectation{
				{gpu: "V100", verdict: matrix.Fails, findings: []string{"error unsupported-gpu nvrtc"}},
			},
		},
	})
}

func numba(numbaCUDA string) ti.Files {
	if numbaCUDA == "" {
		return pythonPackage("numba", "0.60.0")
	}
	return ti.Join(pythonPackage("numba", "0.60.0"), pythonPackage("numba-cuda", numbaCUDA))
}

func nvvm() []byte { return ti.ELF{SOName: "libnvvm.so.4"}.Bytes() }

// nvvmToolkit is what a devel image has, with no package records.
func nvvmToolkit(release string) ti.Files {
	return ti.Files{
		"/usr/local/cuda/nvvm/lib64/libnvvm.so.4.0.0": nvvm(),
		"/usr/local/cuda/bin/ptxas":                   ti.Ptxas(release).Bytes(),
	}
}

func nvvmWheel(version string) ti.Files {
	return ti.Wheel("nvidia-cuda-nvcc-cu12", version, ti.Files{"nvidia/cuda_nvcc/nvvm/lib64/libnvvm.so": nvvm()})
}

func nvJitLinkWheel(version string) ti.Files {
	return ti.NvidiaWheel("nvjitlink", version, "libnvJitLink.so.12", "")
}

func TestPTXFromNVVM(t *testing.T) {
	tooNew := []string{"error ptx-too-new numba"}
	failsOnColab := []expectation{{gpu: "T4", driver: colabDriver, verdict: matrix.Fails, findings: tooNew}}
	runsOnColab := []expectation{{gpu: "T4", driver: colabDriver, verdict: matrix.Runs, minDriver: "525.60.13"}}

	pynvjitlink := pythonPackage("pynvjitlink-cu12", "0.5.0")
	onlyWheel := ti.Of(numba("0.0.17.1"), nvvmWheel("12.5.82"))
	withLinker := ti.Of(numba("0.19.1"), nvvmWheel("12.9.86"), nvJitLinkWheel("12.9.86"))

	checkScenarios(t, []scenario{
		{
			name:  "newer than the driver",
			image: ti.Of(nvvmToolkit("12.5"), numba("0.0.17.1")),
			want: []expectation{
				{
					gpu: "T4", driver: colabDriver, verdict: matrix.Fails, minDriver: "555.42.02", findings: tooNew,
					mentions: []string{"NVVM 12.5", "PTX 8.5", "CUDA 12.4 or older"},
				},
				{gpu: "T4", driver: "555.42.02", verdict: matrix.Runs},
			},
		},
		{
			name: "on the loader's path, with its release in a neighbour's name",
			image: ti.Of(numba("0.0.17.1"), ti.Files{
				"libnvvm.so":                nvvm(),
				"libnvrtc-builtins.so.12.5": ti.Lib(""),
			}.Under(ti.SystemLibs)),
			want: failsOnColab,
		},
		{
			name:  "in a wheel that this release does not look in",
			image: onlyWheel,
			want: []expectation{{
				gpu: "T4", verdict: matrix.Fails, findings: []string{"error missing-library numba"},
				mentions: []string{"nvidia/cuda_nvcc/nvvm/lib64", "CUDA_HOME"},
			}},
		},
		{
			name:  "in a wheel that CUDA_HOME names",
			image: withEnv(onlyWheel, "CUDA_HOME="+ti.Site+"/nvidia/cuda_nvcc"),
			want:  failsOnColab,
		},
		{
			name:  "in a toolkit that CUDA_HOME hides",
			image: withEnv(ti.Of(nvvmToolkit("12.4"), numba("0.0.17.1")), "CUDA_HOME=/opt/cuda"),
			want: []expectation{{
				gpu: "T4", verdict: matrix.Fails, findings: []string{"error missing-library numba"},
				mentions: []string{"does not look in /usr/local/cuda/nvvm/lib64"},
			}},
		},
		{
			name:  "in a wheel that comes before the toolkit",
			image: ti.Of(nvvmToolkit("12.8"), numba("0.11.0"), nvvmWheel("12.4.131")),
			want:  []expectation{{gpu: "T4", driver: colabDriver, verdict: matrix.Runs, minDriver: "550.54.14"}},
		},
		{name: "linked by nvJitLink", image: withLinker, want: runsOnColab},
		{
			name:  "with nvJitLink switched off",
			image: withEnv(withLinker, "NUMBA_CUDA_USE_NVIDIA_BINDING=0"),
			want:  failsOnColab,
		},
		{name: "with no nvJitLink", image: ti.Of(numba("0.30.4"), nvvmWheel("12.9.86")), want: failsOnColab},
		{
			name:  "newer than nvJitLink",
			image: ti.Of(numba("0.30.4"), nvvmWheel("12.9.86"), nvJitLinkWheel("12.4.127")),
			want: []expectation{
				{gpu: "T4", verdict: matrix.Fails, findings: tooNew, mentions: []string{"Install nvJitLink 12.9"}},
			},
		},
		{
			name:  "with pynvjitlink that nothing turns on",
			image: ti.Of(nvvmToolkit("12.5"), numba("0.11.0"), pynvjitlink),
			want:  failsOnColab,
		},
		{
			name:  "with pynvjitlink turned on",
			image: withEnv(ti.Of(nvvmToolkit("12.5"), numba("0.11.0"), pynvjitlink), "NUMBA_CUDA_ENABLE_PYNVJITLINK=1"),
			want:  runsOnColab,
		},
		{
			name:  "with pynvjitlink that is on by default",
			image: ti.Of(nvvmToolkit("12.5"), numba("0.14.0"), pynvjitlink),
			want:  runsOnColab,
		},
		{
			name:  "that has dropped the GPU",
			image: ti.Of(nvvmToolkit("13.0"), numba("0.30.4")),
			want: []expectation{
				{gpu: "V100", verdict: matrix.Fails, findings: []string{"error unsupported-gpu nvvm"}},
			},
		},
		{
			name:  "for numba-cuda beside a framework",
			image: ti.Of(nvvmToolkit("12.5"), ti.Torch24(), numba("0.0.17.1")),
			want:  []expectation{{gpu: "T4", driver: colabDriver, verdict: matrix.Partial, findings: tooNew}},
		},
		{
			name:  "for plain Numba with a toolkit and nothing else",
			image: ti.Of(nvvmToolkit("12.5"), numba("")),
			want:  failsOnColab,
		},
	})
}
