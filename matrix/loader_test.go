package matrix_test

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestWhichCopyLoads(t *testing.T) {
	program := func(e ti.ELF) ti.Files {
		e.Program, e.Fatbins = true, []string{ti.ToHopper}
		if e.Needed == nil {
			e.Needed = []string{"libcublas.so.12"}
		}
		return ti.Files{"/app/bin/run": e.Bytes(), "/app/good/libcublas.so.12": ti.Lib(ti.ToHopper), "/bad/libcublas.so.12": ti.Lib("sm_52")}
	}
	helper := ti.Files{"/app/good/libhelper.so": ti.Lib("", "libcublas.so.12")}
	good, bad := []want{runs(ampere)}, []want{on(ampere, Fails, "no-kernel", "cuBLAS")}
	config := func(dirs string) ti.Files {
		return ti.Files{"/etc/ld.so.conf": []byte("include ld.so.conf.d/*.conf\r\n"), "/etc/ld.so.conf.d/a.conf": []byte(dirs)}
	}
	tf := tensorflow("2.18.0", "12.5.1", "9", "sm_80", "sm_80")
	pipLibraries := ti.Join(cuda12(ti.Site+"/nvidia/all/lib"), cudnn9(ti.Site+"/nvidia/cudnn/lib"))
	script := func(text string) ti.Files { return ti.Files{"/opt/conda/etc/conda/activate.d/libs.sh": []byte(text)} }
	play(t, []scenario{
		{name: "RPATH beats LD_LIBRARY_PATH", image: withEnv(ti.Of(program(ti.ELF{RPath: "$ORIGIN/../good"})), "LD_LIBRARY_PATH=/bad"), wants: good},
		{name: "LD_LIBRARY_PATH beats RUNPATH", image: withEnv(ti.Of(program(ti.ELF{RunPath: "${ORIGIN}/../good"})), "LD_LIBRARY_PATH=/bad"), wants: bad},
		{name: "RUNPATH switches RPATH off", image: ti.Of(program(ti.ELF{RPath: "/app/good", RunPath: "/bad"})), wants: bad},
		{name: "RUNPATH beats the cache", image: ti.Of(program(ti.ELF{RunPath: "/app/good"}), config("/bad")), wants: good},
		{name: "the cache is in order", image: ti.Of(program(ti.ELF{}), config("/link\n/bad"), ti.Files{"/link": ti.Symlink("app/good")}), wants: good},
		{name: "the cache beats the defaults", image: ti.Of(program(ti.ELF{}), config("/bad"), cuda12(systemLibs)), wants: bad},
		{name: "RPATH is inherited", image: ti.Of(program(ti.ELF{Needed: []string{"libhelper.so"}, RPath: "/app/good"}), helper, config("/bad")), wants: good},
		{name: "RUNPATH is not", image: ti.Of(program(ti.ELF{Needed: []string{"libhelper.so"}, RunPath: "/app/good"}), helper, config("/bad")), wants: bad},
		{
			name: "a private library inherits from its program",
			image: ti.Of(ti.Files{
				"/app/bin/run":           ti.ELF{Program: true, Needed: []string{"libkernels.so", "libcublas.so.12"}, RPath: "$ORIGIN/../lib"}.Bytes(),
				"/app/lib/libkernels.so": ti.Lib("sm_80", "libcudart.so.12"), "/app/lib/libcudart.so.12": ti.Lib(""), "/app/lib/libcublas.so.12": ti.Lib(ti.EveryTarget),
			}),
			wants: []want{runs(ampere), on(blackwell, Fails, "no-kernel", "libkernels.so")},
		},
		{
			name: "a plug-in finds its application's files",
			image: ti.Of(ti.Files{
				"libggml-base.so": ti.Lib(""), "cuda_v12/libcudart.so.12": ti.Lib(""), "cuda_v13/libcudart.so.13": ti.Lib(""),
				"cuda_v12/libggml-cuda.so": ti.ELF{Fatbins: []string{ti.ToHopper}, Needed: []string{"libggml-base.so", "libcudart.so.12"}, RunPath: "$ORIGIN"}.Bytes(),
				"cuda_v13/libggml-cuda.so": ti.ELF{Fatbins: []string{cuda13}, Needed: []string{"libggml-base.so", "libcudart.so.13"}, RunPath: "$ORIGIN"}.Bytes(),
			}.Under("/usr/lib/ollama")),
			wants: []want{runs(pascal), runs(blackwell), runs(ampere).with("535")},
		},
		{
			name:  "a wheel that loads another from Python",
			image: ti.Of(ti.Torch24(), ti.NvidiaWheel("cusolver", "11.4", "libcusolver.so.11", ti.ToHopper), ti.Wheel("raft", "1", ti.Files{"raft/handle.so": ti.Lib("sm_80", "libcusolver.so.11")})),
			wants: []want{on(ampere, Runs, "borrowed-library", "cuSOLVER")},
		},
		{
			name: "TensorRT beside a framework", image: ti.Of(ti.Torch28(), ti.Wheel("tensorrt-cu12-libs", "10.9.0", ti.Files{"tensorrt_libs/libnvinfer.so.10": ti.Lib(ti.FromVolta)})),
			wants: []want{on(volta, Partial, "unsupported-gpu", "TensorRT"), runs(ampere)},
		},
		{
			name: "a spare toolkit", image: ti.Of(cuda12("/usr/local/cuda-12.8/lib64"), ti.Files{"/usr/local/cuda": ti.Symlink("cuda-12.8"), "/usr/local/cuda-13.0/lib64/libcudart.so.13": ti.Lib("")}),
			wants: []want{runs(volta)},
		},
		{
			name: "a build per GPU", image: ti.Of(app("sm_70").Under("/sm70"), app("sm_80").Under("/sm80")),
			wants: []want{runs(volta), runs(ampere), on(hopper, Fails, "no-kernel")},
		},
		{
			name: "Apptainer has no driver in the default folders", image: withEnv(ti.Of(ti.Torch28(), compat("575.57.08", compat129)), "LD_LIBRARY_PATH="+systemLibs+":/usr/local/cuda/compat"),
			wants: []want{runs(ampere), on(ampere, Fails, "compat-mismatch").under("apptainer")},
		},
		{name: "out of reach", image: ti.Of(program(ti.ELF{})), wants: []want{on(ampere, Fails, "missing-library", "not on its search path", "LD_LIBRARY_PATH")}},
		{name: "the host supplies libcuda", image: ti.Of(program(ti.ELF{Needed: []string{"libcuda.so.1", "libnvidia-ml.so.1", "libc.so.6"}})), wants: good},
		{
			name: "a shadowed copy", image: ti.Of(ti.Torch("2.4.0", "12.1", ti.ToHopper, "libcudnn.so.9"), ti.NvidiaWheel("cudnn", "9.1.0.70", "libcudnn.so.9", ti.ToHopper), cudnn9(systemLibs)),
			wants: []want{on(ampere, Runs, "shadowed-library", "loads cuDNN 9.1.0.70", "not cuDNN 9.8.0"), runs(ampere)},
		},
		{
			name: "a linked library is never optional", image: ti.Of(ti.Torch("2.8.0", "12.8", ti.FromVolta, "libcusparseLt.so.0")),
			wants: []want{on(ampere, Fails, "missing-library", "libcusparseLt.so.0: cannot open shared object file")},
		},
		{
			name: "cuDNN for another CUDA",
			image: ti.Of(ti.Torch("2.8.0", "12.8", ti.FromVolta, "libcudnn.so.9"),
				ti.Wheel("nvidia-cudnn-cu13", "9.14.0", ti.Files{"nvidia/cudnn/lib/libcudnn.so.9": ti.Lib(cuda13)})),
			wants: []want{on(ampere, Partial, "mixed-cuda", "build for CUDA 12")},
		},
		{
			name: "an older cuDNN than pinned",
			image: ti.Of(tf, ti.Files{ti.Site + "/tensorflow-2.18.0.dist-info/METADATA": []byte("Name: tensorflow\nVersion: 2.18.0\nRequires-Dist: nvidia-cudnn-cu12==9.3.0.75; extra == 'and-cuda'\n")},
				cuda12(systemLibs), systemLib(systemLibs, "libcudnn.so.9", "libcudnn.so.9.1.0", "sm_80")),
			wants: []want{on(ampere, Partial, "library-too-old", "9.3")},
		},
		{name: "no activation", image: ti.Of(tf, pipLibraries), wants: []want{on(ampere, CPUOnly, "missing-library", "not on its search path")}},
		{
			name:  "activation",
			image: ti.Of(tf, pipLibraries, script(`D=$(dirname "$(python -c 'import nvidia;print(nvidia.__file__)')"); export LD_LIBRARY_PATH=$(echo "$D"/*/lib/ | tr ' ' :):$LD_LIBRARY_PATH`)),
			wants: []want{runs(ampere), on(ampere, Runs, "needs-activation").under("apptainer")},
		},
		{name: "an opaque script", image: ti.Of(tf, pipLibraries, script("export LD_LIBRARY_PATH=$(my-tool)")), wants: []want{on(ampere, Unknown, "unreadable", "libs.sh")}},
		{
			name: "libraries that PyTorch brings",
			image: ti.Of(ti.Torch("2.4.0", "12.1", ti.ToHopper, "libcublas.so.12"), ti.NvidiaWheel("cublas", "12.1.3.1", "libcublas.so.12", ti.ToHopper),
				ti.Wheel("ctranslate2", "4.1.0", ti.Files{"ctranslate2/libctranslate2.so.4": ti.Lib(ti.ToHopper, "libcublas.so.12")})),
			wants: []want{on(ampere, Runs, "borrowed-library", "Import torch first")},
		},
	})
}

