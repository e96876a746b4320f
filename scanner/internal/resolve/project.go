package resolve

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gpucompat/gpucompat/extract/pep508"
)

// project is one pyproject.toml. The tables are those of
// https://packaging.python.org/en/latest/specifications/pyproject-toml/
// and https://docs.astral.sh/uv/reference/settings/.
type project struct {
	Project struct {
		Name           string              `toml:"name"`
		Version        string              `toml:"version"`
		RequiresPython string              `toml:"requires-python"`
		Dependencies   []string            `toml:"dependencies"`
		Extras         map[string][]string `toml:"optional-dependencies"`
		Dynamic        []string            `toml:"dynamic"`
	} `toml:"project"`
	// Groups has lines, and tables such as {include-group = "docs"}.
	Groups      map[string][]any `toml:"dependency-groups"`
	BuildSystem table            `toml:"build-system"`

	Tool struct {
		UV         *uvProjectSettings `toml:"uv"`
		Setuptools struct {
			Dynamic struct {
				Dependencies *listedFiles           `toml:"dependencies"`
				Extras       map[string]listedFiles `toml:"optional-dependencies"`
			} `toml:"dynamic"`
		} `toml:"setuptools"`

		Poetry table `toml:"poetry"`
		PDM    table `toml:"pdm"`
		Pixi   table `toml:"pixi"`
	} `toml:"tool"`

	// dir is absolute, and name is folded. A workspace's root need not have a name.
	dir, name string
	// uv and settings are both its [tool.uv], which may be absent. sources are by folded names.
	uv       uvProjectSettings
	settings table
	sources  map[string][]projectSource
	// dependenciesNeedCode and extrasNeedCode are set if only its build would tell those.
	dependenciesNeedCode, extrasNeedCode bool
}

// uvProjectSettings are those of [tool.uv] that gpucompat itself goes by.
type uvProjectSettings struct {
	Workspace *struct {
		Members []string `toml:"members"`
		Exclude []string `toml:"exclude"`
	} `toml:"workspace"`

	// Sources has a table for each name, or a list of tables.
	Sources table          `toml:"sources"`
	Indexes []projectIndex `toml:"index"`

	DevDependencies []string `toml:"dev-dependencies"`
	DefaultGroups   any      `toml:"default-groups"`
}

// projectSource says where a package comes from, under some conditions. With no place named, it is a repository.
type projectSource struct {
	Index string `toml:"index"`
	URL   string `toml:"url"`
	Path  string `toml:"path"`
	// Workspace is true for a member.
	Workspace any `toml:"workspace"`

	Marker string `toml:"marker"`
	Extra  string `toml:"extra"`
	Group  string `toml:"group"`
}

type projectIndex struct {
	Name   string `toml:"name"`
	URL    string `toml:"url"`
	Format string `toml:"format"`
}

// listedFiles is setuptools' {file = "requirements.txt"}, which can also have a list.
type listedFiles struct {
	File any `toml:"file"`
}

// asList returns a list as it is, and any other value as a list of one.
func asList(value any) []any {
	if list, isList := value.([]any); isList {
		return list
	}
	return []any{value}
}

// parseProject folds all names. Its errors never quote the file, whose lines can hold a login.
func parseProject(text, dir string) (*project, error) {
	p := &project{dir: dir}
	if err := toml.Unmarshal([]byte(text), p); err != nil {
		if failure, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := failure.Position()
			return nil, fmt.Errorf("line %d is not valid in a pyproject.toml; correct it", line)
		}
		return nil, errors.New("it is no valid TOML; look for a key or a table that is there twice")
	}

	if p.size() > maxLines {
		return nil, limitError("it has more than %d requirements, extras and groups", maxLines)
	}

	p.name, p.Project.Extras, p.Groups = pep508.Name(p.Project.Name), foldKeys(p.Project.Extras), foldKeys(p.Groups)
	if p.Tool.UV != nil {
		p.uv = *p.Tool.UV
		p.settings, _ = parsePyproject(text)
	}
	for _, line := range p.uv.DevDependencies {
		p.Groups["dev"] = append(p.Groups["dev"], line)
	}

	// The library cannot decode "a table or a list of them", so each is made a list and decoded again.
	lists := map[string][]any{}
	for name, value := range p.uv.Sources {
		lists[pep508.Name(name)] = asList(value)
	}
	encoded, err := toml.Marshal(lists)
	if err != nil || toml.Unmarshal(encoded, &p.sources) != nil {
		return nil, errors.New("its [tool.uv.sources] are not valid; `uv lock` says why")
	}
	return p, nil
}

