package main

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"

	"github.com/gpucompat/gpucompat/matrix/report"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestWrongUsageIsExit2(t *testing.T) {
	site := tempFile(t, "lab.yaml", "clusters:\n  - name: a\n    gpu: RTX 4000\n")
	for want, args := range map[string][]string{
		"unknown flag":                       {"scan", miniature, "--sight", "x"},
		"unknown command":                    {"scna"},
		"one or more images":                 {"scan"},
		"did you mean GeForce RTX 5090":      {"scan", miniature, "--gpu", "RTX 5O90"},
		`"Quadro RTX 4000" (7.5) or "RTX 40`: {"scan", miniature, "--gpu", "RTX 4000"},
		"lab.yaml: line 3":                   {"scan", miniature, "--site", site},
		`did you mean "gpulab"`:              {"scan", miniature, "--site", "gpulabs"},
		`no cluster "2"`:                     {"scan", miniature, "--site", "gpulab", "--cluster", "2"},
		"no driver version":                  {"scan", miniature, "--driver", "12.4"},
		"unknown format":                     {"scan", miniature, "-o", "pdf"},
		"only one format":                    {"scan", miniature, "-o", "json", "-o", "csv"},
		"one of /opt/conda, /":               {"scan", miniature, "--env", "nope"},
		"give --site or --gpu":               {"check", miniature},
		"--require":                          {"check", miniature, "--gpu", "a100", "--require", "pytorch>>2"},
		"--shard takes":                      {"matrix", miniature, "--shard", "0/4"},
		"***@127.0.0.1:1":                    {"scan", "me:secret@127.0.0.1:1/a"},
	} {
		gpucompat(t, args...).wants(exitUsage, want, "!secret")
	}
}

func TestOneFailingImageLosesNoOther(t *testing.T) {
	r := newRegistry(t)
	got := gpucompat(t, "scan", r.host+"/a:missing", miniature, tempFile(t, "broken.tar", "not a tar"), "--gpu", "a100", "-o", "json").
		wants(exitNotScanned, "not found", "not a complete image archive").report()
	if len(got.Images) != 3 || got.Images[0].Error == "" || got.Images[1].Results[0].Cluster != "a100" || got.Images[2].Results != nil {
		t.Errorf("got %+v", got.Images)
	}
	if o := gpucompat(t, "scan", r.host+"/a:missing").wants(exitNotScanned); strings.Count(o.all, "\n") != 1 {
		t.Errorf("want one line, got %q", o.all)
	}
}

func TestEachPlatformAnswersForItsClusters(t *testing.T) {
	r := newRegistry(t)
	arm := ti.Image{CPU: "arm64", Layers: []ti.Files{{"/app/libggml-base.so": ti.ELF{ARM: true}.Bytes()}}}
	push(r.host, mutate.AppendManifests(empty.Index,
		mutate.IndexAddendum{Add: arm.Build(), Descriptor: v1.Descriptor{Platform: &v1.Platform{OS: "linux", Architecture: "arm64"}}},
		mutate.IndexAddendum{Add: ti.Of(ti.Torch24()).Build(), Descriptor: v1.Descriptor{Platform: &v1.Platform{OS: "linux", Architecture: "amd64"}}},
	), "app:both")
	got := ""
	for _, image := range gpucompat(t, "scan", r.host+"/app:both", "--gpu", "GH200", "--gpu", "h100", "-o", "json").wants(0).report().Images {
		for _, result := range image.Results {
			got += image.Platform + " " + result.Cluster + " " + string(result.Verdict) + "; "
		}
	}
	if want := "linux/amd64 h100 runs; linux/arm64 GH200 cpu-only; "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASavedReportIsJudgedAsTheImageIs(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "saved.json")
	gpucompat(t, "scan", miniature, "--gpu", "t4", "-o", "json="+saved).wants(0)
	windows := tempFile(t, "windows.json", "\ufeff"+strings.ReplaceAll(string(must(os.ReadFile(saved))), "\n", "\r\n"))
	for _, format := range report.Formats() {
		for _, command := range []string{"scan", "explain"} {
			want := gpucompat(t, command, miniature, "--site", "unity", "-o", format.Name).wants(0).stdout
			if gpucompat(t, command, windows, "--site", "unity", "-o", format.Name).stdout != want {
				t.Errorf("%s -o %s differs", command, format.Name)
			}
		}
	}
	gpucompat(t, "scan", tempFile(t, "new.json", `{"schema": 99, "images": 1}`)).wants(exitNotScanned, "upgrade gpucompat")
	gpucompat(t, "scan", tempFile(t, "other.json", `{"a": 1}`)).wants(exitNotScanned, "not a gpucompat report")
}

