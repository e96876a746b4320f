package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/internal/redact"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// readLockOf returns the list of a project's uv.lock, since that is what `uv sync` installs.
func (r *reader) readLockOf(w *workspace, path string, unasked []string) (*List, error) {
	text, err := r.readText(path)
	if err != nil {
		return nil, err
	}
	r.logins.collect(text)

	lock, err := parseUVLock(text, w.root.dir)
	if err != nil {
		return nil, fmt.Errorf("its uv.lock: %w", err)
	}
	if err := lock.startAt(w); err != nil {
		return nil, err
	}
	lock.check = w.checkLock

	// Where the extras are dynamic, only the lock has them.
	offered := w.offered()
	offered.Extras = append(offered.Extras, lock.offered().Extras...)
	return r.listOfUVLock(lock, offered, unasked)
}

// startAt makes the scanned project the lock's root, where that is a member of the workspace.
func (lock *uvLock) startAt(w *workspace) error {
	if w.input == w.root {
		return nil
	}

	isOther := func(p *uvPackage) bool { return !lock.isMember(p) }
	if lock.roots = slices.DeleteFunc(slices.Clone(lock.byName[w.input.name]), isOther); len(lock.roots) == 0 {
		return outOfDate(w.input.name)
	}
	return nil
}

func outOfDate(name string) error {
	return fmt.Errorf("its uv.lock is out of date for %.80s, so `uv sync` would first lock it again; "+
		"run `uv lock`, or scan uv.lock to judge that as it is", name)
}

// checkLock fails if a project of the workspace now asks for other packages than a walk over its lock has found.
func (w *workspace) checkLock(locked *uvWalk) error {
	projects := []*project{w.input}
	for _, name := range slices.Sorted(maps.Keys(w.members)) {
		switch member := w.members[name]; {
		case member != w.input && locked.release(name) != nil:
			projects = append(projects, member)
		case locked.release(name) == nil && slices.Contains(w.roots(), member):
			return outOfDate(name)
		}
	}

	lockedLines := locked.requirements()
	for _, p := range projects {
		isOfOther := func(line inventory.Requirement) bool { return cmp.Or(line.Member, w.root.name) != p.name }
		if err := w.checkProject(p, locked, slices.DeleteFunc(slices.Clone(lockedLines), isOfOther)); err != nil {
			return err
		}
	}
	return nil
}

// checkProject holds a project's lines against those that the lock has for it. It passes a project
// whose lines only its code would tell.
func (w *workspace) checkProject(p *project, locked *uvWalk, lockedLines []inventory.Requirement) error {
	flat, err := p.linesFor(locked.partsOf(p.name))
	if err != nil || flat.needsCode {
		return err
	}
	lines, err := flat.on(locked.platform)
	if err != nil {
		return err
	}

	isAsked := map[string]bool{p.name: true}
	for _, line := range lines {
		isAsked[line.Name] = true
		isRepeated := slices.ContainsFunc(lockedLines, func(old inventory.Requirement) bool { return old.Text == line.Plain() })
		if !locked.serves(line, w.originOf(p, line, locked.platform), isRepeated) {
			return outOfDate(line.Name)
		}
	}

	for _, line := range lockedLines {
		if name, _ := pep508.CutName(line.Text); !isAsked[name] {
			return outOfDate(name)
		}
	}
	return nil
}

// release returns the one that the walk has reached, or nil.
func (w *uvWalk) release(name string) *uvPackage {
	if i := slices.IndexFunc(w.reached, func(p *uvPackage) bool { return p.Name == name }); i >= 0 {
		return w.reached[i]
	}
	return nil
}

// partsOf returns a project's extras and groups that the walk has come by. A workspace's root can have no name.
func (w *uvWalk) partsOf(name string) parts {
	if name == "" {
		return parts{Groups: w.chosen.Groups}
	}

	var found parts
	for p := range w.active {
		if p.Package == name && p.Extra != "" {
			found.Extras = append(found.Extras, p.Extra)
		} else if p.Package == name && p.Group != "" {
			found.Groups = append(found.Groups, p.Group)
		}
	}
	slices.Sort(found.Groups)
	return found
}

// serves reports whether the walk has come to a release that a line would take. A line that the lock
// repeats word for word needs no look at the version, which an override can have chosen.
func (w *uvWalk) serves(line projectLine, from lineOrigin, isRepeated bool) bool {
	p := w.release(line.Name)
	if p == nil {
		// An override can leave a package out.
		return isRepeated
	}
	if from.index != "" && indexPlace(from.index) != indexPlace(p.Source.Registry) {
		return false
	}

	lacks := func(extra string) bool { return !w.seen[uvNode{of: p, extra: pep508.Name(extra)}] }
	hasVersion := from.isDirect || python.Satisfies(p.Version, line.Specifiers)
	return isRepeated || hasVersion && !slices.ContainsFunc(listItem.FindAllString(line.Extras, -1), lacks)
}

// lineOrigin is where a line's package has to come from.
type lineOrigin struct {
	// index is the URL of the only index that it may come from, or "".
	index string
	// isDirect is set for a repository, a path or a URL, which has whatever version it has.
	isDirect bool
}

// originOf applies [tool.uv.sources] to a line. A member's own entries for a package replace all of the root's.
func (w *workspace) originOf(owner *project, line projectLine, platform python.Platform) lineOrigin {
	sources, isOwn := owner.sources[line.Name]
	if !isOwn {
		sources = w.root.sources[line.Name]
	}

	for _, source := range sources {
		isElsewhere := source.Extra != "" && pep508.Name(source.Extra) != line.place.Extra ||
			source.Group != "" && pep508.Name(source.Group) != line.place.Group
		if holds, _ := platform.Holds(source.Marker, python.Choice{Extras: []string{line.place.Extra}}); !holds || isElsewhere {
			continue
		}

		for _, index := range slices.Concat(owner.uv.Indexes, w.root.uv.Indexes) {
			if index.Name != "" && index.Name == source.Index {
				return lineOrigin{index: index.URL}
			}
		}
		return lineOrigin{isDirect: source.Index == ""}
	}
	return lineOrigin{isDirect: line.URL != ""}
}

// indexPlace is an index's host and path, which stay the same in a lock. It is empty for a folder.
func indexPlace(location string) string {
	address, err := url.Parse(redact.EscapeLogins(location))
	if err != nil || address.Host == "" {
		return ""
	}
	return strings.ToLower(address.Hostname()) + strings.TrimRight(address.Path, "/")
}
