package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

// uvLock is a graph for all platforms at once. What `uv sync` installs is what can
// be reached from the project by the edges whose markers hold.
type uvLock struct {
	Version          int         `toml:"version"`
	RequiresPython   string      `toml:"requires-python"`
	SupportedMarkers []string    `toml:"supported-markers"`
	Packages         []uvPackage `toml:"package"`
	Manifest         struct {
		Members []string `toml:"members"`
	} `toml:"manifest"`

	dir    string
	byName map[string][]*uvPackage
}

type uvPackage struct {
	Name    string   `toml:"name"`
	Version string   `toml:"version"`
	Source  uvSource `toml:"source"`

	Dependencies []uvEdge            `toml:"dependencies"`
	Extras       map[string][]uvEdge `toml:"optional-dependencies"`
	Groups       map[string][]uvEdge `toml:"dev-dependencies"`

	Wheels []lockedFile `toml:"wheels"`
	Sdist  *struct{}    `toml:"sdist"`
}

// uvSource has one of its fields set.
type uvSource struct {
	Registry  string `toml:"registry"`
	URL       string `toml:"url"`
	Path      string `toml:"path"`
	Git       string `toml:"git"`
	Directory string `toml:"directory"`
	Editable  string `toml:"editable"`
	Virtual   string `toml:"virtual"`
}

// uvEdge has a Version and a Source only where the name alone is ambiguous.
type uvEdge struct {
	Name    string   `toml:"name"`
	Version string   `toml:"version"`
	Source  uvSource `toml:"source"`
	Extras  []string `toml:"extra"`
	Marker  string   `toml:"marker"`
}

// uvDefaultGroup is the one that `uv sync` installs unasked.
const uvDefaultGroup = "dev"

func parseUVLock(text, dir string) (*uvLock, error) {
	lock := &uvLock{dir: dir, byName: map[string][]*uvPackage{}}
	if err := decodeTOML(text, lock); err != nil {
		return nil, err
	}
	if lock.Version != 1 {
		return nil, fmt.Errorf("it has version %d, and only 1 is read; scan what `uv export --format pylock.toml` writes",
			lock.Version)
	}

	for i := range lock.Packages {
		p := &lock.Packages[i]
		lock.byName[p.Name] = append(lock.byName[p.Name], p)
	}
	if len(lock.projects()) == 0 {
		return nil, errors.New("it names no project; scan what `uv export --format pylock.toml` writes")
	}
	return lock, nil
}

func (r *reader) readUVLock() (*List, error) {
	text, err := r.readText(r.input.Location)
	if err != nil {
		return nil, err
	}
	lock, err := parseUVLock(text, filepath.Dir(r.input.Location))
	if err != nil {
		return nil, err
	}

	var offered python.Choice
	for _, project := range lock.projects() {
		offered.Extras = slices.AppendSeq(offered.Extras, maps.Keys(project.Extras))
		offered.Groups = slices.AppendSeq(offered.Groups, maps.Keys(project.Groups))
	}
	choice, err := r.choose(offered, []string{uvDefaultGroup})
	if err != nil {
		return nil, err
	}
	return listOfLock(func(p python.Platform) (Selection, error) { return lock.choose(p, choice) }), nil
}

// projects is the one at the top, or else all the members of a workspace without one.
func (lock *uvLock) projects() []*uvPackage {
	var members []*uvPackage
	for i := range lock.Packages {
		p := &lock.Packages[i]
		if p.Source.Editable == "." || p.Source.Virtual == "." {
			return []*uvPackage{p}
		}
		if slices.Contains(lock.Manifest.Members, p.Name) {
			members = append(members, p)
		}
	}
	return members
}

func (lock *uvLock) choose(platform python.Platform, choice python.Choice) (Selection, error) {
	if err := checkPlatform(platform, lock.RequiresPython, lock.SupportedMarkers); err != nil {
		return Selection{}, err
	}

	reached, err := lock.reach(platform, choice)
	if err != nil {
		return Selection{}, err
	}

	selection := Selection{Platform: platform}
	for _, p := range reached {
		// A virtual project is not installed itself.
		if p.Source.Virtual != "" {
			continue
		}

		hasSource := p.Sdist != nil || cmp.Or(p.Source.Git, p.Source.Directory, p.Source.Editable) != ""
		if err := selection.addRelease(p.Name, p.wheels(), hasSource, lock.dir); err != nil {
			return Selection{}, err
		}
	}
	return selection, nil
}

// wheels gives a path from the lock file to those that lie on disk.
func (p *uvPackage) wheels() []lockedFile {
	wheels := slices.Clone(p.Wheels)
	for i, wheel := range wheels {
		switch {
		case p.Source.Path != "":
			wheels[i].Path = p.Source.Path
		case wheel.Path != "" && !strings.Contains(p.Source.Registry, "://"):
			wheels[i].Path = pathFrom(p.Source.Registry, wheel.Path)
		}
	}
	return wheels
}

// uvNode is a package by itself, or one of its extras.
type uvNode struct {
	of    *uvPackage
	extra string
}

func (lock *uvLock) reach(platform python.Platform, choice python.Choice) ([]*uvPackage, error) {
	pending, active := lock.startingEdges(choice)

	var reached []*uvPackage
	seen := map[uvNode]bool{}
	for len(pending) > 0 {
		edge := pending[0]
		pending = pending[1:]

		holds, err := platform.Holds(edge.Marker, active)
		if err != nil {
			return nil, err
		}
		if !holds {
			continue
		}

		target := lock.targetOf(edge)
		if target == nil {
			return nil, fmt.Errorf("it needs %.100s, but has no entry for it; lock it again", edge.Name)
		}

		if !seen[uvNode{of: target}] {
			seen[uvNode{of: target}] = true
			reached = append(reached, target)
			pending = append(pending, target.Dependencies...)
		}
		for _, extra := range edge.Extras {
			if node := (uvNode{of: target, extra: extra}); !seen[node] {
				seen[node] = true
				pending = append(pending, target.Extras[extra]...)
			}
		}
	}
	return reached, nil
}

// startingEdges also spells the choice as uv's markers do, where extras conflict.
func (lock *uvLock) startingEdges(choice python.Choice) ([]uvEdge, python.Choice) {
	var edges []uvEdge
	var active python.Choice
	for _, project := range lock.projects() {
		owner := fmt.Sprintf("%d-%s", len(project.Name), project.Name)
		active.Extras = append(active.Extras, "project-"+owner)
		edges = append(edges, uvEdge{Name: project.Name, Source: project.Source, Extras: choice.Extras})

		for _, extra := range choice.Extras {
			active.Extras = append(active.Extras, "extra-"+owner+"-"+extra)
		}
		for _, group := range choice.Groups {
			active.Extras = append(active.Extras, "group-"+owner+"-"+group)
			edges = append(edges, project.Groups[group]...)
		}
	}
	return edges, active
}

func (lock *uvLock) targetOf(edge uvEdge) *uvPackage {
	for _, p := range lock.byName[edge.Name] {
		hasVersion := edge.Version == "" || edge.Version == p.Version
		hasSource := edge.Source == uvSource{} || edge.Source == p.Source
		if hasVersion && hasSource {
			return p
		}
	}
	return nil
}
