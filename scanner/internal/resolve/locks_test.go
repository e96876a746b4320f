package resolve

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/scanner/internal/input"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/testdata/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

var anyPython = Target{Platform: python.Platform{CPU: "amd64", Glibc: 39}}

func saved(t testing.TB, name, text string) string {
	return testbed.Write(filepath.Join(t.TempDir(), name), []byte(text))
}

func noWarnings(string, ...any) {}

// selected describes what the first step of a list chooses: the Python, the files, and what is not judged.
func selected(t *testing.T, path string, target Target, choices ...string) (string, error) {
	in := input.Classify(path)
	in.Extras = choices
	if !in.IsPackages() {
		t.Fatalf("%s is not recognised", path)
	}
	list, err := Open(in, noWarnings)
	if err != nil {
		return "", err
	}
	selection, err := list.Steps[0].Select(t.Context(), target)

	var names []string
	for _, p := range selection.Packages {
		names = append(names, p.Name+"=="+p.Version)
	}
	slices.Sort(names)
	return fmt.Sprint(selection.Platform.Version(), " ", names, " ", selection.NotJudged), err
}

// testdata/uv.lock is uv's own, with other hosts. The packages are those that `uv export` lists.
func TestUVLock(t *testing.T) {
	const common = "certifi==2026.10.19.post1 charset-normalizer==2.1.1 idna==3.22 iniconfig==2.3.1 pysocks==1.7.1 " +
		"python-dateutil==2.9.0.post0 requests==2.32.3 "

	cases := []struct {
		minor   int
		choices []string
		want    string
	}{
		{want: "3.12 [" + common + "six==1.17.0 urllib3==2.8.1] [docopt]"},
		{minor: 11, choices: []string{"old"}, want: "3.11 [" + common + "six==1.16.0 tomli==2.0.1 urllib3==2.8.1] [docopt]"},
		{choices: []string{"NEW", "docs"},
			want: "3.12 [alabaster==1.0.0 " + common + "six==1.17.0 urllib3==2.8.1] [docopt]"},
	}
	for _, c := range cases {
		target := anyPython
		target.Minor = c.minor
		if got, err := selected(t, "testdata/uv.lock", target, c.choices...); got != c.want || err != nil {
			t.Errorf("%v: got %s, %v", c.choices, got, err)
		}
	}

	_, err := selected(t, "testdata/uv.lock", anyPython, "old", "new")
	testbed.WantError(t, err, "the extra new of demo conflicts with the extra old of demo")
	_, err = selected(t, "testdata/uv.lock", anyPython, "gpu")
	testbed.WantError(t, err, "it has: new, old, dev, docs")
	_, err = selected(t, "testdata/uv.lock", Target{Platform: python.Platform{Minor: 13}})
	testbed.WantError(t, err, "locked for Python >=3.11")
}

const workspaceLock = `version = 1
requires-python = ">=3.11"
[manifest]
members = ["root", "trainer"]
[manifest.dependency-groups]
tools = [{name = "b"}]
[[package]]
name = "root"
source = {virtual = "."}
dev-dependencies = {gpu = [{name = "a"}]}
[[package]]
name = "trainer"
source = {virtual = "trainer"}
dependencies = [{name = "b", version = "1"}]
[[package]]
name = "a"
version = "1"
wheels = [{url = "https://h/a-1-py3-none-any.whl"}]
[[package]]
name = "b"
version = "1"
resolution-markers = ["python_version < '3.12'"]
wheels = [{url = "https://h/b-1-py3-none-any.whl"}]
[[package]]
name = "b"
version = "2"
resolution-markers = ["python_version >= '3.12'"]
wheels = [{url = "https://h/b-2-py3-none-any.whl"}]
`

func TestGroupsAndMembersOfAUVLock(t *testing.T) {
	cases := []struct {
		name, defaultGroups string
		choices             []string
		want                string
	}{
		{name: "the project's default groups", defaultGroups: `["gpu"]`, want: "3.12 [a==1] []"},
		{name: "all groups, with this Python's fork", defaultGroups: `"all"`, want: "3.12 [a==1 b==2] []"},
		{name: "a member", defaultGroups: "[]", choices: []string{"trainer"}, want: "3.12 [b==1] []"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			lock := saved(t, "uv.lock", workspaceLock)
			project := "[tool.uv]\ndefault-groups = " + c.defaultGroups
			testbed.Write(filepath.Join(filepath.Dir(lock), "pyproject.toml"), []byte(project))

			if got, err := selected(t, lock, anyPython, c.choices...); got != c.want || err != nil {
				t.Errorf("got %s, %v", got, err)
			}
		})
	}
}

func TestListsThatCannotServe(t *testing.T) {
	_, err := selected(t, saved(t, "uv.lock", ""), anyPython)
	testbed.WantError(t, err, "it is empty")

	python311 := Target{Platform: python.Platform{Minor: 11, CPU: "amd64"}}
	_, err = selected(t, saved(t, "spec.txt", withHash(explicitText)), python311)
	testbed.WantError(t, err, "it is not for Python 3.11")
}

