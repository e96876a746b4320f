package resolve

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/scanner/internal/input"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

const appHead = "[project]\nname = 'My_App'\nversion = '1'\n"

// enter writes files, and makes their folder the working one.
func enter(t *testing.T, files map[string]string) {
	contents := ti.Files{}
	for name, text := range files {
		contents[name] = []byte(text)
	}
	t.Chdir(contents.Folder(t))
}

// useResolver makes the imitated indexes the only ones. It returns a function that fills their URLs into a text.
func useResolver(t *testing.T, resolver string) func(string) string {
	ti.Need(t, map[string]string{"uv": "uv", "pip": "pip3"}[resolver])
	t.Setenv("GPUCOMPAT_RESOLVER", resolver)

	urls := projectIndexes(t)
	t.Setenv("PIP_INDEX_URL", urls["pypi"])
	t.Setenv("UV_DEFAULT_INDEX", urls["pypi"])
	return strings.NewReplacer("CPU_URL", urls["cpu"], "CU126_URL", urls["cu126"]).Replace
}

func selectionOf(t *testing.T, text string) (*List, Selection, error) {
	list, err := Open(input.Classify(text), noWarnings)
	if err != nil {
		return nil, Selection{}, err
	}
	selection, err := list.Steps[0].Select(t.Context(), anyPython)
	return list, selection, err
}

// projectCase is scanned in a folder with its pyproject.toml and other files.
type projectCase struct {
	name, input, pyproject string
	others                 map[string]string
	want, wantErr          string
}

func (c projectCase) run(t *testing.T, fill func(string) string) {
	t.Run(c.name, func(t *testing.T) {
		files := map[string]string{"pyproject.toml": fill(c.pyproject)}
		for name, text := range c.others {
			files[name] = fill(text)
		}
		enter(t, files)

		in := input.Classify(cmp.Or(c.input, "pyproject.toml"))
		got, err := selected(t, in.Location, anyPython, in.Extras...)
		if c.wantErr != "" {
			testbed.WantError(t, err, c.wantErr)
		} else if !strings.HasSuffix(got, c.want) || err != nil {
			t.Errorf("got %s, %v", got, err)
		}
	})
}

const plainProject = appHead + `dependencies = ["tools", "plot; sys_platform == 'win32'"]
[project.optional-dependencies]
GPU = ["torch==2.7"]
all = ["my-app[gpu]", "my.app[all]"]
[dependency-groups]
dev = ["lint==1"]
ci = [{include-group = "Dev"}, "numpy<2"]
`

func TestAPlainProject(t *testing.T) {
	cases := []projectCase{
		{name: "as pip installs it, with no group", pyproject: plainProject, want: "[tools==1] []"},
		{name: "an extra that names the project, and a group that includes one", input: "pyproject.toml:all,ci",
			pyproject: plainProject, want: "[cudnn==9.10 lint==1 numpy==1.26 tools==1 torch==2.7] []"},
		{name: "an extra that is asked for under two markers", input: "pyproject.toml:all",
			pyproject: appHead + "[project.optional-dependencies]\nmore = ['lint']\n" +
				"all = [\"my-app[more]; os_name == 'nt'\", \"my-app[more,all]; os_name == 'posix'\"]\n",
			want: "[lint==2] []"},
		{name: "dependencies in files", input: "pyproject.toml:more",
			pyproject: appHead + "dynamic = ['dependencies', 'optional-dependencies']\n[tool.setuptools.dynamic]\n" +
				"dependencies = {file = ['a.txt']}\noptional-dependencies.more = {file = 'b.txt'}\n",
			others: map[string]string{"a.txt": "# ours\r\ntools  # any\r\n", "b.txt": "lint"},
			want:   "[lint==2 tools==1] []"},
	}
	for _, resolver := range []string{"uv", "pip"} {
		t.Run(resolver, func(t *testing.T) {
			fill := useResolver(t, resolver)
			for _, c := range cases {
				c.run(t, fill)
			}
		})
	}
}

const variantProject = appHead + `requires-python = "==3.13.*"
dependencies = ["trainer"]
[dependency-groups]
cpu = ["torch"]
cu126 = ["torch<2.8"]
[tool.uv]
default-groups = ["cpu"]
conflicts = [[{group = "cpu"}, {group = "cu126"}]]
sources.torch = [{index = "cpu", group = "cpu"}, {index = "cu126", group = "cu126"}]
index = [{name = "cpu", url = "CPU_URL", explicit = true}, {name = "cu126", url = "CU126_URL", explicit = true}]
`

