package stack

import (
	"path"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// index holds the tables that keep the work in step with the size of the image.
// The look-ups that can return long lists are in lookups.go.
type index struct {
	places places
	// knownFiles remembers answers of the data. Every file asks for the same few hundred names.
	knownFiles map[string]*knowledge.Component

	// users link to a soname, and providers answer to one.
	users, providers map[string][]*inventory.File
	wheels           map[wheelKey][]*inventory.Package
	// opensLibraries holds the inventory's Preloaders.
	opensLibraries map[string]bool
	// owners has the packages that list a path.
	owners map[string][]*inventory.Package
	// settings holds the values of each build record, by its path.
	settings map[string]map[string]string
	// ptxasLinks are the symlinks named ptxas.
	ptxasLinks []string
	// overclaimed holds the paths for which addRecord has left a record out.
	overclaimed map[string]bool

	componentOf    map[*inventory.File]*Component
	byKnown        map[*knowledge.Component][]*Component
	bySite, byHome map[string][]*Component
	// linked remembers the answers of linkedBy.
	linked map[*inventory.File][]*Component
	// cpuExtensions has the extensions without GPU code, by their site folder.
	cpuExtensions map[string][]*Component

	// foldersBySite has an entry for each site folder: those below it that hold a file.
	foldersBySite map[string][]string
}

// wheelKey is a package's name in one site folder.
type wheelKey struct{ site, name string }

func newIndex(inv *inventory.Inventory) index {
	return index{
		places:         newPlaces(inv.Environments),
		knownFiles:     map[string]*knowledge.Component{},
		users:          map[string][]*inventory.File{},
		providers:      map[string][]*inventory.File{},
		wheels:         map[wheelKey][]*inventory.Package{},
		opensLibraries: map[string]bool{},
		owners:         map[string][]*inventory.Package{},
		settings:       map[string]map[string]string{},
		overclaimed:    map[string]bool{},
		componentOf:    map[*inventory.File]*Component{},
		byKnown:        map[*knowledge.Component][]*Component{},
		linked:         map[*inventory.File][]*Component{},
		bySite:         map[string][]*Component{},
		byHome:         map[string][]*Component{},
		cpuExtensions:  map[string][]*Component{},
		foldersBySite:  map[string][]string{},
	}
}

// loadableFiles leaves out cubins, and the builds for other processors that the loader passes over.
func (s *Stack) loadableFiles() []*inventory.File {
	var files []*inventory.File
	for i := range s.Inventory.Files {
		if file := &s.Inventory.Files[i]; s.Files.Has(file) && file.Kind != inventory.Cubin {
			files = append(files, file)
		}
	}
	return files
}

func (s *Stack) indexInventory() {
	for _, file := range s.loadableFiles() {
		for _, name := range file.Needed {
			s.users[name] = append(s.users[name], file)
		}
		if name := ldso.SOName(file); file.Kind != inventory.Program {
			s.providers[name] = append(s.providers[name], file)
		}
	}

	for i := range s.Inventory.Packages {
		p := &s.Inventory.Packages[i]
		for _, name := range p.Files {
			s.owners[name] = s.addRecord(s.owners[name], p, name)
		}
		if p.Manager == pip {
			key := wheelKey{site: p.Site(), name: pep508.Name(p.Name)}
			s.wheels[key] = s.addRecord(s.wheels[key], p, p.Path)
		}
	}

	for _, declaration := range s.Inventory.Declarations {
		s.settings[declaration.Path] = declaration.Values
	}
	for link := range s.Inventory.Links {
		if strings.HasSuffix(link, "/ptxas") {
			s.ptxasLinks = append(s.ptxasLinks, link)
		}
	}
	for _, folder := range s.Inventory.Preloaders {
		// A package can be a single file.
		s.opensLibraries[strings.TrimSuffix(folder, ".py")] = true
	}
}

// addComponent keeps known software, and unknown software that uses the GPU. An unknown
// extension without GPU code is no component of the image, but still has to load.
func (s *Stack) addComponent(c *Component) {
	if c.Known.Extends != "" && !c.HasKernels() && !c.Ignored {
		s.cpuExtensions[c.Site] = append(s.cpuExtensions[c.Site], c)
		s.foldersBySite[c.Site] = nil
	}
	if c.unknown && !s.usesGPU(c) && !s.isCPUBuildOfExtension(c) {
		return
	}

	c.position = len(s.Components)
	s.Components = append(s.Components, c)

	s.byKnown[c.Known] = append(s.byKnown[c.Known], c)
	s.byHome[c.Home] = append(s.byHome[c.Home], c)
	if c.Site != "" {
		s.bySite[c.Site] = append(s.bySite[c.Site], c)
		s.foldersBySite[c.Site] = nil
	}
	for _, file := range c.Files {
		s.componentOf[file] = c
	}
}

// indexFolders runs once all components are added, since those tell the site folders.
func (s *Stack) indexFolders() {
	seen := map[string]bool{}
	for _, file := range s.loadableFiles() {
		folder := path.Dir(file.Path)
		if seen[folder] {
			continue
		}

		seen[folder] = true
		if site := s.siteAround(folder); site != "" {
			s.foldersBySite[site] = append(s.foldersBySite[site], folder)
		}
	}
}

// siteAround returns the innermost site folder above a path, or "".
func (s *Stack) siteAround(name string) string {
	for end := strings.LastIndexByte(name, '/'); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if _, isSite := s.foldersBySite[name[:end]]; isSite {
			return name[:end]
		}
	}
	return ""
}

// KnownFile returns the data of the component that has a file of this name, or nil.
func (s *Stack) KnownFile(name string) *knowledge.Component {
	known, cached := s.knownFiles[name]
	if !cached {
		known = s.Data.ByFile(name)
		s.knownFiles[name] = known
	}
	return known
}

// ComponentOf returns the component that a file belongs to, or nil for a plain library.
func (s *Stack) ComponentOf(file *inventory.File) *Component { return s.componentOf[file] }

// CopiesOf returns every copy of a known component in the image.
func (s *Stack) CopiesOf(known *knowledge.Component) []*Component { return s.byKnown[known] }

// OpensLibraries reports whether the package in a top-level folder has code such as ctypes.CDLL.
func (s *Stack) OpensLibraries(folder string) bool { return s.opensLibraries[folder] }
