package extract_test

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner/inventory"
	"github.com/gpucompat/gpucompat/testdata/testimage"
)

func factsOf(t testing.TB, name string, content []byte) *extract.Facts {
	t.Helper()
	facts, err := new(extract.Reader).Read(name, int64(len(content)), iotest.HalfReader(bytes.NewReader(content)))
	if err != nil {
		t.Fatal(err)
	}
	return facts
}

func binaryOf(t testing.TB, content []byte) *inventory.Binary {
	t.Helper()
	facts := factsOf(t, "/any name", content)
	if facts == nil {
		t.Fatal("no facts")
		return nil
	}
	return facts.Binary
}

func describe(b *inventory.Binary) string {
	text := fmt.Sprint(b.Kind, " ", b.CPU, " CUDA ", b.Toolkit)
	for _, group := range b.Fatbins {
		text += fmt.Sprint(" ", group.Targets, group.PTXISA)
		if group.Zstd {
			text += " zstd"
		}
	}
	return strings.Join(strings.Fields(text+" "+b.Damage), " ")
}

func TestRealCompilerOutput(t *testing.T) {
	for name, want := range map[string]string{
		"libwide.so":        "library amd64 CUDA 12.9 [sm_50 sm_80 sm_90a sm_100f sm_120 compute_120]8.8",
		"libpatched.so":     "library amd64 CUDA 12.9 [sm_50 sm_80 sm_90a sm_100f sm_120 compute_120]8.8",
		"libarm64.so":       "library arm64 CUDA 12.9 [sm_87 sm_90 compute_90]8.8",
		"libzstd.so":        "library amd64 CUDA 13.2 [sm_120 compute_120]9.2 zstd",
		"librelocatable.so": "library amd64 CUDA 12.9 [sm_80]",
		"libstub.so":        "library amd64 CUDA 12.9",
		"librodata.so":      "library amd64 CUDA 12.9 [sm_70]",
		"sm_90a.cubin":      "cubin CUDA 12.9 [sm_90a]",
		"sm_120.cubin":      "cubin CUDA 13.2 [sm_120]",
	} {
		if got := describe(binaryOf(t, testimage.Read("elf/"+name))); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func realLibraries(t testing.TB) []string {
	names, _ := filepath.Glob(testimage.Path("elf/*.so"))
	if len(names) == 0 {
		t.Fatal("no fixtures")
	}
	for i := range names {
		names[i] = filepath.Base(names[i])
	}
	return names
}

func TestCubinCountsEqualCuobjdumps(t *testing.T) {
	want, got := map[string]int{}, map[string]int{}
	for line := range strings.Lines(string(testimage.Read("elf/cuobjdump.txt"))) {
		want[strings.TrimSpace(line)]++
	}
	for _, name := range realLibraries(t) {
		for target, count := range binaryOf(t, testimage.Read("elf/"+name)).Cubins {
			got[name+" "+strings.TrimSuffix(target, "f")] += count
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLinkageEqualsDebugELFs(t *testing.T) {
	for _, name := range realLibraries(t) {
		content := testimage.Read("elf/" + name)
		file, err := elf.NewFile(bytes.NewReader(content))
		if err != nil {
			t.Fatal(err)
		}
		b := binaryOf(t, content)
		for tag, got := range map[elf.DynTag][]string{elf.DT_NEEDED: b.Needed, elf.DT_RPATH: b.RPath, elf.DT_RUNPATH: b.RunPath, elf.DT_SONAME: {b.SOName}} {
			if want, _ := file.DynString(tag); strings.Join(got, ":") != strings.Join(want, ":") {
				t.Errorf("%s %v: got %q, want %q", name, tag, got, want)
			}
		}
	}
}

// The window is a megabyte, so these files cross it at ever different places.
func TestFactsDoNotDependOnWhereTheyLie(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	sizes := rand.New(random)
	for i := range 60 {
		e := testimage.ELF{
			Fatbins: []string{"sm_80 compute_80", "sm_90a"}, Needed: []string{"libcudart.so.12"}, RunPath: "$ORIGIN:/" + strings.Repeat("x", 30_000),
			Data: make([]byte, 1<<20-100_000+sizes.IntN(140_000)), HeadersLast: i%2 == 0,
		}
		_, _ = random.Read(e.Data)
		b := binaryOf(t, e.Bytes())
		if len(b.Fatbins) != 2 || b.Damage != "" || !slices.Equal(b.Needed, e.Needed) || strings.Join(b.RunPath, ":") != e.RunPath {
			t.Fatalf("with %d bytes of data: %s, needed %q", len(e.Data), describe(b), b.Needed)
		}
	}
}

func TestDamageIsReported(t *testing.T) {
	whole := testimage.ELF{Fatbins: []string{"sm_80 sm_86", "sm_90"}}.Bytes()
	fatbin := bytes.Index(whole, []byte{0x50, 0xed, 0x55, 0xba})
	changed := func(at int, value byte) []byte {
		content := bytes.Clone(whole)
		content[at] = value
		return content
	}
	for name, content := range map[string][]byte{
		"cut in the header": whole[:20], "cut in a fatbin": whole[:fatbin+200], "cut before the sections": whole[:len(whole)-10],
		"magic": changed(fatbin, 0), "fatbin size": changed(fatbin+12, 1), "entry size": changed(fatbin+16+8, whole[fatbin+16+8]+8),
	} {
		if b := binaryOf(t, content); b.Damage == "" {
			t.Errorf("%s: no damage in %s", name, describe(b))
		}
	}
	// Code that handles fatbins holds the magic too.
	if b := binaryOf(t, testimage.ELF{Data: slices.Concat(whole[fatbin:fatbin+16], bytes.Repeat([]byte{0x90}, 4096))}.Bytes()); b.Damage != "" || b.Fatbins != nil {
		t.Errorf("a stray magic gives %s", describe(b))
	}
}

func TestAFailingSourceIsAnErrorAndNotDamage(t *testing.T) {
	content, broken := testimage.Lib("sm_80"), errors.New("cut")
	for _, name := range []string{"/lib.so", "/conda-meta/a.json"} {
		_, err := new(extract.Reader).Read(name, int64(len(content)), io.MultiReader(bytes.NewReader(content[:300]), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWhatProgramsSayOfThemselves(t *testing.T) {
	read := func(name string, texts ...string) *inventory.Binary {
		return factsOf(t, name, testimage.ELF{Strings: texts}.Bytes()).Binary
	}
	if got := read("/torch/lib/libtorch_python.so", "sm_", "sm_80", "uses sm_90 code", "built for sm_70", "ipc_hsm_50 sm_90a compute_90").ArchList; fmt.Sprint(got) != "[sm_50 sm_90a compute_90]" {
		t.Errorf("arch list %v", got)
	}
	if got := read("/bin/ptxas", "Cuda compilation tools, release 12.8, V12.8.93").Toolkit; got != "12.8" {
		t.Errorf("ptxas %q", got)
	}
	compat := read("/libcuda.so.575.57.08", `{"format":1,"CUDA version":"12.9","driver":[535,550],"device":[1,2]}`).Compat
	if diff := cmp.Diff(&inventory.ForwardCompat{CUDA: "12.9", Branches: []int{535, 550}, Brands: []int{1, 2}}, compat); diff != "" {
		t.Error(diff)
	}
	if got := read("/x.so", "libcublas.so.12", "libcurl.so.4").Mentions; fmt.Sprint(got) != "[libcublas.so.12]" {
		t.Errorf("mentions %v", got)
	}
}

func FuzzELF(f *testing.F) {
	for _, name := range append(realLibraries(f), "sm_120.cubin") {
		f.Add(testimage.Read("elf/" + name))
	}
	f.Add(testimage.ELF{Fatbins: []string{"sm_80"}, HeadersLast: true}.Bytes())
	var reader extract.Reader
	f.Fuzz(func(t *testing.T, content []byte) {
		facts, err := reader.Read("/libtorch_python.so", int64(len(content)), bytes.NewReader(content))
		if err != nil {
			t.Fatalf("a readable source gave %v", err)
		}
		if facts == nil {
			return
		}
		for _, group := range facts.Binary.Fatbins {
			for _, target := range group.Targets {
				if parsed, err := inventory.ParseTarget(target.String()); err != nil || parsed != target || group.Bytes > int64(len(content)) {
					t.Fatalf("impossible group %+v", group)
				}
			}
		}
	})
}

func FuzzFatbin(f *testing.F) {
	for _, targets := range []string{"sm_80 compute_80", "sm_120@13 compute_120@13"} {
		f.Add(testimage.Fatbin(targets))
	}
	var reader extract.Reader
	f.Fuzz(func(t *testing.T, fatbin []byte) {
		content := testimage.ELF{Data: fatbin}.Bytes()
		if facts, err := reader.Read("/lib.so", int64(len(content)), bytes.NewReader(content)); err != nil || facts.Binary.CPU != "amd64" {
			t.Fatalf("got %+v, %v", facts, err)
		}
	})
}
