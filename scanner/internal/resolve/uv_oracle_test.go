package resolve

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/scanner/internal/input"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

const (
	seededProjects = 200
	// unlockedEvery can be set to 1, at the cost of a minute.
	unlockedEvery = 10
	// refused stands for the packages of parts that conflict.
	refused = "a conflict"
)

// uvProject is a folder that the real uv has locked.
type uvProject struct {
	*seededProject
	dir string
}

// The real uv locks each project, and says what some of its extras and groups install.
//
// `uv export` answers for any Python. But in uv 0.12 it counts an extra only for the packages below
// the line that switches it on, so that beside core[cu128] it can list PyPI's torch as well. What
// `uv sync` installs decides such cases, although it answers only for this machine's Python.
func TestAUVLockGivesWhatUVInstalls(t *testing.T) {
	ti.Need(t, "uv")
	describe := exec.Command(ti.Need(t, "python3"), "-c", "import sys; print(sys.version.split()[0], sys.executable)")
	version, program, _ := strings.Cut(strings.TrimSpace(string(testbed.Must(describe.Output()))), " ")
	ownMinor := python.MinorOf(version)

	t.Setenv("UV_CACHE_DIR", t.TempDir())
	t.Setenv("UV_PYTHON", program)
	indexes := projectIndexes(t)

	for seed := range uint64(seededProjects) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			project := uvProject{seededProject: newSeededProject(seed, indexes)}
			project.dir = project.files().Folder(t)
			project.run(t, "lock")

			names := project.someNames()
			lock, minor := filepath.Join(project.dir, "uv.lock"), 10+project.IntN(3)
			want := project.ask(names, project.export(t, minor))
			if wheelsOf(lock, names, minor) != want {
				t.Log("uv export differs")
				minor, want = ownMinor, project.ask(names, project.sync(t))
			}

			compare := func(what, path string) {
				if got := wheelsOf(path, names, minor); got != want {
					t.Errorf("%s with %v on Python 3.%d:\n got %s\nwant %s", what, names, minor, got, want)
				}
			}
			compare("the lock", lock)
			compare("the project with its lock", filepath.Join(project.dir, "pyproject.toml"))

			// A resolver takes longer, so only some projects are also tried without their lock.
			if seed%unlockedEvery == 0 {
				testbed.Check(os.Remove(lock))
				compare("the project alone", filepath.Join(project.dir, "pyproject.toml"))
			}
		})
	}
}

// run returns what uv prints, or refused if it has found a conflict.
func (p uvProject) run(t *testing.T, args ...string) string {
	cmd := exec.Command("uv", args...)
	cmd.Dir = p.dir

	output, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return string(output)
	case args[0] == "lock" || !strings.Contains(string(output), "conflict"):
		t.Fatalf("uv %s: %s", args[0], output)
	}
	return refused
}

// ask passes the names as flags. Where uv refuses the default group beside them, it asks without that one.
func (p uvProject) ask(names []string, command func(flags []string) string) string {
	var flags []string
	for _, name := range names {
		if slices.Contains(p.extras, name) {
			flags = append(flags, "--extra", name)
		} else {
			flags = append(flags, "--group", name)
		}
	}

	wheels := command(flags)
	if wheels == refused && len(names) > 0 {
		return command(append(flags, "--no-default-groups"))
	}
	return wheels
}

func (p uvProject) export(t *testing.T, minor int) func([]string) string {
	return func(flags []string) string {
		if p.run(t, append([]string{"export", "--frozen", "--output-file", "pylock.toml"}, flags...)...) == refused {
			return refused
		}
		return wheelsOf(filepath.Join(p.dir, "pylock.toml"), nil, minor)
	}
}

var wouldInstall = regexp.MustCompile(`(?m)^ \+ (\S+==\S+)$`)

func (p uvProject) sync(t *testing.T) func([]string) string {
	return func(flags []string) string {
		args := []string{"sync", "--frozen", "--dry-run", "--python-platform", "x86_64-manylinux_2_28"}
		output := p.run(t, append(args, flags...)...)
		if output == refused {
			return refused
		}

		var releases []string
		for _, match := range wouldInstall.FindAllStringSubmatch(output, -1) {
			releases = append(releases, match[1])
		}
		return strings.Join(slices.Sorted(slices.Values(releases)), " ")
	}
}

// wheelsOf lists the releases that a list gives. Each variant of torch has a version of its own.
func wheelsOf(path string, names []string, minor int) string {
	in := input.Classify(path)
	in.Extras = names
	target := anyPython
	target.Minor = minor

	var selection Selection
	list, err := Open(in, noWarnings)
	if err == nil {
		selection, err = list.Steps[0].Select(context.Background(), target)
	}
	if isConflict(err) {
		return refused
	}
	if err != nil {
		return err.Error()
	}

	var releases []string
	for _, p := range selection.Packages {
		releases = append(releases, p.Name+"=="+p.Version)
	}
	return strings.Join(slices.Sorted(slices.Values(releases)), " ")
}
