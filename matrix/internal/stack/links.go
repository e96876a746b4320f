package stack

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Link is a library that a member loads, or looks for in vain.
type Link struct {
	SOName string
	Known  *knowledge.Component
	// Copy is nil if the library is missing.
	Copy *Component
	// From is the file that asks for it.
	From *inventory.File
	// Need is the weakest on the way from the member.
	Need knowledge.Need
	// Fatal is set if the asking part cannot load at all without it.
	Fatal bool
	// Passed are other copies within reach, or, for a missing library, copies
	// that are in the image and out of reach.
	Passed []*Component
	// Lender is a framework or wheel that must be loaded first to bring it in.
	Lender *Component
	// Activated is set if only conda's activation puts it within reach.
	Activated bool
}

// process is one member starting up in an environment.
type process struct {
	*Stack
	env    *Environment
	member *Member
	// loaded maps sonames to files: the loader never looks for one twice.
	loaded  map[string]*loaded
	lenders []*process
	// searched holds the folders where the member's own code looks.
	searched []string

	links   []Link
	visited map[visit]bool
}

type visit struct {
	file  *inventory.File
	need  knowledge.Need
	fatal bool
}

func (s *Stack) link(env *Environment) {
	var frameworks []*process
	// PyTorch goes first: the others rely on what importing it loads.
	members := slices.Clone(env.Members)
	slices.SortStableFunc(members, func(a, b *Member) int { return cmp.Compare(len(b.Known.Preloads), len(a.Known.Preloads)) })
	for _, m := range members {
		s.pickPerCUDA(m)
		p := &process{Stack: s, env: env, member: m, loaded: map[string]*loaded{}, lenders: frameworks}
		for _, framework := range frameworks {
			if framework.member.Component == m.base {
				p.loaded = maps.Clone(framework.loaded)
			}
		}
		p.start()
		if m.Known.Role == knowledge.Framework {
			frameworks = append(frameworks, p)
		}
	}
}

func (p *process) start() {
	m := p.member
	m.Links, p.searched = map[*inventory.File][]Link{}, p.searchedDirs()
	collect := func(load func()) []Link {
		p.links, p.visited = nil, map[visit]bool{}
		load()
		return p.links
	}
	m.Opened = collect(func() {
		for _, f := range m.Files {
			if m.Known.Linked.Match(f.Path) {
				p.follow(p.own(f), knowledge.Required, true)
			}
		}
	})
	for _, part := range m.Parts {
		for _, f := range part.Files {
			if part.Need != knowledge.Peripheral {
				m.Links[f] = collect(func() { p.follow(p.own(f), knowledge.Required, true) })
			}
		}
	}
	m.Opened = append(m.Opened, collect(func() {
		for _, name := range m.Known.Opens {
			p.open(p.data.Named(name), true)
		}
		for _, name := range m.Known.Preloads {
			p.open(p.data.Named(name), false)
		}
	})...)
}

// own places one of the member's files. If a program links to it, it is loaded
// as that program would: with its RPATH, and after its other libraries.
func (p *process) own(f *inventory.File) *loaded {
	l := inPlace(f, nil)
	soname := sonameOf(f)
	for _, program := range p.programs[soname] {
		host := inPlace(program, nil)
		dirs := p.searchPath(p.env, host)
		if copies := p.search(soname, dirs, host); len(copies) == 0 || copies[0].file != f {
			continue
		}
		for _, name := range program.Needed {
			if copies := p.search(name, dirs, host); len(copies) > 0 && p.loaded[name] == nil {
				p.loaded[name] = copies[0]
			}
		}
		l.parent = host
		break
	}
	return l
}

func (p *process) follow(from *loaded, need knowledge.Need, fatal bool) {
	if p.visited[visit{from.file, need, fatal}] || p.TooComplex {
		return
	}
	p.visited[visit{from.file, need, fatal}] = true
	for _, soname := range from.file.Needed {
		// Only GPU libraries and what leads to them were kept.
		if known := p.data.ByFile(soname); known == nil || known.Role != knowledge.Driver {
			p.load(Link{SOName: soname, Known: known, From: from.file, Need: need, Fatal: fatal}, from, p.dirsFor(soname, from))
		}
	}
}

// dirsFor is empty for a name that the loader will not look for again.
func (p *process) dirsFor(soname string, from *loaded) []string {
	if p.loaded[soname] != nil {
		return nil
	}
	return p.searchPath(p.env, from)
}

func (p *process) load(link Link, from *loaded, dirs []string) {
	copies := p.search(link.SOName, dirs, from)
	found := p.find(&link, copies, from)
	if found != nil {
		p.loaded[link.SOName] = found
		link.Copy = p.component[found.file]
	}
	if link.Copy != nil {
		link.Known = link.Copy.Known
	}
	if link.Known != nil {
		link.Need = link.Need.Weaker(cmp.Or(p.member.Known.Needs[link.Known.Name], link.Known.Need))
	}
	switch {
	case found == nil && link.Known != nil:
		link.Passed = p.copiesOf(link.Known)
		p.links = append(p.links, link)
	case found == nil:
	case link.Copy == nil || link.Copy == p.member.Component:
		p.follow(found, link.Need, link.Fatal)
	case link.Known.Role == knowledge.Library || link.Copy.unknown || !slices.ContainsFunc(p.env.Members, func(m *Member) bool { return m.Component == link.Copy }):
		p.use(link, found, copies)
	}
}

