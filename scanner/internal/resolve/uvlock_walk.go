package resolve

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// maxWalks is more than the longest chain of extras in which each switches on the next.
const maxWalks = 20

// uvWalk is one pass over a lock's graph, from the chosen parts along the edges whose markers hold.
// The rules are those of crates/uv-resolver/src/lock/installable.rs in uv.
type uvWalk struct {
	lock     *uvLock
	platform python.Platform
	chosen   parts

	// assumed names the parts that the markers are held against, and active has those that the
	// pass has come by.
	assumed []string
	active  map[part]bool

	reached []*uvPackage
	seen    map[uvNode]bool
}

// uvNode is a package by itself, or one of its extras.
type uvNode struct {
	of    *uvPackage
	extra string
}

// walk finds what the chosen parts install on a platform.
//
// Where extras conflict, an edge's marker says under which of them it counts. An extra can be
// switched on anywhere in the graph, as by a group that has core[cu128]. So the graph is walked
// again with the parts that the last pass found, until a pass finds just those.
func (lock *uvLock) walk(platform python.Platform, chosen parts) (*uvWalk, error) {
	var assumed []string
	for range maxWalks {
		w := &uvWalk{lock: lock, platform: platform, chosen: chosen, active: map[part]bool{}, seen: map[uvNode]bool{}}
		edges := w.start()
		if assumed == nil {
			assumed = w.markerNames()
		}

		w.assumed = assumed
		if err := w.follow(edges); err != nil {
			return nil, err
		}
		if err := lock.Conflicts.check(w.active); err != nil {
			return nil, err
		}

		if assumed = w.markerNames(); slices.Equal(assumed, w.assumed) {
			return w, nil
		}
	}
	return nil, errors.New("its extras switch each other on and off; scan what `uv export --format pylock.toml` writes")
}

// start activates the chosen parts, and returns the edges that lead to them.
func (w *uvWalk) start() []uvEdge {
	var edges []uvEdge
	for _, root := range w.lock.roots {
		w.active[part{Package: root.Name}] = true
		edges = append(edges, uvEdge{Name: root.Name, Source: root.Source, Extras: w.chosen.Extras})

		for _, extra := range w.chosen.Extras {
			w.active[part{Package: root.Name, Extra: extra}] = true
		}
		for _, group := range w.chosen.Groups {
			w.active[part{Package: root.Name, Group: group}] = true
			edges = append(edges, root.Groups[group]...)
		}
	}

	for _, group := range w.chosen.Groups {
		for _, line := range w.lock.Manifest.Groups[group] {
			edges = append(edges, uvEdge{Name: line.Name, Extras: line.Extras, Marker: line.Marker})
		}
	}
	for _, member := range w.chosen.Members {
		w.active[part{Package: member}] = true
		edges = append(edges, uvEdge{Name: member})
	}
	return edges
}

// markerNames returns the active parts that are in some conflict, which are all that markers ask about.
func (w *uvWalk) markerNames() []string {
	names := []string{}
	for _, p := range slices.Concat(w.lock.Conflicts...) {
		if w.active[p] {
			names = append(names, p.markerName())
		}
	}
	return names
}

// markerName is how uv's markers spell a part: the extra cu128 of the project app is
// "extra-3-app-cu128", with the length of the project's name.
func (p part) markerName() string {
	owner := fmt.Sprintf("%d-%s", len(p.Package), p.Package)
	switch {
	case p.Extra != "":
		return "extra-" + owner + "-" + p.Extra
	case p.Group != "":
		return "group-" + owner + "-" + p.Group
	default:
		return "project-" + owner
	}
}

func (w *uvWalk) follow(pending []uvEdge) error {
	for ; len(pending) > 0; pending = pending[1:] {
		edge := pending[0]

		// The edge to core[cu128] can itself count only under that extra.
		names := slices.Clip(w.assumed)
		for _, extra := range edge.Extras {
			names = append(names, part{Package: edge.Name, Extra: extra}.markerName())
		}
		holds, err := w.platform.Holds(edge.Marker, python.Choice{Extras: names})
		if err != nil {
			return err
		}
		if !holds {
			continue
		}

		target := w.targetOf(edge)
		if target == nil {
			return fmt.Errorf("it needs %.100s, but has no entry for it; lock it again", edge.Name)
		}

		if !w.seen[uvNode{of: target}] {
			w.seen[uvNode{of: target}] = true
			w.reached = append(w.reached, target)
			pending = append(pending, target.Dependencies...)
		}
		for _, extra := range edge.Extras {
			if node := (uvNode{of: target, extra: extra}); !w.seen[node] {
				w.seen[node], w.active[part{Package: target.Name, Extra: extra}] = true, true
				pending = append(pending, target.Extras[extra]...)
			}
		}
	}
	return nil
}