func TestAUVProjectWithoutALock(t *testing.T) {
	fill := useResolver(t, "uv")
	member := func(name, rest string) string {
		return fmt.Sprintf("[project]\nname = %q\nversion = '1'\n%s\n", name, rest)
	}

	for _, c := range []projectCase{
		{name: "the default group, for a Python that this machine need not have", pyproject: variantProject,
			want: "3.13 [tools==1 torch==2.8+cpu trainer==1] []"},
		{name: "a named group beside a default one that conflicts", input: "pyproject.toml:cu126",
			pyproject: variantProject, want: "[cudnn==9.5 torch==2.7+cu126 trainer==1] []"},
		{name: "two named groups that conflict", input: "pyproject.toml:cpu,cu126", pyproject: variantProject,
			wantErr: "the group cpu of my-app conflicts with the group cu126 of my-app"},

		{name: "an extra that is left out holds torch back",
			pyproject: appHead + "dependencies = ['torch']\noptional-dependencies.serve = ['server']\n[tool.uv]\n",
			want:      "torch==2.7] []"},
		{name: "overrides and constraints",
			pyproject: appHead + "dependencies = ['server', 'lint']\n[tool.uv]\nconstraint-dependencies = ['lint<2']\n" +
				"override-dependencies = ['torch==2.8', \"cudnn; sys_platform == 'never'\"]\n",
			want: "[lint==1 server==1 tools==1 torch==2.8] []"},
		{name: "a path is followed, and a repository is not",
			pyproject: appHead + "dependencies = ['near', 'far', 'other @ git+https://example.org/other']\n" +
				"[tool.uv.sources]\nnear = {path = 'lib', editable = true}\nfar = {git = 'https://example.org/far'}\n",
			others: map[string]string{"lib/pyproject.toml": member("near", "dependencies = ['lint']")},
			want:   "[lint==2] [far other]"},
		{name: "another package's upper bound is not held against a repository",
			pyproject: appHead + "dependencies = ['server', 'torch']\n[tool.uv]\nconstraint-dependencies = ['torch<3']\n" +
				"sources.torch.git = 'https://example.org/torch'\n",
			want: "[server==1] [torch]"},
		{name: "a repository for another system",
			pyproject: appHead + "dependencies = ['lint', \"far; os_name == 'nt'\"]\n[tool.uv.sources]\nfar.git = 'https://example.org/far'\n" +
				"lint = {git = 'https://example.org/lint', marker = \"os_name == 'nt'\"}\n",
			want: "[lint==2] []"},
		{name: "a member, with the sources of its workspace", input: "packages/core/pyproject.toml",
			pyproject: "[tool.uv]\nworkspace.members = ['packages/*']\nsources.torch = {index = 'cpu'}\n" +
				"index = [{name = 'cpu', url = 'CPU_URL', explicit = true}]\n",
			others: map[string]string{
				".python-version":               "3.11\n",
				"packages/core/pyproject.toml":  member("core", "dependencies = ['torch']"),
				"packages/other/pyproject.toml": member("other", "dependencies = ['lint']"),
			},
			want: "3.11 [torch==2.8+cpu] []"},
	} {
		c.run(t, fill)
	}

	t.Setenv("GPUCOMPAT_RESOLVER", "pip")
	projectCase{name: "with pip", pyproject: variantProject, wantErr: "install uv"}.run(t, fill)
}

// demoProject is what testdata/uv.lock was made from.
const demoProject = `[project]
name = "demo"
dependencies = ["docopt", "python_dateutil == 2.9.0.post0", "requests[socks]==2.32.3", "tomli==2.0.1; python_version<'3.12'"]
optional-dependencies = {new = ["six==1.17.0"], old = ["six==1.16.0"]}
[dependency-groups]
dev = ["iniconfig"]
docs = ["alabaster"]
`

func TestAProjectWithItsLockNeedsNoTool(t *testing.T) {
	lock := map[string]string{"uv.lock": string(testbed.Must(os.ReadFile("testdata/uv.lock")))}
	t.Setenv("PATH", t.TempDir())
	edited := func(old, replacement string) string { return strings.Replace(demoProject, old, replacement, 1) }

	for _, c := range []projectCase{
		{name: "up to date", input: "pyproject.toml:old", pyproject: demoProject, want: "six==1.16.0 urllib3==2.8.1] [docopt]"},
		{name: "a looser pin", pyproject: edited("==2.32.3", ">=2"), want: "six==1.17.0 urllib3==2.8.1] [docopt]"},
		{name: "another pin", pyproject: edited("2.32.3", "2.33"), wantErr: "out of date for requests"},
		{name: "another extra", pyproject: edited("socks", "security"), wantErr: "out of date for requests"},
		{name: "a new package", pyproject: edited(`"docopt"`, `"docopt", "torch"`), wantErr: "out of date for torch"},
		{name: "a package less", pyproject: edited(`"docopt", `, ""), wantErr: "out of date for docopt"},
		{name: "a new package beside extras from code", wantErr: "out of date for torch", pyproject: strings.Replace(
			edited(`"docopt"`, `"docopt", "torch"`), "optional-dependencies =", "dynamic = ['optional-dependencies'] #", 1)},
		{name: "another index", wantErr: "out of date for docopt", pyproject: demoProject +
			"[tool.uv]\nsources.docopt.index = 'a'\nindex = [{name = 'a', url = 'https://example.org/a'}]"},
	} {
		c.others = lock
		c.run(t, strings.Clone)
	}
}

