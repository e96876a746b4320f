package testimage

import "strings"

// This file has look-alikes of published images: their layouts, variables, commands
// and targets, as their Dockerfiles and build scripts give them.

// SystemLibs is where Debian and Ubuntu put libraries.
const SystemLibs = "/usr/lib/x86_64-linux-gnu"

const (
	distPackages = "/usr/local/lib/python3.12/dist-packages"
	fromTuring   = "sm_75 sm_80 sm_86 sm_90 sm_100 sm_120"
	fromAmpere   = "sm_80 sm_90 sm_100 sm_120"
)

// cudaPath is the PATH of nvidia/cuda, and of the images that are built on it.
const cudaPath = "PATH=/usr/local/nvidia/bin:/usr/local/cuda/bin:" + SystemPath

var driverVariables = []string{"NVIDIA_VISIBLE_DEVICES=all", "NVIDIA_DRIVER_CAPABILITIES=compute,utility"}

// SystemLib is a library as Debian or an RPM lays it out, without its package.
func SystemLib(dir, soname, file, targets string, needed ...string) Files {
	return Files{
		dir + "/" + file:   ELF{Fatbins: oneFatbin(targets), SOName: soname, Needed: needed}.Bytes(),
		dir + "/" + soname: Symlink(file),
	}
}

// CompatDriver is cuda-compat's libcuda, with its note in JSON.
func CompatDriver(driver, note string) Files {
	return Files{
		"libcuda.so.1":         Symlink("libcuda.so." + driver),
		"libcuda.so." + driver: ELF{SOName: "libcuda.so.1", Strings: []string{note}}.Bytes(),
	}
}

func compatNote(cuda, branches string) string {
	return `{"format":1,"CUDA version":"` + cuda + `","driver":[` + branches + `],"device":[1,2,7,8,9,10,11,12,13,14]}`
}

// TensorFlowPackage is TensorFlow as pip lays it out, relative to site-packages.
func TensorFlowPackage(version, cuda, cudnn, declared, targets string) Files {
	capabilities := "['" + strings.ReplaceAll(declared, " ", "', '") + "']"
	buildInfo := "build_info = collections.OrderedDict([('cuda_compute_capabilities', " + capabilities +
		"), ('cuda_version', '" + cuda + "'), ('cudnn_version', '" + cudnn + "')])"

	return Package("tensorflow", version, Files{
		"tensorflow/libtensorflow_cc.so.2":         Lib(targets),
		"tensorflow/python/platform/build_info.py": []byte(buildInfo),
	})
}

// toolkit is CUDA 12 or 13 as NVIDIA's Debian packages install it.
func toolkit(release, targets string) Files {
	dir := "/usr/local/cuda-" + release + "/targets/x86_64-linux/lib"
	major, _, _ := strings.Cut(release, ".")

	// The sonames of cuFFT and cuSOLVER are one behind CUDA's.
	fftAndSolver := "11"
	if major == "13" {
		fftAndSolver = "12"
	}

	return Join(
		SystemLib(dir, "libcudart.so."+major, "libcudart.so."+release+".96", ""),
		SystemLib(dir, "libcublas.so."+major, "libcublas.so."+release+".2.14", targets),
		Files{
			dir + "/libcufft.so." + fftAndSolver:    Lib(targets),
			dir + "/libcusolver.so." + fftAndSolver: Lib(targets),
			dir + "/libcusparse.so.12":              Lib(targets),
			dir + "/stubs/libcuda.so":               ELF{SOName: "libcuda.so.1"}.Bytes(),

			"/usr/local/cuda":                         Symlink("/etc/alternatives/cuda"),
			"/etc/alternatives/cuda":                  Symlink("/usr/local/cuda-" + release),
			"/usr/local/cuda-" + release + "/lib64":   Symlink("targets/x86_64-linux/lib"),
			"/etc/ld.so.conf":                         []byte("include /etc/ld.so.conf.d/*.conf"),
			"/etc/ld.so.conf.d/000_cuda.conf":         []byte("/usr/local/cuda/targets/x86_64-linux/lib"),
			"/etc/ld.so.conf.d/x86_64-linux-gnu.conf": []byte(SystemLibs),
		},
	)
}