// find takes what is loaded already, then what the loader finds, then what
// the member's own code or another package would bring.
func (p *process) find(link *Link, copies []*loaded, from *loaded) *loaded {
	if earlier := p.loaded[link.SOName]; earlier != nil {
		return earlier
	}
	if len(copies) > 0 {
		added := slices.DeleteFunc(slices.Clone(p.env.ActivatedPath), func(dir string) bool { return slices.Contains(p.configuredPath(), dir) })
		link.Activated = len(added) > 0 && len(p.search(link.SOName, slices.DeleteFunc(p.searchPath(p.env, from), func(dir string) bool { return slices.Contains(added, dir) }), from)) == 0
		return copies[0]
	}
	if searched := p.search(link.SOName, p.searched, from); len(searched) > 0 {
		return searched[0]
	}
	// Software loads its own files, and its framework's, before they are asked for.
	providers := p.providers[link.SOName]
	for _, f := range providers {
		if c := p.component[f]; c != nil && (c == p.member.Component || c == p.member.base) {
			return inPlace(f, from)
		}
	}
	for _, lender := range p.lenders {
		if lent := lender.loaded[link.SOName]; lent != nil {
			link.Lender = lender.member.Component
			return lent
		}
	}
	// Many wheels load those that they depend on from Python, which a scan cannot see.
	for _, f := range providers {
		if c := p.component[f]; c != nil && c.site != "" && c.site == p.member.site && p.member.Known.Role == knowledge.Extension {
			link.Lender = c
			return inPlace(f, from)
		}
	}
	return nil
}

func (p *process) searchedDirs() (dirs []string) {
	for _, pattern := range p.member.Known.Searches {
		for _, c := range p.Components {
			if c.site == "" || c.Known.Role != knowledge.Library || !slices.Contains(p.env.SitePackages, c.site) && c.site != p.member.site {
				continue
			}
			if matched, _ := path.Match(pattern, strings.TrimPrefix(path.Dir(c.Files[0].Path), c.site+"/")); matched {
				dirs = append(dirs, path.Dir(c.Files[0].Path))
			}
		}
		p.work += len(p.Components)
	}
	return dirs
}

func (p *process) copiesOf(known *knowledge.Component) (copies []*Component) {
	p.work += len(p.Components)
	for _, c := range p.Components {
		if c.Known == known && !c.Ignored && c != p.member.Component && len(c.Files) > 0 && len(copies) < 8 {
			copies = append(copies, c)
		}
	}
	return copies
}

func (p *process) use(link Link, found *loaded, copies []*loaded) {
	for _, other := range copies {
		if c := p.component[other.file]; c != nil && c != link.Copy && !slices.Contains(link.Passed, c) {
			link.Passed = append(link.Passed, c)
		}
	}
	p.links = append(p.links, link)
	if p.visited[visit{found.file, link.Need, link.Fatal}] {
		return
	}
	p.follow(found, link.Need, link.Fatal)
	if !link.Known.OpensParts || p.component[link.From] == link.Copy {
		return
	}
	// The parts are opened by name too, so another copy's can come first.
	dirs := p.searchPath(p.env, found)
	for _, part := range link.Copy.Files {
		soname := sonameOf(part)
		if copies := p.search(soname, dirs, found); len(copies) > 0 && p.component[copies[0].file] != link.Copy && p.loaded[soname] == nil {
			p.load(Link{SOName: soname, Known: link.Known, From: found.file, Need: link.Need}, found, dirs)
		}
	}
}

// open is a dlopen, which any of the member's files may make. If the library is
// not wanted, it is taken only from the folders that the member searches itself.
func (p *process) open(known *knowledge.Component, wanted bool) {
	m := p.member
	if len(m.Files) == 0 {
		return
	}
	callers := slices.Clone(m.Files)
	slices.SortStableFunc(callers, func(a, b *inventory.File) int { return cmp.Compare(DeviceBytes(b), DeviceBytes(a)) })
	callers = callers[:min(len(callers), 8)]
	dirs := p.searched
	if wanted {
		dirs = nil
		for _, f := range callers {
			dirs = append(dirs, p.searchPath(p.env, p.own(f))...)
		}
	}
	names := p.sonamesOf(known)
	soname := names[0]
	available := func(name string) bool {
		return p.loaded[name] != nil || len(p.search(name, slices.Concat(dirs, p.searched), nil)) > 0
	}
	if i := slices.IndexFunc(names, available); i >= 0 {
		soname = names[i]
	} else if !wanted {
		return
	}
	need := cmp.Or(m.Known.Needs[known.Name], known.Need)
	link := Link{SOName: soname, Known: known, From: callers[0], Need: knowledge.Required, Fatal: wanted && (m.Known.FallsBack || need == knowledge.Required)}
	p.load(link, p.own(callers[0]), dirs)
}

// sonamesOf returns the name that the member asks for or, if that cannot be
// told, the names of all copies in the image.
func (p *process) sonamesOf(known *knowledge.Component) (names []string) {
	if soname := known.SOName(p.member.CUDA, p.member.CuDNN); soname != "" {
		return []string{soname}
	}
	stem := "lib" + known.Name
	if len(known.SONames) > 0 {
		stem, _, _ = strings.Cut(known.SONames[0].Name, ".so")
	}
	for _, c := range p.copiesOf(known) {
		for _, f := range c.Files {
			if name := sonameOf(f); strings.HasPrefix(name, stem+".so") {
				names = append(names, name)
			}
		}
	}
	return append(names, stem+".so")
}
