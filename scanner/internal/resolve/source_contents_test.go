package resolve

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gpucompat/gpucompat/testdata/testbed"
)

func contentsOf(files map[string]string) *sourceContents {
	contents := &sourceContents{name: "my-app"}
	for name, text := range files {
		testbed.Check(contents.add("my_app-1/"+name, strings.NewReader(text)))
	}
	return contents
}

func TestTheDependenciesOfASourceRelease(t *testing.T) {
	const old, final = "Metadata-Version: 2.1\r\n", "Metadata-Version: 2.2\n"
	type files = map[string]string

	cases := map[string]struct {
		files      files
		want       []string
		isComplete bool
	}{
		"listed":             {files{"PKG-INFO": old + "Requires-Dist: a\r\n\r\nRequires-Dist: b"}, []string{"a"}, true},
		"none, for sure":     {files{"PKG-INFO": final}, nil, true},
		"left to the build":  {files{"PKG-INFO": final + "Dynamic: requires-dist\n"}, nil, false},
		"too old to tell":    {files{"PKG-INFO": old}, nil, false},
		"an egg without any": {files{"PKG-INFO": old, "My_App.egg-info/SOURCES.txt": ""}, nil, true},
		"a vendored egg":     {files{"vendor/six.egg-info/requires.txt": "a"}, nil, false},
		"one by its URL":     {files{"PKG-INFO": "Requires-Dist: a\nRequires-Dist: b @ git+https://h/b"}, []string{"a"}, false},
		"a static project": {
			files{"pyproject.toml": "[project]\nname='my-app'\ndependencies=['a']\noptional-dependencies={gpu=['b']}"},
			[]string{"a", `b ; (extra == "gpu")`}, true,
		},
		"a dynamic project": {files{"pyproject.toml": "[project]\nname='my-app'\ndynamic=['dependencies']"}, nil, false},
		"an egg": {
			files{"src/my_app.egg-info/requires.txt": "a>1\n\n[:os_name=='nt']\nb\n[My_GPU:os_name=='posix']\nc\n"},
			[]string{"a>1", "b ; (os_name=='nt')", `c ; (os_name=='posix') and (extra == "my-gpu")`}, true,
		},
	}
	for name, c := range cases {
		got, isComplete := contentsOf(c.files).requires()
		if diff := cmp.Diff(c.want, got, cmpopts.EquateEmpty()); diff != "" || isComplete != c.isComplete {
			t.Errorf("%s: complete: %v\n%s", name, isComplete, diff)
		}
	}
}

// Each line goes into a stub's metadata, where a line break would start another field.
func FuzzSourceContents(f *testing.F) {
	f.Add("Metadata-Version: 2.2\nRequires-Dist: a[b]>1 ; extra == 'c'\n")
	f.Add("a\n[b:os_name=='nt']\nc; python_version<'3'\n")
	f.Add("[project]\nname = 'my-app'\ndependencies = ['a']\noptional-dependencies = {b = ['c']}\n")

	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"PKG-INFO", "pyproject.toml", "my_app.egg-info/requires.txt"} {
			lines, _ := contentsOf(map[string]string{name: text}).requires()
			for _, line := range lines {
				if strings.ContainsAny(line, "\r\n") || strings.HasPrefix(line, "-") {
					t.Errorf("a resolver would get %q", line)
				}
			}
		}
	})
}

func TestTheItemsOfAnEnvironmentFile(t *testing.T) {
	env := testbed.Must(parseEnvironment("dependencies:\n- python\n- run_constrained:\n- sel(linux): a\n- sel(win): b\n" +
		"- # nothing\n- sel(unix): c >=1\n- pip: [d]\n"))

	want := condaEnvironment{specs: []string{"python", "a", "c >=1"}, pipLines: []string{"d"}, ignoredLines: []int{3}}
	if diff := cmp.Diff(want, env, cmp.AllowUnexported(want)); diff != "" {
		t.Error(diff)
	}

	for _, item := range []string{"sel(amiga): a", "sel(linux): [a]", "pip: a", "[a]"} {
		_, err := parseEnvironment("dependencies:\n- " + item)
		testbed.WantError(t, err, "line 2")
	}
}

func TestWhatAMachineWithoutAGPUGets(t *testing.T) {
	builds := func(cuda string) []condaBuild {
		return []condaBuild{{Name: "openmm", Depends: []string{"cuda-version >=12"}}, {Name: "cuda-version", Version: cuda}}
	}

	for want, without := range map[string][]condaBuild{
		"":                           builds("12.9"),
		"gives builds for CUDA 13.1": builds("13.1"),
		"gives CPU builds of openmm": {{Name: "openmm"}},
		"has no solution":            nil,
	} {
		if got := differenceWithoutGPU(builds("12.9"), without); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
