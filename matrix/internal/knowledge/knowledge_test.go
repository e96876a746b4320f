package knowledge

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/testdata/testbed"
)

// eachRow visits every struct that has a Source field of its own.
func eachRow(value reflect.Value, visit func(row reflect.Value)) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			eachRow(value.Elem(), visit)
		}

	case reflect.Slice:
		for _, item := range value.Seq2() {
			eachRow(item, visit)
		}

	case reflect.Struct:
		if field, hasSource := value.Type().FieldByName("Source"); hasSource && len(field.Index) == 1 {
			visit(value)
		}
		for field, inner := range value.Fields() {
			if field.IsExported() {
				eachRow(inner, visit)
			}
		}
	}
}

func TestEveryRowHasASource(t *testing.T) {
	rows := 0
	eachRow(reflect.ValueOf(Embedded()), func(row reflect.Value) {
		rows++
		if row.FieldByName("Source").String() == "" {
			t.Errorf("no source: %+v", row)
		}
	})

	if rows < 400 {
		t.Errorf("only %d rows were seen", rows)
	}
}

// loadWith loads the built-in data with components/demo.yaml added.
func loadWith(demo string) (*Data, error) {
	folder := fstest.MapFS{"components/demo.yaml": {Data: []byte(demo)}}
	for _, pattern := range []string{"*.*", "components/*"} {
		for _, name := range testbed.Must(fs.Glob(embedded, pattern)) {
			folder[name] = &fstest.MapFile{Data: testbed.Must(embedded.ReadFile(name))}
		}
	}
	return Load(folder)
}

const (
	demoStart      = "name: demo\nrole: extension\nsource: a test\nexamples: [{}]\n"
	demoRecognised = demoStart + "recognise: {files: [libdemo.so]}\n"
)

func TestOneFileAddsAPackage(t *testing.T) {
	data, err := loadWith(demoRecognised + "versions: [{of: cuda, from: {file: demo/build.py, key: cuda}}]")
	if err != nil {
		t.Fatal(err)
	}

	if data.ByFile("/lib/libdemo.so") != data.Named("demo") {
		t.Error("its file is not recognised")
	}

	names := data.KeptNames()
	if names.Settings["demo/build.py"] == nil || names.Hash() == Embedded().KeptNames().Hash() {
		t.Errorf("the scanner's lists do not follow: %+v", names)
	}
}