func TestOnlyAWheelThatIsNamedReplacesItsOwnVersion(t *testing.T) {
	target := anyPython
	target.Installed = []Installed{{Name: "a", Version: "1+cu"}, {Name: "b", Version: "2"}}

	got, err := selected(t, saved(t, "pylock.toml", withHash(pylockText)), target, "gpu")
	if got != "3.11 [b==2] [c]" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

const pylockText = `lock-version = "1.0"
extras = ["gpu"]
[[packages]]
name = "a"
wheels = [{url = "https://h/a-1-cp311-cp311-win_amd64.whl"}, {url = "https://h/a-1%2Bcu-cp311-cp311-manylinux1_x86_64.whl"}]
[[packages]]
name = "b"
marker = "'gpu' in extras"
archive = {path = "b-2-py3-none-any.whl", hashes = {sha256 = "HASH"}}
[[packages]]
name = "c"
vcs = {type = "git", url = "https://h/c"}
`

const explicitText = `# platform: linux-64
@EXPLICIT

https://h/c/linux-64/python-3.13.1-h0_0.conda#0123456789abcdef0123456789ABCDEF
https://h/c/noarch/cuda-version-12.9-h4_3.tar.bz2#sha256:HASH
`

func withHash(text string) string { return strings.ReplaceAll(text, "HASH", strings.Repeat("a", 64)) }

func TestLockFiles(t *testing.T) {
	cases := []struct {
		name, file, text string
		choices          []string
		want, wantErr    string
	}{
		{name: "the only Python with wheels", file: "pylock.toml", text: pylockText, want: "3.11 [a==1+cu] [c]"},
		{name: "an extra", file: "x.toml", text: pylockText, choices: []string{"gpu"}, want: "3.11 [a==1+cu b==2] [c]"},
		{name: "an explicit list", file: "spec", text: explicitText, want: "3.13 [cuda-version==12.9 python==3.13.1] []"},

		{name: "no wheel", file: "pylock.toml", text: strings.Replace(pylockText, "manylinux1", "musllinux_1_1", 1),
			wantErr: "a has no wheel for Python 3.12 on Linux x86_64"},
		{name: "a later format", file: "pylock.toml", text: `lock-version = "2.0"`, wantErr: "only 1.x"},
		{name: "a merge conflict", file: "uv.lock", text: "version = 1\n<<<<<<< HEAD\n", wantErr: "line 2"},
		{name: "a later uv.lock", file: "uv.lock", text: "version = 2\n", wantErr: "version 2"},
		{name: "an odd hash", file: "pylock.toml", text: strings.Replace(pylockText, "sha256", "crc", 1),
			choices: []string{"gpu"}, wantErr: "no SHA-256"},
		{name: "another scheme", file: "a.txt", text: "@EXPLICIT\nftp://u:secret@h/a-1-0.conda", wantErr: "ftp://***@h"},
		{name: "a Mac's list", file: "a.txt", text: "@EXPLICIT\nhttps://h/osx-arm64/a-1-0.conda", wantErr: "for osx-arm64"},
		{name: "a site file", file: "lab.yaml", text: "clusters: []", wantErr: "after --site"},
		{name: "a Dockerfile", file: "gpu", text: "# syntax\nFROM ubuntu\n", wantErr: "docker build -t exported -f gpu ."},
		{name: "Poetry's lock", file: "poetry.lock", text: "[[package]]\n", wantErr: "poetry export"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			// Each is also read as Windows saves it.
			for _, text := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
				got, err := selected(t, saved(t, c.file, withHash(text)), anyPython, c.choices...)
				if c.wantErr != "" {
					testbed.WantError(t, err, c.wantErr)
				} else if got != c.want || err != nil {
					t.Errorf("got %s, %v", got, err)
				}
			}
		})
	}
}

func TestAFolderOfPackages(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{
		"a-1-cp311-cp311-linux_x86_64.whl", "a-1-cp310-cp310-linux_x86_64.whl", "a-1.tar.gz",
		"b-2-py311h0_0.conda", "c-3.tar.gz", "README.md",
	} {
		testbed.Write(filepath.Join(dir, name), nil)
	}
	if got, err := selected(t, dir, anyPython); got != "3.11 [a==1 b==2] [c]" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}

	testbed.Write(filepath.Join(dir, "a-2-py3-none-any.whl"), nil)
	_, err := selected(t, dir, Target{Platform: python.Platform{Minor: 11, CPU: "amd64", Glibc: 39}})
	testbed.WantError(t, err, "cannot be installed together")

	// A root file system can have a wheel at its top.
	testbed.Check(os.Mkdir(filepath.Join(dir, "usr"), 0o755))
	if input.Classify(dir).IsPackages() {
		t.Error("a root is taken for packages")
	}
}

