package resolve

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
)

// A line such as `-e .[gpu]` installs a folder. No resolver gets that line, since it would
// build the folder. It gets the dependencies that the folder's pyproject.toml lists instead.

// folderLocation captures the path and the extras of ".[gpu]", "file:///src/app" or "./app#egg=app".
var folderLocation = regexp.MustCompile(`^(?:file:(?://)?)?([^\[#]*)[^\[]*(?:\[([^\]]*)\])?`)

// addSource notes a package that would be built. If it is a folder, its dependencies are added too.
func (p *requirementsParser) addSource(source pep508.Requirement, from origin) error {
	match := folderLocation.FindStringSubmatch(source.URL)
	dir, isFolder := projectFolder(match[1], from)
	if !isFolder {
		p.result.sources = append(p.result.sources, source)
		return nil
	}

	folder, file := &project{}, filepath.Join(dir, "pyproject.toml")
	if exists(file) {
		var err error
		if folder, err = p.readFolder(file); err != nil {
			return err
		}
	}
	if source.Name == "." || source.Name == ".." {
		source.Name = pep508.Name(filepath.Base(dir))
	}
	source.Name = strings.ReplaceAll(cmp.Or(folder.name, source.Name), "_", "-")
	p.result.sources = append(p.result.sources, source)

	lines, isComplete := folder.installs(strings.Split(source.Extras+","+match[2], ","))
	facts, isKnown := p.result.folders[source.Name]
	if !isKnown {
		facts = folderFacts(dir)
	}
	facts.hasUnreadDependencies = facts.hasUnreadDependencies || !isComplete
	p.result.folders[source.Name] = facts

	for _, line := range lines {
		// A resolver would fill in a variable, as pip does not in a project.
		line = strings.ReplaceAll(conditional(line, "", source.Marker), "${", "$%7B")
		if err := p.addLine(line, origin{path: file, isProject: true}); err != nil {
			return err
		}
	}
	return nil
}

// projectFolder looks beside the list, where a baseline has its own project, and then from the
// working folder, from which `pip install -r requirements/dev.txt` takes `-e .`.
func projectFolder(path string, from origin) (string, bool) {
	for _, dir := range []string{pathFrom(filepath.Dir(from.path), path), path} {
		if path != "" && isProjectFolder(dir) {
			absolute, err := filepath.Abs(dir)
			return absolute, err == nil
		}
	}
	return "", false
}

// readFolder counts as an include, which ends a circle of projects that depend on each other.
func (p *requirementsParser) readFolder(file string) (*project, error) {
	text, err := p.readIncluded(file)
	if err != nil {
		return nil, err
	}

	folder, err := p.reader.loadProject(text, filepath.Dir(file))
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", file, err)
	}
	return folder, nil
}

// installs returns the requirements of a project with some of its extras, and whether those are
// all. An extra can ask for others, as all = ["app[gpu,docs]"] does.
func (p *project) installs(extras []string) (lines []string, isComplete bool) {
	isComplete = p.name != "" && !p.dependenciesNeedCode
	pending := slices.Clone(p.Project.Dependencies)

	isTaken := map[string]bool{"": true}
	take := func(extras []string, marker string) {
		for _, extra := range extras {
			if extra = pep508.Name(strings.TrimSpace(extra)); !isTaken[extra] {
				isTaken[extra], isComplete = true, isComplete && !p.extrasNeedCode
				for _, line := range p.Project.Extras[extra] {
					pending = appendBounded(pending, line, "", marker)
				}
			}
		}
	}

	take(extras, "")
	for i := 0; i < len(pending); i++ {
		switch requirement, isValid := pep508.Parse(pending[i]); {
		case !isValid:
			isComplete = false
		case requirement.Name == p.name:
			take(strings.Split(requirement.Extras, ","), requirement.Marker)
		default:
			lines = append(lines, pending[i])
		}
	}
	return lines, isComplete && len(pending) <= maxLines
}
