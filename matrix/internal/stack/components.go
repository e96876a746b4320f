package stack

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// copyKey tells the copies of one component apart.
type copyKey struct {
	name, where string
	ignored     bool
}

type grouper struct {
	*Stack
	copies map[copyKey]*Component
	owners map[string][]*inventory.Package
}

func (s *Stack) findComponents() {
	g := grouper{s, map[copyKey]*Component{}, map[string][]*inventory.Package{}}
	for i := range s.Inventory.Packages {
		p := &s.Inventory.Packages[i]
		for _, name := range p.Files {
			if len(g.owners[name]) < 8 {
				g.owners[name] = append(g.owners[name], p)
			}
		}
	}
	for i := range s.Inventory.Files {
		if f := &s.Inventory.Files[i]; s.files[f.Path] == f {
			g.addFile(f)
		}
	}
	for i := range s.Inventory.Packages {
		g.addBarePackage(&s.Inventory.Packages[i])
	}
	g.joinCondaHalves()
	for _, c := range s.Components {
		s.describe(c)
	}
	s.Components = slices.DeleteFunc(s.Components, func(c *Component) bool { return c.unknown && !s.usesGPU(c) })
	for _, c := range s.Components {
		for _, f := range c.Files {
			s.component[f] = c
		}
	}
}

func (g grouper) copyOf(key copyKey, known *knowledge.Component, home, site string) *Component {
	if g.copies[key] == nil {
		c := &Component{Known: known, Home: home, site: site, Ignored: key.ignored}
		if known == nil {
			c.Known, c.unknown = &knowledge.Component{Name: key.name, Role: knowledge.Extension}, true
		}
		g.copies[key] = c
		g.Components = append(g.Components, c)
	}
	return g.copies[key]
}

func (g grouper) addFile(f *inventory.File) {
	home, site := g.place(f.Path)
	owners := g.owners[f.Path]
	if site == "" {
		// pip's --target makes a site folder that no environment knows.
		if i := slices.IndexFunc(owners, func(p *inventory.Package) bool { return p.Manager == "python" && within(f.Path, siteOf(p)) }); i >= 0 {
			site = siteOf(owners[i])
		}
	}
	module := ""
	if site != "" {
		module, _, _ = strings.Cut(f.Path[len(site)+1:], "/")
	}
	known := g.identify(f, owners, module)
	key := copyKey{where: cmp.Or(site, home), ignored: g.ignored(f.Path, home)}
	if known == nil {
		key.name = cmp.Or(module, path.Base(f.Path))
		if len(owners) > 0 {
			key.name = knowledge.PackageName(owners[0].Name)
		} else if module == "" {
			key.where = looseFolder(f, &key.name)
		}
	} else {
		owners = slices.DeleteFunc(slices.Clone(owners), func(p *inventory.Package) bool { return !known.Packages.Match(knowledge.PackageName(p.Name)) })
		key.name = known.Name
		switch {
		case known.Role == knowledge.Library || known.Role == knowledge.Driver:
			key.where = path.Dir(f.Path) + " " + majorOfLibrary(f, known)
		case known.Role == knowledge.Framework && len(owners) == 0 && (site == "" && home == Root || site != "" && !strings.HasPrefix(module, known.Name) && module != known.Module):
			// A copy that some other software brought along.
			key.where, site = path.Dir(f.Path), ""
		}
	}
	c := g.copyOf(key, known, home, site)
	c.Files = append(c.Files, f)
	for _, p := range owners {
		if !slices.Contains(c.Packages, p) {
			c.Packages = append(c.Packages, p)
		}
	}
}

// looseFolder makes one component of a folder's cubins, and of the builds of a
// program.
func looseFolder(f *inventory.File, name *string) string {
	if f.Kind == inventory.Program {
		return ""
	}
	if f.Kind == inventory.Cubin {
		*name = path.Base(path.Dir(f.Path))
	}
	return path.Dir(f.Path)
}

func siteOf(p *inventory.Package) string {
	if strings.HasSuffix(p.Path, ".egg-info") {
		return path.Dir(p.Path)
	}
	return path.Dir(path.Dir(p.Path))
}

