package matrix_test

import (
	"archive/zip"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func guessNames(image matrix.Image) string {
	var names []string
	for _, guess := range image.Guesses {
		names = append(names, guess.Name)
	}
	return strings.Join(names, " ")
}

func TestAReportNamesTheGuessesBehindItsVerdict(t *testing.T) {
	const opens = "ctypes.CDLL(path, ctypes.RTLD_GLOBAL)"

	ops := func(files ti.Files) ti.Files { return ti.Wheel("ops", "1", files) }
	withSecondFile := func(name string, content []byte) ti.Image {
		return ti.Of(baseSystem(), ops(ti.Files{"ops/_C.so": ti.Lib("sm_80 sm_90"), name: content}))
	}
	helper, broken := library("libh.so", "", defines("h_run")), library("", "sm_80", calls("absent"))
	cublas := ti.NvidiaWheel("cublas", "12.4.5.8", "libcublas.so.12", ti.ToHopper)
	findsCublas := ti.ELF{Fatbins: []string{"sm_80"}, Needed: []string{"libcublas.so.12"}, RPath: cublasWheelDir}

	for want, image := range map[string]ti.Image{
		"": ti.Of(baseSystem(), wheelWithModule(calls("malloc"), "libc.so.6")),

		"own-library": ti.Of(baseSystem(), ops(ti.Files{
			"ops/_C.so": ti.Lib("sm_80", "libh.so"), "ops/lib/libh.so": helper, "ops/__init__.py": []byte(opens),
		})),
		"found-by-another-module": ti.Of(baseSystem(), cublas, ops(ti.Files{
			"ops/libplugin.so": ti.Lib("sm_80", "libcublas.so.12"), "ops/ops.so": findsCublas.Bytes(),
		})),
		"framework-imported-first": ti.Of(baseSystem(), torchWithCuDNN9("2.6.0"),
			onnxRuntimeLinking("1.20.2", "libcublas.so.12")),
		"preload-call": ti.Of(baseSystem(), cublas, onnxRuntimeLinking("1.23.0", "libcublas.so.12"), callsPreload),
		"library-of-an-archive": ti.Of(baseSystem(), ti.Files{
			"/app/ops.jar":  ti.Files{"libops.so": ti.Lib("sm_80", "libcore.so")}.Zip(zip.Deflate),
			"/app/core.jar": ti.Files{"libcore.so": ti.Lib("sm_80")}.Zip(zip.Deflate),
		}),
		"library-of-another-wheel": ti.Of(baseSystem(), ti.Wheel("core", "1", ti.Files{"core/libh.so": helper}),
			ti.Wheel("ops", "1", ti.Files{"ops/_C.so": ti.Lib("sm_80", "libh.so")}, "core")),

		"driver-symbol": ti.Of(baseSystem(), wheelWithModule(calls("cuInit"), "libcuda.so.1")),
		"base-system":   ti.Of(wheelWithModule(calls("sqrt"), "libc.so.6")),
		"supplied-at-start symbol-of-absent-library": withEnv(ti.Of(baseSystem(),
			wheelWithModule(calls("acme_decode"), "libnvcuvid.so.1")), "NVIDIA_DRIVER_CAPABILITIES=all"),
		"lent-by-program": ti.Of(ti.Glibc(), ti.Files{"/opt/backends/libgpu.so": broken}),
		"base-system symbol-of-the-machine": ti.Of(ops(ti.Files{
			"ops/_C.so": library("", "sm_80", calls("MPI_Init"), "libc.so.6"), "ops/__init__.py": []byte(opens),
		})),
		"opened-globally": ti.Of(baseSystem(), ops(ti.Files{
			"ops/_C.so": library("", "sm_80", calls("h_run")), "ops/lib/libh.so": helper, "ops/__init__.py": []byte(opens),
		})),

		"optional-helper": besideTorch("12.1", ti.Files{"_C.so": soundFile(), "libio.so": extensionFile("", "absent")}),
		"binding-to-absent-framework": withSecondFile("ops/_tf_ops.so",
			ti.Lib("sm_80", "libtensorflow_framework.so.2")),
		"variant-that-loads":        besideTorch("12.1", ti.Files{"avx2/libops.so": soundFile(), "avx512/libops.so": brokenFile()}),
		"test-file":                 withSecondFile("ops/tests/_check.so", broken),
		"module-for-another-python": withSecondFile("ops/impl.cpython-310-x86_64-linux-gnu.so", broken),
		"optional-plugin":           withSecondFile("ops/libmpi_plugin.so", ti.Lib("sm_80", "libmpi.so.40")),
	} {
		t.Run(want, func(t *testing.T) {
			judged := judgeOnCluster(t, scan(t, image), expectation{gpu: "a100"})
			if got := guessNames(judged); got != want {
				t.Errorf("the verdict rests on %q", got)
			}
		})
	}
}

func TestAGuessCountsAllItsFaultsAndListsTheFirst(t *testing.T) {
	tests := numbered(12, "tests/_check%02d.so", brokenFile())
	image := scan(t, besideTorch("12.1", ti.Join(tests, ti.Files{"_C.so": soundFile()})))

	guess := judgeOnCluster(t, image, expectation{gpu: "a100"}).Guesses[0]
	if len(guess.Faults) != 10 {
		t.Fatalf("%d faults are listed, want 10", len(guess.Faults))
	}

	guess.Faults = guess.Faults[:1]
	want := matrix.Guess{
		Name:       "test-file",
		Reason:     "The file is a test, an example or a benchmark.",
		Components: []string{"ops"},
		Count:      12,
		Faults: []matrix.ExcusedFault{
			{Component: "ops", Path: ti.Site + "/ops/tests/_check00.so", Lacks: newNodeName},
		},
	}
	if diff := cmp.Diff(want, guess); diff != "" {
		t.Error(diff)
	}
}

func TestALibraryThatAHelperLacksIsNamedAsExcused(t *testing.T) {
	files := ti.Files{"_C.so": soundFile(), "libio.so": extensionFile("", "av_read_frame", "libavformat.so.58")}
	judged := judgeOnCluster(t, scan(t, besideTorch("12.1", files)), expectation{gpu: "a100"})

	checkResult(t, judged.Results[0], runsOnA100()[0])
	if guessNames(judged) != "optional-helper" || judged.Guesses[0].Faults[0].Lacks != "libavformat.so.58" {
		t.Errorf("the verdict rests on %+v", judged.Guesses)
	}
}
