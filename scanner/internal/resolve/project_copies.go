package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

// projectCopies are the only form in which uv sees a workspace. Each is a pyproject.toml that is
// written anew with nothing but static metadata, sources and indexes, and without logins. What uv
// would have to fetch and build, such as a repository, is replaced by a stand-in without dependencies.
type projectCopies struct {
	box       *confinement
	workspace *workspace
	platform  python.Platform

	// root is the folder of the workspace's copy, and dirs has that of each project's.
	root string
	dirs map[*project]string
	// originals has the real folder of each package that has one, by its name.
	originals map[string]string
	// standIns names the packages whose dependencies are left out.
	standIns map[string]bool
	// isConditional names the packages that some line or source leaves out on the platform, or in some extra or group.
	isConditional map[string]bool
	// overrides are the lines that keep other packages' bounds off the stand-ins.
	overrides []any
	// logins are entries for the setting "index", which give uv the logins that the copies lack.
	logins []any
}

// boundSettings are the lists of requirements in [tool.uv] that bound a whole workspace.
var boundSettings = []string{"constraint-dependencies", "override-dependencies", "exclude-dependencies"}

// unknownVersion is that of a project whose version only its code would tell. It meets every lower bound.
const unknownVersion = "9999"

func writeCopies(box *confinement, w *workspace, platform python.Platform) (*projectCopies, error) {
	c := &projectCopies{
		box: box, workspace: w, platform: platform, root: box.path("project"),
		originals: map[string]string{}, standIns: map[string]bool{}, isConditional: map[string]bool{},
	}

	c.dirs = map[*project]string{w.root: c.root}
	for i, dir := range slices.Sorted(maps.Keys(w.byDir)) {
		switch p := w.byDir[dir]; {
		case p == nil || p == w.root:
		case w.members[p.name] == p:
			c.dirs[p] = filepath.Join(c.root, "members", strconv.Itoa(i))
		case p.name != "":
			c.dirs[p] = filepath.Join(box.path("paths"), strconv.Itoa(i))
		}
	}

	// The root comes last, since it overrides the stand-ins of all.
	for p, dir := range c.dirs {
		c.originals[p.name] = p.dir
		if p != w.root {
			c.write(dir, c.copyOf(p))
		}
	}
	c.write(c.root, c.copyOf(w.root))
	return c, box.err
}

// overrideStandIns keeps a bound such as vLLM's transformers<5 from being held against a stand-in,
// whose version is made up. uv would fail, or go back to a vLLM that is old enough to have no bound.
// An override holds everywhere, so it is only for a package that is not conditional.
func (c *projectCopies) overrideStandIns(settings table) {
	own, _ := settings["override-dependencies"].([]any)
	constraints, _ := settings["constraint-dependencies"].([]any)
	for _, name := range slices.Sorted(maps.Keys(c.standIns)) {
		isOfName := func(line any) bool {
			other, _ := pep508.CutName(fmt.Sprint(line))
			return other == name
		}
		if dir := c.standInDir(name); exists(dir) && !c.isConditional[name] && !slices.ContainsFunc(own, isOfName) {
			c.overrides = append(c.overrides, name+" @ "+fileURL(dir))
			constraints = slices.DeleteFunc(constraints, isOfName)
		}
	}
	settings["override-dependencies"], settings["constraint-dependencies"] = slices.Concat(own, c.overrides), constraints
}

func (c *projectCopies) noteMarker(name, marker string) {
	if holds, _ := c.platform.Holds(marker, python.Choice{}); !holds {
		c.isConditional[name] = true
	}
}

func (c *projectCopies) write(dir string, content table) {
	text, err := toml.Marshal(content)
	c.fail(err)
	c.fail(os.MkdirAll(dir, 0o700))
	c.fail(os.WriteFile(filepath.Join(dir, "pyproject.toml"), text, 0o600))
}

// fail keeps the first error, after which uv is not started.
func (c *projectCopies) fail(err error) { c.box.err = cmp.Or(c.box.err, err) }

func (c *projectCopies) copyOf(p *project) table {
	settings := table{"sources": c.sourcesOf(p), "index": c.indexesOf(p)}
	for _, key := range []string{"package", "conflicts", "environments", "required-environments", "dependency-groups"} {
		if p.settings[key] != nil {
			settings[key] = p.settings[key]
		}
	}

	switch {
	case p == c.workspace.root:
		settings["workspace"] = table{"members": []string{"members/*"}}
		for _, key := range boundSettings {
			if p.settings[key] != nil {
				settings[key] = c.lines(p, asList(p.settings[key]))
			}
		}
	case c.workspace.members[p.name] != p:
		// A workspace of its own keeps uv from looking for one in the folders above.
		settings["workspace"] = table{}
	}

	groups, extras := table{}, table{}
	for name, items := range p.Groups {
		groups[name] = c.lines(p, items)
	}
	for name, lines := range p.Project.Extras {
		extras[name] = c.lines(p, anys(lines))
	}

	file := table{"dependency-groups": groups, "tool": table{"uv": settings}}
	if p.BuildSystem != nil {
		// That there is one tells uv that the project itself is installed.
		file["build-system"] = table{"requires": []string{}}
	}
	if p.name != "" {
		metadata := table{
			"name": p.name, "version": cmp.Or(p.Project.Version, unknownVersion),
			"dependencies": c.lines(p, anys(p.Project.Dependencies)), "optional-dependencies": extras,
		}
		if p.Project.RequiresPython != "" {
			metadata["requires-python"] = p.Project.RequiresPython
		}
		file["project"] = metadata
	}
	if p.dependenciesNeedCode || p.extrasNeedCode && p != c.workspace.input {
		c.standIns[p.name], settings["package"] = true, true
	}
	if p == c.workspace.root {
		c.overrideStandIns(settings)
	}
	return file
}