// ngcBase is what NVIDIA's framework images share.
func ngcBase(cuda, driver, branches string, frameworks Files) Image {
	base := Join(
		Debian(),
		DebianPython("3.12"),
		ngcScripts(),
		BuildTools("/usr", "3.12"),
		Nvcc(cuda),
		toolkit(cuda, fromTuring),
		CompatDriver(driver, compatNote(cuda, branches)).Under("/usr/local/cuda-"+cuda+"/compat/lib.real"),
		SystemLib(SystemLibs, "libcudnn.so.9", "libcudnn.so.9.13.1", fromTuring),
		SystemLib(SystemLibs, "libnccl.so.2", "libnccl.so.2.27.7", fromTuring),
		SystemLib(SystemLibs, "libnvinfer.so.10", "libnvinfer.so.10.13.3", fromTuring),
		SystemLib(SystemLibs, "libnvshmem_host.so.3", "libnvshmem_host.so.3.4.5", fromAmpere),
		SystemLib("/opt/hpcx/ucc/lib", "libucc.so.1", "libucc.so.1.0.0", "", "libucs.so.0"),
		SystemLib("/opt/hpcx/ucx/lib", "libucs.so.0", "libucs.so.0.0.0", "", "libucm.so.0"),
		SystemLib("/opt/hpcx/ucx/lib", "libucm.so.0", "libucm.so.0.0.0", ""),
		Files{
			"/opt/hpcx/ucc/lib/ucc/libucc_ec_cuda.so": Lib("sm_80 sm_90", "libucc.so.1"),
			"/etc/ld.so.conf.d/hpcx.conf":             []byte("/opt/hpcx/ucc/lib\n/opt/hpcx/ucx/lib\n"),
		},
	)

	return Image{
		Layers: []Files{withCache(base), frameworks.Under(distPackages)},
		Labels: map[string]string{"com.nvidia.cuda.version": "9.0"},
		Env: append([]string{
			cudaPath,
			"ENV=/etc/shinit_v2",
			"BASH_ENV=/etc/bash.bashrc",
			"_CUDA_COMPAT_PATH=/usr/local/cuda/compat",
			"CUDA_VERSION=" + cuda + ".1.012",
			"CUDA_DRIVER_VERSION=" + driver,
			"NVIDIA_REQUIRE_CUDA=cuda>=9.0",
			"TRITON_PTXAS_PATH=/usr/local/cuda/bin/ptxas",
			"LD_LIBRARY_PATH=" + distPackages + "/torch/lib:/usr/local/cuda/compat/lib:/usr/local/nvidia/lib64",
		}, driverVariables...),
		Entrypoint: []string{NvidiaEntrypoint},
		WorkDir:    "/workspace",
	}
}

// Ptxas is the assembler of a CUDA release.
func Ptxas(release string) ELF {
	return ELF{Program: true, Strings: []string{"Cuda compilation tools, release " + release + ", V"}}
}

// BuildTools is gcc and g++, with the headers of the C library and of a Python, such as "3.12" in "/usr".
func BuildTools(prefix, python string) Files {
	headers := Files{"/usr/include/stdlib.h": nil, prefix + "/include/python" + python + "/Python.h": nil}
	return Join(Tools("/usr/bin", "gcc g++"), headers)
}

// Nvcc is CUDA's compiler in /usr/local/cuda-RELEASE, with ptxas and libdevice.
func Nvcc(release string) Files {
	compiler := Files{"/bin/ptxas": Ptxas(release).Bytes(), "/nvvm/libdevice/libdevice.10.bc": nil}
	return Join(Tools("/bin", "nvcc"), compiler).Under("/usr/local/cuda-" + release)
}

func triton(version string) Files {
	return Package("triton", version, Files{"triton/_C/libtriton.so": Lib("")})
}

// NGCPyTorch is like nvcr.io/nvidia/pytorch:25.09-py3.
func NGCPyTorch() Image {
	const module = ".cpython-312-x86_64-linux-gnu.so"
	extension := func(targets string) []byte { return Lib(targets, "libtorch_cuda.so", "libcudart.so.13") }

	return ngcBase("13.0", "580.82.07", "535,550,570,575,580", Join(
		TorchPackage("2.9.0a0+50eac811a6.nv25.9", "13.0", fromTuring+" compute_120",
			"libcudart.so.13", "libcublas.so.13", "libcudnn.so.9", "libnccl.so.2",
			"libnvshmem_host.so.3", "libucc.so.1"),
		triton("3.4.0"),
		Package("flash_attn", "2.7.4.post1", Files{"flash_attn_2_cuda" + module: extension(fromAmpere)}),
		Package("apex", "0.1", Files{
			"amp_C" + module:              extension(fromTuring),
			"fmhalib" + module:            extension(fromAmpere),
			"group_norm_v2_cuda" + module: extension("sm_100"),
		}),
		Package("transformer_engine", "2.7.0", Files{
			"transformer_engine/libtransformer_engine.so": Lib(fromTuring, "libcublas.so.13", "libcudnn.so.9"),
		}),
		Package("torch_tensorrt", "2.9.0a0", Files{"torch_tensorrt/lib/libtorchtrt.so": Lib("", "libnvinfer.so.10")}),
		Package("torchao", "0.13.0", Files{
			"torchao/_C.abi3.so":                    extension(fromTuring),
			"torchao/_C_cutlass_90a.abi3.so":        extension("sm_90a"),
			"torchao/prototype/mxfp8_cuda" + module: extension("sm_100 compute_120"),
		}),
		Package("nvfuser", "0.2.29", Files{"nvfuser_common/lib/libnvf_cutlass.so": extension("sm_100a")}),
		Package("nvidia-dali-cuda130", "1.51.2", Files{"nvidia/dali/libdali_operators.so": Lib(fromTuring)}),
		Package("nvidia-modelopt", "0.33.0", Files{"modelopt/__init__.py": nil}),
	))
}

