package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/exit"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

// onlyLinux spares a project's lock what torch needs on Windows.
const onlyLinux = "environments = [\"sys_platform == 'linux'\"]\n"

func TestNoCodeOfAProjectRuns(t *testing.T) {
	ti.Need(t, "uv")
	code := newTrap(t)
	useIndex(t, indexWithASourceRelease(t, code))

	const backend = "[build-system]\nrequires = []\nbuild-backend = 'own'\nbackend-path = ['.']\n"
	project := ti.Files{
		"pyproject.toml": []byte(backend + "[project]\nname = 'app'\ndynamic = ['version']\n" +
			"dependencies = ['torch==2.8.0', 'docopt', 'member', 'near', 'legacy']\n" +
			"[tool.uv]\nno-binary = true\nkeyring-provider = 'subprocess'\nworkspace.members = ['member']\n" + onlyLinux +
			"[tool.uv.sources]\nmember.workspace = true\nnear = {path = 'near', editable = true}\nlegacy.path = 'legacy'\n"),
		"member/pyproject.toml": []byte(backend + "[project]\nname = 'member'\ndynamic = ['version', 'dependencies']\n"),
		"near/pyproject.toml":   []byte(backend + "[project]\nname = 'near'\ndynamic = ['version']\n"),
		".python-version":       []byte(code.program),
	}
	for _, name := range []string{"own.py", "member/own.py", "near/own.py", "legacy/setup.py", "platform.py"} {
		project[name] = []byte(code.python)
	}
	dir := project.Folder(t)
	t.Chdir(dir)
	t.Setenv("TMPDIR", dir)

	scanPackages(t, "pyproject.toml").
		wants(exit.OK, "not judged: docopt, legacy, member", "PyTorch 2.8.0", "names no release of CPython").without("near")
	if written := testbed.Must(filepath.Glob("*.lock")); len(written) > 0 {
		t.Errorf("the scan has written %v", written)
	}
}

func TestAProjectsIndexGetsItsLogin(t *testing.T) {
	ti.Need(t, "uv")
	useIndex(t, testbed.NewIndex(t, "", nil))
	index := testbed.NewIndex(t, indexPassword, wheels())

	scan := func(url string) outcome {
		project := tempFile(t, "pyproject.toml", "[project]\nname = 'app'\ndependencies = ['torch', 'nvidia-cudnn-cu12']\n"+
			"[tool.uv]\n"+onlyLinux+"[tool.uv.sources]\ntorch.index = 'lab'\nnvidia-cudnn-cu12.index = 'lab'\n"+
			"[[tool.uv.index]]\nname = 'lab'\nexplicit = true\nurl = '"+url+"/simple'\n")
		return scanPackages(t, project)
	}

	scan(withLogin(index.URL, indexPassword)).wants(exit.OK, "PyTorch 2.8.0", "Python 3.12, the default").without(indexPassword)
	scan(withLogin(index.URL, "a-wrong-secret")).wants(exit.NotScanned, "cannot resolve it").without("a-wrong-secret")

	t.Setenv("UV_INDEX_LAB_USERNAME", "user")
	t.Setenv("UV_INDEX_LAB_PASSWORD", indexPassword)
	scan(index.URL).wants(exit.OK, "PyTorch 2.8.0").without(indexPassword)
}

// Each way to name a project gives what `-e .` gives.
func TestAProjectsOwnCUDACode(t *testing.T) {
	uv := ti.Need(t, "uv")
	useIndex(t, testbed.NewIndex(t, "", wheels()))

	const plain = "[build-system]\nrequires = []\n[project]\nname = 'app'\nversion = '1'\ndependencies = ['torch']\n"
	for _, c := range []struct{ input, settings string }{
		{"requirements.txt", ""},
		{"pyproject.toml", ""},
		{"pyproject.toml", "[tool.uv]\n" + onlyLinux},
		{"uv.lock", "[tool.uv]\n" + onlyLinux},
	} {
		t.Chdir(ti.Files{"pyproject.toml": []byte(plain + c.settings), "requirements.txt": []byte("-e ."), "op.cu": nil}.Folder(t))
		if c.input == "uv.lock" {
			testbed.Check(exec.Command(uv, "lock", "--no-cache", "--no-python-downloads").Run())
		}
		scanPackages(t, c.input).wants(exit.OK, "✓ runs").without("not judged")

		testbed.Write("CMakeLists.txt", nil)
		scanPackages(t, c.input).wants(exit.OK, "? unknown", "app would be built from source").without("✓ runs")
	}
}
