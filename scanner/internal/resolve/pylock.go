package resolve

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// pylock is https://packaging.python.org/en/latest/specifications/pylock-toml/.
type pylock struct {
	LockVersion    string          `toml:"lock-version"`
	RequiresPython string          `toml:"requires-python"`
	Environments   []string        `toml:"environments"`
	Extras         []string        `toml:"extras"`
	Groups         []string        `toml:"dependency-groups"`
	DefaultGroups  []string        `toml:"default-groups"`
	Packages       []pylockPackage `toml:"packages"`

	// dir is where its relative paths start.
	dir string
}

type pylockPackage struct {
	Name    string       `toml:"name"`
	Version string       `toml:"version"`
	Marker  string       `toml:"marker"`
	Wheels  []lockedFile `toml:"wheels"`
	Archive *lockedFile  `toml:"archive"`

	Sdist     *lockedFile `toml:"sdist"`
	VCS       *struct{}   `toml:"vcs"`
	Directory *struct{}   `toml:"directory"`
}

func parsePylock(text, dir string) (*pylock, error) {
	lock := &pylock{dir: dir}
	if err := decodeTOML(text, lock); err != nil {
		return nil, err
	}
	if !strings.HasPrefix(lock.LockVersion, "1.") {
		return nil, fmt.Errorf("it has lock-version %.20q, and only 1.x is read; lock it again, or upgrade gpucompat",
			lock.LockVersion)
	}
	return lock, nil
}

func (r *reader) readPylock(text string) (*List, error) {
	r.logins.collect(text)
	lock, err := parsePylock(text, filepath.Dir(r.input.Location))
	if err != nil {
		return nil, err
	}

	choice, err := r.chooseParts(parts{Extras: lock.Extras, Groups: lock.Groups}, lock.DefaultGroups)
	if err != nil {
		return nil, err
	}

	chosen := python.Choice{Extras: choice.named.Extras, Groups: slices.Concat(choice.named.Groups, choice.defaultGroups)}
	step := stepFor(func(platform python.Platform) (Selection, error) { return lock.choose(platform, chosen) })
	return &List{Kind: inventory.RequirementsFile, RequiresPython: lock.RequiresPython, Steps: []Step{step}}, nil
}

func (lock *pylock) choose(platform python.Platform, choice python.Choice) (Selection, error) {
	if err := checkPlatform(platform, lock.RequiresPython, lock.Environments); err != nil {
		return Selection{}, err
	}

	selection := Selection{Platform: platform}
	for _, p := range lock.Packages {
		isWanted, err := platform.Holds(p.Marker, choice)
		if err != nil {
			return Selection{}, err
		}
		if !isWanted {
			continue
		}

		wheels, hasSource := p.Wheels, p.Sdist != nil || p.VCS != nil || p.Directory != nil
		if p.Archive != nil && isWheelLocation(cmp.Or(p.Archive.URL, p.Archive.Path)) {
			wheels = []lockedFile{*p.Archive}
			wheels[0].isDirect = true
		} else if p.Archive != nil {
			hasSource = true
		}

		if err := selection.addRelease(p.Name, wheels, hasSource, lock.dir); err != nil {
			return Selection{}, err
		}
	}
	return selection, nil
}