// targetOf returns the release that an edge means, or nil. A lock can have torch 2.8.0+cpu
// beside 2.8.0+cu128.
func (w *uvWalk) targetOf(edge uvEdge) *uvPackage {
	isThisFork := func(marker string) bool {
		holds, _ := w.platform.Holds(marker, python.Choice{Extras: w.assumed})
		return holds
	}

	// The manifest's edges have no version, even where there are several.
	releases := w.lock.byName[edge.Name]
	for _, p := range releases {
		isImplied := len(releases) == 1 || len(p.Forks) == 0 || slices.ContainsFunc(p.Forks, isThisFork)
		hasVersion := edge.Version == p.Version || edge.Version == "" && isImplied
		hasSource := edge.Source == uvSource{} || edge.Source == p.Source
		if hasVersion && hasSource {
			return p
		}
	}
	return nil
}

// requirements returns the lines of the workspace's own projects that have counted in the walk.
func (w *uvWalk) requirements() []inventory.Requirement {
	var kept []inventory.Requirement
	for _, group := range w.chosen.Groups {
		kept = append(kept, w.holding(w.lock.Manifest.Groups[group], inventory.Requirement{Group: group}, nil)...)
	}

	for _, p := range w.reached {
		if !w.lock.isMember(p) {
			continue
		}

		place := p.place()
		isOff := func(extra string) bool { return !w.seen[uvNode{of: p, extra: extra}] }
		extras := slices.DeleteFunc(foldNames(slices.AppendSeq(slices.Clip(p.Metadata.Extras), maps.Keys(p.Extras))), isOff)
		kept = append(kept, w.holding(p.Metadata.Requirements, place, extras)...)

		for _, place.Group = range w.chosen.Groups {
			if w.active[part{Package: p.Name, Group: place.Group}] {
				kept = append(kept, w.holding(p.Metadata.Groups[place.Group], place, nil)...)
			}
		}
	}
	return kept
}

// unchosen returns the lines of the extras and groups that are left out. They are locked together with the others,
// so a pin there holds a change back too. Where parts conflict, each may have its own releases, and none counts.
func (w *uvWalk) unchosen() []inventory.Requirement {
	var kept []inventory.Requirement
	for _, p := range w.reached {
		if !w.lock.isMember(p) || len(w.lock.Conflicts) > 0 {
			continue
		}

		place := p.place()
		for _, extra := range foldNames(slices.Collect(maps.Keys(p.Extras))) {
			if !w.seen[uvNode{of: p, extra: extra}] {
				lines := w.holding(p.Metadata.Requirements, place, []string{extra})
				kept = append(kept, slices.DeleteFunc(lines, func(line inventory.Requirement) bool { return line.Extra == "" })...)
			}
		}
		for _, place.Group = range slices.Sorted(maps.Keys(p.Metadata.Groups)) {
			if !w.active[part{Package: p.Name, Group: place.Group}] {
				kept = append(kept, w.holding(p.Metadata.Groups[place.Group], place, nil)...)
			}
		}
	}
	return kept
}

// place says where a member's lines stand. Those of the workspace's root name no member.
func (p *uvPackage) place() inventory.Requirement {
	if p.isAtTop() {
		return inventory.Requirement{}
	}
	return inventory.Requirement{Member: p.Name}
}

// constraints returns the workspace's constraints and overrides, both of which bound the releases.
func (w *uvWalk) constraints() []inventory.Requirement {
	return w.holding(slices.Concat(w.lock.Manifest.Constraints, w.lock.Manifest.Overrides), inventory.Requirement{IsConstraint: true}, nil)
}

// platformInMarker matches a marker's variables other than extra, such as sys_platform.
var platformInMarker = regexp.MustCompile(`\b(sys|os|platform|python|implementation)_`)

// holding returns the lines that hold with some extras, each in the given place. A line that
// holds only thanks to one of the extras belongs to that one.
func (w *uvWalk) holding(lines []uvRequirement, place inventory.Requirement, extras []string) []inventory.Requirement {
	var kept []inventory.Requirement
	for _, line := range lines {
		holdsWith := func(extras ...string) bool {
			holds, _ := w.platform.Holds(line.Marker, python.Choice{Extras: extras})
			return holds
		}
		requirement, isValid := pep508.Parse(line.Name + "[" + strings.Join(line.Extras, ",") + "]" + line.Specifier)
		if !isValid || !holdsWith(extras...) {
			continue
		}

		entry := place
		entry.Manager, entry.Text = string(Pip), requirement.Plain()
		entry.HasMarker = platformInMarker.MatchString(line.Marker)
		if i := slices.IndexFunc(extras, func(extra string) bool { return holdsWith(extra) }); i >= 0 && !holdsWith() {
			entry.Extra = extras[i]
		}
		kept = append(kept, entry)
	}
	return slices.Compact(kept)
}