// NGCTensorFlow is like nvcr.io/nvidia/tensorflow:25.02-tf2-py3.
func NGCTensorFlow() Image {
	const targets = fromTuring + " compute_120"
	return ngcBase("12.8", "570.86.10", "535,550,560,565,570", Join(
		TensorFlowPackage("2.17.0+nv25.2", "12.8", "9", targets, targets),
		Package("horovod", "0.28.1", Files{
			"horovod/tensorflow/mpi_lib.so": Lib(fromTuring, "libnccl.so.2", "libucc.so.1"),
		}),
	))
}

// VLLM is like vllm/vllm-openai.
func VLLM() Image {
	const forDatacenters = "sm_90a sm_100a"
	packages := Join(
		TorchPackage("2.8.0", "12.8", FromVolta, "libcudart.so.12"),
		Package("vllm", "0.11.0", Files{
			"vllm/_C.abi3.so":                          Lib(FromVolta, "libtorch_cuda.so"),
			"vllm/_flashmla_C.abi3.so":                 Lib("sm_90a"),
			"vllm/vllm_flash_attn/_vllm_fa2_C.abi3.so": Lib(fromAmpere),
			"vllm/vllm_flash_attn/_vllm_fa3_C.abi3.so": Lib("sm_90a"),
		}),
		Package("flashinfer-python", "0.3.1", Files{"flashinfer/data/aot/fmha/fmha.so": Lib("sm_100a")}),
		Package("bitsandbytes", "0.47.0", Files{"bitsandbytes/libbitsandbytes_cuda128.so": Lib(FromVolta)}),
		Package("deep_gemm", "2.0.0", Files{"deep_gemm_cpp.so": Lib("", "libtorch_cuda.so", "libcudart.so.12")}),
		Package("deep_ep", "1.2.1", Files{"deep_ep_cpp.cpython-312-x86_64-linux-gnu.so": Lib(forDatacenters)}),
		Package("pplx-kernels", "0.0.1", Files{"pplx_kernels/libpplx_kernels.so": Lib(forDatacenters)}),
	)

	base := Join(Debian(), DebianPython("3.12"), NvidiaScripts(), toolkit("12.8", EveryTarget))
	command := Files{"/usr/local/bin/vllm": ConsoleScript("/usr/bin/python3", "vllm.entrypoints.cli.main")}

	return Image{
		Layers:     []Files{withCache(base), Join(packages.Under(distPackages), command)},
		Env:        append([]string{cudaPath}, driverVariables...),
		Entrypoint: []string{"python3", "-m", "vllm.entrypoints.openai.api_server"},
		WorkDir:    "/vllm-workspace",
	}
}

func ollamaBackEnd(library, major, targets, runPath string) Files {
	cudart, cublas := "libcudart.so."+major, "libcublas.so."+major
	backEnd := ELF{
		Fatbins: []string{targets},
		Needed:  []string{"libggml-base.so", cudart, cublas},
		RunPath: runPath,
	}

	// CUDA 13 has no code for the GPUs before Turing.
	cublasTargets := EveryTarget
	if major == "13" {
		cublasTargets = fromTuring
	}

	return Files{
		library: backEnd.Bytes(),
		cudart:  Lib(""),
		cublas:  Lib(cublasTargets, cudart),
	}
}

func ollama(runPath string, more Files) Image {
	libraries := Join(
		Files{"libggml-base.so": Lib("")},
		ollamaBackEnd("libggml-cuda.so", "12", EveryTarget, runPath).Under("cuda_v12"),
		ollamaBackEnd("libggml-cuda.so", "13", "compute_75 compute_120@13", runPath).Under("cuda_v13"),
		more,
	)

	return Image{
		Layers: []Files{Join(Debian(), libraries.Under("/usr/lib/ollama")), Tools("/usr/bin", "ollama")},
		Env: append([]string{
			"PATH=" + SystemPath,
			"LD_LIBRARY_PATH=/usr/local/nvidia/lib:/usr/local/nvidia/lib64",
		}, driverVariables...),
		Entrypoint: []string{"/bin/ollama"},
		Cmd:        []string{"serve"},
	}
}