// These samples must never be rewritten: they stand for what users have stored.
func TestFilesOfEveryReleasedFormatStillOpen(t *testing.T) {
	sample := func(name string) string { return ti.Path("formats/" + name) }
	gpucompat(t, "scan", sample("report-1.json"), "--site", "gpulab").wants(0, "GTX 1080 Ti 6.1 525.60.13 ✓ runs", "RTX 5090 12.0 - ✗ fails", "cuDNN 9.1.0.70")
	gpucompat(t, "scan", miniature, "--site", sample("site-1.yaml"), "--cluster", "medium,arm").wants(0, "medium GTX 1080 Ti 6.1 525.60.13 ✓ runs", "these nodes are arm64")
	gpucompat(t, "check", miniature, "--gpu", "a100", "--name", "x:cuda13-a", "--policy", sample("policy-1.yaml")).wants(0, "Gate passed")
}

func TestHostileNamesStayText(t *testing.T) {
	const hostile = "=cmd|<script>x</script>\x1b]0;t\x07\n::error::\u202e[a](b)\u009b"
	image := ti.Of(ti.Torch24(), ti.Files{"/src/" + strings.ReplaceAll(hostile, "/", "") + ".so": ti.Lib("sm_52")}).Layout(t)
	for _, format := range []string{"text", "json", "markdown", "html", "csv", "junit", "github"} {
		for _, command := range []string{"explain", "check"} {
			o := gpucompat(t, command, image, "--gpu", "a100", "--name", hostile, "-o", format)
			if strings.ContainsAny(o.all, "\x1b\x07\u202e\u009b") || strings.Contains(o.all, "\n::error::") || !strings.Contains(o.stdout, "cmd") {
				t.Errorf("%s -o %s: %q", command, format, o.all)
			}
			switch format {
			case "markdown", "html":
				if strings.Contains(o.stdout, "<script>x") || format == "markdown" && strings.Contains(o.stdout, "[a](b)") {
					t.Errorf("%s has live markup", format)
				}
			case "csv":
				for _, cell := range must(csv.NewReader(strings.NewReader(o.stdout)).ReadAll())[1] {
					if strings.HasPrefix(cell, "=") {
						t.Errorf("%q is a formula", cell)
					}
				}
			case "junit":
				must(0, xml.Unmarshal([]byte(o.stdout), new(struct{})))
			}
		}
	}
}

func TestOutputDirHasAReportPerImage(t *testing.T) {
	r, dir := newStacks(t), t.TempDir()
	gpucompat(t, "scan", r.host+"/"+notebook+":cuda12-latest", r.host+"/stacks/slim:latest", "--output-dir", dir, "-o", "json", "-o", "html").wants(0, "PyTorch")
	names := must(filepath.Glob(filepath.Join(dir, "*")))
	if len(names) != 4 || !strings.HasSuffix(names[0], "pytorch-notebook_cuda12-latest_amd64.html") {
		t.Fatalf("got %v", names)
	}
	gpucompat(t, "scan", names[1], "--gpu", "a100").wants(0, "2.8.0", "!2.4.0")
}

func TestLocalGPU(t *testing.T) {
	// As on driver 470, which does not know compute_cap.
	smi := tempFile(t, "nvidia-smi", "#!/bin/sh\ncase $1 in *compute_cap*) exit 2;; esac\necho 'name, driver_version, memory.total [MiB]'\necho 'Tesla T4, 470.82.01, 15360 MiB'\n")
	t.Setenv("PATH", filepath.Dir(smi))
	gpucompat(t, "scan", miniature, "--gpu", "local", "--platform", "linux/amd64").wants(0, "local T4 7.5", "✗ fails", "!Assumed")
	t.Setenv("PATH", t.TempDir())
	gpucompat(t, "scan", miniature, "--gpu", "local").wants(exitUsage, "needs nvidia-smi")
}