func TestProjectsThatAreRefused(t *testing.T) {
	const poetry, compile = "poetry export -o exported.txt", "uv pip compile pyproject.toml -o exported.txt"

	for _, c := range []projectCase{
		{name: "Poetry's own table", pyproject: "[tool.poetry.dependencies]\ntorch = '*'", wantErr: poetry},
		{name: "a poetry.lock", pyproject: plainProject, others: map[string]string{"poetry.lock": ""}, wantErr: poetry},
		{name: "a pdm.lock", pyproject: plainProject, others: map[string]string{"pdm.lock": ""}, wantErr: "pdm export"},
		{name: "pixi's tables", pyproject: plainProject + "[tool.pixi.workspace]", wantErr: "pixi workspace export"},
		{name: "dependencies from code", pyproject: appHead + "dynamic = ['dependencies']", wantErr: compile},
		{name: "extras from code", input: "pyproject.toml:gpu",
			pyproject: appHead + "dynamic = ['optional-dependencies']", wantErr: compile},
		{name: "a setup.py", pyproject: "[tool.ruff]", others: map[string]string{"setup.py": ""},
			wantErr: "uv pip compile setup.py"},
		{name: "only settings", pyproject: "[tool.ruff]", wantErr: "it has no [project]"},

		{name: "a wrong type", pyproject: appHead + "dependencies = 'torch'", wantErr: "line 4"},
		{name: "an option", pyproject: appHead + "dependencies = ['-r a.txt']", wantErr: "entry 1 of the project my-app"},
		{name: "no packages", pyproject: appHead, wantErr: "it needs no package"},
		{name: "a group that is not there", input: "pyproject.toml:a",
			pyproject: appHead + "[dependency-groups]\na = [{include-group = 'b'}]", wantErr: `includes the group "b"`},
		{name: "an unknown extra", input: "pyproject.toml:cu128", pyproject: plainProject, wantErr: "it has: all, gpu, ci, dev"},
	} {
		c.run(t, strings.Clone)
	}
}

func TestAProjectKeepsItsOwnRequirements(t *testing.T) {
	fill := useResolver(t, "uv")

	for _, c := range []struct {
		input, pyproject string
		kind             inventory.ListKind
		want             string
	}{
		{"pyproject.toml:all,dev", plainProject, inventory.Pyproject, "tools torch==2.7(extra gpu) lint==1(group dev)"},
		{"pyproject.toml:cu126", variantProject, inventory.UVProject, "trainer torch<2.8(group cu126)"},
	} {
		enter(t, map[string]string{"pyproject.toml": fill(c.pyproject)})
		list, selection, err := selectionOf(t, c.input)
		if got := describeRequirements(selection); err != nil || got != c.want || list.Kind != c.kind {
			t.Fatalf("%s: got %s, %v", c.input, got, err)
		}

		for _, p := range selection.Packages {
			if p.IsNamed != strings.Contains(c.want, p.Name) {
				t.Errorf("%s: IsNamed is %v", p.Name, p.IsNamed)
			}
		}
	}
}

func TestFilesNamesWhatAProjectLeadsTo(t *testing.T) {
	enter(t, map[string]string{
		"pyproject.toml":     appHead + "[tool.uv.sources]\nnear.path = 'lib'",
		"lib/pyproject.toml": appHead, ".python-version": "3.11",
	})

	files := Files(input.Classify("pyproject.toml"))
	for _, name := range []string{"lib/pyproject.toml", ".python-version"} {
		if !slices.Contains(files, testbed.Must(filepath.Abs(name))) {
			t.Errorf("%s is not among %v", name, files)
		}
	}
}

func FuzzPyproject(f *testing.F) {
	for _, text := range []string{plainProject, variantProject, demoProject, "3.12.4\n"} {
		f.Add(text)
	}

	platform := python.Platform{Minor: 11, CPU: "amd64", Glibc: 39}
	f.Fuzz(func(t *testing.T, text string) {
		if minor, patch := parsePythonVersion(text); minor > 99 || len(patch) > 2 {
			t.Errorf("got Python 3.%d.%s", minor, patch)
		}

		p, err := parseProject(text, "/")
		if err != nil {
			return
		}
		w := &workspace{input: p, root: p, members: map[string]*project{p.name: p}}
		offered := w.offered()
		flat, err := p.linesFor(offered)
		if err != nil {
			return
		}

		lines, _ := flat.on(platform)
		for _, line := range lines {
			if strings.HasPrefix(line.text(), "-") {
				t.Errorf("a resolver would take %q for an option", line.text())
			}
		}
	})
}