func TestEnvironments(t *testing.T) {
	old, current := ti.TorchPackage("2.4.0", "12.1", ti.ToHopper), ti.TorchPackage("2.8.0", "12.8", ti.FromVolta)
	venv := func(system bool) ti.Files {
		return ti.Files{"/venv/pyvenv.cfg": fmt.Appendf(nil, "home = /usr/bin\ninclude-system-site-packages = %t\n", system), "/venv/lib/python3.12/site-packages/": nil}
	}
	const debian = "/usr/local/lib/python3.12/dist-packages"
	isCurrent := []want{runs(blackwell), on(pascal, Fails, "no-kernel", "2.8.0")}
	besideOld := []want{on(blackwell, Runs, "other-environment", "does not decide, fails"), isCurrent[1]}
	linked := current.Under("/root/.cache/uv/archive-v0/x")
	for name := range current {
		linked[ti.Site+"/"+name] = ti.Symlink("/root/.cache/uv/archive-v0/x/" + name)
	}
	onnx := ti.Files{"onnxruntime/capi/onnxruntime_pybind11_state.so": ti.Lib("")}
	onnxGPU := ti.Wheel("onnxruntime-gpu", "1.20", ti.Join(onnx, ti.Files{"onnxruntime/capi/libonnxruntime_providers_cuda.so": ti.Lib("sm_80")}))
	narrow := ti.Lib("sm_52")
	play(t, []scenario{
		{name: "PATH leads", image: ti.Of(old.Under(debian), current.Under(ti.Site)), wants: append(besideOld, runs(pascal).in("/usr"))},
		{name: "a venv first", image: withEnv(ti.Of(old.Under(debian), venv(true), current.Under("/venv/lib/python3.12/site-packages")), "PATH=/venv/bin:/usr/bin"), wants: besideOld},
		{name: "a venv inherits", image: withEnv(ti.Of(current.Under(debian), venv(true), old.Under(ti.Site)), "PATH=/venv/bin:/usr/bin"), wants: besideOld},
		{
			name: "the worst of the others", image: withEnv(ti.Of(current.Under(debian), venv(false), old.Under(ti.Site)), "PATH=/venv/bin:/usr/bin"),
			wants: []want{on(pascal, Fails, "no-kernel"), on(blackwell, Fails, "no-kernel"), runs(ampere)},
		},
		{name: "the user's own folder first", image: ti.Of(old.Under(ti.Site), current.Under("/root/.local/lib/python3.11/site-packages")), wants: isCurrent},
		{name: "another user's folder", image: ti.Of(current.Under(ti.Site), ti.CPUTorch("2.4.0").Under("/home/other/.local/lib/python3.11/site-packages")), wants: isCurrent},
		{name: "links into uv's cache", image: ti.Of(linked), wants: isCurrent},
		{name: "a CPU wheel over the GPU one", image: ti.Of(onnxGPU, ti.Wheel("onnxruntime", "1.20", onnx)), wants: []want{on(ampere, CPUOnly, "cpu-build", "installed over")}},
		{name: "both wheels in one layer", image: ti.Of(ti.Join(onnxGPU, ti.Wheel("onnxruntime", "1.20", onnx))), wants: []want{on(ampere, Runs, "cpu-build", "whichever")}},
		{name: "PYTHONPATH first", image: withEnv(ti.Of(old.Under(ti.Site), current.Under("/deps")), "PYTHONPATH=/deps"), wants: isCurrent},
		{name: "outside any", image: ti.Of(current.Under("/deps")), wants: isCurrent},
		{name: "a source tree", image: ti.Of(ti.Torch24(), ti.Files{"/src/ops/ops.so": narrow}), wants: []want{on(ampere, Partial, "no-kernel", "ops.so")}},
		{name: "for another Python", image: ti.Of(ti.Torch24(), ti.Files{"/src/ops.cpython-38-x86_64-linux-gnu.so": narrow}), wants: []want{runs(ampere)}},
		{name: "a program beside Python", image: ti.Of(ti.Torch24(), app("sm_52")), wants: []want{runs(ampere), on(ampere, Fails, "no-kernel").in("/")}},
		{name: "helper scripts beside an application", image: ti.Of(ti.CPUTorch("2.4.0").Under(ti.Site), ti.Files{"/app/libggml-cuda.so": ti.Lib("sm_80")}), wants: []want{runs(ampere)}},
	})
}