func TestInterruptEndsAStalledScan(t *testing.T) {
	r, stalled := newStacks(t), make(chan struct{}, 8)
	r.setIntercept(func(_ http.ResponseWriter, request *http.Request) bool {
		if strings.Contains(request.URL.Path, "/blobs/") {
			stalled <- struct{}{}
			<-request.Context().Done()
		}
		return false
	})
	var output bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "gpucompat", "scan", r.host+"/stacks/slim:latest", "--no-cache")
	cmd.Stdout, cmd.Stderr = &output, &output
	must(0, cmd.Start())
	<-stalled
	must(0, cmd.Process.Signal(os.Interrupt))
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted || output.String() != "gpucompat: interrupted\n" {
		t.Errorf("%v: %q", cmd.ProcessState, &output)
	}
}

func TestCacheCommand(t *testing.T) {
	t.Setenv("GPUCOMPAT_CACHE_DIR", t.TempDir())
	gpucompat(t, "scan", miniature).wants(0)
	gpucompat(t, "gpus", "a100", "--no-cache", "--cache-dir", "x").wants(0, "A100 Ampere 8.0")
	gpucompat(t, "cache").wants(0, ": 2 entries")
	gpucompat(t, "cache", "prune").wants(0, "removed 0 entries")
	gpucompat(t, "cache", "prune", "--all").wants(0, "removed 2 entries")
}

func TestSchedulers(t *testing.T) {
	newer := ti.Of(ti.Torch28()).Layout(t)
	nodes := tempFile(t, "site.yaml", `clusters:
- {name: old, gpu: p100, slurm: {gres: p100, nodes: "g[01-03]"}}
- {name: small, gpu: t4, slurm: {gres: t4, nodes: g04}}
- {name: big, gpu: a100 80GB, slurm: {gres: a100, nodes: "g[05-09]"}}`)
	gpucompat(t, "scan", newer, "--site", "unity", "-o", "slurm").wants(0, "--constraint='v100|2080|2080ti|rtx8000|a100'")
	gpucompat(t, "scan", newer, "--site", "unity", "--min-vram", "48GB", "-o", "slurm").wants(0, "--constraint='rtx8000|a100-80g'")
	gpucompat(t, "scan", newer, "--site", nodes, "-o", "slurm").wants(0, "--exclude='g[01-03]'")
	gpucompat(t, "scan", newer, "--site", nodes, "--needs", "bf16", "-o", "slurm").wants(0, "--exclude='g[01-04]'")
	gpucompat(t, "scan", newer, "--site", "unity", "--needs", "fp8", "-o", "slurm").wants(exitGateFailed, "no cluster is left")
	gpucompat(t, "scan", newer, "--site", "gpulab", "-o", "slurm").wants(exitUsage, "does not say how Slurm")
	gpucompat(t, "scan", newer, "--site", tempFile(t, "s.yaml", "clusters: [{gpu: t4, slurm: {feature: 'a|b;$(x)'}}]"), "-o", "slurm").wants(exitUsage, "no Slurm feature")
	gpucompat(t, "scan", newer, "--gpu", "p100", "--gpu", "RTX 5090", "-o", "kubernetes").wants(0, `values: ["12"]`, `operator: Gt values: ["569"]`, `!["6"]`)
	for _, format := range []string{"slurm", "kubernetes", "jupyterhub"} {
		if o := gpucompat(t, "scan", newer, "--site", "unity", "--cluster", "m40", "-o", format).wants(exitGateFailed, "nothing fits"); o.stdout != "" {
			t.Errorf("%s printed %q", format, o.stdout)
		}
	}
}

func TestMatrixLinksNeitherSyftNorTheRegistryClient(t *testing.T) {
	script(t, repoFile(""), "sh", "go list -deps ./matrix/...").wants(0, "scanner/inventory", "!anchore/syft", "!go-containerregistry", "!net/http")
}
