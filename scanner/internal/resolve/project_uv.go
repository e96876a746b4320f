package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

// locker has a confined uv lock a project that has no uv.lock, as `uv sync` would first do. Only
// that gives the same releases, since uv chooses them for all extras and all Pythons together.
type locker struct {
	reader    *reader
	workspace *workspace
	choice    partsChoice

	// attempts are kept, since the lock is most often the same for every Python and processor.
	attempts map[string]lockAttempt
}

type lockAttempt struct {
	lock *uvLock
	err  error
}

// lockSettings are those of a project that choose among releases, and that uv takes from its file of settings.
var lockSettings = []string{"resolution", "fork-strategy", "prerelease", "prerelease-package"}

// poseAsPython makes the confined Python state another version. `uv lock` needs no more of a Python
// than that, but refuses to start unless the project allows it, and this machine may have no such one.
const poseAsPython = "import platform; platform.python_version = lambda: %q\n"

func (r *reader) lockingStep(w *workspace, choice partsChoice) Step {
	// `uv sync` ignores the settings for `uv pip`. The project's own constraints and the like do
	// count here, so they get no warning.
	delete(r.uv.fromFiles, "pip")
	for _, key := range slices.Concat(lockSettings, boundSettings) {
		if w.root.settings[key] != nil {
			r.uv.ignored = without(r.uv.ignored, []string{key})
		}
	}

	l := &locker{reader: r, workspace: w, choice: choice}
	l.attempts = map[string]lockAttempt{}
	return l.step
}

func (l *locker) step(ctx context.Context, target Target) (Selection, error) {
	r := l.reader
	if err := l.workspace.checkPython(target.Platform); err != nil {
		return Selection{}, err
	}

	usesUV, err := r.choosesUV(ctx)
	if err != nil {
		return Selection{}, err
	}
	if !usesUV {
		return Selection{}, errors.New("it has settings for uv and no uv.lock, so pip cannot resolve it; " +
			"install uv, and leave GPUCOMPAT_RESOLVER unset")
	}

	run := &resolution{warnf: r.warnf, target: target, sources: r.sources}
	if run.confinement, err = confine(ctx, r.uv, r.warnf); err != nil {
		return Selection{}, err
	}
	defer run.close()

	copies, err := writeCopies(run.confinement, l.workspace, target.Platform)
	if err != nil {
		return Selection{}, err
	}
	noBuilds, err := run.forbidBuilds(ctx, fmt.Sprintf(poseAsPython, target.FullVersion()))
	if err != nil {
		return Selection{}, err
	}

	return run.throughSources(ctx, func(ctx context.Context, told map[release][]string) (outcome, error) {
		// A project without a requires-python is locked for the Python at hand, and later ones.
		key := cmp.Or(l.workspace.requiresPython(), target.Version()) + fmt.Sprint(told, copies.overrides)
		attempt, isMade := l.attempts[key]
		if !isMade {
			attempt.lock, attempt.err = l.lock(ctx, run, copies, told, noBuilds)
			l.attempts[key] = attempt
		}

		if attempt.err != nil {
			return outcomeOfUV(attempt.err), attempt.err
		}
		return l.choose(attempt.lock, target.Platform, copies)
	})
}

// lock runs `uv lock` once, with the dependencies of the source releases that have been read.
func (l *locker) lock(
	ctx context.Context, run *resolution, copies *projectCopies, told map[release][]string, noBuilds []string,
) (*uvLock, error) {
	settings := withMetadata(run.settings.fromFiles, told)
	indexes, _ := settings["index"].([]any)
	settings["index"] = slices.Concat(indexes, copies.logins)
	for _, key := range lockSettings {
		if value := l.workspace.root.settings[key]; value != nil {
			settings[key] = value
		}
	}

	// A lock from the run before would keep releases that were chosen on other grounds.
	path := filepath.Join(copies.root, "uv.lock")
	_ = os.Remove(path)

	settingsFile := run.writeSettings("uv.toml", toml.Marshal, settings)
	args := []string{"lock", "--project", copies.root, "--config-file", settingsFile}
	if err := run.runUV(ctx, append(args, noBuilds...)...); err != nil {
		return nil, err
	}

	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lock, err := parseUVLock(string(text), copies.root)
	if err != nil {
		return nil, fmt.Errorf("the lock that uv has written: %w", err)
	}

	// The lock has the folders of the copies, which hold no code.
	lock.folders = copies.originals
	return lock, lock.startAt(l.workspace)
}

// choose walks the lock, and returns the source releases that it comes to as well.
func (l *locker) choose(lock *uvLock, platform python.Platform, copies *projectCopies) (outcome, error) {
	walk, phrases, err := lock.walkFor(platform, l.choice)
	if err != nil {
		return outcome{}, err
	}

	var result outcome
	if result.selection, err = walk.selection(phrases); err != nil {
		return outcome{}, err
	}

	for _, p := range walk.reached {
		switch {
		case !slices.Contains(result.selection.NotJudged, p.Name):
		case p.Sdist != nil:
			result.sources = append(result.sources, sourceRelease{release{p.Name, p.Version}, p.located(*p.Sdist, lock.dir)})
		case copies.standIns[p.Name]:
			result.selection.addSource(p.Name, sourceFacts{hasUnreadDependencies: true})
		}
	}
	return result, nil
}

// withMetadata returns a copy of uv's settings that has the dependencies of some source releases.
func withMetadata(settings table, told map[release][]string) table {
	metadata := []table{}
	for source, requires := range told {
		metadata = append(metadata, table{"name": source.name, "version": source.version, "requires-dist": requires})
	}

	settings = maps.Clone(settings)
	settings["dependency-metadata"] = metadata
	return settings
}
