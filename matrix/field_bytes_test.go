package matrix_test

import (
	"archive/zip"
	"slices"
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

// These are miniatures of software whose GPU code is not in the fatbins of an installed library.

func verdictOn(gpu string, verdict matrix.Verdict, code string, mentions ...string) outcome {
	return outcome{gpu: gpu, verdict: verdict, code: code, mentions: mentions}
}

var hasNoGPUCode = []outcome{verdictOn("A100", matrix.CPUOnly, "no-gpu-code")}

// toolkitLibraries are those of nvidia/cuda, which serve every GPU here.
func toolkitLibraries() ti.Files {
	return ti.Files{
		"/usr/lib/x86_64-linux-gnu/libcudart.so.12": ti.ELF{SOName: "libcudart.so.12"}.Bytes(),
		"/usr/lib/x86_64-linux-gnu/libcublas.so.12": ti.ELF{SOName: "libcublas.so.12", Fatbins: []string{ti.FromVolta}}.Bytes(),
	}
}

// onBothBases starts a command on Debian and on nvidia/cuda. The libraries that it does not use change nothing.
func onBothBases(name string, files ti.Files, command string, want ...outcome) []startCase {
	return []startCase{
		{name + ", on Debian", fromDebian(files).cmd(command), want},
		{name + ", on CUDA", fromDebian(toolkitLibraries(), files).cmd(command), want},
	}
}

func programWith(data []byte, needed ...string) []byte {
	return ti.ELF{Program: true, Data: data, Needed: needed}.Dynamic().Bytes()
}

func launcherWith(data ...[]byte) []byte {
	return programWith(slices.Concat([]byte("cuLaunchKernel"), slices.Concat(data...)), "libcuda.so.1")
}

// withTorch has a PyTorch that serves every GPU here, and other files in its site-packages folder.
func withTorch(packages ...ti.Files) starter {
	site := ti.SiteOf("/usr/local", "3.12")
	return fromDebian(ti.PythonIn("/usr/local", "3.12"), newTorchIn(site), ti.Join(packages...).Under(site))
}

func TestPTXAsText(t *testing.T) {
	candle := launcherWith(ti.PTX("affine", "8.4", "sm_80"), ti.PTX("softmax", "8.4", "sm_80"))
	jit := verdictOn("A100", matrix.JIT, "jit", "compute_80")
	ffmpeg := ti.ELF{Data: ti.PTX("scale", "6.0", "sm_30")}.Bytes()

	checkStarts(t, slices.Concat(
		onBothBases("candle", ti.Files{"/app/server": candle}, "/app/server", jit, failsOn("T4", "no-kernel", "server")),
		onBothBases("gpu-burn", ti.Files{"/app/gpu_burn": launcherWith(), "/app/compare.ptx": ti.PTX("compare", "8.4", "sm_80")},
			"/app/gpu_burn", jit, failsOn("T4", "no-kernel", "gpu_burn")),
		onBothBases("a loose fatbin", ti.Files{"/app/burn": launcherWith(), "/app/kernels/all.fatbin": ti.Fatbin("sm_80")},
			"/app/burn", runsOn("A100"), failsOn("H100", "no-kernel")),
		onBothBases("a cubin in a program", ti.Files{"/app/aot": launcherWith(ti.Read("elf/sm_90a.cubin"))},
			"/app/aot", runsOn("H100"), failsOn("A100", "no-kernel")),
		onBothBases("test data", ti.Files{"/app/web": ti.Program(""), "/app/tests/k.ptx": ti.PTX("k", "8.4", "sm_80")},
			"/app/web", hasNoGPUCode...),
		[]startCase{{
			"a package's PTX for one generation, beside PyTorch",
			withTorch(ti.Package("attn", "1", ti.Files{
				"attn/_C.so": ti.Lib("", "libtorch_cuda.so"), "attn/csrc/fast.ptx": ti.PTX("fast", "8.8", "sm_100a"),
			})).cmd("python3"), servesA100,
		}, {
			"a library that launches nothing itself, beside PyTorch",
			withTorch(ti.Package("av", "12", ti.Files{"av.libs/libavfilter.so.9": ffmpeg})).cmd("python3"), servesA100,
		}},
	))

	for _, files := range []ti.Files{
		{"/app/server": candle},
		{"/app/server": launcherWith(), "/app/k.ptx": ti.PTX("k", "8.4", "sm_80")},
	} {
		image := scan(t, fromDebian(files).cmd("/app/server"))
		checkResult(t, judgeOnCluster(t, image, expectation{gpu: "A100", driver: "535"}).Results[0], expectation{
			verdict: matrix.Fails, minDriver: "550.54.14", findings: []string{"error ptx-too-new server"},
		})
	}
}

func TestLibrariesInArchives(t *testing.T) {
	java := ti.Files{"/usr/bin/java": ti.Program("")}
	xgboost := ti.Files{"lib/linux/x86_64/libxgboost4j.so": ti.Lib("sm_75 sm_80")}.Zip(zip.Deflate)
	onnx := ti.Files{
		"libonnxruntime.so":                  ti.ELF{SOName: "libonnxruntime.so.1"}.Bytes(),
		"libonnxruntime4j_jni.so":            ti.Lib("", "libonnxruntime.so.1"),
		"libonnxruntime_providers_shared.so": ti.Lib(""),
		"libonnxruntime_providers_cuda.so":   ti.Lib("sm_80", "libcublas.so.12", "libonnxruntime_providers_shared.so"),
	}.Under("ai/onnxruntime/native/linux-x64").Zip(zip.Deflate)
	byKernels := []outcome{runsOn("A100"), failsOn("H100", "no-kernel")}

	checkStarts(t, slices.Concat(
		onBothBases("XGBoost", ti.Join(java, ti.Files{"/app/xgboost4j-gpu.jar": xgboost}), "java", byKernels...),
		onBothBases("a wheel", ti.Join(java, ti.Files{"/app/ops.whl": xgboost}), "java", hasNoGPUCode...),
		[]startCase{
			{"ONNX Runtime", fromDebian(toolkitLibraries(), java, ti.Files{"/app/ort.jar": onnx}).cmd("java"), byKernels},
			{"ONNX Runtime without cuBLAS", fromDebian(java, ti.Files{"/app/ort.jar": onnx}).cmd("java"),
				[]outcome{verdictOn("A100", matrix.CPUOnly, "missing-library", "libcublas.so.12")}},
			{"beside PyTorch", withTorch(ti.Package("h2o", "3", ti.Files{"h2o/h2o.jar": xgboost})).
				with(ti.Files{"/opt/download.zip": xgboost}).cmd("python3"), []outcome{runsOn("H100")}},
		},
	))
}

func TestTensorRTEngines(t *testing.T) {
	library := ti.ELF{SOName: "libnvinfer.so.10", Fatbins: []string{ti.FromVolta}}.Bytes()
	server := fromDebian(ti.Files{
		"/usr/lib/x86_64-linux-gnu/libnvinfer.so.10": library, "/app/infer": ti.Program("", "libnvinfer.so.10"),
	})
	python := withTorch(ti.Package("tensorrt", "10.9.0", ti.Files{"tensorrt_libs/libnvinfer.so.10": library}))
	engine := ti.Files{"/models/yolo.engine": ti.Engine(86)}
	unknownLayout := ti.Files{"/models/yolo.engine": append([]byte("ftrt"), make([]byte, 600)...)}
	onlyOn86 := []outcome{runsOn("A10"), verdictOn("L40S", matrix.Partial, "no-kernel", "yolo.engine", "8.6")}

	checkStarts(t, []startCase{
		{"a program", server.with(engine).cmd("/app/infer"), onlyOn86},
		{"beside PyTorch", python.with(engine).cmd("python3"), onlyOn86},
		{"one for each GPU", server.with(engine, ti.Files{"/models/ada/yolo.plan": ti.Engine(89)}).cmd("/app/infer"),
			[]outcome{runsOn("A10"), runsOn("L40S")}},
		{"in a cache", python.with(engine.Under("/root/.cache")).cmd("python3"), servesA100},
		{"without TensorRT", withTorch().with(engine).cmd("python3"), servesA100},
		{"of an unknown layout", server.with(unknownLayout).cmd("/app/infer"), []outcome{unknownOn("A100", "yolo.engine")}},
	})
}

func TestGPUUseThatCannotBeRead(t *testing.T) {
	site := ti.SiteOf("/usr/local", "3.12")
	python := ti.PythonIn("/usr/local", "3.12")
	nvenc := ti.ELF{Program: true, Strings: []string{"libcuda.so.1", "libnvidia-encode.so.1"}}.Bytes()
	imageio := ti.Package("imageio-ffmpeg", "0.6.0", ti.Files{"imageio_ffmpeg/binaries/ffmpeg-linux": nvenc})
	debians := ti.Files{
		"/usr/bin/ffmpeg": ti.Program("", "libavcodec.so.59"),
		"/usr/lib/x86_64-linux-gnu/libavcodec.so.59": ti.ELF{Strings: []string{"libnvidia-encode.so.1"}}.Bytes(),
	}
	julia := ti.Files{"/usr/local/bin/julia": ti.Program(""), "/opt/julia/packages/CUDA/ja0IX/src/CUDA.jl": []byte("module")}
	downloaded := ti.Files{"/opt/julia/artifacts/0a1b/lib/libcublas.so.12": ti.Lib(ti.FromVolta)}
	app := func(content []byte) ti.Files { return ti.Files{"/app/main": content} }

	checkStarts(t, slices.Concat(
		onBothBases("PyInstaller", app(ti.Frozen(ti.Program(""), "torch/lib/libtorch_cuda.so")), "/app/main",
			unknownOn("A100", "/app/main", "PyInstaller")),
		onBothBases("PyInstaller for the CPU", app(ti.Frozen(ti.Program(""), "libz.so.1")), "/app/main", hasNoGPUCode...),
		onBothBases("the driver by name", app(programWith([]byte("libcuda.so.1"))), "/app/main", unknownOn("A100", "driver")),
		onBothBases("a launch without kernels", app(launcherWith()), "/app/main", unknownOn("A100", "launches")),
		onBothBases("Debian's FFmpeg", debians, "ffmpeg", unknownOn("A100", "libavcodec", "video")),
		onBothBases("FFmpeg that is not started", ti.Join(debians, app(ti.Program(""))), "/app/main", hasNoGPUCode...),
		onBothBases("imageio-ffmpeg", ti.Join(python, imageio.Under(site)), "python3", unknownOn("A100", "ffmpeg-linux")),
		onBothBases("CUDA.jl", julia, "julia", unknownOn("A100", "CUDA.jl")),
		[]startCase{
			{"CUDA.jl after its download", fromDebian(julia, downloaded).cmd("julia"), servesA100},
			{"imageio-ffmpeg beside PyTorch", withTorch(imageio).with(debians).cmd("python3"), servesA100},
			{"a base image", fromDebian(toolkitLibraries(), debians).cmd("bash"), servesA100},
			{"a program that uses the base's libraries",
				fromDebian(toolkitLibraries(), app(ti.Program("", "libcublas.so.12"))).cmd("/app/main"), servesA100},
		},
	))
}

func TestAnExtensionInPyTorchsCache(t *testing.T) {
	cached := ti.Files{"/root/.cache/torch_extensions/py312_cu128/fused/fused.so": ti.Lib("sm_80", "libtorch_cuda.so")}

	checkStarts(t, []startCase{
		{"without nvcc", withTorch().with(cached).cmd("python3"),
			[]outcome{runsOn("A100"), verdictOn("H100", matrix.Partial, "no-kernel", "fused")}},
		{"with nvcc", withTorch().with(cached, ti.Tools("/usr/local/cuda/bin", "nvcc")).cmd("python3"), []outcome{runsOn("H100")}},
	})
}

func TestAFilesFatbinsAreWeighedTogether(t *testing.T) {
	const broad = "sm_75 sm_80 sm_86 sm_90 sm_120"
	objects := func(count int, targets string, others ...string) ti.Image {
		fatbins := append(slices.Repeat([]string{targets}, count), others...)
		return fromDebian(ti.Files{"/app/sim": ti.ELF{Program: true, Fatbins: fatbins}.Dynamic().Bytes()}).cmd("/app/sim")
	}

	kernels := ti.Package("cue-ops", "1", ti.Files{"cue_ops/lib/libcue_ops.so": ti.Lib(broad)})
	module := func(needed ...string) ti.Files {
		file := ti.ELF{Fatbins: []string{"sm_90a", "sm_100a"}, Needed: needed, RunPath: "$ORIGIN/../cue_ops/lib"}
		return ti.Package("cue-torch", "1", ti.Files{"cue_torch/_ext.so": file.Bytes()}, "cue-ops")
	}

	checkStarts(t, []startCase{
		{"six narrow objects and a broad helper", objects(6, "sm_86", broad),
			[]outcome{runsOn("A10"), failsOn("A100", "no-kernel", "Most of sim"), failsOn("H100", "no-kernel")}},
		{"the same with PTX", objects(6, "sm_80 compute_80", broad), []outcome{verdictOn("H100", matrix.JIT, "jit")}},
		{"fast paths for Hopper", objects(6, "sm_90a", broad), []outcome{runsOn("A100"), runsOn("H100")}},
		{"a few kernels for Ada", objects(2, "sm_89", broad, broad, broad), []outcome{runsOn("T4"), runsOn("H100")}},
		{"kernels for each generation", objects(6, "sm_80", "sm_90a", broad), []outcome{runsOn("A100"), runsOn("H100")}},

		{"a module with only fast paths", withTorch(kernels, module("libcue_ops.so", "libtorch_cuda.so")).cmd("python3"),
			[]outcome{runsOn("A100"), runsOn("H100"), verdictOn("V100", matrix.Partial, "no-kernel", "cue-ops")}},
		{"one that links only to PyTorch", withTorch(module("libtorch_cuda.so")).cmd("python3"),
			[]outcome{runsOn("H100"), verdictOn("A100", matrix.Partial, "no-kernel")}},
	})
}

func TestAProgramForEachGPU(t *testing.T) {
	routers := fromDebian(ti.Files{
		"router-75": ti.Program("sm_75"), "router-80": ti.Program("sm_80"),
		"router-90": ti.Program("sm_90"), "router-120": ti.Program("sm_120"),
	}.Under("/usr/local/bin"))
	const query = `cap=$(nvidia-smi --query-gpu=compute_cap --format=csv | sed -n 2p | sed 's/\.//g')`
	anyOfThem := []outcome{runsOn("T4"), runsOn("L40S"), runsOn("H100"), runsOn("RTX 5090"), failsOn("V100", "no-kernel")}

	checkStarts(t, []startCase{
		{"by a condition", routers.script(query,
			`if [ "$cap" -eq 75 ]; then exec router-75 "$@"`, `elif [ "$cap" -lt 90 ]; then exec router-80 "$@"`,
			`elif [ "$cap" -eq 90 ]; then exec router-90 "$@"`, `else exec router-120 "$@"; fi`).cmd(), anyOfThem},
		{"by its name", routers.script(query, `exec "router-$cap" "$@"`).cmd(), anyOfThem},
		{"by the user", routers.cmd("bash"), anyOfThem},
		{"always the same", routers.cmd("router-80"), []outcome{runsOn("A100"), failsOn("H100", "no-kernel", "router-80")}},
	})
}

func TestCuRANDByItselfNeedsTheDriverOfItsCubins(t *testing.T) {
	image := scan(t, fromDebian(ti.Files{"/usr/lib/libcurand.so.10.3.9.90": ti.Lib("sm_80")}).cmd("bash"))

	result := judgeOnCluster(t, image, expectation{gpu: "A100"}).Results[0]
	checkResult(t, result, expectation{verdict: matrix.Runs, minDriver: "525.60.13"})
}
