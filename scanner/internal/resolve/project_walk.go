package resolve

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// projectWalk turns the chosen parts of a project into a flat list of requirements for one
// platform, and follows the projects that lie on disk. That list is what pip would install, and
// what a uv.lock must have if it is up to date.
type projectWalk struct {
	workspace *workspace
	platform  python.Platform
	active    map[part]bool

	lines []projectLine
	// followed are the projects on disk that the walk has come to.
	followed []*project
}

// projectLine is a requirement whose marker holds, with its source filled in.
type projectLine struct {
	pep508.Requirement
	// owner has the line, in the extra or group that place names.
	owner *project
	place part
	// index is the only one that the package may come from, or nil.
	index *projectIndex
}

// text returns the line as a requirements file has it.
func (l projectLine) text() string {
	if l.URL == "" {
		return l.Plain()
	}
	return pep508.Requirement{Name: l.Name, Extras: l.Extras}.Plain() + " @ " + l.URL
}

func (w *workspace) walk(platform python.Platform, chosen parts) (*projectWalk, error) {
	walk := &projectWalk{workspace: w, platform: platform, active: map[part]bool{}}
	for _, root := range w.roots() {
		if err := walk.addProject(root, chosen.Extras); err != nil {
			return nil, err
		}
		for _, group := range chosen.Groups {
			if err := walk.addGroup(root, group); err != nil {
				return nil, err
			}
		}
	}

	for _, member := range chosen.Members {
		if err := walk.addProject(w.members[member], nil); err != nil {
			return nil, err
		}
	}
	return walk, w.conflicts().check(walk.active)
}

// activate returns false for a part that is active already. That also ends a circle.
func (w *projectWalk) activate(p part) bool {
	isNew := !w.active[p]
	w.active[p] = true
	return isNew
}

func (w *projectWalk) addProject(p *project, extras []string) error {
	if own := (part{Package: p.name}); w.activate(own) {
		w.followed = append(w.followed, p)
		if err := w.addLines(p, own, p.Project.Dependencies...); err != nil {
			return err
		}
	}

	for _, extra := range extras {
		if place := (part{Package: p.name, Extra: extra}); extra != "" && w.activate(place) {
			if err := w.addLines(p, place, p.Project.Extras[extra]...); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *projectWalk) addGroup(p *project, group string) error {
	place := part{Package: p.name, Group: group}
	if !w.activate(place) {
		return nil
	}

	for _, item := range p.Groups[group] {
		reference, _ := item.(table)
		included, isInclude := reference["include-group"].(string)

		var err error
		switch included = pep508.Name(included); {
		case !isInclude:
			err = w.addLines(p, place, fmt.Sprint(item))
		case p.Groups[included] == nil:
			err = fmt.Errorf("%.150s includes the group %.80q, which is not there; correct it", place, included)
		default:
			err = w.addGroup(p, included)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *projectWalk) addLines(owner *project, place part, lines ...string) error {
	if len(w.lines)+len(w.active) > maxLines {
		return limitError("it has more than %d requirements, extras and groups", maxLines)
	}

	for i, text := range lines {
		// The line is not quoted, since it can hold a login.
		requirement, isValid := pep508.Parse(literal(text))
		if !isValid {
			return fmt.Errorf("entry %d of %.150s is no requirement such as torch==2.8.0; correct it", i+1, place)
		}

		holds, err := w.holds(requirement.Marker, place)
		if err == nil && holds {
			err = w.addLine(projectLine{Requirement: requirement, owner: owner, place: place})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *projectWalk) holds(marker string, place part) (bool, error) {
	return w.platform.Holds(marker, python.Choice{Extras: []string{place.Extra}})
}

// addLine keeps a line, or follows it if it names a project on disk, as me[all] or core[cu128] do.
func (w *projectWalk) addLine(line projectLine) error {
	source, definer, err := w.sourceOf(line)
	if err != nil {
		return err
	}

	var local *project
	switch {
	case line.Name == line.owner.name:
		local = line.owner
	case source.Index != "":
		if line.index = w.workspace.indexNamed(source.Index, line.owner); line.index == nil {
			return fmt.Errorf("the source of %.80s names the index %.80q, which is not in its [[tool.uv.index]]; add it",
				line.Name, source.Index)
		}
	case source.URL != "":
		line.URL = literal(source.URL)
	case source.Git != "":
		// A repository is never fetched, so its address does not matter.
		line.URL = "git+file:///" + line.Name
	case source.Path != "":
		path := filepath.Clean(pathFrom(definer.dir, source.Path))
		local, line.URL = w.workspace.byDir[path], fileURL(path)
	case source.Workspace != nil:
		local, line.URL = w.workspace.members[line.Name], "file:///"+line.Name
	}

	// A project that is not there, or whose dependencies only its code would tell, counts as a repository does.
	if local == nil || local.name == "" || local.dependenciesNeedCode || local.extrasNeedCode && line.Extras != "" {
		if local == line.owner {
			line.URL = fileURL(local.dir)
		}
		w.lines = append(w.lines, line)
		return nil
	}
	return w.addProject(local, foldNames(listItem.FindAllString(line.Extras, -1)))
}

// sourceOf returns the entry of [tool.uv.sources] that applies to a line, and the project that has it.
// A member's own entries for a name replace all of the root's.
func (w *projectWalk) sourceOf(line projectLine) (projectSource, *project, error) {
	for _, definer := range w.workspace.definers(line.owner) {
		sources, isDefined := definer.sources[line.Name]
		if !isDefined {
			continue
		}

		for _, source := range sources {
			isElsewhere := source.Extra != "" && pep508.Name(source.Extra) != line.place.Extra ||
				source.Group != "" && pep508.Name(source.Group) != line.place.Group
			if holds, err := w.holds(source.Marker, line.place); err != nil || holds && !isElsewhere {
				return source, definer, err
			}
		}
		break
	}
	return projectSource{}, nil, nil
}

func (w *workspace) indexNamed(name string, owner *project) *projectIndex {
	for _, definer := range w.definers(owner) {
		for i, index := range definer.uv.Indexes {
			if index.Name == name {
				return &definer.uv.Indexes[i]
			}
		}
	}
	return nil
}

// ownLines are those of the workspace's projects, and not of one that a path leads to.
func (w *projectWalk) ownLines() []projectLine {
	own := append(slices.Collect(maps.Values(w.workspace.members)), w.workspace.input)
	isForeign := func(line projectLine) bool { return !slices.Contains(own, line.owner) }
	return slices.DeleteFunc(slices.Clone(w.lines), isForeign)
}

// requirements returns the project's own lines, as a report keeps them.
func (w *projectWalk) requirements() []inventory.Requirement {
	var kept []inventory.Requirement
	for _, line := range w.ownLines() {
		kept = append(kept, inventory.Requirement{
			Manager: string(Pip), Text: line.Plain(), Extra: line.place.Extra, Group: line.place.Group,
		})
	}
	return kept
}
