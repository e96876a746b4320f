package resolve

import (
	"fmt"
	"slices"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

// projectLines is what one project asks for with some of its extras and groups, as a flat list. That
// list is what pip would install, and what a uv.lock must have if it is up to date.
type projectLines struct {
	project *project
	lines   []projectLine
	// needsCode is set if only the project's build would tell all of them.
	needsCode bool

	// taken has the parts that have been added, and entries counts their lines.
	taken   map[markedPart]bool
	entries int
}

// markedPart is a part that is asked for only where a marker holds.
type markedPart struct {
	part
	marker string
}

// projectLine is a requirement, with the extra or the group that has it.
type projectLine struct {
	pep508.Requirement
	place part
}

// text returns the line as a requirements file has it, without its marker.
func (l projectLine) text() string {
	if l.URL == "" {
		return l.Plain()
	}
	return pep508.Requirement{Name: l.Name, Extras: l.Extras}.Plain() + " @ " + l.URL
}

func (p *project) linesFor(chosen parts) (*projectLines, error) {
	places := []part{{Package: p.name}}
	for _, extra := range foldNames(chosen.Extras) {
		places = append(places, part{Package: p.name, Extra: extra})
	}
	for _, group := range chosen.Groups {
		places = append(places, part{Package: p.name, Group: group})
	}

	flat := &projectLines{project: p, needsCode: p.dependenciesNeedCode, taken: map[markedPart]bool{}}
	for _, place := range places {
		if err := flat.addPart(place, nil); err != nil {
			return nil, err
		}
	}
	return flat, nil
}

// addPart adds the entries of a part. markers are those of the lines that have led to it.
func (f *projectLines) addPart(place part, markers []string) error {
	// A part is added once for each way of asking for it, which also ends a circle.
	key := markedPart{place, allOf(markers...)}
	if f.taken[key] {
		return nil
	}
	f.taken[key] = true

	entries := anys(f.project.Project.Dependencies)
	if place.Group != "" {
		entries = f.project.Groups[place.Group]
	} else if place.Extra != "" {
		entries, f.needsCode = anys(f.project.Project.Extras[place.Extra]), f.needsCode || f.project.extrasNeedCode
	}

	for i, entry := range entries {
		if err := f.addEntry(i+1, entry, place, markers); err != nil {
			return err
		}
	}
	return nil
}

// addEntry keeps a line. It follows {include-group = "docs"}, and a line such as app[gpu] that names the project itself.
func (f *projectLines) addEntry(number int, entry any, place part, markers []string) error {
	if reference, isTable := entry.(table); isTable {
		group := pep508.Name(fmt.Sprint(reference["include-group"]))
		if _, isThere := f.project.Groups[group]; !isThere {
			return fmt.Errorf("%.150s includes the group %.80q, which is not there; correct it", place, group)
		}
		return f.addPart(part{Package: place.Package, Group: group}, markers)
	}

	// The line is not quoted, since it can hold a login.
	requirement, isValid := pep508.Parse(literal(fmt.Sprint(entry)))
	if !isValid {
		return fmt.Errorf("entry %d of %.150s is no requirement such as torch==2.8.0; correct it", number, place)
	}

	if requirement.Marker != "" && !slices.Contains(markers, requirement.Marker) {
		markers = append(slices.Clip(markers), requirement.Marker)
	}
	requirement.Marker = allOf(markers...)
	if f.entries++; f.entries > maxLines || len(requirement.Marker) > maxMarkerLength {
		return limitError("it has more than %d requirements, or a marker of more than %d characters", maxLines, maxMarkerLength)
	}

	if requirement.Name != place.Package {
		f.lines = append(f.lines, projectLine{requirement, place})
		return nil
	}
	for _, extra := range foldNames(listItem.FindAllString(requirement.Extras, -1)) {
		if err := f.addPart(part{Package: place.Package, Extra: extra}, markers); err != nil {
			return err
		}
	}
	return nil
}

// on returns the lines whose markers hold on a platform.
func (f *projectLines) on(platform python.Platform) ([]projectLine, error) {
	var kept []projectLine
	for _, line := range f.lines {
		holds, err := platform.Holds(line.Marker, python.Choice{Extras: []string{line.place.Extra}})
		if err != nil {
			return nil, err
		}
		if holds {
			kept = append(kept, line)
		}
	}
	return kept, nil
}
