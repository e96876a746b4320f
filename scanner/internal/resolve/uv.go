package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gpucompat/gpucompat/scanner/internal/input"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

var (
	// uvStopped captures the release that uv has tried to build.
	uvStopped = regexp.MustCompile("Failed to (?:download and )?build `([-\\w.]+)==([\\w.+!]+)`")
	// uvUnknownFlag captures a flag that only a later uv has.
	uvUnknownFlag = regexp.MustCompile(`unexpected argument '(--[a-z-]+)`)
)

// uvGlibcs are the releases of glibc 2 that --python-platform takes, as in manylinux_2_28.
var uvGlibcs = []int{40, 39, 38, 37, 36, 35, 34, 33, 32, 31, 28, 17}

// uvResolution also knows what stays the same over the runs of uv.
type uvResolution struct {
	*resolution
	platform python.Platform
	args     []string
}

func (r *resolution) withUV(ctx context.Context) (Selection, error) {
	platform := r.target.Platform
	platform.Minor = cmp.Or(platform.Minor, r.wanted.likelyMinor(platform))
	if i := slices.IndexFunc(uvGlibcs, func(minor int) bool { return minor <= platform.Glibc }); i >= 0 {
		platform.Glibc = uvGlibcs[i]
	}

	// An index's release must not stand in for the source that the file asks for.
	leftOut, err := r.wanted.builtFromSource(platform)
	if err != nil {
		return Selection{}, err
	}
	var overrides []string
	for _, name := range leftOut {
		if plainName.MatchString(name) {
			overrides = append(overrides, name+" ; sys_platform == 'never'")
		}
	}

	noBuilds, err := r.forbidBuilds(ctx)
	if err != nil {
		return Selection{}, err
	}

	options := slices.Concat(r.optionsOfPip, r.wanted.options)
	uv := &uvResolution{resolution: r, platform: platform}
	uv.args = slices.Concat([]string{
		"pip", "compile", r.writeSecret("requirements.txt", slices.Concat(options, r.wanted.wanted)...),
		"--constraint", r.writeSecret("constraints.txt", r.wanted.constraints...),
		"--override", r.writeSecret("overrides.txt", overrides...),
		"--python-version", platform.FullVersion(), "--python-platform", platform.Machine() + "-" + uv.system(),
		"--no-sources",
	}, noBuilds, r.wanted.uvFlags())
	if len(r.target.Installed) > 0 {
		uv.args = append(uv.args, "--find-links", fileURL(r.dir))
	}

	// Left to itself, uv takes a package from the first index that has it. PyTorch's has an old tqdm.
	var choices []string
	if hasOption(options, "--extra-index-url") && !r.settings.has("index-strategy") {
		uv.args = append(uv.args, "--index-strategy", "unsafe-best-match")
		choices = append(choices, "the best match of all indexes, as pip chooses")
	}

	selection, err := r.throughSources(ctx, uv.compile)
	selection.Choices = append(selection.Choices, choices...)
	return selection, err
}

// system is the target's, as a wheel's tag has it.
func (r *uvResolution) system() string { return fmt.Sprintf("manylinux_2_%d", r.platform.Glibc) }

// onlyInAnEmptyFolder ends a Python as it starts, unless its working folder is empty.
const onlyInAnEmptyFolder = "import os; os.listdir() and os._exit(1)\n"

// forbidBuilds returns the flags with which uv can choose a source release, and cannot run its
// code. Its own --no-build would make it pass over such a release, and take an older one.
//
// Without build isolation, uv builds with the Python that it is given, and PEP 517 has it start
// that in the package's folder. It is given the Python of a venv that starts only in an empty
// folder, such as the one in which uv asks it for its version.
func (r *resolution) forbidBuilds(ctx context.Context) ([]string, error) {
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

	// Either would do, but Debian's Python has a sitecustomize of its own, and code in a .pth is deprecated.
	for _, name := range []string{"gpucompat.pth", "sitecustomize.py"} {
		r.write(filepath.Join("venv", sites[0], name), []byte(onlyInAnEmptyFolder))
	}
	return []string{"--python", venv, "--no-build-isolation"}, nil
}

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

