package resolve

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

// This file makes up uv projects, in the ways that real ones keep their builds of PyTorch apart.

var variants = []string{"cpu", "cu126", "cu128"}

// projectIndexes imitates PyPI, under the name "pypi", and PyTorch's index for each variant.
func projectIndexes(t *testing.T) map[string]string {
	wheel := func(name, version string, requires ...string) ti.Files {
		pkg := ti.Package(name, version, nil, requires...)
		for file := range pkg {
			if strings.HasSuffix(file, "METADATA") {
				pkg[file] = append(pkg[file], "Provides-Extra: plots\n"...)
			}
		}
		return ti.WheelFile(pkg)
	}
	stack := func(local string, needs ...string) ti.Files {
		return ti.Join(
			wheel("torch", "2.7"+local, append(needs, "numpy<2; python_version < '3.11'")...),
			wheel("torch", "2.8"+local, append(needs, "tools; python_version >= '3.12'")...),
			wheel("vision", "0.22"+local, "torch==2.7", "numpy"), wheel("vision", "0.23"+local, "torch==2.8", "numpy"),
		)
	}

	files := map[string]ti.Files{
		"cpu": stack("+cpu"), "cu126": stack("+cu126", "cudnn==9.5"), "cu128": stack("+cu128", "cudnn==9.10"),
		"pypi": ti.Join(stack("", "cudnn==9.10; sys_platform == 'linux'"),
			wheel("cudnn", "9.5"), wheel("cudnn", "9.10"), wheel("numpy", "1.26"), wheel("numpy", "2.2"),
			wheel("tools", "1"), wheel("plot", "1", "numpy"), wheel("lint", "1"), wheel("lint", "2"),
			wheel("trainer", "1", "torch", "plot; extra == 'plots'"), wheel("server", "1", "torch==2.7")),
	}

	urls := map[string]string{}
	for name, wheels := range files {
		urls[name] = testbed.NewIndex(t, "", wheels).URL + "/simple"
	}
	return urls
}

// seededProject is a folder with a project, and what can be named after its lock's path.
type seededProject struct {
	*rand.Rand
	indexes map[string]string

	root, core, plugin *draft
	extras, groups     []string
	defaultGroups      []string
}

// draft is one pyproject.toml in the making.
type draft struct {
	name           string
	dependencies   []string
	extras         map[string][]string
	groups         map[string][]any
	sources, tools table
}

func newDraft(name string) *draft {
	return &draft{name: name, extras: map[string][]string{}, groups: map[string][]any{}, sources: table{}, tools: table{}}
}

func (p *seededProject) maybe() bool { return p.IntN(2) == 0 }

func (p *seededProject) pick(choices ...string) string { return choices[p.IntN(len(choices))] }

func (p *seededProject) someLines() []string {
	lines := []string{}
	for range p.IntN(3) {
		lines = append(lines, p.pick("trainer", "trainer[plots]", "numpy", "plot", "tools; sys_platform == 'win32'",
			"lint; python_version < '3.12'", "server", "numpy<2; python_version < '3.12'", "vision"))
	}
	return lines
}

func newSeededProject(seed uint64, indexes map[string]string) *seededProject {
	p := &seededProject{Rand: rand.New(rand.NewPCG(seed, 0)), indexes: indexes, root: newDraft("my-app")}
	p.root.dependencies = append(p.someLines(), "tools")
	p.root.extras["more"], p.root.groups["dev"] = p.someLines(), []any{"lint"}
	p.extras, p.groups, p.defaultGroups = []string{"more"}, []string{"dev"}, []string{"dev"}

	switch p.IntN(6) {
	case 0:
		p.forkByPython()
	case 1:
		p.variantsAsGroups()
	case 2, 3:
		p.variantsAsExtras(p.root)
		p.extras = append(p.extras, variants...)
		if p.maybe() {
			p.switchOn(p.root)
		}
	default:
		p.core = newDraft("core")
		p.core.dependencies = p.someLines()
		p.variantsAsExtras(p.core)
		p.root.sources["core"] = table{"workspace": true}
		p.switchOn(p.core)
	}

	if p.maybe() {
		p.root.groups["all"] = []any{table{"include-group": p.pick(p.groups...)}, "plot"}
		p.groups = append(p.groups, "all")
	}
	if p.maybe() {
		p.defaultGroups = []string{p.pick(p.groups...)}
		p.root.tools["default-groups"] = p.defaultGroups
	}
	if p.IntN(4) == 0 {
		p.root.tools[p.pick("constraint-dependencies", "override-dependencies")] = []string{p.pick("numpy<2", "lint==1")}
	}
	return p
}

