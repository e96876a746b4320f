package matrix_test

import (
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestCompilersThatRunInTheJob(t *testing.T) {
	oldTriton := ti.Join(armTorch("2.9.0", "13.0", cuda13), armTriton("12.8"))
	thorTorch := armTorch("2.9.0", "13.0", "sm_110@13")
	systemNVRTC := ti.Files{ti.SystemLibs + "/libnvrtc.so.11.2": ti.Lib("")}

	checkScenarios(t, []scenario{
		{
			name: "Triton on an old GPU",
			image: ti.Of(
				ti.Torch24(),
				ti.Wheel("triton", "3.0.0", ti.Files{"triton/_C/libtriton.so": ti.Lib("")}),
			),
			want: []expectation{
				{
					gpu:      "GTX 1080 Ti",
					verdict:  matrix.Runs,
					findings: []string{"note no-torch-compile triton"},
					mentions: []string{"Turn torch.compile off"},
				},
				{gpu: "GTX 1080 Ti", verdict: matrix.Runs, findings: []string{"note no-torch-compile triton"}},
			},
		},
		{
			name:  "Triton's ptxas too old",
			image: onARM(ti.Of(oldTriton)),
			want: []expectation{
				{
					gpu:      "GB10",
					verdict:  matrix.Partial,
					findings: []string{"error compiler-too-old triton"},
					mentions: []string{"TRITON_PTXAS_PATH", "'sm_121a' is not defined"},
				},
				{gpu: "GH200", verdict: matrix.Runs},
			},
		},
		{
			name: "Triton's ptxas for CUDA 13 is only for Blackwell",
			image: ti.Of(ti.Torch("2.12.1+cu129", "12.9", ti.FromVolta), ti.Wheel("triton", "3.7.1", ti.Files{
				"triton/_C/libtriton.so":                     ti.Lib(""),
				"triton/backends/nvidia/bin/ptxas":           ti.Ptxas("12.8").Bytes(),
				"triton/backends/nvidia/bin/ptxas-blackwell": ti.Ptxas("13.1").Bytes(),
			})),
			want: []expectation{
				{gpu: "h100", driver: "575.57.08", verdict: matrix.Runs},
				{gpu: "b200", driver: "575.57.08", verdict: matrix.Runs, findings: []string{"note no-torch-compile triton"}},
			},
		},
		{
			name: "Triton with another ptxas",
			image: withEnv(
				onARM(ti.Of(oldTriton, ti.Files{"/cuda/ptxas": armPtxas("13.0")})),
				"TRITON_PTXAS_PATH=/cuda/ptxas",
			),
			want: []expectation{
				{gpu: "GB10", verdict: matrix.Runs},
			},
		},
		{
			name:  "ptxas 12.8 on Thor",
			image: onARM(ti.Of(thorTorch, armTriton("12.8"))),
			want: []expectation{
				{
					gpu:      "Thor",
					verdict:  matrix.Partial,
					findings: []string{"error compiler-too-old triton"},
					mentions: []string{"CUDA 13.0"},
				},
			},
		},
		{
			name:  "ptxas 13.0 on Thor",
			image: onARM(ti.Of(thorTorch, armTriton("13.0"))),
			want: []expectation{
				{gpu: "Thor", verdict: matrix.Runs},
			},
		},
		{
			name: "NVRTC too old",
			image: ti.Of(
				ti.Torch("1.10.0", "11.3", toAmpere),
				ti.Files{
					"libcaffe2_nvrtc.so": ti.ELF{
						Needed: []string{"libnvrtc-1ea278b5.so.11.2", "libcuda.so.1"},
						RPath:  "$ORIGIN",
					}.Bytes(),
					"libnvrtc-1ea278b5.so.11.2": ti.Lib(""),
				}.Under(ti.Site+"/torch/lib"),
			),
			want: []expectation{
				{
					gpu:      "RTX 4090",
					verdict:  matrix.Partial,
					findings: []string{"error compiler-too-old nvrtc"},
					mentions: []string{"CUDA 11.8", "invalid value for --gpu-architecture"},
				},
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name:  "NVRTC in PyTorch 1.12",
			image: ti.Of(ti.Torch("1.12.1", "11.7", toAmpere, "libnvrtc.so.11.2"), systemNVRTC),
			want: []expectation{
				{gpu: "RTX 4090", verdict: matrix.Partial, findings: []string{"error compiler-too-old nvrtc"}},
			},
		},
		{
			name:  "NVRTC in PyTorch 1.13",
			image: ti.Of(ti.Torch("1.13.0", "11.7", toAmpere, "libnvrtc.so.11.2"), systemNVRTC),
			want: []expectation{
				{gpu: "RTX 4090", verdict: matrix.Runs},
			},
		},
	})
}

// armTriton bundles the ptxas of a CUDA release.
func armTriton(cuda string) ti.Files {
	return ti.Wheel("triton", "3.5.0", ti.Files{"triton/backends/nvidia/bin/ptxas": armPtxas(cuda)})
}

func armPtxas(cuda string) []byte {
	program := ti.Ptxas(cuda)
	program.ARM = true
	return program.Bytes()
}
