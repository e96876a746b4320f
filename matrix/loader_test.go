package matrix_test

import (
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

// Only the cuBLAS in /app/good has kernels for an A100, so a verdict shows which copy loads.
func TestSearchOrder(t *testing.T) {
	helper := ti.Files{"/app/good/libhelper.so": ti.Lib("", "libcublas.so.12")}

	checkScenarios(t, []scenario{
		{
			name:  "RPATH beats LD_LIBRARY_PATH",
			image: withEnv(ti.Of(cublasUser(ti.ELF{RPath: "$ORIGIN/../good"})), "LD_LIBRARY_PATH=/bad"),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name:  "LD_LIBRARY_PATH beats RUNPATH",
			image: withEnv(ti.Of(cublasUser(ti.ELF{RunPath: "${ORIGIN}/../good"})), "LD_LIBRARY_PATH=/bad"),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel cublas"},
					mentions: []string{"cuBLAS"},
				},
			},
		},
		{
			name:  "RUNPATH switches RPATH off",
			image: ti.Of(cublasUser(ti.ELF{RPath: "/app/good", RunPath: "/bad"})),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel cublas"},
					mentions: []string{"cuBLAS"},
				},
			},
		},
		{
			name:  "RUNPATH beats the cache",
			image: ti.Of(cublasUser(ti.ELF{RunPath: "/app/good"}), ldConfig("/bad")),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name: "the cache is in order",
			image: ti.Of(
				cublasUser(ti.ELF{}),
				ldConfig("/link\n/bad"),
				ti.Files{"/link": ti.Symlink("app/good")},
			),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name:  "the cache beats the defaults",
			image: ti.Of(cublasUser(ti.ELF{}), ldConfig("/bad"), cuda12(ti.SystemLibs)),
			want: []expectation{
				{
					gpu:      "a100",
					launcher: "cdi",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel cublas"},
					mentions: []string{"cuBLAS"},
				},
				// The hook puts the driver's folder first, with all else that is in it.
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name: "RPATH is inherited",
			image: ti.Of(
				cublasUser(ti.ELF{Needed: []string{"libhelper.so"}, RPath: "/app/good"}),
				helper,
				ldConfig("/bad"),
			),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name: "RUNPATH is not inherited",
			image: ti.Of(
				cublasUser(ti.ELF{Needed: []string{"libhelper.so"}, RunPath: "/app/good"}),
				helper,
				ldConfig("/bad"),
			),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel cublas"},
					mentions: []string{"cuBLAS"},
				},
			},
		},
		{
			name:  "out of reach",
			image: ti.Of(cublasUser(ti.ELF{})),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.Fails,
					findings: []string{"error missing-library cublas"},
					mentions: []string{"not on its search path", "LD_LIBRARY_PATH"},
				},
			},
		},
		{
			name:  "the host supplies libcuda",
			image: ti.Of(cublasUser(ti.ELF{Needed: []string{"libcuda.so.1", "libnvidia-ml.so.1", "libc.so.6"}})),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
	})
}

// cublasUser is a program, and two copies of cuBLAS. It links to cuBLAS unless it names other needs.
func cublasUser(program ti.ELF) ti.Files {
	program.Program = true
	program.Fatbins = []string{ti.ToHopper}
	if program.Needed == nil {
		program.Needed = []string{"libcublas.so.12"}
	}

	return ti.Files{
		"/app/bin/run":              program.Bytes(),
		"/app/good/libcublas.so.12": ti.Lib(ti.ToHopper),
		"/bad/libcublas.so.12":      ti.Lib("sm_52"),
	}
}

// ldConfig puts folders, one per line, into the loader's cache.
func ldConfig(dirs string) ti.Files {
	return ti.Files{
		"/etc/ld.so.conf":          []byte("include ld.so.conf.d/*.conf\r\n"),
		"/etc/ld.so.conf.d/a.conf": []byte(dirs),
	}
}

