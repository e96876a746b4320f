package resolve

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

const (
	// maxSourceOnly bounds the runs of a resolver, since each finds one such package.
	maxSourceOnly = 50
	// maxResolverMessage is how much of a resolver's complaint is passed on.
	maxResolverMessage = 1200
	// killDelay is how long the children of an interrupted resolver can hold its pipes.
	killDelay = time.Second
)

var errNoPythonResolver = errors.New("resolving it needs uv or pip, and neither is on PATH; " +
	"install uv, or scan a pylock.toml or uv.lock, which needs neither")

// pythonStep resolves with uv, which can do so for any platform, or else with pip.
func (r *reader) pythonStep(wanted *requirements) Step {
	return func(ctx context.Context, target Target) (Selection, error) {
		dir, err := os.MkdirTemp("", "gpucompat-")
		if err != nil {
			return Selection{}, err
		}
		defer func() { _ = os.RemoveAll(dir) }()

		job := &job{reader: r, dir: dir, wanted: wanted, target: target}
		resolve, err := job.chooseResolver()
		if err != nil {
			return Selection{}, err
		}

		selection, err := resolve(ctx)
		if err != nil {
			return Selection{}, err
		}

		// Markers can rule out every line, and nothing would then pass for a CPU build.
		if len(selection.Packages)+len(selection.NotJudged)+len(wanted.sources) == 0 {
			return Selection{}, unfit("none of its requirements is", selection.Platform)
		}

		selection.Packages = slices.DeleteFunc(selection.Packages, job.isStub)
		if err := wanted.apply(&selection); err != nil {
			return Selection{}, err
		}
		return selection, nil
	}
}

// job is one resolution. Its folder has a few small files, and only the user may read it.
type job struct {
	*reader
	dir    string
	wanted *requirements
	target Target
}

func (j *job) chooseResolver() (func(context.Context) (Selection, error), error) {
	_, uvErr := exec.LookPath("uv")

	switch setting := os.Getenv("GPUCOMPAT_RESOLVER"); {
	case setting == "uv", setting == "" && uvErr == nil:
		return j.withUV, nil
	case setting == "pip", setting == "":
		return j.withPip, nil
	default:
		return nil, fmt.Errorf("GPUCOMPAT_RESOLVER takes uv or pip, not %.40q", setting)
	}
}

// write puts lines into a file of the job's folder, and returns its path.
func (j *job) write(name string, lines ...string) (string, error) {
	path := filepath.Join(j.dir, name)
	return path, os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600)
}

// resolverError is a resolver's own complaint, with no secret in it.
type resolverError struct {
	program, message string
}

func (e *resolverError) Error() string {
	return fmt.Sprintf("%s cannot resolve it: %.*s", e.program, maxResolverMessage, e.message)
}

// run returns what a resolver prints.
func (r *reader) run(cmd *exec.Cmd, program string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, killDelay

	err := cmd.Run()
	if _, hasRun := errors.AsType[*exec.ExitError](err); hasRun {
		return stdout.Bytes(), r.complaint(program, stderr.String())
	}
	return stdout.Bytes(), err
}

func (r *reader) complaint(program, text string) *resolverError {
	return &resolverError{program: program, message: strings.Join(strings.Fields(r.logins.Mask(text)), " ")}
}

// A stub is a wheel with only its metadata. It stands for a package that is installed
// already, which may be on no index, so that a resolver can keep it.

var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

// keepable returns the installed packages that can have a stub.
func (j *job) keepable() []Installed {
	return slices.DeleteFunc(slices.Clone(j.target.Installed), func(p Installed) bool {
		_, hasFileName := python.ParseWheel("a-" + p.Version + "-py3-none-any.whl")
		return !plainName.MatchString(p.Name) || !hasFileName || !python.IsVersion(p.Version)
	})
}

func (j *job) isStub(p Package) bool { return filepath.Dir(p.Path) == j.dir }

// stubTags are the best there are, so that a stub wins over the index's own wheel.
func stubTags(platform python.Platform, bestPlatformTag string) string {
	return fmt.Sprintf("cp3%d-cp3%[1]d-%s", platform.Minor, bestPlatformTag)
}

func (j *job) writeStub(p Installed, tags string) error {
	stem := strings.ReplaceAll(p.Name, "-", "_") + "-" + p.Version

	metadata := fmt.Sprintf("Metadata-Version: 2.1\nName: %s\nVersion: %s\n", p.Name, p.Version)
	for _, requirement := range p.Requires {
		metadata += "Requires-Dist: " + requirement + "\n"
	}
	files := map[string]string{
		"METADATA": metadata,
		"WHEEL":    "Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: " + tags + "\n",
		"RECORD":   "",
	}

	var wheel bytes.Buffer
	archive := zip.NewWriter(&wheel)
	for name, content := range files {
		// Writing to memory cannot fail.
		member, _ := archive.Create(stem + ".dist-info/" + name)
		_, _ = member.Write([]byte(content))
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(j.dir, stem+"-999-"+tags+".whl"), wheel.Bytes(), 0o600)
}

func fileURL(path string) string {
	absolute, _ := filepath.Abs(path)
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(absolute)}).String()
}
