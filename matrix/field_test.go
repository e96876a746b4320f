package matrix_test

import (
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

// These are miniatures of stacks from public bug reports, in which it matters what was asked for and what a job needs.

const (
	voltaToHopper = "sm_70 sm_80 sm_90"
	python        = "/opt/conda/bin/python"
)

func python311() ti.Files { return ti.PythonIn("/opt/conda", "3.11") }

// slim is Debian with a Python and no compiler, and with PyTorch and Triton.
func slim(torch, cuda string, others ...ti.Files) ti.Image {
	return onDebian(ti.Join(python311(), ti.Torch(torch, cuda, voltaToHopper), tritonFor(cuda), ti.Join(others...)))
}

func tritonFor(cuda string) ti.Files {
	return ti.Wheel("triton", "3.2.0", ti.Files{
		"triton/_C/libtriton.so":           ti.Lib(""),
		"triton/backends/nvidia/bin/ptxas": ti.Ptxas(cuda).Bytes(),
	})
}

func buildTools() ti.Files { return ti.BuildTools("/opt/conda", "3.11") }

// nvcc is in the default toolkit.
func nvcc(release string) ti.Files {
	return ti.Join(ti.Nvcc(release), ti.Files{"/usr/local/cuda": ti.Symlink("cuda-" + release)})
}

func devel(others ...ti.Files) ti.Image {
	return slim("2.8.0", "12.8", buildTools(), nvcc("12.8"), ti.Join(others...))
}

// kernelsOf is a package with one module, whose __init__.py has some lines.
func kernelsOf(name, version, targets string, code []string, requires ...string) ti.Files {
	return ti.Wheel(name, version, ti.Files{
		name + "/__init__.py": ti.Lines(code...),
		name + "/_C.abi3.so":  ti.Lib(targets, "libtorch_cuda.so"),
	}, requires...)
}

func vllm(version string, requires ...string) ti.Files {
	return kernelsOf("vllm", version, voltaToHopper, []string{"import torch"}, append(requires, "torch")...)
}

func expect(gpu string, verdict matrix.Verdict, findings []string, mentions ...string) []expectation {
	return []expectation{{gpu: gpu, verdict: verdict, findings: findings, mentions: mentions}}
}

func TestWhatOnlyCameAlong(t *testing.T) {
	mla := kernelsOf("mla", "0.1", "sm_100a", nil)
	along := onA100(matrix.Runs, []string{"note runs-without mla"}, "so the rest runs without mla")
	asked := onA100(matrix.Partial, []string{"error no-kernel mla"})
	requested := ti.Files{ti.Site + "/mla-0.1.dist-info/REQUESTED": nil}
	script := ti.Files{"/app/run.py": ti.Lines("import vllm", "import helper"), "/app/helper.py": ti.Lines("import mla")}

	dependencies := strings.Fields("a b c d e f g h i j")
	frozen := vllm("0.22.0", append(dependencies, "mla")...)
	for _, name := range dependencies {
		frozen = ti.Join(frozen, ti.Wheel(name, "1", ti.Files{name + "-1.dist-info/REQUESTED": nil}))
	}

	cupy := ti.Wheel("cupy-cuda12x", "13.2.0", ti.Files{
		"cupy/cuda/thrust.so":                 ti.Lib(voltaToHopper),
		"cupy_backends/cuda/libs/cusolver.so": ti.Lib("", "libcusolver.so.11"),
	})
	ray := ti.Wheel("ray", "2.44", nil, `cupy-cuda12x; extra == "cgraph"`)
	nvrtc := ti.SystemLib(ti.SystemLibs, "libnvrtc.so.12", "libnvrtc.so.12.8.93", "")

	checkScenarios(t, []scenario{
		{name: "a back end for other GPUs", image: devel(vllm("0.22.0", "mla"), mla), want: along},
		{name: "one that nothing requires", image: devel(vllm("0.22.0"), mla), want: asked},
		{name: "one under an extra", image: devel(vllm("0.22.0", `mla; extra == "mla"`), mla), want: asked},
		{name: "one that the user named to pip", image: devel(vllm("0.22.0", "mla"), mla, requested), want: asked},
		{
			name: "uv marks every package as named",
			image: devel(vllm("0.22.0", "mla"), mla, requested,
				ti.Files{ti.Site + "/mla-0.1.dist-info/INSTALLER": []byte("uv")}),
			want: along,
		},
		{name: "the output of pip freeze names every package", image: devel(frozen, mla, requested), want: along},
		{name: "one in another release than required", image: devel(vllm("0.22.0", "mla==0.2"), mla), want: asked},
		{
			name:  "one that software without kernels requires too",
			image: devel(vllm("0.22.0", "mla"), mla, ti.Wheel("trainer", "1.0", nil, "mla")),
			want:  asked,
		},
		{
			name:  "one that the application always imports",
			image: devel(kernelsOf("engine", "1.0", voltaToHopper, []string{"from mla import _C"}, "mla"), mla),
			want:  asked,
		},
		{
			name:  "one that the started script imports",
			image: starting(devel(vllm("0.22.0", "mla"), mla, script), "/app", python, "run.py"),
			want:  asked,
		},
		{
			name:  "one that is started",
			image: starting(devel(vllm("0.22.0", "mla"), mla), "/", python, "-m", "mla"),
			want:  onA100(matrix.Fails, []string{"error no-kernel mla"}),
		},
		{
			name: "one that is built for another PyTorch",
			image: ti.Of(torchDefining("2.8.0", newNodeName), vllm("0.22.0", "torchao"),
				torchExtension("torchao", "0.9.0", "sm_80", calls(oldNodeName))),
			want: onA100(matrix.Runs, []string{"note runs-without torchao"}),
		},
		{
			name:  "loose fatbins that were asked for",
			image: devel(ti.Wheel("cpm", "1.0", ti.Files{"cpm/gemm.fatbin": ti.Fatbin("sm_80 sm_90")})),
			want:  expect("V100", matrix.Partial, []string{"error no-kernel cpm"}),
		},
		{
			name:  "CuPy, through an extra of Ray",
			image: devel(vllm("0.8.5", "ray[cgraph]"), ray, cupy, nvrtc),
			want:  expect("V100", matrix.Runs, []string{"note runs-without cusolver"}, "runs without cupy"),
		},
		{
			name:  "it does not hide the application's own fault",
			image: devel(kernelsOf("vllm", "0.8.5", "sm_80", nil, "ray[cgraph]"), ray, cupy, nvrtc),
			want:  expect("V100", matrix.Partial, []string{"error no-kernel vllm", "note runs-without cusolver"}),
		},
	})
}

func TestModulesThatAreImportedOnDemand(t *testing.T) {
	ops := func(code ...string) ti.Image {
		return devel(ti.Wheel("ops", "1.0", ti.Files{
			"ops/__init__.py":   ti.Lines(code...),
			"ops/fast.py":       ti.Lines("from ops import (", "    _fast,  # for one model", ")"),
			"ops/_C.abi3.so":    ti.Lib(voltaToHopper, "libtorch_cuda.so"),
			"ops/_fast.abi3.so": ti.Lib("sm_90a", "libtorch_cuda.so"),
		}))
	}
	onlyModule := kernelsOf("ops", "1.0", "sm_90a", []string{"try:", "    from . import _C", "except ImportError: pass"})
	counts := onA100(matrix.Partial, []string{"error no-kernel ops"})

	checkScenarios(t, []scenario{
		{
			name:  "within a function",
			image: ops("from . import _C", "def run():", "    from . import fast"),
			want:  onA100(matrix.Runs, []string{"note runs-without ops"}, "runs without ops._fast"),
		},
		{name: "with the package", image: ops("from . import _C", "from .fast import run"), want: counts},
		{
			name: "one that the data marks as core",
			image: ti.Of(cuda12(ti.SystemLibs), cudnn9(ti.SystemLibs), ti.Wheel("tensorflow", "2.15.1", ti.Files{
				"tensorflow/__init__.py":                    ti.Lines("try:", "    from . import _pywrap_tensorflow_internal"),
				"tensorflow/libtensorflow_cc.so.2":          ti.Lib(voltaToHopper),
				"tensorflow/_pywrap_tensorflow_internal.so": ti.Lib("sm_90"),
			})),
			want: onA100(matrix.Fails, []string{"error no-kernel tensorflow"}),
		},
		{name: "the only module", image: devel(onlyModule), want: counts},
	})
}

func jaxPlugin(version string, others ...ti.Files) ti.Image {
	plugin := ti.Files{"jax_plugins/xla_cuda12/xla_cuda_plugin.so": ti.Lib("sm_80 sm_120")}
	return onDebian(ti.Join(python311(), ti.Wheel("jax-cuda12-plugin", version, plugin), ti.Join(others...)))
}

func TestLibrariesThatAreOpenedOnDemand(t *testing.T) {
	libraries := ti.Join(cuda12(ti.SystemLibs), cudnn9(ti.SystemLibs), nvcc("12.8"))
	for name := range libraries {
		if name == ti.SystemLibs+"/libcusolver.so.11" {
			libraries[name] = library("libcusolver.so.11", "", calls("cublasSetEnvironmentMode"))
		}
	}

	checkScenarios(t, []scenario{
		{
			name:  "JAX does not check cuSOLVER from 0.6.1",
			image: jaxPlugin("0.6.1", libraries),
			want:  onA100(matrix.Partial, []string{"error missing-symbol jax"}, "cublasSetEnvironmentMode"),
		},
		{
			name:  "it did before",
			image: jaxPlugin("0.6.0", libraries),
			want:  onA100(matrix.CPUOnly, []string{"error missing-symbol jax"}),
		},
	})
}

func TestWhatTritonNeeds(t *testing.T) {
	withoutCompile := []string{"note runs-without triton"}
	gccAlone := ti.Tools("/usr/bin", "gcc")
	oldTorch := onDebian(ti.Join(python311(), ti.Torch("2.4.0", "11.8", voltaToHopper), tritonFor("12.4"), buildTools()))
	sglang := ti.Join(pythonPackage("sglang", "0.5.23"), kernelsOf("sgl_kernel", "0.3", voltaToHopper, nil))
	serve := ti.Files{"/opt/conda/bin/vllm": ti.ConsoleScript(python, "vllm")}

	checkScenarios(t, []scenario{
		{name: "PyTorch with a compiler", image: devel(), want: onA100(matrix.Runs, nil)},
		{
			name:  "PyTorch on slim",
			image: slim("2.8.0", "12.8"),
			want:  onA100(matrix.Runs, withoutCompile, "a C compiler", "without torch.compile"),
		},
		{
			name:  "CC names another compiler",
			image: withEnv(slim("2.8.0", "12.8", ti.Files{"/usr/include/stdlib.h": nil}), "CC=/opt/zig/cc"),
			want:  onA100(matrix.Runs, withoutCompile, "Python.h"),
		},
		{
			name:  "PyTorch 2.13 on slim",
			image: slim("2.13.0", "12.8"),
			want:  onA100(matrix.Partial, []string{"error missing-tool pytorch", "note runs-without triton"}, "eager"),
		},
		{
			name:  "advice to take PyTorch 2.13 on slim",
			image: slim("2.12.2", "12.8", ti.Wheel("trainer", "1", nil, "torch>=2.12.2")),
			want: []expectation{{
				gpu: "b200", verdict: matrix.Fails, findings: []string{"error no-kernel pytorch", "note runs-without triton"},
				mentions: []string{"torch==2.13.0", "That release needs Triton to work. Install gcc"},
			}},
		},
		{
			name:  "with those calls switched off",
			image: withEnv(slim("2.13.0", "12.8"), "TORCH_DISABLE_NATIVE_JIT=1"),
			want:  onA100(matrix.Runs, withoutCompile),
		},
		{
			name:  "vLLM with gcc and no Python.h",
			image: slim("2.8.0", "12.8", gccAlone, vllm("0.11.0")),
			want:  onA100(matrix.Partial, []string{"error missing-tool vllm", "note runs-without triton"}, "Python.h"),
		},
		{
			name:  "vllm serve on slim",
			image: starting(slim("2.8.0", "12.8", vllm("0.11.0"), serve), "/", "/opt/conda/bin/vllm", "serve"),
			want:  onA100(matrix.Fails, []string{"error missing-tool vllm", "note runs-without triton"}, "Install gcc"),
		},
		{
			name:  "SGLang on slim",
			image: slim("2.8.0", "12.8", sglang),
			want:  onA100(matrix.Partial, []string{"error missing-tool sglang", "note runs-without triton"}),
		},
		{
			name:  "a ptxas of CUDA 12 on driver 470",
			image: oldTorch,
			want: []expectation{{
				gpu: "A100", driver: "470", verdict: matrix.Runs, minDriver: "525.60.13",
				findings: []string{"note no-torch-compile triton"},
			}},
		},
	})
}

func TestWhatXLAAndCuPyNeed(t *testing.T) {
	libraries := ti.Join(cuda12(ti.SystemLibs), cudnn9(ti.SystemLibs))
	wheel := func(release string) ti.Files {
		return ti.Wheel("nvidia-cuda-nvcc-cu12", release, ti.Files{
			"nvidia/cuda_nvcc/bin/ptxas":                      ti.Ptxas(release).Bytes(),
			"nvidia/cuda_nvcc/nvvm/libdevice/libdevice.10.bc": nil,
		})
	}
	elsewhere := onDebian(ti.Join(python311(), tensorflow218(), libraries, ti.Nvcc("12.5")))
	cupy := func(nvrtc string, others ti.Files) ti.Image {
		module := ti.Wheel("cupy-cuda12x", "13.6.0", ti.Files{"cupy/cuda/thrust.so": ti.Lib(voltaToHopper)})
		compiler := ti.SystemLib(ti.SystemLibs, "libnvrtc.so.12", "libnvrtc.so."+nvrtc, "")
		return onDebian(ti.Join(python311(), module, compiler, others))
	}
	headers := ti.Files{"/usr/local/cuda/include/vector_types.h": nil}

	checkScenarios(t, []scenario{
		{name: "JAX with the wheel", image: jaxPlugin("0.6.1", libraries, wheel("12.4")), want: onA100(matrix.Runs, nil)},
		{
			name:  "JAX without ptxas",
			image: jaxPlugin("0.6.1", libraries),
			want:  onA100(matrix.Fails, []string{"error missing-tool jax"}, "ptxas"),
		},
		{
			name:  "a ptxas that does not know the GPU",
			image: jaxPlugin("0.6.1", libraries, wheel("11.0")),
			want:  expect("RTX 3090", matrix.Fails, []string{"error compiler-too-old jax"}, "pip install 'nvidia-cuda-nvcc-cu12>=11.1'"),
		},
		{
			name:  "a ptxas that has dropped the GPU",
			image: jaxPlugin("0.6.1", libraries, wheel("13.0")),
			want:  expect("V100", matrix.Fails, []string{"error no-kernel jax", "error unsupported-gpu jax"}),
		},
		{
			name:  "an older one on PATH comes before the wheel's",
			image: withEnv(jaxPlugin("0.4.38", libraries, wheel("12.6"), nvcc("12.1")), "PATH=/usr/local/cuda/bin"),
			want:  onA100(matrix.Fails, []string{"error compiler-too-old jax"}, "before the one in /usr/local/cuda-12.1/bin"),
		},
		{
			name:  "TensorFlow with a toolkit where it does not look",
			image: elsewhere,
			want:  onA100(matrix.Partial, []string{"error missing-tool tensorflow"}, "/usr/local/cuda-12.5/nvvm/libdevice"),
		},
		{
			name:  "XLA_FLAGS leads it there",
			image: withEnv(elsewhere, "XLA_FLAGS=--xla_dump_to=/tmp/x --xla_gpu_cuda_data_dir=/usr/local/cuda-12.5"),
			want:  onA100(matrix.Runs, nil),
		},
		{
			name:  "CuPy without headers",
			image: cupy("12.6.85", nil),
			want:  onA100(matrix.Fails, []string{"error missing-tool cupy"}, "cuda_fp16.h"),
		},
		{name: "CuPy with them", image: cupy("12.6.85", headers), want: onA100(matrix.Runs, nil)},
		{name: "CuPy needs none before NVRTC 12.2", image: cupy("12.1.105", nil), want: onA100(matrix.Runs, nil)},
	})
}

func TestWhatNeedsNvcc(t *testing.T) {
	runtime := func(others ...ti.Files) ti.Image { return slim("2.8.0", "12.8", buildTools(), ti.Join(others...)) }
	deepspeed := pythonPackage("deepspeed", "0.15.1")
	flashinfer := ti.Wheel("flashinfer-python", "0.6.1", ti.Files{"flashinfer/__init__.py": nil})
	jitCache := ti.Wheel("flashinfer-jit-cache", "0.6.1", ti.Files{"flashinfer_jit_cache/page.so": ti.Lib(voltaToHopper)})

	checkScenarios(t, []scenario{
		{name: "DeepSpeed with nvcc", image: devel(deepspeed), want: onA100(matrix.Runs, nil)},
		{
			name:  "DeepSpeed without",
			image: runtime(deepspeed),
			want:  onA100(matrix.Partial, []string{"error missing-tool deepspeed"}, "CUDA_HOME does not exist"),
		},
		{
			name:  "DeepSpeed with another major than PyTorch's",
			image: runtime(deepspeed, nvcc("11.8")),
			want:  onA100(matrix.Partial, []string{"error mixed-cuda deepspeed"}, "nvcc of CUDA 12.8"),
		},
		{
			name:  "FlashInfer without",
			image: runtime(flashinfer),
			want:  onA100(matrix.Partial, []string{"error missing-tool flashinfer"}),
		},
		{name: "FlashInfer with its JIT cache", image: runtime(flashinfer, jitCache), want: onA100(matrix.Runs, nil)},
		{
			name:  "vLLM 0.22 samples with FlashInfer",
			image: runtime(flashinfer, vllm("0.22.0", "flashinfer-python")),
			want:  onA100(matrix.Partial, []string{"error missing-tool vllm"}, "nvcc"),
		},
		{
			name:  "vLLM 0.34 does without",
			image: runtime(flashinfer, vllm("0.34.0", "flashinfer-python")),
			want:  onA100(matrix.Runs, []string{"note runs-without flashinfer"}),
		},
	})
}

func TestReleasesThatDoNotGoTogether(t *testing.T) {
	bitsandbytes := func(version string) ti.Files {
		return ti.Wheel("bitsandbytes", version, ti.Files{"bitsandbytes/libbitsandbytes_cuda128.so": ti.Lib(voltaToHopper)})
	}
	withNumPy := func(version string) ti.Image {
		return ti.Of(ti.Torch("2.0.1", "11.7", voltaToHopper), pythonPackage("numpy", version))
	}

	builtFor := func(names ...string) ti.Image {
		module := ti.ELF{Fatbins: []string{"sm_80"}, Strings: names}.Bytes()
		ops := ti.Wheel("ops", "1.0", ti.Files{"ops/core.cpython-311-x86_64-linux-gnu.so": module})
		return devel(ops, pythonPackage("numpy", "2.2.0"))
	}

	cudnn := func(dir, label string) ti.Files {
		return ti.Files{
			dir + "/libcudnn.so.9":       ti.ELF{SOName: "libcudnn.so.9"}.Bytes(),
			dir + "/libcudnn_graph.so.9": ti.ELF{SOName: "libcudnn_graph.so.9", Strings: []string{label}}.Bytes(),
		}
	}
	torch := ti.Wheel("torch", "2.7.1", ti.TorchPackage("2.7.1", "12.6", voltaToHopper, "libcudnn.so.9"), "nvidia-cudnn-cu12==9.5.1.17")
	hidden := func(label string) ti.Image {
		return withEnv(ti.Of(torch, cudnn("/opt/lib", label)), "LD_LIBRARY_PATH=/opt/lib")
	}

	checkScenarios(t, []scenario{
		{
			name:  "PyTorch 2.0 with NumPy 2",
			image: withNumPy("2.0.1"),
			want:  onA100(matrix.Partial, []string{"error broken-pin pytorch"}, "pip install 'numpy<2'"),
		},
		{name: "with NumPy 1", image: withNumPy("1.26.4"), want: onA100(matrix.Runs, nil)},
		{
			name:  "any module that is built for NumPy 1",
			image: builtFor("numpy.core.multiarray"),
			want:  onA100(matrix.Partial, []string{"error broken-pin ops"}, "numpy<2"),
		},
		{
			name:  "one for both",
			image: builtFor("numpy._core._multiarray_umath", "numpy.core._multiarray_umath"),
			want:  onA100(matrix.Runs, nil),
		},
		{
			name:  "bitsandbytes 0.45.0 with Triton 3.2",
			image: devel(bitsandbytes("0.45.0")),
			want:  onA100(matrix.Partial, []string{"error broken-pin bitsandbytes"}, "triton.ops"),
		},
		{name: "0.45.1", image: devel(bitsandbytes("0.45.1")), want: onA100(matrix.Runs, nil)},
		{
			name:  "an older cuDNN that is named only for its major",
			image: hidden("cudnn_version_9_1_0_70_c34102860_e0"),
			want:  onA100(matrix.Partial, []string{"error library-too-old cudnn"}, "9.1.0 loads"),
		},
		{name: "a newer one", image: hidden("cudnn_version_9_24_0_43_"), want: onA100(matrix.Runs, nil)},
	})
}

func TestCPUBuildsBesideAGPUFramework(t *testing.T) {
	module := func(name, file string, needed ...string) ti.Files {
		return ti.Wheel(name, "2.1.1", ti.Files{name + "/" + file: ti.Lib("", needed...)}, "torch")
	}
	fallsBack := ti.Files{
		"/app/linux-x64/libggml.so":           ti.ELF{SOName: "libggml.so"}.Bytes(),
		"/app/linux-x64-cuda/libggml.so":      ti.ELF{SOName: "libggml.so", Needed: []string{"libggml-cuda.so"}}.Bytes(),
		"/app/linux-x64-cuda/libggml-cuda.so": ti.Lib(voltaToHopper, "libcudart.so.12"),
	}
	onlyCUDA := ti.Join(fallsBack)
	delete(onlyCUDA, "/app/linux-x64/libggml.so")

	checkScenarios(t, []scenario{
		{
			name:  "torch-scatter, built without nvcc",
			image: devel(module("torch_scatter", "_scatter_cpu.so", "libtorch_cuda.so")),
			want:  onA100(matrix.Partial, []string{"error cpu-build torch-scatter"}, "FORCE_CUDA"),
		},
		{
			name:  "an unknown extension with a module for the CPU alone",
			image: devel(module("knn", "_knn_cpu.so", "libtorch_cuda.so")),
			want:  onA100(matrix.Partial, []string{"error cpu-build knn"}),
		},
		{
			name: "one that was asked for, and is built for another PyTorch",
			image: ti.Of(torchDefining("2.8.0", newNodeName), torchExtension("harmonics", "0.9", "", calls(oldNodeName)),
				ti.Files{ti.Site + "/torch/__init__.py": nil, ti.Site + "/harmonics/__init__.py": ti.Lines("import torch")}),
			want: onA100(matrix.Partial, []string{"error missing-symbol harmonics"}),
		},
		{
			name:  "an extension that is meant for the CPU",
			image: devel(module("text", "_text.so", "libtorch_cuda.so")),
			want:  onA100(matrix.Runs, nil),
		},
		{
			name:  "a companion for another CUDA",
			image: devel(module("codec", "_codec.so", "libcudart.so.13")),
			want:  onA100(matrix.Partial, []string{"error missing-library cuda"}, "codec 2.1.1 needs libcudart.so.13"),
		},
		{
			name: "one that has a build for this CUDA too",
			image: devel(ti.SystemLib(ti.SystemLibs, "libcudart.so.12", "libcudart.so.12.8.90", ""), ti.Wheel("codec", "1.0",
				ti.Files{"codec/_a.so": ti.Lib("", "libcudart.so.13"), "codec/_b.so": ti.Lib("", "libcudart.so.12")}, "torch")),
			want: onA100(matrix.Runs, nil),
		},
		{
			name:  "node-llama-cpp without CUDA's libraries",
			image: ti.Of(fallsBack),
			want:  onA100(matrix.CPUOnly, []string{"error missing-library cuda"}),
		},
		{
			name:  "a llama.cpp that has no other build",
			image: ti.Of(onlyCUDA),
			want:  onA100(matrix.Fails, []string{"error missing-library cuda"}),
		},
	})
}

func TestACPUWheelOverItsTwin(t *testing.T) {
	const shared = "onnxruntime/capi/onnxruntime_pybind11_state.so"
	ofCPU, ofGPU := ti.Lib(""), ti.ELF{Strings: []string{"CUDAExecutionProvider"}, Needed: []string{"libc.so.6"}}.Bytes()
	twins := func(winner []byte) ti.Image {
		return devel(
			ti.SizedWheel("onnxruntime", "1.23.0", ti.Files{shared: ofCPU}),
			ti.SizedWheel("onnxruntime-gpu", "1.23.0", ti.Files{
				shared: ofGPU, "onnxruntime/capi/libonnxruntime_providers_cuda.so": ti.Lib(voltaToHopper),
			}),
			ti.Files{ti.Site + "/" + shared: winner},
		)
	}
	xgboost := devel(
		ti.SizedWheel("xgboost", "3.0.0", ti.Files{"xgboost/lib/libxgboost.so": ti.Lib(voltaToHopper)}),
		ti.SizedWheel("xgboost-cpu", "3.0.0", ti.Files{"xgboost/lib/libxgboost.so": ti.Lib("", "libtorch_cuda.so")}),
	)

	checkScenarios(t, []scenario{
		{name: "the CPU's has won", image: twins(ofCPU), want: onA100(matrix.Partial, []string{"error cpu-build onnxruntime"})},
		{name: "the GPU's has won", image: twins(ofGPU), want: onA100(matrix.Runs, nil)},
		{name: "the kernels are gone", image: xgboost, want: onA100(matrix.Partial, []string{"error cpu-build xgboost"})},
	})
}

// Upgrading PyTorch leaves the cuFile for CUDA 12 behind, which exports operator delete by accident.
func TestAnUnusedCopyThatDefinesASymbolOfTheSystem(t *testing.T) {
	const operatorDelete = "_ZdlPvm"
	module := library("", "sm_80", calls(operatorDelete), "libcufile.so.0", "libstdc++.so.6", "libc.so.6")
	withoutSystem := ti.Of(
		ti.Wheel("ops", "1.0", ti.Files{"ops/_C.so": module}),
		ti.Files{ti.SystemLibs + "/libcufile.so.0": library("libcufile.so.0", "", defines("cuFileRead"))},
		ti.Wheel("nvidia-cufile-cu12", "1.11.1.6", ti.Files{
			"nvidia/cufile/lib/libcufile.so.0": library("libcufile.so.0", "", defines(operatorDelete)),
		}),
	)

	checkScenarios(t, []scenario{{name: "without a system", image: withoutSystem, want: onA100(matrix.Runs, nil)}})
}