func TestLibrariesThatAnotherFileLoads(t *testing.T) {
	plainLlama := ti.Files{
		"libggml-cuda.so": ti.Lib(ti.ToHopper, "libcudart.so.12"),
		"libcudart.so.12": ti.Lib(""),
	}

	checkScenarios(t, []scenario{
		{
			name: "a private library inherits from its program",
			image: ti.Of(ti.Files{
				"/app/bin/run": ti.ELF{
					Program: true,
					Needed:  []string{"libkernels.so", "libcublas.so.12"},
					RPath:   "$ORIGIN/../lib",
				}.Bytes(),
				"/app/lib/libkernels.so":   ti.Lib("sm_80", "libcudart.so.12"),
				"/app/lib/libcudart.so.12": ti.Lib(""),
				"/app/lib/libcublas.so.12": ti.Lib(ti.EveryTarget),
			}),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
				{
					gpu:      "RTX 5090",
					verdict:  matrix.Fails,
					findings: []string{"error no-kernel libkernels.so"},
					mentions: []string{"libkernels.so"},
				},
			},
		},
		{
			name: "a plug-in finds its application's files",
			image: ti.Of(ti.Files{
				"libggml-base.so": ti.Lib(""),

				"cuda_v12/libcudart.so.12": ti.Lib(""),
				"cuda_v12/libggml-cuda.so": ti.ELF{
					Fatbins: []string{ti.ToHopper},
					Needed:  []string{"libggml-base.so", "libcudart.so.12"},
					RunPath: "$ORIGIN",
				}.Bytes(),

				"cuda_v13/libcudart.so.13": ti.Lib(""),
				"cuda_v13/libggml-cuda.so": ti.ELF{
					Fatbins: []string{cuda13},
					Needed:  []string{"libggml-base.so", "libcudart.so.13"},
					RunPath: "$ORIGIN",
				}.Bytes(),
			}.Under("/usr/lib/ollama")),
			want: []expectation{
				{gpu: "GTX 1080 Ti", verdict: matrix.Runs},
				{gpu: "RTX 5090", verdict: matrix.Runs},
				{gpu: "a100", driver: "535", verdict: matrix.Runs},
			},
		},
		{
			name:  "only Ollama sets a library path",
			image: ti.Of(plainLlama.Under("/app/cuda_v12")),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.CPUOnly,
					findings: []string{"error missing-library cuda"},
					mentions: []string{"not on its search path"},
				},
			},
		},
		{
			name:  "Ollama under another prefix",
			image: ti.Of(plainLlama.Under("/opt/ai/lib/ollama/cuda_v12")),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
			},
		},
		{
			name: "a wheel that loads another from Python",
			image: ti.Of(
				ti.Torch24(),
				ti.NvidiaWheel("cusolver", "11.4", "libcusolver.so.11", ti.ToHopper),
				ti.Wheel("raft", "1", ti.Files{
					"raft/handle.so":   ti.Lib("sm_80", "libcusolver.so.11"),
					"raft/__init__.py": []byte("ctypes.CDLL(find_cusolver())"),
				}, "nvidia-cusolver"),
			),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.Runs,
					findings: []string{"note assumed-preload raft"},
					mentions: []string{"libcusolver.so.11"},
				},
			},
		},
		{
			name: "a wheel with no code that could load another",
			image: ti.Of(
				ti.Torch24(),
				ti.NvidiaWheel("cusolver", "11.4", "libcusolver.so.11", ti.ToHopper),
				ti.Wheel(
					"raft",
					"1",
					ti.Files{"raft/handle.so": ti.Lib("sm_80", "libcusolver.so.11")},
					"nvidia-cusolver",
				),
			),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.Partial,
					findings: []string{"error missing-library cusolver"},
					mentions: []string{"nvidia/cusolver/lib to LD_LIBRARY_PATH"},
				},
			},
		},
		{
			name: "libraries that PyTorch brings",
			image: ti.Of(
				ti.Torch("2.4.0", "12.1", ti.ToHopper, "libcublas.so.12"),
				ti.NvidiaWheel("cublas", "12.1.3.1", "libcublas.so.12", ti.ToHopper),
				ti.Wheel("speech", "4.1.0", ti.Files{
					"speech/_C.so": ti.Lib(ti.ToHopper, "libcublas.so.12"),
				}),
			),
			want: []expectation{
				{
					gpu:      "a100",
					verdict:  matrix.Runs,
					findings: []string{"warning borrowed-library speech"},
					mentions: []string{"Import torch first"},
				},
			},
		},
	})
}

func TestActivationScripts(t *testing.T) {
	const addsNvidiaWheels = `D=$(dirname "$(python -c 'import nvidia;print(nvidia.__file__)')"); ` +
		`export LD_LIBRARY_PATH=$(echo "$D"/*/lib/ | tr ' ' :):$LD_LIBRARY_PATH`

	tf := tensorflow("2.18.0", "12.5.1", "9", "sm_80", "sm_80")
	pipLibraries := ti.Join(cuda12(ti.Site+"/nvidia/all/lib"), cudnn9(ti.Site+"/nvidia/cudnn/lib"))
	script := func(text string) ti.Files {
		return ti.Files{"/opt/conda/etc/conda/activate.d/libs.sh": []byte(text)}
	}

	checkScenarios(t, []scenario{
		{
			name:  "no activation",
			image: ti.Of(tf, pipLibraries),
			want: []expectation{
				{
					gpu:     "a100",
					verdict: matrix.CPUOnly,
					findings: []string{
						"error missing-library cuda",
						"error missing-library cublas",
						"error missing-library cudnn",
						"error missing-library cufft",
						"error missing-library cusolver",
						"error missing-library cusparse",
					},
					mentions: []string{"not on its search path"},
				},
			},
		},
		{
			name:  "activation",
			image: ti.Of(tf, pipLibraries, script(addsNvidiaWheels)),
			want: []expectation{
				{gpu: "a100", verdict: matrix.Runs},
				{
					gpu:      "a100",
					launcher: "apptainer",
					verdict:  matrix.Runs,
					findings: []string{"warning needs-activation tensorflow"},
				},
			},
		},
		{
			name:  "an opaque script",
			image: ti.Of(tf, pipLibraries, script("export LD_LIBRARY_PATH=$(my-tool)")),
			want: []expectation{
				{
					gpu:     "a100",
					verdict: matrix.Unknown,
					findings: []string{
						"warning unreadable cuda",
						"warning unreadable cublas",
						"warning unreadable cudnn",
						"warning unreadable cufft",
						"warning unreadable cusolver",
						"warning unreadable cusparse",
					},
					mentions: []string{"libs.sh"},
				},
			},
		},
	})
}