func (g grouper) identify(f *inventory.File, owners []*inventory.Package, module string) *knowledge.Component {
	if known := cmp.Or(g.data.ByFile(f.Path), g.data.ByFile(f.SOName)); known != nil {
		return known
	}
	for _, p := range owners {
		// A library's package, such as cudatoolkit, can hold unrelated files.
		if known := g.data.ByPackage(p.Name); known != nil && known.Role == knowledge.Library && known.Need != knowledge.Peripheral {
			return g.data.Named("cuda-extras")
		} else if known != nil {
			return known
		}
	}
	if module != "" {
		return g.data.ByModule(module)
	}
	// An extension that is built in place lies in its source tree.
	for dir := range strings.SplitSeq(path.Dir(f.Path), "/") {
		if known := g.data.ByModule(dir); known != nil && known.Role == knowledge.Extension {
			return known
		}
	}
	return nil
}

var soVersion = regexp.MustCompile(`\.so\.(\d+(?:\.\d+)*)$`)

// majorOfLibrary keeps apart two releases in one folder. Peripheral libraries
// mix numbers freely, and are not worth it.
func majorOfLibrary(f *inventory.File, known *knowledge.Component) string {
	match := soVersion.FindStringSubmatch(f.Path)
	if match == nil {
		match = soVersion.FindStringSubmatch(f.SOName)
	}
	if match == nil || known.Need == knowledge.Peripheral {
		return ""
	}
	major, _, _ := strings.Cut(match[1], ".")
	return major
}

// addBarePackage notes a framework that kept no file, as a CPU build may not.
func (g grouper) addBarePackage(p *inventory.Package) {
	known := g.data.ByPackage(p.Name)
	if known == nil || known.Module == "" || p.Manager == "dpkg" {
		return
	}
	home, site := g.place(p.Path)
	if p.Manager == "python" && site != siteOf(p) && site != "" {
		return
	}
	if p.Manager == "python" {
		site = siteOf(p)
	}
	c := g.copyOf(copyKey{known.Name, cmp.Or(site, home), g.ignored(p.Path, home)}, known, home, site)
	if !slices.Contains(c.Packages, p) && len(c.Packages) < 16 {
		c.Packages = append(c.Packages, p)
	}
}

// joinCondaHalves joins the libraries that conda puts in lib/ with the module
// in site-packages. If the module has its own, pip has replaced conda's.
func (g grouper) joinCondaHalves() {
	joined := map[*Component]bool{}
	for _, c := range g.Components {
		half := g.copies[copyKey{c.Known.Name, c.Home, c.Ignored}]
		if c.site == "" || half == nil || half == c || joined[half] || c.Home == Root {
			continue
		}
		names := map[string]bool{}
		for _, f := range c.Files {
			names[path.Base(f.Path)] = true
		}
		if !slices.ContainsFunc(half.Files, func(f *inventory.File) bool { return names[path.Base(f.Path)] }) {
			c.Files, c.Packages, joined[half] = append(c.Files, half.Files...), append(c.Packages, half.Packages...), true
		}
	}
	g.Components = slices.DeleteFunc(g.Components, func(c *Component) bool { return joined[c] })
}

// usesGPU is true of unknown software that has kernels, or links to a library
// that computes. Plug-ins of system libraries link to CUDA only on speculation.
func (s *Stack) usesGPU(c *Component) bool {
	return c.HasKernels() || c.Vendor != "" || slices.ContainsFunc(c.Files, func(f *inventory.File) bool {
		return (f.Kind == inventory.Program || c.site != "") && slices.ContainsFunc(f.Needed, s.computes)
	})
}

func (s *Stack) computes(soname string) bool {
	known := s.data.ByFile(soname)
	return known != nil && known.Role == knowledge.Library && known.Need != knowledge.Peripheral && !known.VersionIsCUDA
}

// HasKernels is also true where a damaged file may have had some.
func (c *Component) HasKernels() bool {
	return slices.ContainsFunc(c.Parts, func(p Part) bool {
		return p.Need != knowledge.Peripheral && slices.ContainsFunc(p.Files, mayHaveKernels)
	})
}

func mayHaveKernels(f *inventory.File) bool { return len(f.Fatbins) > 0 || f.Damage != "" }
