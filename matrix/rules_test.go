package matrix_test

import (
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestVersionRules(t *testing.T) {
	checkScenarios(t, []scenario{
		{
			name: "cuDNN dropped the GPU",
			image: ti.Of(
				ti.Torch("2.9.0", "12.6", ti.ToHopper, "libcudnn.so.9"),
				ti.NvidiaWheel("cudnn", "9.14.0.64", "libcudnn.so.9", ti.EveryTarget),
			),
			want: []expectation{
				{
					gpu:      "v100",
					verdict:  matrix.Partial,
					findings: []string{"error unsupported-gpu cudnn"},
					mentions: []string{"convolutions", "Use PyTorch 2.9.1 for CUDA 12.8", "CUDNN_STATUS_EXECUTION_FAILED"},
				},
				{gpu: "t4", verdict: matrix.Runs},
			},
		},
		{
			name: "cuDNN 9.0.0 with early CUDA 11",
			image: ti.Of(
				ti.Torch("1.9.0", "11.2", toAmpere, "libcudnn.so.9"),
				ti.SystemLib(ti.SystemLibs, "libcudnn.so.9", "libcudnn.so.9.0.0", toAmpere),
			),
			want: []expectation{
				{
					gpu:      "v100",
					verdict:  matrix.Runs,
					findings: []string{"warning known-bug cudnn"},
					mentions: []string{"cudnnRNNBackwardWeights_v8"},
				},
			},
		},
		{
			name:  "cuDNN 9.5 for CUDA 12",
			image: torchWithCuDNN("12.8", "9.5.1.17"),
			want: []expectation{
				{
					gpu:      "RTX 5090",
					verdict:  matrix.JIT,
					findings: []string{"warning jit cudnn", "warning jit cudnn"},
					mentions: []string{"only some"},
				},
				{gpu: "h100", verdict: matrix.Runs},
			},
		},
		{
			name:  "cuDNN 9.5 for CUDA 11",
			image: torchWithCuDNN("11.8", "9.5.1.17"),
			want: []expectation{
				{gpu: "RTX 5090", verdict: matrix.Partial, findings: []string{"error unsupported-gpu cudnn"}},
			},
		},
		{
			name: "cuBLAS predates the GPU",
			image: ti.Of(
				tensorflow("1.14.0", "10.0", "7", "sm_70 compute_70", "sm_70 compute_70"),
				ti.Files{
					"libcudart.so.10.0":   ti.Lib(""),
					"libcublas.so.10.0":   ti.Lib("sm_70 compute_70"),
					"libcudnn.so.7":       ti.Lib("sm_70 compute_70"),
					"libcufft.so.10.0":    ti.Lib(""),
					"libcusolver.so.10.0": ti.Lib(""),
					"libcusparse.so.10.0": ti.Lib(""),
				}.Under(ti.SystemLibs),
			),
			want: []expectation{
				{
					gpu:     "RTX 3080",
					verdict: matrix.Fails,
					findings: []string{
						"error unsupported-gpu cublas",
						"error unsupported-gpu cudnn",
						"warning jit tensorflow",
					},
					mentions: []string{"tensorflow[and-cuda]==", "Blas GEMM launch failed"},
				},
				{gpu: "v100", verdict: matrix.Runs, minDriver: "410.48"},
			},
		},
		{
			name: "cuFFT of CUDA 11.6",
			image: ti.Of(
				ti.Torch("1.13.0", "11.6", toAmpere, "libcufft.so.10"),
				ti.Files{ti.SystemLibs + "/libcufft.so.10": ti.Lib("sm_80")},
			),
			want: []expectation{
				{
					gpu:      "RTX 4090",
					verdict:  matrix.Partial,
					findings: []string{"error known-bug cufft"},
					mentions: []string{"CUFFT_INTERNAL_ERROR"},
				},
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name: "cuFFT of CUDA 11.7",
			image: ti.Of(
				ti.Torch("2.0.1", "11.7", toAmpere, "libcufft.so.10"),
				ti.SystemLib(ti.SystemLibs, "libcufft.so.10", "libcufft.so.10.7.2.91", "sm_80 compute_80"),
			),
			want: []expectation{
				{
					gpu:      "RTX 4090",
					verdict:  matrix.Partial,
					findings: []string{"error known-bug cufft"},
					mentions: []string{"FFT", "11.8", "CUFFT_INTERNAL_ERROR"},
				},
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name:  "TensorRT 8.5",
			image: tensorRT("8", "8.5.3"),
			want: []expectation{
				{gpu: "m40", verdict: matrix.Runs},
			},
		},
		{
			name:  "TensorRT 8.6",
			image: tensorRT("8", "8.6.1"),
			want: []expectation{
				{gpu: "m40", verdict: matrix.Fails, findings: []string{"error unsupported-gpu tensorrt"}},
				{gpu: "GTX 1080 Ti", verdict: matrix.Runs},
			},
		},
		{
			name:  "TensorRT 10.0",
			image: tensorRT("10", "10.0.1"),
			want: []expectation{
				{gpu: "GTX 1080 Ti", verdict: matrix.Fails, findings: []string{"error unsupported-gpu tensorrt"}},
				{gpu: "v100", verdict: matrix.Runs},
			},
		},
		{
			name:  "TensorRT 10.7",
			image: tensorRT("10", "10.7.0"),
			want: []expectation{
				{gpu: "v100", verdict: matrix.Fails, findings: []string{"error unsupported-gpu tensorrt"}},
				{
					gpu:      "RTX 5090",
					verdict:  matrix.Fails,
					findings: []string{"error unsupported-gpu tensorrt"},
					mentions: []string{"10.8"},
				},
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name: "TensorRT beside a framework",
			image: ti.Of(
				ti.Torch28(),
				ti.Wheel("tensorrt-cu12-libs", "10.9.0", ti.Files{
					"tensorrt_libs/libnvinfer.so.10": ti.Lib(ti.FromVolta),
				}),
			),
			want: []expectation{
				{
					gpu:      "v100",
					verdict:  matrix.Partial,
					findings: []string{"error unsupported-gpu tensorrt"},
					mentions: []string{"TensorRT"},
				},
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name:  "bitsandbytes falls back",
			image: torchWithBitsandbytes("12.9"),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
				{gpu: "v100", verdict: matrix.Partial, findings: []string{"error no-kernel bitsandbytes"}},
			},
		},
		{
			name:  "bitsandbytes falls forward",
			image: torchWithBitsandbytes("12.0"),
			want: []expectation{
				{gpu: "v100", verdict: matrix.Runs},
			},
		},
		{
			name:  "bitsandbytes keeps its major",
			image: torchWithBitsandbytes("11.8"),
			want: []expectation{
				{gpu: "v100", verdict: matrix.Partial, findings: []string{"error missing-library bitsandbytes"}},
			},
		},
		{
			name:  "bitsandbytes obeys its variable",
			image: withEnv(torchWithBitsandbytes("12.6"), "BNB_CUDA_VERSION=129"),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.Partial,
					findings: []string{"error missing-library bitsandbytes"},
					mentions: []string{"cuda129"},
				},
			},
		},
		{
			name:  "xformers 0.0.30",
			image: torchWithXformers("0.0.30"),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name:  "xformers 0.0.31",
			image: torchWithXformers("0.0.31"),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Partial, findings: []string{"error no-kernel xformers"}},
				{gpu: "t4", verdict: matrix.Runs},
			},
		},
		{
			name:  "advice for Blackwell",
			image: ti.Of(ti.Torch24()),
			want: []expectation{
				{
					gpu:      "b300",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel pytorch"},
					mentions: []string{"for CUDA 13"},
				},
				{
					gpu:      "12.1",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel pytorch"},
					mentions: []string{"for CUDA 13"},
				},
				{
					gpu:      "b200",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel pytorch"},
					mentions: []string{"pip install torch=="},
				},
			},
		},
	})
}