// compile is the runner for uv.
func (r *uvResolution) compile(ctx context.Context, told map[release][]string) (outcome, error) {
	settings := maps.Clone(r.settings.fromFiles)
	metadata := []table{}
	for source, requires := range told {
		metadata = append(metadata, table{"name": source.name, "version": source.version, "requires-dist": requires})
	}
	settings["dependency-metadata"] = metadata

	// This is the only file of settings that uv reads. Left to itself, it would search the folders above its own.
	settingsFile := r.writeSettings("uv.toml", toml.Marshal, settings)
	lockFile := r.offerInstalledToUV(stubTags(r.platform, r.system()+"_"+r.platform.Machine()))
	args := slices.Concat(r.args, []string{"--config-file", settingsFile, "--output-file", lockFile})

	// uv cannot prefer wheels for each package by itself, so it takes only wheels if that works.
	if r.wanted.prefersWheels && r.runUV(ctx, append(args, "--only-binary", allPackages)...) == nil {
		return r.readLock(lockFile, told)
	}

	err := r.runUV(ctx, args...)
	if match := captured(uvStopped, err); match != nil {
		return outcome{stoppedAt: sourceRelease{release: release{name: match[1], version: match[2]}}}, err
	}
	if err != nil {
		return outcome{}, err
	}
	return r.readLock(lockFile, told)
}

// readLock reads the pylock.toml that uv has written.
func (r *uvResolution) readLock(path string, told map[release][]string) (outcome, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return outcome{}, err
	}

	var archives struct {
		Packages []struct {
			Name, Version string
			Sdist         lockedFile
		}
	}
	lock, err := parsePylock(string(text), r.dir)
	if err != nil || decodeTOML(string(text), &archives) != nil {
		return outcome{}, errors.New("uv wrote no pylock.toml; upgrade uv")
	}

	var result outcome
	var elsewhere int
	result.selection, err = lock.choose(r.platform, python.Choice{})
	for _, p := range archives.Packages {
		if slices.Contains(result.selection.NotJudged, p.Name) {
			source := sourceRelease{release{p.Name, p.Version}, p.Sdist}
			result.sources = append(result.sources, source)

			if _, isTold := told[source.release]; !isTold && p.Sdist.URL != "" && !r.hasFetched(p.Name) {
				elsewhere++
			}
		}
	}
	result.selection.wheelsElsewhere = max(result.selection.wheelsElsewhere, elsewhere)
	return result, err
}

// hasFetched reports whether uv's cache has a package's source release. If it has not, uv has
// taken the dependencies from a wheel for another platform. Its pylock.toml lists no such wheel.
func (r *uvResolution) hasFetched(name string) bool {
	cache := os.DirFS(r.path("cache"))
	ofPyPI, _ := fs.Glob(cache, "sdists-*/pypi/"+name)
	ofOthers, _ := fs.Glob(cache, "sdists-*/index/*/"+name)
	return len(ofPyPI)+len(ofOthers) > 0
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

// offerInstalledToUV writes the stubs and a pylock.toml with their versions, whose path it returns.
// uv keeps those of an existing output file wherever it can, as an installer keeps
// what is installed.
func (r *resolution) offerInstalledToUV(tags string) string {
	lines := []string{`lock-version = "1.0"`, `created-by = "gpucompat"`}
	stubbed := r.stubInstalled(tags)
	for _, p := range stubbed {
		lines = append(lines, "[[packages]]", fmt.Sprintf("name = %q", p.Name), fmt.Sprintf("version = %q", p.Version))
	}

	if len(stubbed) == 0 {
		lines = append(lines, "packages = []")
	}
	return r.write("pylock.toml", []byte(strings.Join(lines, "\n")))
}
