package matrix_test

import (
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestBuildsWithoutCUDA(t *testing.T) {
	cpuTorch := ti.CPUTorch("2.4.0").Under(ti.Site)
	kernels := ti.Lib(ti.ToHopper)

	removeTorch := ti.Files{
		ti.Site + "/.wh.torch":                 nil,
		ti.Site + "/.wh.torch-2.4.0.dist-info": nil,
	}

	onnxCore := ti.Files{"onnxruntime/capi/onnxruntime_pybind11_state.so": ti.Lib("")}
	onnxProvider := ti.Files{"onnxruntime/capi/libonnxruntime_providers_cuda.so": ti.Lib("sm_80")}
	onnxCPU := ti.Wheel("onnxruntime", "1.20", onnxCore)
	onnxGPU := ti.Wheel("onnxruntime-gpu", "1.20", ti.Join(onnxCore, onnxProvider))

	checkScenarios(t, []scenario{
		{
			name: "a later layer installs the CPU build",
			image: ti.Of(
				ti.Join(cuda12(ti.SystemLibs), ti.Torch24()),
				ti.Join(removeTorch, ti.CPUTorch("1.7.1").Under(ti.Site)),
			),
			tags: []string{"latest-gpu"},
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.CPUOnly,
					findings: []string{"error cpu-build pytorch"},
					mentions: []string{"layer 2 (RUN step 2)", "is_available() is False"},
				},
			},
		},
		{
			name:  "a trace in a CPU build",
			image: ti.Of(cpuTorch, ti.Files{ti.Site + "/torch/lib/libtorch_cpu.so": kernels}),
			want: []expectation{
				{gpu: "v100", verdict: matrix.CPUOnly, findings: []string{"error cpu-build pytorch"}},
			},
		},
		{
			name:  "a CPU build beside a GPU one",
			image: ti.Of(ti.Torch24(), ti.Wheel("jaxlib", "0.4", ti.Files{"jaxlib/x.so": ti.Lib("")})),
			want: []expectation{
				{gpu: "v100", verdict: matrix.Runs, findings: []string{"note cpu-build jax"}},
				{gpu: "v100", verdict: matrix.Runs, findings: []string{"note cpu-build jax"}},
			},
		},
		{
			name:  "an extension of a CPU build",
			image: ti.Of(cpuTorch, ti.Wheel("torchvision", "0.19", ti.Files{"torchvision/_C.so": kernels})),
			want: []expectation{
				{gpu: "v100", verdict: matrix.CPUOnly, findings: []string{"error cpu-build pytorch"}},
			},
		},
		{
			name:  "other kernels beside a CPU build",
			image: ti.Of(cpuTorch, ti.Wheel("xgboost", "3", ti.Files{"xgboost/lib/libxgboost.so": kernels})),
			want: []expectation{
				{gpu: "v100", verdict: matrix.Partial, findings: []string{"error cpu-build pytorch"}},
			},
		},
		{
			name:  "a CPU wheel over the GPU one",
			image: ti.Of(onnxGPU, onnxCPU),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.CPUOnly,
					findings: []string{"error cpu-build onnxruntime"},
					mentions: []string{"installed over"},
				},
			},
		},
		{
			name:  "both wheels in one layer",
			image: ti.Of(ti.Join(onnxGPU, onnxCPU)),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.Runs,
					findings: []string{"warning cpu-build onnxruntime"},
					mentions: []string{"whichever"},
				},
			},
		},
		{
			name: "an Arm build without its CUDA back end",
			image: onARM(ti.Of(ti.Files{
				"/app/libggml-base.so": armLib(),
				"/app/libggml-cpu.so":  armLib(),
				"/app/libllama.so":     armLib(),
			})),
			want: []expectation{
				{
					gpu:      "GB10",
					verdict:  matrix.CPUOnly,
					findings: []string{"error cpu-build llama.cpp"},
					mentions: []string{"libggml-cuda"},
				},
			},
		},
		{
			name: "AMD",
			image: ti.Of(ti.Wheel("torch", "2.4.0+rocm6.1", ti.Files{
				"torch/lib/libtorch_hip.so": ti.Lib("", "libamdhip64.so.6"),
			})),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.CPUOnly,
					findings: []string{"error other-vendor pytorch"},
					mentions: []string{"AMD"},
				},
			},
		},
		{
			name: "Intel",
			image: ti.Of(ti.Wheel("torch", "2.8.0+xpu", ti.Files{
				"torch/lib/libtorch_xpu.so": ti.Lib("", "libsycl.so.8"),
			})),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.CPUOnly,
					findings: []string{"error other-vendor pytorch"},
					mentions: []string{"Intel"},
				},
			},
		},
	})
}