// Ollama is like ollama/ollama:0.12.6, whose libraries have no RUNPATH.
func Ollama() Image { return ollama("", nil) }

// OllamaWithMLX is like ollama/ollama from 0.30.
func OllamaWithMLX() Image {
	mlx := ollamaBackEnd("libmlx.so", "13", "compute_75 compute_120@13", "$ORIGIN")
	return ollama("$ORIGIN", mlx.Under("mlx_cuda_v13"))
}

// NvidiaCUDA13 is like nvidia/cuda:13.0.1-runtime-ubuntu24.04.
func NvidiaCUDA13() Image {
	requirement := "NVIDIA_REQUIRE_CUDA=cuda>=13.0"
	for _, brand := range []string{"tesla", "nvidia", "quadro", "quadrortx", "nvidiartx"} {
		for _, branch := range []string{"535,driver<536", "550,driver<551", "570,driver<571", "575,driver<576"} {
			requirement += " brand=" + brand + ",driver>=" + branch
		}
	}

	compat := CompatDriver("580.82.07", compatNote("13.0", "535,550,570,575,580"))
	base := Join(Debian(), NvidiaScripts(), toolkit("13.0", fromTuring), compat.Under("/usr/local/cuda-13.0/compat"))

	return Image{
		Layers: []Files{withCache(base)},
		Env: append([]string{
			cudaPath, requirement, "CUDA_VERSION=13.0.1", "NVIDIA_PRODUCT_NAME=CUDA",
		}, driverVariables...),
		Entrypoint: []string{NvidiaEntrypoint},
	}
}

func torchFromPip(version, cuda, targets, cudnn string) Files {
	return Join(
		Torch(version, cuda, targets, "libcublas.so.12", "libcudnn.so.9"),
		NvidiaWheel("cublas", cuda+".3.1", "libcublas.so.12", targets),
		NvidiaWheel("cudnn", cudnn, "libcudnn.so.9", targets),
		triton("3.0.0").Under(Site),
	)
}

// PyTorchRuntime is like pytorch/pytorch:2.8.0-cuda12.8-cudnn9-runtime.
func PyTorchRuntime() Image {
	return Image{
		Layers:  []Files{Join(Debian(), Conda(), torchFromPip("2.8.0", "12.8", FromVolta, "9.10.2.21"))},
		Env:     append([]string{"PYTORCH_VERSION=2.8.0"}, driverVariables...),
		Cmd:     []string{"/bin/bash"},
		WorkDir: "/workspace",
	}
}

// JupyterPyTorch is like quay.io/jupyter/pytorch-notebook:cuda12-pytorch-2.4.0.
func JupyterPyTorch() Image {
	image := Notebook(Join(BuildTools("/opt/conda", "3.11"), torchFromPip("2.4.0", "12.1", ToHopper, "9.1.0.70")))
	image.Env = append(image.Env, driverVariables...)
	return image
}

// TensorFlowGPU is like tensorflow/tensorflow:2.17.0-gpu.
func TensorFlowGPU() Image {
	const (
		libraryTargets = ToHopper + " compute_90"
		declared       = "sm_60 sm_70 sm_80 sm_89 compute_90"
		built          = "sm_60 sm_70 sm_80 sm_89 sm_90 compute_90"
		stubs          = "/usr/local/cuda-12.3/targets/x86_64-linux/lib/stubs"
	)

	base := Join(
		Debian(),
		DebianPython("3.12"),
		NvidiaScripts(),
		toolkit("12.3", libraryTargets),
		Nvcc("12.3"),
		SystemLib(SystemLibs, "libcudnn.so.8", "libcudnn.so.8.9.6", libraryTargets),
		Files{stubs + "/libcuda.so.1": Symlink("libcuda.so"), "/etc/ld.so.conf.d/z-cuda-stubs.conf": []byte(stubs)},
	)
	tensorflow := TensorFlowPackage("2.17.0", "12.3", "8", declared, built)

	return Image{
		Layers: []Files{withCache(base), tensorflow.Under(distPackages)},
		Env: append([]string{
			cudaPath, "NVIDIA_REQUIRE_CUDA=cuda>=12.3", "CUDA_VERSION=12.3.0",
			"LD_LIBRARY_PATH=/usr/local/nvidia/lib:/usr/local/nvidia/lib64",
		}, driverVariables...),
		Entrypoint: []string{NvidiaEntrypoint},
	}
}
