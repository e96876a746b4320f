package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/extract/textfile"
	"github.com/gpucompat/gpucompat/scanner/internal/input"
)

// maxProjectFiles bounds the members, path sources and files of dependencies that one project leads to.
const maxProjectFiles = 1000

// workspace is a project together with the other projects on disk that it can lead to.
// See https://docs.astral.sh/uv/concepts/projects/workspaces/.
type workspace struct {
	// input is the project that is scanned, and root the one with the workspace's settings. Most often they are one.
	input, root *project
	members     map[string]*project
	// byDir also has the projects that are named by a path. It has nil for a folder without a pyproject.toml.
	byDir map[string]*project
}

// readProjectFile reads one of the files that a project leads to.
func (r *reader) readProjectFile(path string) (string, error) {
	if len(r.files) > maxProjectFiles {
		return "", limitError("it leads to more than %d files", maxProjectFiles)
	}
	return r.readText(path)
}

// readWorkspace reads the members of a project's workspace, and the projects that their sources name by a path.
func (r *reader) readWorkspace(scanned *project) (*workspace, error) {
	w := &workspace{input: scanned, members: map[string]*project{}, byDir: map[string]*project{scanned.dir: scanned}}

	rootDir := workspaceRoot(scanned.dir)
	if err := r.addProject(w, rootDir); err != nil {
		return nil, err
	}
	w.root = cmp.Or(w.byDir[rootDir], scanned)

	for _, dir := range append(w.root.memberDirs(), rootDir) {
		if err := r.addProject(w, dir); err != nil {
			return nil, err
		}
		if member := w.byDir[dir]; member != nil && member.name != "" {
			w.members[member.name] = member
		}
	}

	for pending := slices.Sorted(maps.Keys(w.byDir)); len(pending) > 0; pending = pending[1:] {
		for _, dir := range w.byDir[pending[0]].pathSources() {
			if _, isRead := w.byDir[dir]; isRead {
				continue
			}
			if err := r.addProject(w, dir); err != nil {
				return nil, err
			}
			pending = append(pending, dir)
		}
	}
	return w, nil
}

func (r *reader) addProject(w *workspace, dir string) error {
	if _, isRead := w.byDir[dir]; isRead {
		return nil
	}

	w.byDir[dir] = nil
	path := filepath.Join(dir, "pyproject.toml")
	if !exists(path) {
		return nil
	}

	text, err := r.readProjectFile(path)
	if err == nil {
		w.byDir[dir], err = r.loadProject(text, dir)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// loadProject parses a pyproject.toml, and reads the files that hold its dependencies.
func (r *reader) loadProject(text, dir string) (*project, error) {
	r.logins.collect(text)
	p, err := parseProject(text, dir)
	if err != nil {
		return nil, err
	}

	for i, index := range p.uv.Indexes {
		p.uv.Indexes[i].URL = cleanText("url", index.URL, dir, r.logins)
		addNamedLogin(table{"name": index.Name, "url": index.URL}, r.logins)
	}
	return p, r.readDynamic(p)
}

// pathSources returns where the project's sources point on disk. p may be nil.
func (p *project) pathSources() []string {
	if p == nil {
		return nil
	}

	var paths []string
	for _, name := range slices.Sorted(maps.Keys(p.sources)) {
		for _, source := range p.sources[name] {
			if source.Path != "" {
				paths = append(paths, filepath.Clean(pathFrom(p.dir, source.Path)))
			}
		}
	}
	return paths
}

// memberDirs returns the folders that the project's [tool.uv.workspace] takes in.
func (p *project) memberDirs() []string {
	if p.uv.Workspace == nil {
		return nil
	}

	matching := func(patterns []string) (dirs []string) {
		for _, pattern := range patterns {
			// A pattern that is not valid matches nothing. The folder's own name is no pattern.
			path := filepath.Join(globCharacter.ReplaceAllString(p.dir, "[$0]"), pattern)
			matches, _ := filepath.Glob(path)
			dirs = append(dirs, matches...)
		}
		return dirs
	}
	return without(matching(p.uv.Workspace.Members), matching(p.uv.Workspace.Exclude))
}

var globCharacter = regexp.MustCompile(`[*?\[]`)

// workspaceRoot returns the folder of the workspace that has a project as a member, or else the
// project's own. As in uv, only the nearest pyproject.toml above it can be that root.
func workspaceRoot(dir string) string {
	for below, above := dir, filepath.Dir(dir); above != below; below, above = above, filepath.Dir(above) {
		if slices.Contains(peekProject(above).memberDirs(), dir) {
			return above
		}
		if hasAny(above, "pyproject.toml") {
			break
		}
	}
	return dir
}

// peekProject reads a pyproject.toml that is not the input. One that cannot be read counts as empty.
func peekProject(dir string) *project {
	data, _ := input.ReadUpTo(filepath.Join(dir, "pyproject.toml"), maxSettingsSize)
	p, _ := parseProject(textfile.Normalize(data), dir)
	return cmp.Or(p, &project{})
}

// roots are the projects that `uv sync` installs: the scanned one, or else all the members of a
// workspace whose root is no project.
func (w *workspace) roots() []*project {
	roots := []*project{w.input}
	if w.input.name == "" {
		for _, name := range slices.Sorted(maps.Keys(w.members)) {
			roots = append(roots, w.members[name])
		}
	}
	return roots
}

// offered returns the parts that can be named after the project's path.
func (w *workspace) offered() parts {
	var offered parts
	var installed []string
	for _, root := range w.roots() {
		offered.Extras = slices.AppendSeq(offered.Extras, maps.Keys(root.Project.Extras))
		offered.Groups = slices.AppendSeq(offered.Groups, maps.Keys(root.Groups))

		installed = append(installed, root.name)
		for _, line := range root.Project.Dependencies {
			name, _ := pep508.CutName(line)
			installed = append(installed, pep508.Name(name))
		}
	}

	offered.Members = without(slices.Collect(maps.Keys(w.members)), installed)
	return offered
}
