package resolve

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
)

var errNoPythonResolver = errors.New("resolving it needs uv or pip, and neither is on PATH; " +
	"install uv, or scan a pylock.toml or uv.lock, which needs neither")

// pythonStep resolves with uv, which can do so for any platform, or else with pip.
func (r *reader) pythonStep(wanted *requirements) Step {
	return func(ctx context.Context, target Target) (Selection, error) {
		usesUV, err := r.choosesUV(ctx)
		if err != nil {
			return Selection{}, err
		}

		run := &resolution{warnf: r.warnf, wanted: wanted, target: target, sources: r.sources}
		settings, resolve, ofPip := r.pip, run.withPip, r.pip.pipIndexOptions(wanted)
		switch {
		case usesUV && r.uv.has(uvIndexSettings...):
			settings, resolve, ofPip = r.uv, run.withUV, nil
		case usesUV:
			settings, resolve, run.optionsOfPip = r.uv.withPipSettings(r.pip), run.withUV, ofPip
		}

		if run.confinement, err = confine(ctx, settings, r.warnf); err != nil {
			return Selection{}, err
		}
		defer run.close()

		selection, err := resolve(ctx)
		if err != nil {
			return Selection{}, err
		}

		// Markers can rule out every line. The empty environment would then pass for a CPU build.
		if len(selection.Packages)+len(selection.NotJudged)+len(wanted.sources) == 0 {
			return Selection{}, unfit("none of its requirements is", selection.Platform)
		}

		if choice := pipChoice(ofPip); choice != "" {
			selection.Choices = slices.Insert(selection.Choices, 0, choice)
		}
		selection.Packages = slices.DeleteFunc(selection.Packages, run.isStub)
		if err := wanted.apply(&selection); err != nil {
			return Selection{}, err
		}
		return selection, nil
	}
}

// oldUV matches what `uv --version` prints before 0.7, from which on uv writes a pylock.toml.
var oldUV = regexp.MustCompile(`^uv 0\.[0-6]\.\d+`)

// choosesUV reports whether uv resolves. pip does if the user asks for it, or if uv is absent or too old.
func (r *reader) choosesUV(ctx context.Context) (bool, error) {
	setting := os.Getenv("GPUCOMPAT_RESOLVER")
	if setting != "" && setting != "uv" && setting != "pip" {
		return false, fmt.Errorf("GPUCOMPAT_RESOLVER takes uv or pip, not %.40q", setting)
	}
	if _, err := exec.LookPath("uv"); setting == "pip" || setting == "" && err != nil {
		return false, nil
	}

	// A uv that does not start says why when it is to resolve.
	command := exec.CommandContext(ctx, "uv", "--version")
	command.WaitDelay = killDelay
	output, _ := command.Output()
	old := oldUV.Find(output)
	switch {
	case old == nil:
		return true, nil
	case setting == "uv":
		return false, fmt.Errorf("resolving it needs uv 0.7 or later, not %s; upgrade uv", old)
	default:
		r.warnf("%s is too old, so pip resolves; upgrade uv to 0.7 or later", old)
		return false, nil
	}
}

// resolution is one step's work with uv or pip, which can take several runs of it.
type resolution struct {
	*confinement
	warnf  Warnf
	wanted *requirements
	target Target

	// optionsOfPip are pip's settings for indexes, where uv is to use them.
	optionsOfPip []string
	// sources has the source releases that have been read.
	sources map[release]*sourceContents
}
