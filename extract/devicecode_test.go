package extract_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/extract/facts"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func describeGroups(groups []facts.FatbinGroup) string {
	var texts []string
	for _, group := range groups {
		texts = append(texts, fmt.Sprintf("%d×%v%s", group.Count, group.Targets, group.PTXISA))
	}
	return strings.Join(texts, " ")
}

func TestBareCode(t *testing.T) {
	add := ti.PTX("add", "8.4", "sm_80")
	header, kernel, _ := bytes.Cut(add, []byte(".visible"))

	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"modules with nothing between them, as in Rust": {
			slices.Concat(add, ti.PTX("mul", "8.4", "sm_80"), ti.PTX("gemm", "8.4", "sm_90a")),
			"2×[compute_80]8.4 1×[compute_90a]8.4",
		},
		"one source for two targets": {slices.Concat(add, ti.PTX("add", "6.0", "sm_50")), "1×[compute_50 compute_80]6.0"},
		"a kernel far from its header": {
			slices.Concat(header, bytes.Repeat([]byte("// table\n"), 300_000), kernel), "1×[compute_80]8.4",
		},
		"cubins": {slices.Concat(ti.Read("elf/sm_120.cubin"), ti.Read("elf/sm_90a.cubin")), "2×[sm_90a sm_120]"},

		"a header in a string of its own": {slices.Concat(header, []byte{0}, kernel), ""},
		"a template":                      {ti.PTX("add", "%d.%d", "sm_%d"), ""},
		"a template for the kernel":       {ti.PTX("%s", "8.4", "sm_80"), ""},
		"a compiler's message":            {[]byte("requires .target sm_70 or higher, and .version 6.3"), ""},
		"an empty kernel":                 {[]byte(".version 6.0 .target sm_50 .entry __miss__() { ret; }"), ""},
		"a fatbin's":                      {ti.Fatbin("sm_80 compute_80"), ""},
	} {
		if got := describeGroups(binaryOf(t, ti.ELF{Data: c.data}.Bytes()).BareCode); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestPTXIsFoundAtTheEdgeOfTheWindow(t *testing.T) {
	const edge = 1<<20 - 64<<10
	for before := edge - 700; before < edge; before += 5 {
		content := ti.ELF{Data: append(make([]byte, before), ti.PTX("add", "8.4", "sm_80")...)}.Bytes()
		if got := describeGroups(binaryOf(t, content).BareCode); got != "1×[compute_80]8.4" {
			t.Fatalf("after %d bytes: got %q", before, got)
		}
	}
}

func TestLooseDeviceCode(t *testing.T) {
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"/compare.ptx":    {ti.PTX("compare", "8.8", "sm_75"), "cubin CUDA [compute_75]8.8"},
		"/compare.fatbin": {ti.Fatbin("sm_80 compute_80"), "cubin CUDA 12.9 [sm_80 compute_80]8.8"},
		"/cut.fatbin":     {ti.Fatbin("sm_80")[:200], "cubin CUDA the entries of its fatbin at 0x0 do not add up"},
		"/points.ptx":     {[]byte("1024\n768\n0 0 0\n"), ""},
		"/notes.txt":      {ti.PTX("compare", "8.8", "sm_75"), ""},
	} {
		got := ""
		if read := factsOf(t, name, c.content); read != nil {
			got = describe(read.Binary)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSigns(t *testing.T) {
	program := ti.Program("")
	for name, c := range map[string]struct {
		content []byte
		want    facts.Sign
	}{
		"a launch":      {ti.ELF{Data: []byte("cuInitcuLaunchKernelcuMemFree")}.Bytes(), facts.LaunchesKernels},
		"NVENC":         {ti.ELF{Strings: []string{"cuLaunchKernel", "libnvidia-encode.so.1"}}.Bytes(), facts.CodesVideo},
		"a program":     {ti.ELF{Program: true, Data: []byte("libcuda.so.1cuInit")}.Bytes(), facts.OpensDriver},
		"a library":     {ti.ELF{Strings: []string{"libcuda.so.1", "cuInit"}}.Bytes(), ""},
		"a CUDA bundle": {ti.Frozen(program, "libz.so.1", "torch/lib/libtorch_cuda.so"), facts.BundlesCUDA},
		"a CPU bundle":  {ti.Frozen(program, "libicudata.so.72", "torch/lib/libtorch_cpu.so"), ""},
	} {
		if got := binaryOf(t, c.content).Sign; got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEngines(t *testing.T) {
	engine := ti.Engine(89)
	before, record, _ := bytes.Cut(engine, []byte("\x10\x80\x01\x00"))
	prefix := binary.LittleEndian.AppendUint32(nil, 2)

	for name, c := range map[string]struct {
		content []byte
		want    int
	}{
		"/model.plan":   {engine, 89},
		"/yolo.engine":  {slices.Concat(prefix, []byte("{}"), engine), 89},
		"/of-7.trt":     {slices.Concat([]byte("ptrt\x21\x00\x01\x00"), record), 89},
		"/of-10.9.trt":  {slices.Concat(before, []byte("\x10\x80\x01\x00\x09"), make([]byte, 107), record), 89},
		"/of-later.trt": {slices.Concat([]byte("ftrt"), record), 0},
	} {
		if got := factsOf(t, name, c.content).Binary; got.Kind != facts.Engine || got.BuiltOn != c.want {
			t.Errorf("%s: got %+v, want an engine for %d", name, got, c.want)
		}
	}
}

// zipWithSizes stores files with their sizes in their own headers, as the zip program and Spring Boot do.
func zipWithSizes(files ti.Files) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		size := uint64(len(files[name]))
		header := &zip.FileHeader{Name: name, CompressedSize64: size, UncompressedSize64: size}
		testbed.Must(testbed.Must(archive.CreateRaw(header)).Write(files[name]))
	}
	testbed.Check(archive.Close())
	return out.Bytes()
}

func jarFiles() ti.Files {
	return ti.Files{
		"a/Main.class": []byte("\xca\xfe\xba\xbe PK\x03\x04\xff\xff"),
		"a/libjni.so":  ti.Lib("", "libops.so"),
		"a/libops.so":  ti.Lib("sm_80"),
		"a/ops.dll":    []byte("MZ"),
	}
}

func TestArchives(t *testing.T) {
	jar := jarFiles().Zip(zip.Deflate)
	const members = "a/libjni.so a/libops.so"
	const nested = "lib/x.jar!/a/libjni.so lib/x.jar!/a/libops.so"
	bomb := ti.Files{"libops.so": ti.ELF{Data: make([]byte, 8<<20)}.Bytes()}.Zip(zip.Deflate)

	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"/deflated.jar":   {jar, members},
		"/stored.jar":     {jarFiles().Zip(zip.Store), members},
		"/with-sizes.zip": {zipWithSizes(jarFiles()), members},
		"/boot.jar":       {zipWithSizes(ti.Files{"lib/x.jar": jar, "ops.whl": jar}), nested},
		"/app.war":        {ti.Files{"lib/x.jar": jar}.Zip(zip.Deflate), nested},
		"/script.jar":     {append([]byte("#!/bin/sh\nexec java -jar $0\n"), jar...), members},

		"/ops.whl":    {jar, ""},
		"/cpu.jar":    {ti.Files{"libjni.so": ti.Lib("")}.Zip(zip.Deflate), ""},
		"/escape.jar": {ti.Files{"../libops.so": ti.Lib("sm_80"), "/libops.so": ti.Lib("sm_80")}.Zip(zip.Deflate), ""},
		"/cut.jar":    {jar[:len(jar)/2], "it is a damaged zip archive"},
		"/bomb.jar":   {bomb, "it unpacks to more than is read of an archive"},
	} {
		got := ""
		if read := factsOf(t, name, c.content); read != nil {
			got = strings.Join(slices.Sorted(maps.Keys(read.Members)), " ") + read.Problem
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnArchiveWhoseSourceFailsIsAnError(t *testing.T) {
	jar, failure := zipWithSizes(jarFiles()), errors.New("the connection broke")
	src := io.MultiReader(bytes.NewReader(jar[:len(jar)/2]), iotest.ErrReader(failure))

	if _, err := new(extract.Reader).Read("/ops.jar", int64(len(jar)), src); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func FuzzDeviceCode(f *testing.F) {
	ptx, jar := ti.PTX("add", "8.4", "sm_80"), jarFiles().Zip(zip.Deflate)
	for _, seed := range [][]byte{
		ptx, ti.Fatbin("compute_80"), ti.Engine(86), jar, zipWithSizes(ti.Files{"x.jar": jar, "lib.so": ti.Lib("")}),
		ti.Frozen(ti.ELF{Data: slices.Concat(ptx, ti.Read("elf/sm_90a.cubin")[:64])}.Bytes(), "libcudart.so.12"),
	} {
		f.Add(seed)
	}

	var reader extract.Reader
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, name := range []string{"/x.ptx", "/x.jar", "/x.engine"} {
			got, err := reader.Read(name, int64(len(content)), bytes.NewReader(content))
			if err != nil {
				t.Fatalf("%s: a readable source gave %v", name, err)
			}
			if got == nil || got.Binary == nil {
				continue
			}

			for _, group := range slices.Concat(got.Binary.Fatbins, got.Binary.BareCode) {
				for _, target := range group.Targets {
					if parsed, err := facts.ParseTarget(target.String()); err != nil || parsed != target {
						t.Fatalf("%s: impossible group %+v", name, group)
					}
				}
			}
		}
	})
}