func TestVersionsComeFromPackagesThenNamesThenHeaders(t *testing.T) {
	image := scan(t, ti.Of(ti.Files{
		"/opt/conda/conda-meta/libtorch-2.10.0-cuda129.json": []byte(`{"name":"libtorch","version":"2.10.0","build":"cuda129_mkl","files":["lib/libtorch_cuda.so"]}`),
		"/opt/conda/conda-meta/pytorch-2.10.0-cuda129.json":  []byte(`{"name":"pytorch","version":"2.10.0","files":["lib/python3.11/site-packages/torch/lib/libtorch_cuda.so"]}`),
		"/opt/conda/lib/libtorch_cuda.so":                    ti.ELF{Fatbins: []string{"sm_80 sm_90 compute_90"}}.Bytes(),
		ti.Site + "/torch/lib/libtorch_cuda.so":              ti.Symlink("../../../../libtorch_cuda.so"),

		"/lib":                 ti.Symlink("usr/lib"),
		"/var/lib/dpkg/status": []byte("Package: libnccl2\nStatus: install ok installed\nArchitecture: amd64\nVersion: 2.27.3-1+cuda12.9\n\n"),
		"/var/lib/dpkg/info/libnccl2:amd64.md5sums": []byte("0123  lib/x86_64-linux-gnu/libnccl.so.2\n"),
		systemLibs + "/libnccl.so.2":                ti.Lib("sm_80"),
		"/usr/lib64/libcublas.so.12.4.5.8":          ti.Lib("sm_80"),
		"/usr/lib64/libcudnn.so.8":                  ti.Lib("sm_80"),
		"/usr/include/cudnn_version.h":              []byte("#define CUDNN_MAJOR 8\n#define CUDNN_MINOR 9\n#define CUDNN_PATCHLEVEL 7\n"),
		"/opt/nvidia/nsight-compute/2025.1/x64/ncu": ti.Lib(""),
	}))
	got := ""
	for _, c := range judge(t, SiteOf(ampere), Options{}, image).Images[0].Components {
		got += fmt.Sprintln(c.Name, c.Version, c.Environment, c.Used, c.Targets, c.BuiltAgainst)
	}
	const want = `pytorch 2.10.0 /opt/conda true [sm_80 sm_90 compute_90] map[cuda:12.9]
cudnn 8.9.7 / false [sm_80] map[]
nccl 2.27.3-1+cuda12.9 / false [sm_80] map[cuda:12.9]
cublas 12.4.5.8 / false [sm_80] map[cuda:12]
nsight-compute  / false [] map[]
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTargetsAreWhatAllCoreFilesServe(t *testing.T) {
	mostlyAmpere := append(slices.Repeat([]string{"sm_80 sm_90"}, 30), "sm_70 sm_80 sm_90")
	for want, files := range map[string]ti.Files{
		"[sm_80 sm_90]":       {"x/a.so": ti.ELF{Fatbins: mostlyAmpere}.Bytes()},
		"[sm_70 sm_80 sm_86]": {"x/a.so": ti.ELF{Fatbins: slices.Repeat([]string{"sm_70 sm_80 sm_86 sm_120 compute_120"}, 20)}.Bytes(), "x/b.so": ti.ELF{Fatbins: mostlyAmpere}.Bytes()},
	} {
		image := judge(t, SiteOf(ampere), Options{}, scan(t, ti.Of(ti.Wheel("x", "1", files)))).Images[0]
		if got := fmt.Sprint(image.Components[0].Targets); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