func FuzzLockFiles(f *testing.F) {
	f.Add(withHash(pylockText))
	f.Add(string(testbed.Must(os.ReadFile("testdata/uv.lock"))))
	f.Add("https://h/linux-64/a-1-0.conda#0123456789abcdef0123456789abcdef")
	f.Add("dependencies: [python, {pip: [a]}]")
	f.Add(`{"success": true, "actions": {"LINK": [{"url": "a-1-0.conda"}]}, "install": [{"download_info": {}}]}`)

	platform := python.Platform{Minor: 11, CPU: "amd64", Glibc: 39}
	f.Fuzz(func(t *testing.T, text string) {
		var selection Selection
		if lock, err := parsePylock(text, "."); err == nil {
			selection, _ = lock.choose(platform, python.Choice{})
		}
		if lock, err := parseUVLock(text, "."); err == nil {
			selection, _ = lock.choose(platform, partsChoice{defaultGroups: []string{"dev"}})
		}
		if p, _, err := parseExplicitLine(text, "."); err == nil {
			selection.Packages = append(selection.Packages, p)
		}
		_, _ = parseEnvironment(text)
		ofPip, _ := parsePipReport([]byte(text))
		builds, _, _ := parseMambaReport([]byte(text))
		ofMamba, _ := packagesOf(builds)

		for _, p := range slices.Concat(selection.Packages, ofPip, ofMamba) {
			if p.Name == "" || (p.URL == nil) == (p.Path == "") || p.Hash != "" && !validHash.MatchString(p.Hash) {
				t.Errorf("got %+v", p)
			}
		}
	})
}

func TestAUVLockKeepsTheProjectsOwnRequirements(t *testing.T) {
	in := input.Classify("testdata/uv.lock:old")
	list := testbed.Must(Open(in, noWarnings))
	selection := testbed.Must(list.Steps[0].Select(t.Context(), anyPython))

	const want = "docopt python-dateutil==2.9.0.post0 requests[socks]==2.32.3 six==1.16.0(extra old) " +
		"iniconfig(group dev) charset-normalizer==2.1.1"
	if got := describeRequirements(selection); got != want || list.RequiresPython != ">=3.11, <3.13" {
		t.Errorf("got %s for Python %s", got, list.RequiresPython)
	}
	for _, p := range selection.Packages {
		if p.IsNamed != slices.Contains([]string{"python-dateutil", "requests", "six", "iniconfig"}, p.Name) {
			t.Errorf("%s: IsNamed is %v", p.Name, p.IsNamed)
		}
	}
}

func describeRequirements(selection Selection) string {
	var lines []string
	for _, line := range selection.Requirements {
		for _, place := range []string{"member " + line.Member, "extra " + line.Extra, "group " + line.Group} {
			if !strings.HasSuffix(place, " ") {
				line.Text += "(" + place + ")"
			}
		}
		lines = append(lines, line.Text)
	}
	return strings.Join(lines, " ")
}

// switchedLock has a group for each variant of its member core, and needs torch by another way too.
const switchedLock = `version = 1
requires-python = ">=3.11"
conflicts = [[{package = "core", extra = "cpu"}, {package = "core", extra = "cu128"}]]
manifest.members = ["app", "core"]
[[package]]
name = "app"
source = {virtual = "."}
default-groups = ["cpu"]
dependencies = [
  {name = "torch", version = "2.8+cpu", marker = "extra == 'extra-4-core-cpu'"},
  {name = "torch", version = "2.8+cu128", marker = "extra == 'extra-4-core-cu128'"},
  {name = "torch", version = "2.8", marker = "extra != 'extra-4-core-cpu' and extra != 'extra-4-core-cu128'"},
]
dev-dependencies = {cpu = [{name = "core", extra = ["cpu"]}], gpu = [{name = "core", extra = ["cu128"]}]}
[[package]]
name = "core"
source = {virtual = "core"}
optional-dependencies.cpu = [{name = "torch", version = "2.8+cpu"}]
optional-dependencies.cu128 = [{name = "torch", version = "2.8+cu128"}]
metadata.requires-dist = [{name = "torch", specifier = ">=2.8", marker = "extra == 'cu128'"}]
`

func TestAGroupSwitchesOnAMembersExtra(t *testing.T) {
	text := switchedLock
	for _, version := range []string{"2.8", "2.8+cpu", "2.8+cu128"} {
		text += fmt.Sprintf("[[package]]\nname = 'torch'\nversion = '%s'\n", version)
		text += fmt.Sprintf("wheels = [{url = 'https://h/torch-%s-py3-none-any.whl'}]\n", version)
	}
	lock := saved(t, "uv.lock", text)

	for names, want := range map[string]string{"": "3.12 [torch==2.8+cpu] []", "gpu": "3.12 [torch==2.8+cu128] []"} {
		if got, err := selected(t, lock, anyPython, strings.Fields(names)...); got != want || err != nil {
			t.Errorf("%q: got %s, %v", names, got, err)
		}
	}

	_, selection, _ := selectionOf(t, lock+":gpu")
	if !slices.Contains(selection.Choices, "without the default group cpu, which conflicts with gpu") {
		t.Errorf("got the choices %q", selection.Choices)
	}
	if got := describeRequirements(selection); got != "torch>=2.8(member core)(extra cu128)" {
		t.Errorf("got %s", got)
	}

	_, _, err := selectionOf(t, lock+":cpu,gpu")
	testbed.WantError(t, err, "the extra cpu of core conflicts with the extra cu128 of core")
}
