package matrix_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestWhichCodeFitsWhichGPU(t *testing.T) {
	capabilities := strings.Fields("7.5 8.0 8.6 8.7 8.9 9.0 10.0 10.3 11.0 12.0 12.1")

	cases := []struct {
		target string
		// served lists the capabilities that get the verdict. The others fail.
		served  string
		verdict matrix.Verdict
	}{
		{target: "sm_80", served: "8.0 8.6 8.9", verdict: matrix.Runs},
		{target: "sm_86", served: "8.6 8.9", verdict: matrix.Runs},
		{target: "sm_87", served: "8.7", verdict: matrix.Runs},
		{target: "sm_90a", served: "9.0", verdict: matrix.Runs},
		{target: "sm_100", served: "10.0 10.3", verdict: matrix.Runs},
		{target: "sm_100a", served: "10.0", verdict: matrix.Runs},
		{target: "sm_100f", served: "10.0 10.3", verdict: matrix.Runs},
		{target: "sm_101", served: "11.0", verdict: matrix.Runs},
		{target: "sm_110@13", served: "11.0", verdict: matrix.Runs},
		{target: "sm_120", served: "12.0 12.1", verdict: matrix.Runs},
		{target: "sm_120a", served: "12.0", verdict: matrix.Runs},
		{target: "sm_120f", served: "12.0 12.1", verdict: matrix.Runs},
		{target: "sm_121", served: "12.1", verdict: matrix.Runs},
		{target: "compute_80", served: "8.0 8.6 8.7 8.9 9.0 10.0 10.3 11.0 12.0 12.1", verdict: matrix.JIT},
		{target: "compute_90a", served: "9.0", verdict: matrix.JIT},
		{target: "compute_100f", served: "10.0 10.3", verdict: matrix.JIT},
	}

	for _, c := range cases {
		t.Run(c.target, func(t *testing.T) {
			image := scan(t, ti.Of(app(c.target)))
			report := judge(t, matrix.SiteOf(capabilities...), matrix.Options{}, image)

			for _, result := range report.Images[0].Results {
				want := matrix.Fails
				if slices.Contains(strings.Fields(c.served), result.Cluster) {
					want = c.verdict
				}

				if result.Verdict != want {
					t.Errorf("on %s: got %s, want %s", result.Cluster, result.Verdict, want)
				}
			}
		})
	}
}