func (p *seededProject) forkByPython() {
	p.root.dependencies = append(p.root.dependencies, "torch==2.7; python_version < '3.12'", "torch; python_version >= '3.12'")
	if p.maybe() {
		p.root.sources["torch"] = []table{
			{"index": "cu126", "marker": "python_version < '3.11'"},
			{"index": "cu128", "marker": "python_version >= '3.11' and sys_platform == 'linux'"},
		}
	}
}

// pinVariants gives each variant, which is an "extra" or a "group", its index, and declares that they conflict.
func (p *seededProject) pinVariants(owner *draft, kind string) {
	var sources, conflict []table
	for _, variant := range variants {
		sources = append(sources, table{"index": variant, kind: variant})
		conflict = append(conflict, table{kind: variant})
	}
	owner.sources["torch"], owner.tools["conflicts"] = sources, [][]table{conflict}
}

func (p *seededProject) variantsAsExtras(owner *draft) {
	for _, variant := range variants {
		owner.extras[variant] = append(p.someLines(), p.pick("torch", "torch==2.7"))
	}
	if p.maybe() {
		owner.dependencies = append(owner.dependencies, "torch")
	}
	p.pinVariants(owner, "extra")
}

func (p *seededProject) variantsAsGroups() {
	for _, variant := range variants {
		p.root.groups[variant] = []any{p.pick("torch", "torch==2.7")}
	}
	p.groups = append(p.groups, variants...)
	p.pinVariants(p.root, "group")
}

// switchOn has the root ask for one of the owner's variants, as in core[cu128].
func (p *seededProject) switchOn(owner *draft) {
	line := owner.name + "[" + p.pick(variants...) + "]"
	switch way := p.IntN(4); {
	case way == 0 && owner != p.root:
		p.root.dependencies = append(p.root.dependencies, line)
	case way == 1 && owner != p.root:
		p.plugin = newDraft("plugin")
		p.plugin.dependencies = append(p.someLines(), line)
		p.root.sources["plugin"] = table{"workspace": true}
		p.root.dependencies = append(p.root.dependencies, "plugin")
	case way == 2:
		p.root.extras["gpu"], p.extras = []string{line}, append(p.extras, "gpu")
	default:
		p.root.groups["lab"], p.groups = []any{line}, append(p.groups, "lab")
	}
}

func (p *seededProject) files() ti.Files {
	indexes := []table{{"name": "pypi", "url": p.indexes["pypi"], "default": true}}
	for _, variant := range variants {
		indexes = append(indexes, table{"name": variant, "url": p.indexes[variant], "explicit": true})
	}
	p.root.tools["index"] = indexes
	p.root.tools["workspace"] = table{"members": []string{"packages/*"}}

	files := ti.Files{}
	for _, d := range []*draft{p.root, p.core, p.plugin} {
		if d == nil {
			continue
		}
		path := fmt.Sprintf("packages/%s/pyproject.toml", d.name)
		if d == p.root {
			path = "pyproject.toml"
		}

		d.tools["sources"] = d.sources
		files[path] = testbed.Must(toml.Marshal(table{
			"project": table{
				"name": d.name, "version": "1", "requires-python": ">=3.9",
				"dependencies": d.dependencies, "optional-dependencies": d.extras,
			},
			"dependency-groups": d.groups,
			"tool":              table{"uv": d.tools},
		}))
	}
	return files
}

// someNames returns up to two extras or groups, which may conflict.
func (p *seededProject) someNames() []string {
	var names []string
	for range p.IntN(3) {
		names = append(names, p.pick(slices.Concat(p.extras, p.groups)...))
	}
	return foldNames(names)
}