func TestMistakesInAPackageFileAreNamed(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{name: "an unknown key", file: demoRecognised + "serve: x", want: "field serve not found"},
		{name: "another name", file: "name: other", want: "must be components/other.yaml"},
		{name: "no way to recognise it", file: demoStart, want: "recognise needs files or packages"},
		{name: "an overlap", file: demoStart + "recognise: {files: [libtriton.so]}", want: "both claim"},
		{name: "a taken module", file: demoStart + "recognise: {packages: [demo], module: torch}", want: "both claim"},
		{name: "a package's spelling", file: demoStart + "recognise: {packages: [De_mo]}", want: `as "de-mo"`},
		{name: "a need", file: demoRecognised + "need: wanted", want: `need is "wanted"`},
		{name: "a trait", file: demoRecognised + "traits: [fast]", want: `a trait is "fast"`},
		{name: "a range", file: demoRecognised + "gpus: ampere", want: "is not a range"},
		{name: "a target for a capability", file: demoRecognised + `gpus: "90"`, want: "write 9.0"},
		{name: "a feature without a name", file: demoRecognised + "need: feature", want: "needs serves"},
		{
			name: "a minimum without a version",
			file: demoRecognised + "uses: [{library: cudnn, how: link, at_least: built-against}]",
			want: "`of: cudnn`",
		},
		{name: "a slow pattern", file: demoRecognised + "static: {kernels: [.*gemm]}", want: "start with plain text"},
		{name: "a framework", file: demoRecognised + "extends: torch", want: "is no framework"},
		{name: "a pattern", file: demoRecognised + `files: [{match: ["[a"]}]`, want: "bad pattern"},
		{name: "a pick", file: demoRecognised + "files: [{match: [a], pick: one}]", want: `pick is "one"`},
		{name: "a library", file: demoRecognised + "uses: [{library: blas, how: dlopen}]", want: "is no library"},
		{name: "a version's place", file: demoRecognised + "versions: [{of: cuda}]", want: "needs a file, headers or"},
		{
			name: "a rule's source",
			file: demoRecognised + "rules: [{code: known-bug, message: x}]", want: "and a source",
		},
		{name: "a rank for an extension", file: demoRecognised + "traits: [supporting]", want: "only a framework"},
		{
			name: "a failure on newer drivers",
			file: demoRecognised + `rules: [{drivers: ">=580", code: known-bug, message: x, source: y}]`,
			want: "can only have `effect: warning`",
		},
		{name: "a compiler", file: demoRecognised + "compiles: {library: nvcc, source: x}", want: "is no library"},
		{
			name: "a compiler's folder",
			file: demoRecognised + "searches: [{library: nvvm, folders: ['{usr}/lib']}]",
			want: "must start with one of",
		},
		{name: "a switch", file: demoRecognised + "searches: [{switch: USE_X, folders: [a]}]", want: "NAME=0 or NAME=1"},
		{name: "a placeholder", file: demoRecognised + `advice: {no_kernel: [{text: "{gpu}"}]}`, want: "has {gpu}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := loadWith(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func nameOf(component *Component) string {
	if component == nil {
		return ""
	}
	return component.Name
}

func TestTheMostSpecificPatternWins(t *testing.T) {
	for file, want := range map[string]string{
		"libcudart.so.12":             "cuda",
		"libcudart-45da57e3.so.11.0":  "cuda",
		"libcudart.7ec1eba6.so.12":    "cuda",
		"libcuda.so.1":                "cuda-compat",
		"libcusparse.so.12":           "cusparse",
		"libcusparseLt-f80c68d1.so.0": "cusparselt",
		"libcublasLt.so.12":           "cublas",
		"libcufft.so.11":              "cufft",
		"libcufftw.so.11":             "cuda-extras",
		"libnccl.so.2":                "nccl",
		"libnccl-45da57e3.so.2":       "nccl",
		"libnccl-net.so":              "cuda-extras",
		"libcurl.so.4":                "",
	} {
		if got := nameOf(Embedded().ByFile(file)); got != want {
			t.Errorf("the file %s is %q, want %q", file, got, want)
		}
	}

	for name, want := range map[string]string{
		"nvidia_cusparselt_cu12": "cusparselt",
		"libcusparselt0":         "cusparselt",
		"libcusparse-12-8":       "cusparse",
		"cudatoolkit":            "cuda",
	} {
		if got := nameOf(Embedded().ByPackage(name)); got != want {
			t.Errorf("the package %s is %q, want %q", name, got, want)
		}
	}
}

func TestDrivers(t *testing.T) {
	data := Embedded()

	for _, c := range []struct {
		name string
		got  version.Version
		want string
	}{
		{name: "a major's floor", got: data.Floor(version.Parse("12.8")).Driver, want: "525.60.13"},
		{name: "before floors", got: data.Floor(version.Parse("10.1")).Driver, want: "418.39"},
		{name: "a PTX version of two releases", got: data.ForPTX(version.Parse("8.5")).Driver, want: "555.42.02"},
		{name: "a PTX version of none", got: data.ForPTX(version.Parse("8.6")).Driver, want: "570.26"},
		{name: "a driver's CUDA", got: data.CUDAOf(version.Parse("535.183.01")), want: "12.2"},
	} {
		if c.got.String() != c.want {
			t.Errorf("%s: got %s, want %s", c.name, c.got, c.want)
		}
	}
}

func FuzzCardNames(f *testing.F) {
	for _, name := range []string{"GRID A100D-1-10C", "a100_3g.20gb", "ampere_a100", "RTX 5O90"} {
		f.Add(name)
	}

	f.Fuzz(func(t *testing.T, name string) {
		if _, memoryGB := Embedded().FindCards(name); memoryGB < 0 {
			t.Errorf("%q has %d GB", name, memoryGB)
		}

		generations := map[string]bool{}
		for _, similar := range Embedded().SimilarCards(name) {
			cards, _ := Embedded().FindCards(similar)
			generations[cards[0].Capability.generation()] = true
		}
		if len(generations) > 1 {
			t.Errorf("%q gets suggestions from %v", name, generations)
		}
	})
}
