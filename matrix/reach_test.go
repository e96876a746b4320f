package matrix_test

import (
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

const (
	cublasWheelDir = ti.Site + "/nvidia/cublas/lib"
	cudnnWheelDir  = ti.Site + "/nvidia/cudnn/lib"
)

// cudnnDispatcher is cuDNN's first file, which has no kernels and opens a part by name.
func cudnnDispatcher(soname, runPath, part string) []byte {
	return ti.ELF{SOName: soname, RunPath: runPath, Strings: []string{part}}.Bytes()
}

// torchWithCuDNN9 links to the dispatcher alone, as PyTorch does.
func torchWithCuDNN9(version string) ti.Files {
	return ti.Join(
		ti.Torch(version, "12.4", ti.ToHopper, "libcudnn.so.9", "libcublas.so.12"),
		ti.NvidiaWheel("cublas", "12.4.5.8", "libcublas.so.12", ti.ToHopper),
		ti.NvidiaWheel("cuda-nvrtc", "12.4.127", "libnvrtc.so.12", ""),
		ti.Wheel("nvidia-cudnn-cu12", "9.1.0.70", ti.Files{
			"nvidia/cudnn/lib/libcudnn.so.9":     cudnnDispatcher("libcudnn.so.9", "$ORIGIN", "libcudnn_adv.so"),
			"nvidia/cudnn/lib/libcudnn_adv.so.9": library("libcudnn_adv.so.9", ti.ToHopper, ti.Symbols{}),
		}),
	)
}

// ctranslate2 bundles the dispatcher, which only its module's RPATH leads to.
func ctranslate2(version, cudnn, part string) ti.Files {
	bundled := "libcudnn-74a4c495.so." + cudnn
	module := ti.ELF{Needed: []string{"libctranslate2-bc15.so.4"}, RPath: "$ORIGIN/../ctranslate2.libs"}

	return ti.Wheel("ctranslate2", version, ti.Files{
		"ctranslate2/_ext.cpython-311-x86_64-linux-gnu.so": module.Bytes(),
		"ctranslate2.libs/libctranslate2-bc15.so.4": library(
			"libctranslate2-bc15.so.4",
			"sm_80",
			ti.Symbols{},
			bundled,
		),
		"ctranslate2.libs/" + bundled: cudnnDispatcher(bundled, "", part),
	})
}

var callsPreload = ti.Files{"/app/serve.py": ti.Lines("import onnxruntime as ort", "ort.preload_dlls()")}

func onnxRuntimeLinking(version string, needed ...string) ti.Files {
	return ti.Wheel("onnxruntime-gpu", version, ti.Files{
		"onnxruntime/capi/libonnxruntime_providers_cuda.so": ti.Lib("sm_80", needed...),
	})
}

func TestReach(t *testing.T) {
	tensorflowWith := func(frameworkRunPath string) ti.Image {
		const wheels = "$ORIGIN/../nvidia/cublas/lib:$ORIGIN/../nvidia/cudnn/lib"
		core := ti.ELF{
			Fatbins: []string{"sm_80"},
			Needed:  []string{"libtensorflow_framework.so.2"},
			RunPath: "$ORIGIN:" + wheels,
		}

		return ti.Of(cuda12(cublasWheelDir), cudnn9(cudnnWheelDir), tensorflow218(), ti.Files{
			ti.Site + "/tensorflow/libtensorflow_cc.so.2":        core.Bytes(),
			ti.Site + "/tensorflow/libtensorflow_framework.so.2": ti.ELF{RunPath: frameworkRunPath}.Bytes(),
		})
	}
	onnxRuntime120 := ti.Of(
		torchWithCuDNN9("2.6.0"),
		onnxRuntimeLinking("1.20.2", "libcudnn.so.9", "libcudnn_adv.so.9"),
	)
	ctranslate45 := ti.Of(torchWithCuDNN9("2.5.1"), ctranslate2("4.5.0", "9.1.0", "libcudnn_adv.so"))
	cublasWheel := ti.NvidiaWheel("cublas", "12.4.5.8", "libcublas.so.12", ti.ToHopper)
	cupy13 := ti.Wheel("cupy-cuda12x", "13.6.0", ti.Files{"cupy/cuda/thrust.so": ti.Lib("sm_80")})

	checkScenarios(t, []scenario{
		{
			name:  "TensorFlow opens its libraries from the file without the RUNPATH",
			image: tensorflowWith("$ORIGIN"),
			want: onA100(matrix.CPUOnly, []string{
				"error missing-library cuda", "error missing-library cublas", "error missing-library cudnn",
				"error missing-library cufft", "error missing-library cusolver", "error missing-library cusparse",
			}, "Add "+cublasWheelDir+":"+cudnnWheelDir+" to LD_LIBRARY_PATH"),
		},
		{
			name:  "TensorFlow, with the advice taken",
			image: withEnv(tensorflowWith("$ORIGIN"), "LD_LIBRARY_PATH="+cublasWheelDir+":"+cudnnWheelDir),
			want:  runsOnA100(),
		},
		{
			name:  "TensorFlow with the RUNPATH in both files",
			image: tensorflowWith("$ORIGIN/../nvidia/cublas/lib:$ORIGIN/../nvidia/cudnn/lib"),
			want:  runsOnA100(),
		},
		{
			name:  "ONNX Runtime links to a part of cuDNN that PyTorch does not load",
			image: onnxRuntime120,
			want: onA100(
				matrix.Partial,
				[]string{"error missing-library cudnn", "warning borrowed-library onnxruntime"},
				"libcudnn_adv.so.9, which is not on its search path",
				"Add "+cudnnWheelDir,
			),
		},
		{
			name:  "ONNX Runtime, with the advice taken",
			image: withEnv(onnxRuntime120, "LD_LIBRARY_PATH="+cudnnWheelDir),
			want:  runsOnA100(),
		},
		{
			name:  "ONNX Runtime 1.20 does not look in NVIDIA's wheels",
			image: ti.Of(cublasWheel, onnxRuntimeLinking("1.20.2", "libcublas.so.12")),
			want:  onA100(matrix.CPUOnly, []string{"error missing-library cublas"}),
		},
		{
			name:  "ONNX Runtime 1.23 does when it is asked",
			image: ti.Of(cublasWheel, onnxRuntimeLinking("1.23.0", "libcublas.so.12"), callsPreload),
			want: onA100(
				matrix.Runs,
				[]string{"warning borrowed-library onnxruntime"},
				"Call onnxruntime.preload_dlls()",
			),
		},
		{
			name:  "and stays on the CPU where no code asks it",
			image: ti.Of(cublasWheel, onnxRuntimeLinking("1.23.0", "libcublas.so.12")),
			want:  onA100(matrix.CPUOnly, []string{"error missing-library cublas"}, "Call onnxruntime.preload_dlls()"),
		},
		{
			name:  "ONNX Runtime for CUDA 11 in an image for 12",
			image: ti.Of(cuda12(ti.SystemLibs), onnxRuntimeLinking("1.17.1", "libcublas.so.11", "libcudart.so.11.0")),
			want: onA100(matrix.CPUOnly, []string{"error missing-library cublas", "error missing-library cuda"},
				"Use ONNX Runtime 1.21.0 for CUDA 12"),
		},
		{
			name:  "CTranslate2's bundled cuDNN does not find its parts",
			image: ctranslate45,
			want:  onA100(matrix.Partial, []string{"error missing-library cudnn"}, "Add "+cudnnWheelDir),
		},
		{
			name:  "CTranslate2, with the advice taken",
			image: withEnv(ctranslate45, "LD_LIBRARY_PATH="+cudnnWheelDir),
			want:  runsOnA100(),
		},
		{
			name:  "CTranslate2 for cuDNN 8 beside cuDNN 9",
			image: ti.Of(torchWithCuDNN9("2.5.1"), ctranslate2("4.4.0", "8.9.7", "libcudnn_ops_infer.so.8")),
			want: onA100(matrix.Partial, []string{"error missing-library cudnn"},
				"needs libcudnn_ops_infer.so.8, but the image has cuDNN 9.1.0.70", "upgrade CTranslate2 to 4.5"),
		},
		{
			name:  "importing PyTorch 2.6 loads NVRTC for CuPy 13",
			image: ti.Of(torchWithCuDNN9("2.6.0"), cupy13),
			want:  onA100(matrix.Runs, []string{"warning borrowed-library cupy"}, "Import torch first"),
		},
		{
			name:  "importing PyTorch 2.5 does not",
			image: ti.Of(torchWithCuDNN9("2.5.1"), cupy13),
			want:  onA100(matrix.Partial, []string{"error missing-library nvrtc"}),
		},
		{
			name: "a library that another of the package's modules finds",
			image: ti.Of(cublasWheel, ti.Wheel("ops", "1", ti.Files{
				"ops/libplugin.so": ti.Lib("sm_80", "libcublas.so.12"),
				"ops/ops.so": ti.ELF{
					Fatbins: []string{
						"sm_80",
					},
					Needed: []string{"libcublas.so.12"},
					RPath:  "$ORIGIN/../nvidia/cublas/lib",
				}.Bytes(),
			})),
			want: onA100(matrix.Runs, []string{"note assumed-preload ops"}),
		},
	})
}
