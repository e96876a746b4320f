package resolve

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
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

	flat, err := folder.linesFor(parts{Extras: listItem.FindAllString(source.Extras+","+match[2], -1)})
	if err != nil {
		return fmt.Errorf("in %s: %w", file, err)
	}

	facts, isKnown := p.result.folders[source.Name]
	if !isKnown {
		facts = folderFacts(dir)
	}
	facts.hasUnreadDependencies = facts.hasUnreadDependencies || folder.name == "" || flat.needsCode
	p.result.folders[source.Name] = facts

	for _, line := range flat.lines {
		if err := p.addLine(withMarkers(line.text(), line.Marker, source.Marker), origin{path: file, isProject: true}); err != nil {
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