func anys(lines []string) []any {
	items := []any{}
	for _, line := range lines {
		items = append(items, line)
	}
	return items
}

// lines copies a list of requirements. Its tables, such as {include-group = "docs"}, stay as they are.
func (c *projectCopies) lines(owner *project, items []any) []any {
	copied := []any{}
	for _, item := range items {
		if text, isText := item.(string); isText {
			item = c.line(owner, text)
		}
		copied = append(copied, item)
	}
	return copied
}

func (c *projectCopies) line(owner *project, text string) string {
	requirement, isValid := pep508.Parse(literal(text))
	if !isValid {
		// The line is not quoted, since it can hold a login.
		c.fail(fmt.Errorf("a line of %.80s is no requirement such as torch==2.8.0; `uv lock` says which",
			cmp.Or(owner.name, "the workspace")))
	}

	c.noteMarker(requirement.Name, requirement.Marker)
	text = requirement.Plain()
	if requirement.URL != "" {
		key, location := c.locate(requirement.Name, requirement.URL, owner.dir)
		if key == "path" {
			location = fileURL(location)
		}
		text += " @ " + location
	}
	if requirement.Marker != "" {
		text += " ; " + requirement.Marker
	}
	return text
}

// locate returns where uv is to find a package that is given by a URL or a path. The key is "url" or "path".
func (c *projectCopies) locate(name, location, dir string) (key, value string) {
	if address, err := url.Parse(location); err == nil && address.Scheme == "file" {
		location = address.Path
	}
	path := filepath.Clean(pathFrom(dir, location))
	info, err := os.Stat(path)

	switch {
	case isWheelLocation(location) && strings.Contains(location, "://"):
		return "url", c.withoutLogin(location)
	case isWheelLocation(location) && err == nil && info.Mode().IsRegular():
		return "path", path
	case c.dirs[c.workspace.byDir[path]] != "":
		return "path", c.dirs[c.workspace.byDir[path]]
	default:
		c.originals[name] = path
		return "path", c.standIn(name)
	}
}

// standIn returns the folder of a project that has only a name.
func (c *projectCopies) standIn(name string) string {
	if !plainName.MatchString(name) {
		c.fail(errors.New("it has a source for something that is no package's name; remove that"))
		return ""
	}

	dir := c.standInDir(name)
	c.standIns[name] = true
	c.write(dir, table{
		"project": table{"name": name, "version": unknownVersion, "dependencies": []string{}},
		"tool":    table{"uv": table{"package": true, "workspace": table{}}},
	})
	return dir
}

func (c *projectCopies) standInDir(name string) string {
	return filepath.Join(c.box.path("stand-ins"), name)
}

func (c *projectCopies) sourcesOf(p *project) table {
	copied := table{}
	for name, sources := range p.sources {
		var entries []table
		for _, source := range sources {
			entry := table{"marker": source.Marker, "extra": source.Extra, "group": source.Group, "index": source.Index}
			maps.DeleteFunc(entry, func(_ string, value any) bool { return value == "" })

			if source.Extra+source.Group != "" {
				c.isConditional[name] = true
			} else if source.Index == "" {
				c.noteMarker(name, source.Marker)
			}

			// A path to a member is the member, and uv insists on that spelling.
			member := c.workspace.members[name]
			isMember := member != nil && (c.workspace.members[p.name] == p || p == c.workspace.root)
			switch {
			case source.Index != "":
			case isMember:
				entry["workspace"] = true
			case source.Workspace != nil && member != nil:
				entry["path"], entry["editable"] = c.dirs[member], true
			case source.URL+source.Path == "":
				entry["path"] = c.standIn(name)
			default:
				key, value := c.locate(name, literal(source.URL)+source.Path, p.dir)
				entry[key] = value
			}
			entries = append(entries, entry)
		}
		copied[name] = entries
	}
	return copied
}

// indexesOf returns a project's indexes, only so that its sources can name them. The file of settings
// tells uv which ones to search for all other packages.
func (c *projectCopies) indexesOf(p *project) []table {
	indexes := []table{}
	for _, index := range p.uv.Indexes {
		if index.Name != "" {
			indexes = append(indexes, table{
				"name": index.Name, "url": c.withoutLogin(index.URL),
				"format": cmp.Or(index.Format, "simple"), "explicit": true,
			})
		}
	}
	return indexes
}

// withoutLogin keeps a URL's login off the disk. uv learns it from an index that no source names.
func (c *projectCopies) withoutLogin(location string) string {
	address, err := url.Parse(location)
	if err != nil {
		c.fail(errors.New("it has an index or a source whose URL is not valid; correct it"))
		return ""
	}

	if address.User != nil {
		name := fmt.Sprintf("gpucompat-login-%d", len(c.logins))
		c.logins = append(c.logins, table{"name": name, "url": location, "explicit": true})
		address.User = nil
	}
	return address.String()
}
