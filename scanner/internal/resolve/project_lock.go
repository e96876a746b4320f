package resolve

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/internal/redact"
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

// checkLock fails if the project now asks for other packages than a walk over its lock has found.
func (w *workspace) checkLock(locked *uvWalk) error {
	if w.input.dependenciesNeedCode || w.input.extrasNeedCode {
		return nil
	}
	current, err := w.walk(locked.platform, locked.chosen)
	if err != nil {
		return err
	}

	var names, lockedLines []string
	for _, p := range current.followed {
		names = append(names, p.name)
	}
	for _, line := range locked.requirements() {
		lockedLines = append(lockedLines, line.Text)
	}

	for _, line := range current.ownLines() {
		names = append(names, line.Name)
		if !locked.serves(line, slices.Contains(lockedLines, line.Plain())) {
			return outOfDate(line.Name)
		}
	}

	// A member whose dependencies only its code tells has more lines in the lock.
	for _, line := range locked.requirements() {
		name, _ := pep508.CutName(line.Text)
		wasRead := line.Member == "" || slices.Contains(current.followed, w.members[line.Member])
		if wasRead && !slices.Contains(names, name) {
			return outOfDate(name)
		}
	}
	return nil
}

// serves reports whether the walk has come to a release that a line would take. A line that the lock
// repeats word for word needs no look at the version, which an override can have chosen.
func (w *uvWalk) serves(line projectLine, isRepeated bool) bool {
	i := slices.IndexFunc(w.reached, func(p *uvPackage) bool { return p.Name == line.Name })
	if i < 0 {
		// An override can leave a package out.
		return isRepeated
	}

	p := w.reached[i]
	if line.index != nil && indexPlace(line.index.URL) != indexPlace(p.Source.Registry) {
		return false
	}

	lacks := func(extra string) bool { return !w.seen[uvNode{of: p, extra: pep508.Name(extra)}] }
	hasVersion := line.URL != "" || python.Satisfies(p.Version, line.Specifiers)
	return isRepeated || hasVersion && !slices.ContainsFunc(listItem.FindAllString(line.Extras, -1), lacks)
}

// indexPlace is an index's host and path, which stay the same in a lock. It is empty for a folder.
func indexPlace(location string) string {
	address, err := url.Parse(redact.EscapeLogins(location))
	if err != nil || address.Host == "" {
		return ""
	}
	return strings.ToLower(address.Hostname()) + strings.TrimRight(address.Path, "/")
}