func TestKernels(t *testing.T) {
	checkScenarios(t, []scenario{
		{
			name:  "GPU too old",
			image: ti.Of(ti.Torch28()),
			want: []expectation{
				{
					gpu:      "GTX 1080 Ti",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel pytorch"},
					mentions: []string{"cu126", "no kernel image"},
				},
				{gpu: "v100", verdict: matrix.Runs},
				{gpu: "RTX 5090", verdict: matrix.Runs, minDriver: "570.26"},
			},
		},
		{
			name:  "GPU too new",
			image: ti.Of(ti.Torch24()),
			want: []expectation{
				{
					gpu:      "RTX 5090",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel pytorch"},
					mentions: []string{"pip install torch=="},
				},
				{gpu: "GTX 1080 Ti", verdict: matrix.Runs, minDriver: "525.60.13"},
			},
		},
		{
			name:  "Ada runs the kernels of Ampere",
			image: ti.Of(ti.Torch24()),
			want: []expectation{
				{gpu: "RTX 4090", verdict: matrix.Runs},
			},
		},
		{
			name:  "GB10 runs the kernels of sm_120",
			image: onARM(ti.Of(armTorch("2.9.1", "13.0", cuda13))),
			want: []expectation{
				{gpu: "GB10", verdict: matrix.Runs},
			},
		},
		{
			name:  "kernels per generation",
			image: ti.Of(app("sm_70", "sm_80", "sm_90a", "compute_70")),
			want: []expectation{
				{gpu: "v100", verdict: matrix.Runs},
				{gpu: "h100", verdict: matrix.Runs},
				{gpu: "RTX 5090", verdict: matrix.JIT, findings: []string{"warning jit run"}},
			},
		},
		{
			name:  "the main fatbin must fit",
			image: ti.Of(app(ti.ToHopper, "compute_90")),
			want: []expectation{
				{gpu: "RTX 5090", verdict: matrix.Fails, findings: []string{"error no-kernel run"}},
			},
		},
		{
			name: "loose cubins",
			image: ti.Of(ti.Files{
				"/k/a": ti.Read("elf/sm_90a.cubin"),
				"/k/b": ti.Read("elf/sm_120.cubin"),
			}),
			want: []expectation{
				{gpu: "h100", verdict: matrix.Runs},
				{gpu: "RTX 5090", verdict: matrix.Runs},
				{gpu: "a100", verdict: matrix.Fails, findings: []string{"error no-kernel k"}},
			},
		},
		{
			name:  "a stub serves nothing",
			image: ti.Of(ti.Files{"/app/libstub.so": ti.Read("elf/libstub.so")}),
			want: []expectation{
				{gpu: "m40", verdict: matrix.CPUOnly, findings: []string{"error no-gpu-code"}},
			},
		},
		{
			name:  "the declared list only lowers",
			image: ti.Of(ti.Torch24(), ti.Files{torchCUDA: ti.Lib("sm_80 sm_120")}),
			want: []expectation{
				{
					gpu:      "RTX 5090",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel pytorch"},
					mentions: []string{"own list"},
				},
				{gpu: "v100", verdict: matrix.Fails, findings: []string{"error no-kernel pytorch"}},
			},
		},
		{
			name: "extension lacks the GPU",
			image: ti.Of(
				ti.Torch24(),
				ti.Wheel("detectron2", "0.6", ti.Files{
					"detectron2/_C.cpython-311-x86_64-linux-gnu.so": ti.Lib("sm_52", "libtorch_cuda.so"),
				}),
			),
			want: []expectation{
				{
					gpu:      "v100",
					verdict:  matrix.Partial,
					findings: []string{"error no-kernel detectron2"},
					mentions: []string{"detectron2", `TORCH_CUDA_ARCH_LIST="7.0"`},
				},
				{gpu: "m40", verdict: matrix.Runs},
			},
		},
		{
			name: "NCCL lacks the GPU",
			image: ti.Of(
				ti.Torch("2.4.0", "12.1", ti.ToHopper, "libnccl.so.2"),
				ti.NvidiaWheel("nccl", "2.20.5", "libnccl.so.2", "sm_80"),
			),
			want: []expectation{
				{
					gpu:      "h100",
					verdict:  matrix.Partial,
					findings: []string{"error no-kernel nccl"},
					mentions: []string{"multi-GPU", "pip install torch==", "named symbol not found"},
				},
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name: "a union of targets misleads",
			image: ti.Of(
				ti.Torch("2.4.0", "12.1", ti.ToHopper, "libcudnn.so.9"),
				ti.Wheel("nvidia-cudnn-cu12", "9.9.0", ti.Files{
					"nvidia/cudnn/lib/libcudnn.so.9":         ti.Lib(""),
					"nvidia/cudnn/lib/libcudnn_ops.so.9":     ti.Lib("sm_80"),
					"nvidia/cudnn/lib/libcudnn_engines.so.9": ti.Lib(ti.ToHopper),
				}),
			),
			want: []expectation{
				{
					gpu:      "v100",
					verdict:  matrix.Partial,
					findings: []string{"error no-kernel cudnn"},
					mentions: []string{"cuDNN"},
				},
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name: "Hopper-only cubins",
			image: ti.Of(
				ti.Torch28(),
				ti.Wheel("xformers", "0.0.30", ti.Files{
					"xformers/_C.so":                 ti.Lib(ti.FromVolta),
					"xformers/_C_flashattention3.so": ti.Lib("sm_90a"),
				}),
			),
			want: []expectation{
				{
					gpu:      "RTX 5090",
					verdict:  matrix.Partial,
					findings: []string{"error known-bug xformers", "error no-kernel xformers"},
					mentions: []string{"xformers==0.0.33.post1"},
				},
				{
					gpu:      "b200",
					verdict:  matrix.Partial,
					findings: []string{"error no-kernel xformers"},
					mentions: []string{"_C_flashattention3.so"},
				},
				{gpu: "h100", verdict: matrix.Runs},
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name: "an sm_120a cubin does not serve sm_121",
			image: onARM(ti.Of(
				armTorch("2.9.1", "13.0", cuda13),
				ti.Wheel("vllm", "0.11.0", ti.Files{"vllm/_C.abi3.so": armLib("sm_120a")}),
			)),
			want: []expectation{
				{
					gpu:      "GB10",
					verdict:  matrix.Partial,
					findings: []string{"error no-kernel vllm"},
					mentions: []string{"vLLM", "sm_121"},
				},
				{gpu: "12.0", verdict: matrix.Runs},
			},
		},
	})
}

func TestPTX(t *testing.T) {
	checkScenarios(t, []scenario{
		{
			name: "slow JIT",
			image: ti.Of(
				tensorflow("2.15.0rc0", "12.2", "9", "sm_70 compute_80", "sm_70 sm_80 compute_80"),
				cuda12(ti.SystemLibs),
				cudnn9(ti.SystemLibs),
			),
			want: []expectation{
				{
					gpu:       "h100",
					verdict:   matrix.JIT,
					minDriver: "575.51.03",
					findings:  []string{"warning jit tensorflow"},
					mentions:  []string{"tensorflow[and-cuda]==", "CUDA_CACHE_MAXSIZE"},
				},
				{
					gpu:      "h100",
					driver:   "550.54.14",
					verdict:  matrix.Fails,
					findings: []string{"error ptx-too-new tensorflow"},
				},
			},
		},
		{
			name:  "JIT fails",
			image: ti.Of(tensorflow218(), cuda12(ti.SystemLibs), cudnn9(ti.SystemLibs)),
			want: []expectation{
				{
					gpu:      "RTX 5080",
					driver:   "581",
					verdict:  matrix.Fails,
					findings: []string{"error jit-fails tensorflow"},
					mentions: []string{"CUDA_ERROR_INVALID_PTX"},
				},
				{gpu: "h100", verdict: matrix.Runs},
				{
					gpu:      "m40",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel tensorflow"},
					mentions: []string{"Ignoring visible gpu device"},
				},
			},
		},
		{
			name:  "compute_90a serves only Hopper",
			image: ti.Of(onnxRuntimeGPU("1.23.0", "sm_80 sm_90a compute_90a")),
			want: []expectation{
				{
					gpu:      "RTX 5090",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel onnxruntime"},
					mentions: []string{"sm_120", "pip install 'onnxruntime-gpu"},
				},
				{gpu: "h100", verdict: matrix.Runs},
			},
		},
		{
			name: "PTX by design",
			image: ti.Of(
				ti.Torch("2.8.0", "12.8", ti.FromVolta, "libcufft.so.11"),
				ti.NvidiaWheel("cufft", "11.3.3.83", "libcufft.so.11", "sm_100 compute_70"),
			),
			want: []expectation{
				{
					gpu:      "RTX 5090",
					verdict:  matrix.Runs,
					findings: []string{"note jit cufft"},
					mentions: []string{"every GPU"},
				},
				{gpu: "RTX 5090", verdict: matrix.Runs, findings: []string{"note jit cufft"}},
			},
		},
		{
			name: "PTX too new",
			image: onARM(ti.Of(
				armTorch("2.9.1", "13.0", cuda13),
				ti.Wheel("vllm", "0.15.0", ti.Files{
					"vllm/_C.abi3.so":                          armLib(cuda13),
					"vllm/vllm_flash_attn/_vllm_fa2_C.abi3.so": armLib("sm_80@13 compute_80@13"),
					"vllm/vllm_flash_attn/_vllm_fa3_C.abi3.so": armLib("sm_90a"),
				}),
			)),
			want: []expectation{
				{
					gpu:      "GB10",
					driver:   "580.95.05",
					verdict:  matrix.Partial,
					findings: []string{"error ptx-too-new vllm"},
					mentions: []string{"595.45.04", "unsupported toolchain"},
				},
				{gpu: "GB10", verdict: matrix.JIT, findings: []string{"warning jit vllm"}},
				{gpu: "GH200", verdict: matrix.Runs},
				{gpu: "7.5", verdict: matrix.Runs},
			},
		},
		{
			name:  "some kernels need a newer driver",
			image: ti.Of(app("sm_90", "sm_90", "sm_90", "sm_80 compute_80")),
			want: []expectation{
				{
					gpu:      "h100",
					driver:   "550",
					verdict:  matrix.Partial,
					findings: []string{"error ptx-too-new run"},
				},
				{gpu: "h100", verdict: matrix.Runs, minDriver: "575.51.03"},
			},
		},
	})
}
