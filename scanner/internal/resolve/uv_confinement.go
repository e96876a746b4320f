package resolve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/input"
)

// This file starts uv in such a way that no code of a package or of a project can run.

// onlyInAnEmptyFolder ends a Python as it starts, unless its working folder is empty.
const onlyInAnEmptyFolder = "import os; os.listdir() and os._exit(1)\n"

// forbidBuilds returns the flags with which uv can choose a source release, and cannot run its
// code. Its own --no-build would make it pass over such a release, and take an older one.
//
// Without build isolation, uv builds with the Python that it is given, and PEP 517 has it start
// that in the package's folder. It is given the Python of a venv that starts only in an empty
// folder, such as the one in which uv asks it for its version. startUp are further lines for it to run.
func (r *resolution) forbidBuilds(ctx context.Context, startUp ...string) ([]string, error) {
	venv := r.path("venv")
	if err := r.runUV(ctx, "venv", venv, "--no-project", "--no-config"); err != nil {
		return nil, err
	}

	sites, _ := fs.Glob(os.DirFS(venv), "lib/*/site-packages")
	if runtime.GOOS == "windows" {
		sites = []string{"Lib/site-packages"}
	}
	if len(sites) != 1 {
		return nil, errors.New("uv made no usable venv; upgrade uv, or set GPUCOMPAT_RESOLVER=pip")
	}

	// Both are written: Debian's own sitecustomize hides this one, and a later Python may run no code in a .pth.
	for _, name := range []string{"gpucompat.pth", "sitecustomize.py"} {
		r.write(filepath.Join("venv", sites[0], name), []byte(onlyInAnEmptyFolder+strings.Join(startUp, "")))
	}
	return []string{"--python", venv, "--no-build-isolation"}, nil
}

// uvUnknownFlag captures a flag that only a later uv has.
var uvUnknownFlag = regexp.MustCompile(`unexpected argument '(--[a-z-]+)`)

func (r *resolution) runUV(ctx context.Context, args ...string) error {
	variables := []string{
		// A line that is wrapped could have half of a secret.
		"UV_NO_WRAP=1",
		"PATH=" + pathWithoutVenvs(),
		// This is a second bar to builds. No Python starts with such a seed, except with -I, as for uv's own questions.
		"PYTHONHASHSEED=gpucompat builds no package",
	}
	args = append(slices.Clip(args), "--quiet", "--color", "never", "--cache-dir", r.path("cache"), "--no-python-downloads")

	_, err := r.run(ctx, variables, "uv", args...)
	if flag := captured(uvUnknownFlag, err); flag != nil {
		return fmt.Errorf("resolving it needs a uv that has %s; upgrade uv, or set GPUCOMPAT_RESOLVER=pip", flag[1])
	}
	return err
}

var venvHome = regexp.MustCompile(`(?m)^home\s*=\s*(.*\S)`)

// pathWithoutVenvs returns PATH with each venv replaced by the Python that it was made from,
// such as /usr/bin for .venv/bin. uv starts the Pythons on PATH, and one of a venv would
// run that venv's .pth files.
func pathWithoutVenvs() string {
	var dirs []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		config, err := input.ReadUpTo(filepath.Join(dir, "..", "pyvenv.cfg"), maxSettingsSize)
		if err != nil {
			dirs = append(dirs, dir)
		} else if home := venvHome.FindSubmatch(config); home != nil {
			dirs = append(dirs, string(home[1]))
		}
	}
	return strings.Join(dirs, string(os.PathListSeparator))
}