// size counts what a walk or a copy has to go through.
func (p *project) size() int {
	size := len(p.Project.Dependencies)
	for _, lines := range p.Project.Extras {
		size += 1 + len(lines)
	}
	for _, items := range p.Groups {
		size += 1 + len(items)
	}
	if p.Tool.UV != nil {
		size += len(p.Tool.UV.Sources) + len(p.Tool.UV.DevDependencies) + len(p.Tool.UV.Indexes)
	}
	return size
}

func foldKeys[T any](values map[string]T) map[string]T {
	folded := map[string]T{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		folded[pep508.Name(key)] = values[key]
	}
	return folded
}

// readDynamic fills in the dependencies that setuptools would read from files, and notes those
// that only code would tell. See https://setuptools.pypa.io/en/latest/userguide/pyproject_config.html#dynamic-metadata.
func (r *reader) readDynamic(p *project) (err error) {
	dynamic := p.Tool.Setuptools.Dynamic

	p.dependenciesNeedCode = slices.Contains(p.Project.Dynamic, "dependencies")
	if p.dependenciesNeedCode && dynamic.Dependencies != nil {
		p.dependenciesNeedCode = false
		if p.Project.Dependencies, err = r.linesOf(*dynamic.Dependencies, p.dir); err != nil {
			return err
		}
	}

	if !slices.Contains(p.Project.Dynamic, "optional-dependencies") {
		return nil
	}
	p.extrasNeedCode = len(dynamic.Extras) == 0
	for _, name := range slices.Sorted(maps.Keys(dynamic.Extras)) {
		if p.Project.Extras[pep508.Name(name)], err = r.linesOf(dynamic.Extras[name], p.dir); err != nil {
			return err
		}
	}
	return nil
}

// linesOf returns the requirements in some files. setuptools allows comments there, but no options.
func (r *reader) linesOf(files listedFiles, dir string) ([]string, error) {
	var lines []string
	for _, name := range asList(files.File) {
		text, err := r.readProjectFile(filepath.Join(dir, fmt.Sprint(name)))
		if err != nil {
			return nil, fmt.Errorf("its [tool.setuptools.dynamic] names a file that cannot be read: %w", err)
		}

		for line := range strings.SplitSeq(text, "\n") {
			if line = strings.TrimSpace(withoutComment(line)); line != "" {
				lines = append(lines, line)
			}
			if len(lines) > maxLines {
				return nil, limitError("it has more than %d requirements", maxLines)
			}
		}
	}
	return lines, nil
}

// otherOwner returns the file of another tool that decides what is installed, or "". That
// tool's lock has other releases than a resolver would find, and its sources other builds.
func (p *project) otherOwner() string {
	isStandard := p.name != "" && !p.dependenciesNeedCode

	switch {
	case isStandard && p.Tool.UV != nil:
		return ""
	case hasAny(p.dir, "poetry.lock"), p.Tool.Poetry["source"] != nil, p.Tool.Poetry != nil && !isStandard:
		return "poetry.lock"
	case hasAny(p.dir, "pdm.lock"), p.Tool.PDM["source"] != nil:
		return "pdm.lock"
	case p.Tool.Pixi != nil:
		return "pixi.lock"
	case p.dependenciesNeedCode:
		return "pyproject.toml"
	case !isStandard && hasAny(p.dir, "setup.py"):
		return "setup.py"
	case !isStandard && hasAny(p.dir, "setup.cfg"):
		return "setup.cfg"
	default:
		return ""
	}
}
