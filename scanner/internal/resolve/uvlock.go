package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// uvLock is a graph for all platforms at once. What `uv sync` installs is what can
// be reached from the project by the edges whose markers hold.
type uvLock struct {
	Version          int         `toml:"version"`
	RequiresPython   string      `toml:"requires-python"`
	SupportedMarkers []string    `toml:"supported-markers"`
	Packages         []uvPackage `toml:"package"`
	Conflicts        conflicts   `toml:"conflicts"`
	Manifest         struct {
		Members []string `toml:"members"`
		// Groups are those of a workspace whose root is no project.
		Groups        map[string][]uvRequirement `toml:"dependency-groups"`
		DefaultGroups any                        `toml:"default-groups"`

		Constraints []uvRequirement `toml:"constraints"`
		Overrides   []uvRequirement `toml:"overrides"`
	} `toml:"manifest"`

	dir    string
	byName map[string][]*uvPackage
	// folders has where each project on disk lies, by its name.
	folders map[string]string
	// roots are the projects that `uv sync` installs: the one at the top, or else all the
	// members of a workspace without one.
	roots []*uvPackage
	// check, if set, can refuse the outcome of a walk.
	check func(*uvWalk) error
}

type uvPackage struct {
	Name    string   `toml:"name"`
	Version string   `toml:"version"`
	Source  uvSource `toml:"source"`

	// Forks has the platforms that get this release, where the lock has several.
	Forks []string `toml:"resolution-markers"`

	Dependencies []uvEdge            `toml:"dependencies"`
	Extras       map[string][]uvEdge `toml:"optional-dependencies"`
	Groups       map[string][]uvEdge `toml:"dev-dependencies"`
	// DefaultGroups is a list of names, or "all".
	DefaultGroups any `toml:"default-groups"`

	Wheels []lockedFile `toml:"wheels"`
	Sdist  *lockedFile  `toml:"sdist"`

	// Metadata repeats the pyproject.toml of a project.
	Metadata struct {
		Requirements []uvRequirement            `toml:"requires-dist"`
		Extras       []string                   `toml:"provides-extras"`
		Groups       map[string][]uvRequirement `toml:"requires-dev"`
	} `toml:"metadata"`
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

// folder is that of a project which is built and installed, or "".
func (s uvSource) folder() string { return cmp.Or(s.Directory, s.Editable) }

// uvEdge has a Version and a Source only where the name alone is ambiguous.
type uvEdge struct {
	Name    string   `toml:"name"`
	Version string   `toml:"version"`
	Source  uvSource `toml:"source"`
	Extras  []string `toml:"extra"`
	Marker  string   `toml:"marker"`
}

// uvRequirement is a line of a pyproject.toml, as the lock repeats it.
type uvRequirement struct {
	Name      string   `toml:"name"`
	Extras    []string `toml:"extras"`
	Specifier string   `toml:"specifier"`
	Marker    string   `toml:"marker"`
}

func parseUVLock(text, dir string) (*uvLock, error) {
	lock := &uvLock{dir: dir, byName: map[string][]*uvPackage{}, folders: map[string]string{}}
	if err := decodeTOML(text, lock); err != nil {
		return nil, err
	}
	if lock.Version != 1 {
		return nil, fmt.Errorf("it has version %d, and only 1 is read; scan what `uv export --format pylock.toml` writes",
			lock.Version)
	}

	if len(slices.Concat(lock.Conflicts...)) > maxLines {
		return nil, limitError("its conflicts have more than %d entries", maxLines)
	}

	for i := range lock.Packages {
		p := &lock.Packages[i]
		lock.byName[p.Name] = append(lock.byName[p.Name], p)
		if folder := p.Source.folder(); folder != "" {
			lock.folders[p.Name] = pathFrom(dir, folder)
		}
		if lock.isMember(p) {
			lock.roots = append(lock.roots, p)
		}
	}
	if i := slices.IndexFunc(lock.roots, (*uvPackage).isAtTop); i >= 0 {
		lock.roots = lock.roots[i : i+1]
	}
	if len(lock.roots) == 0 {
		return nil, errors.New("it names no project; scan what `uv export --format pylock.toml` writes")
	}
	return lock, nil
}

func (r *reader) readUVLock(text string) (*List, error) {
	r.logins.collect(text)
	lock, err := parseUVLock(text, filepath.Dir(r.input.Location))
	if err != nil {
		return nil, err
	}

	offered := lock.offered()
	return r.listOfUVLock(lock, offered, defaultGroups(r.defaultGroupsSetting(lock), offered.Groups))
}

func (r *reader) listOfUVLock(lock *uvLock, offered parts, defaultGroups []string) (*List, error) {
	choice, err := r.chooseParts(offered, defaultGroups)
	if err != nil {
		return nil, err
	}

	step := stepFor(func(platform python.Platform) (Selection, error) { return lock.choose(platform, choice) })
	return &List{Kind: inventory.UVProject, RequiresPython: lock.RequiresPython, Steps: []Step{step}}, nil
}

// offered returns the parts that can be named after the lock's path.
func (lock *uvLock) offered() parts {
	offered := parts{Groups: slices.Collect(maps.Keys(lock.Manifest.Groups))}

	var installed []string
	for _, root := range lock.roots {
		// An extra or a group without packages is only in the metadata.
		offered.Extras = slices.Concat(offered.Extras, root.Metadata.Extras, slices.Collect(maps.Keys(root.Extras)))
		offered.Groups = slices.AppendSeq(offered.Groups, maps.Keys(root.Groups))
		offered.Groups = slices.AppendSeq(offered.Groups, maps.Keys(root.Metadata.Groups))

		installed = append(installed, root.Name)
		for _, edge := range root.Dependencies {
			installed = append(installed, edge.Name)
		}
	}

	for _, member := range lock.Manifest.Members {
		if !slices.Contains(installed, member) {
			offered.Members = append(offered.Members, member)
		}
	}
	return offered
}

// defaultGroupsSetting returns the project's default-groups, or nil if it sets none. A recent
// uv copies that into the lock. For an earlier one, only the project's pyproject.toml says.
func (r *reader) defaultGroupsSetting(lock *uvLock) any {
	setting := lock.Manifest.DefaultGroups
	if top := lock.roots[0]; top.isAtTop() {
		setting = top.DefaultGroups
	}

	// The pyproject.toml beside a copy such as before.lock is of another commit.
	if setting != nil || filepath.Base(r.input.Location) != "uv.lock" {
		return setting
	}

	// Without it the default holds, and the other groups are named in a warning.
	project := settingsFile{path: filepath.Join(lock.dir, "pyproject.toml"), parse: parsePyproject}
	r.files = append(r.files, project.path)
	values, _ := project.read()
	return values["default-groups"]
}

func (p *uvPackage) isAtTop() bool { return p.Source.Editable == "." || p.Source.Virtual == "." }

// isMember reports whether a package is one of the workspace's own projects.
func (lock *uvLock) isMember(p *uvPackage) bool {
	return p.isAtTop() || slices.Contains(lock.Manifest.Members, p.Name)
}

func (lock *uvLock) choose(platform python.Platform, choice partsChoice) (Selection, error) {
	walk, phrases, err := lock.walkFor(platform, choice)
	if err == nil && lock.check != nil {
		err = lock.check(walk)
	}
	if err != nil {
		return Selection{}, err
	}
	return walk.selection(phrases)
}

// walkFor also returns a phrase for each default group that it leaves out.
func (lock *uvLock) walkFor(platform python.Platform, choice partsChoice) (*uvWalk, []string, error) {
	if err := checkPlatform(platform, lock.RequiresPython, lock.SupportedMarkers); err != nil {
		return nil, nil, err
	}
	return withDefaultGroups(choice, func(chosen parts) (*uvWalk, error) { return lock.walk(platform, chosen) })
}

// selection has the wheel of each release that the walk has reached.
func (w *uvWalk) selection(choices []string) (Selection, error) {
	selection := Selection{Platform: w.platform, Choices: choices}
	for _, p := range w.reached {
		// A virtual project is not installed itself.
		if p.Source.Virtual != "" {
			continue
		}

		var wheels []lockedFile
		for _, wheel := range p.Wheels {
			wheels = append(wheels, p.located(wheel, w.lock.dir))
		}
		hasSource := p.Sdist != nil || p.Source.Git != "" || p.Source.folder() != ""
		if err := selection.addRelease(p.Name, wheels, hasSource, ""); err != nil {
			return Selection{}, err
		}
		if folder := w.lock.folders[p.Name]; folder != "" && p.Source.folder() != "" {
			selection.addSource(p.Name, folderFacts(folder))
		}
	}

	direct := w.requirements()
	selection.Requirements = slices.Concat(direct, w.unchosen(), w.constraints())
	if len(selection.Requirements) > maxLines {
		return Selection{}, limitError("it has more than %d requirements", maxLines)
	}

	for i, p := range selection.Packages {
		selection.Packages[i].IsNamed = slices.ContainsFunc(direct, func(line inventory.Requirement) bool {
			name, _ := pep508.CutName(line.Text)
			return name == p.Name
		})
	}
	return selection, nil
}

// located returns one of a release's files with its whole path, if it lies on disk. dir is the lock's folder.
func (p *uvPackage) located(file lockedFile, dir string) lockedFile {
	file.isDirect = p.Source.Registry == ""

	switch {
	case p.Source.Path != "":
		file.Path = pathFrom(dir, p.Source.Path)
	case file.Path != "" && !strings.Contains(p.Source.Registry, "://"):
		file.Path = pathFrom(dir, pathFrom(p.Source.Registry, file.Path))
	case file.Path != "":
		file.Path = pathFrom(dir, file.Path)
	}
	return file
}
