package main

import (
	"encoding/json"
	"testing"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/exit"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestAnEnvironmentFileIsSolvedForTheOldestDriver(t *testing.T) {
	ti.Need(t, "micromamba")
	t.Setenv("MAMBA_ROOT_PREFIX", t.TempDir())

	files := ti.Files{}
	index := testbed.NewIndex(t, "", files)
	records := map[string]any{}
	add := func(name, version string, content ti.Files, depends ...string) {
		for file, stored := range ti.CondaFile(name, version, content) {
			files[file] = stored
			records[file] = map[string]any{
				"name": name, "version": version, "build": "0", "build_number": 0, "size": len(stored),
				"sha256": index.SHA256(file), "depends": append([]string{}, depends...),
			}
		}
	}
	add("python", "3.13.1", ti.Files{"lib/python3.13/os.py": nil})
	add("pip", "25", nil)
	add("pytorch", "2.7.0", ti.CPUTorch("2.7.0").Under("site-packages"))
	add("pytorch", "2.8.0", ti.TorchPackage("2.8.0", "12.9", ti.FromVolta).Under("site-packages"), "__cuda >=12.9")
	add("pytorch", "2.9.0", ti.TorchPackage("2.9.0", "13.0", ti.FromVolta).Under("site-packages"), "__cuda >=13")
	files["repodata.json"] = testbed.Must(json.Marshal(map[string]any{"packages.conda": records}))

	site := tempFile(t, "lab.yaml", "clusters: [{gpu: h100, driver: 580.65.06}, {gpu: a100, driver: 575.57.08}, {gpu: l4}]")
	scan := func(spec string, flags ...string) outcome {
		text := "channels: [" + index.URL + "/channel, nodefaults]\ndependencies: [python, " + spec + "]"
		args := []string{"scan", tempFile(t, "environment.yml", text), "--no-cache", "--site", site}
		return gpucompat(t, append(args, flags...)...)
	}

	scan("pytorch").wants(exit.OK, "PyTorch 2.8.0", "conda builds for CUDA 12.9",
		"as in a Docker build", "gives CPU builds of pytorch; set CONDA_OVERRIDE_CUDA=12.9")
	scan("pytorch", "--cluster", "h100").wants(exit.OK, "PyTorch 2.9.0", "conda builds for CUDA 13.0")
	scan("pytorch", "--cluster", "l4").wants(exit.OK, "PyTorch 2.9.0", "the newest driver")
	scan("pytorch=2.9").wants(exit.OK, "PyTorch 2.9.0", "a later CUDA than 12.9", "✗ fails")

	t.Setenv("CONDA_OVERRIDE_CUDA", "")
	scan("pytorch").wants(exit.OK, "○ cpu-only", "your CONDA_OVERRIDE_CUDA=")
}