func torchWithCuDNN(cuda, release string) ti.Image {
	return ti.Of(
		ti.Torch("2.7.0", cuda, ti.FromVolta, "libcudnn.so.9"),
		ti.NvidiaWheel("cudnn", release, "libcudnn.so.9", "sm_80 sm_90 compute_90"),
	)
}

func tensorRT(major, release string) ti.Image {
	return ti.Of(ti.SystemLib(ti.SystemLibs, "libnvinfer.so."+major, "libnvinfer.so."+release, ti.EveryTarget))
}

// torchWithBitsandbytes gives each file another target, so a verdict shows which one loads.
func torchWithBitsandbytes(cuda string) ti.Image {
	return ti.Of(
		ti.Torch("2.8.0", cuda, ti.FromVolta),
		ti.Wheel("bitsandbytes", "0.50.0", ti.Files{
			"bitsandbytes/libbitsandbytes_cuda121.so": ti.Lib("sm_70"),
			"bitsandbytes/libbitsandbytes_cuda126.so": ti.Lib("sm_80"),
			"bitsandbytes/libbitsandbytes_cuda130.so": ti.Lib("sm_90"),
		}),
	)
}

func torchWithXformers(release string) ti.Image {
	return ti.Of(
		ti.Torch28(),
		ti.Wheel("xformers", release, ti.Files{
			"xformers/_C.so":              ti.Lib(ti.FromVolta),
			"xformers/flash_attn_3/_C.so": ti.Lib("sm_90a"),
		}),
	)
}
