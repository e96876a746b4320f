package stack

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

func (s *Stack) describe(c *Component) {
	// A later layer overwrites an earlier one's files and leaves its records.
	slices.SortStableFunc(c.Packages, func(a, b *inventory.Package) int {
		return cmp.Or(cmp.Compare(min(len(b.Files), 1), min(len(a.Files), 1)), cmp.Compare(b.Layer, a.Layer))
	})
	declared := s.declaration(c)
	keys := c.Known.Declaration
	c.Version = s.versionOf(c, declared[keys.Version])
	c.Release = version.Parse(c.Version)
	c.Parts = partsOf(c)
	for _, part := range c.Parts {
		if part.Need == knowledge.Required && part.GPUs.IsZero() {
			c.MainBytes = max(c.MainBytes, DeviceBytes(part.Files[0]))
		}
	}
	c.Vendor = vendorOf(c, declared)
	if c.unknown {
		s.guessRole(c)
	}
	c.CUDA = version.Parse(declared[keys.CUDA]).Cut(2).Or(s.cudaOf(c))
	c.CuDNN = version.Parse(declared[keys.CuDNN])
	if pinned := pinnedCuDNN(c); len(c.Known.RefusesOlder) > 0 && len(pinned) > len(c.CuDNN) && pinned.Agrees(c.CuDNN) {
		c.CuDNN = pinned
	}
	names := strings.Fields(declared[keys.Targets])
	for _, f := range c.Files {
		names = append(names, f.ArchList...)
	}
	for _, name := range names {
		if target, err := inventory.ParseTarget(name); err == nil && !slices.Contains(c.Declared, target) {
			c.Declared = append(c.Declared, target)
		}
	}
}

func (s *Stack) declaration(c *Component) map[string]string {
	file := c.Known.Declaration.File
	if file == "" {
		return nil
	}
	for _, d := range s.Inventory.Declarations {
		root, matches := strings.CutSuffix(d.Path, "/"+file)
		if !matches {
			continue
		}
		module := root + "/" + c.Known.Module
		if root == c.site || c.site == "" && len(c.Files) > 0 && within(c.Files[0].Path, module) {
			return d.Values
		}
		// conda's module holds only links to the libraries.
		if c.site == "" && slices.ContainsFunc(c.Files, func(f *inventory.File) bool { return s.Lookup(module+"/lib/"+path.Base(f.Path)) == f }) {
			return d.Values
		}
	}
	return nil
}

// versionOf takes the package's word, then a file's name, then a header's.
func (s *Stack) versionOf(c *Component, declared string) string {
	declared, _, _ = strings.Cut(declared, "+")
	if c.Known.Role == knowledge.Library || c.Known.Role == knowledge.Driver {
		declared = versionInNames(c)
	}
	for _, p := range c.Packages {
		// A stale record does not describe the file that replaced its own. Not
		// every library is numbered like its package, so only the major is checked
		// where the name says no more.
		if stated := version.Parse(declared); len(stated) < 3 || version.Parse(p.Version).Cut(2).Agrees(stated) {
			return p.Version
		}
	}
	if len(version.Parse(declared)) < 2 && c.Known.Need == knowledge.Peripheral {
		// Their sonames have little to do with their releases.
		return ""
	}
	if len(version.Parse(declared)) < 3 {
		return cmp.Or(s.versionInHeader(c, version.Parse(declared)), declared)
	}
	return declared
}

// versionInNames trusts a soname for its major only: libnvrtc.so.11.2 is any
// release from 11.2 to 11.8.
func versionInNames(c *Component) (best string) {
	for _, f := range c.Files {
		match := soVersion.FindStringSubmatch(f.Path)
		if match == nil {
			continue
		}
		stated := version.Parse(match[1])
		if len(stated) < 3 && c.Known.Role == knowledge.Library {
			stated = stated.Cut(1)
		}
		if len(stated) > len(version.Parse(best)) {
			best = stated.String()
		}
	}
	return best
}

// versionInHeader takes the nearest header that belongs with the library.
func (s *Stack) versionInHeader(c *Component, major version.Version) string {
	header := c.Known.Header
	if len(header.Names) == 0 || len(c.Files) == 0 {
		return ""
	}
	dir := path.Dir(c.Files[0].Path)
	for range 2 {
		dir = path.Dir(dir)
		include := s.realPath(path.Join(dir, "include"))
		for _, d := range s.Inventory.Declarations {
			if !within(d.Path, include) || !header.Names.Match(d.Path) {
				continue
			}
			var parts []string
			for _, key := range header.Keys {
				parts = append(parts, d.Values[key])
			}
			if v := version.Parse(strings.Join(parts, ".")); len(v) > 1 && v.Agrees(major) {
				return v.String()
			}
		}
	}
	return ""
}

var (
	cudaInName  = regexp.MustCompile(`[-_]cu(?:da)?-?(1\d)(?:x|$|[-_])`)
	cudaInBuild = regexp.MustCompile(`(?:cuda|\+cu)_?(\d\d)\.?(\d)`)
	cudnnPin    = regexp.MustCompile(`cudnn(?:-cu\d+)?[ (]*(?:[<][\d.a]+, ?)?(?:==|>=|~=)? ?(\d+\.\d+(?:\.\d+)?)`)
)

// cudaOf combines what the bytes show of the major with the most precise
// statement that agrees.
func (s *Stack) cudaOf(c *Component) version.Version {
	if c.Known.VersionIsCUDA {
		return c.Release.Cut(2)
	}
	if c.Known.Role == knowledge.Compiler {
		return s.ptxasOf(c)
	}
	var statements []version.Version
	if c.Known.MajorIsCUDA {
		statements = append(statements, c.Release.Cut(1))
	}
	statements = append(statements, s.linkedCUDA(c))
	for _, p := range c.Packages {
		if match := cudaInBuild.FindStringSubmatch(p.Build + " " + p.Version); match != nil {
			statements = append(statements, version.Parse(match[1]+"."+match[2]))
		} else if match := cudaInName.FindStringSubmatch(p.Name); match != nil {
			statements = append(statements, version.Parse(match[1]))
		}
	}
	// NVIDIA's libraries embed cubins from other toolkits than their own.
	if c.Known.Role != knowledge.Library {
		statements = append(statements, toolkitOf(c))
	}
	var cuda version.Version
	for _, stated := range statements {
		if len(stated) > len(cuda) && stated.Agrees(cuda) {
			cuda = stated
		}
	}
	return cuda
}

func (c *Component) coreFiles() (files []*inventory.File) {
	for _, part := range c.Parts {
		if part.Need == knowledge.Required && len(part.Files) == 1 {
			files = append(files, part.Files[0])
		}
	}
	return files
}

// linkedCUDA is the major of the runtime libraries that the core files name, if
// they name just one.
func (s *Stack) linkedCUDA(c *Component) (major version.Version) {
	for _, f := range c.coreFiles() {
		if linked := s.CUDAMajorOf(f); major.IsZero() {
			major = linked
		} else if !linked.Agrees(major) {
			return nil
		}
	}
	return major
}

// CUDAMajorOf is the CUDA major that a file links to, or else names.
func (s *Stack) CUDAMajorOf(f *inventory.File) (major version.Version) {
	for _, names := range [][]string{f.Needed, f.Mentions} {
		for _, name := range names {
			match := soVersion.FindStringSubmatch(name)
			if match == nil || !strings.HasPrefix(name, "libcu") {
				continue
			}
			if known := s.data.ByFile(name); known == nil || !known.VersionIsCUDA && !known.MajorIsCUDA {
				continue
			}
			named := version.Parse(match[1]).Cut(1)
			if !named.Agrees(major) {
				return nil
			}
			major = named
		}
		if !major.IsZero() {
			break
		}
	}
	return major
}

func toolkitOf(c *Component) (newest version.Version) {
	for _, f := range c.coreFiles() {
		if toolkit := version.Parse(f.Toolkit); toolkit.Compare(newest) > 0 {
			newest = toolkit
		}
	}
	return newest
}

// ptxasOf is the newest ptxas that a compiler would call.
func (s *Stack) ptxasOf(c *Component) (newest version.Version) {
	programs := slices.DeleteFunc(slices.Clone(c.Files), func(f *inventory.File) bool { return !strings.HasPrefix(path.Base(f.Path), "ptxas") })
	for link := range s.Inventory.Links {
		if path.Base(link) == "ptxas" && c.site != "" && within(link, c.site+"/"+c.Known.Module) && s.Lookup(link) != nil {
			programs = append(programs, s.Lookup(link))
		}
	}
	for _, variable := range c.Known.PtxasVariables {
		if name := s.Inventory.Env[variable]; name != "" {
			// The host may mount one that the image does not have.
			if s.Lookup(name) == nil || s.Lookup(name).Toolkit == "" {
				return nil
			}
			programs = append(programs, s.Lookup(name))
		}
	}
	for _, f := range programs {
		if toolkit := version.Parse(f.Toolkit); toolkit.Compare(newest) > 0 {
			newest = toolkit
		}
	}
	for _, row := range c.Known.BundledPtxas {
		if row.Versions.Contains(c.Release) && !slices.ContainsFunc(c.Packages, func(p *inventory.Package) bool { return p.Manager == "conda" }) {
			newest = newest.Or(row.CUDA)
		}
	}
	return newest
}

func pinnedCuDNN(c *Component) version.Version {
	for _, p := range c.Packages {
		for _, text := range append(slices.Clone(p.Requires), p.Build) {
			if match := cudnnPin.FindStringSubmatch(knowledge.PackageName(text)); match != nil {
				return version.Parse(match[1])
			}
		}
	}
	return nil
}

func vendorOf(c *Component, declared map[string]string) string {
	says := func(key string) bool { return declared[key] != "" && declared[key] != "False" }
	links := func(prefix string) bool {
		return slices.ContainsFunc(c.Files, func(f *inventory.File) bool {
			return slices.ContainsFunc(f.Needed, func(name string) bool { return strings.HasPrefix(name, prefix) })
		})
	}
	switch {
	case c.HasKernels():
		return ""
	case says(c.Known.Declaration.AMD), links("libamdhip64"), slices.ContainsFunc(c.Files, func(f *inventory.File) bool { return f.HIP }):
		return "AMD"
	// MKL and oneDNN ship SYCL libraries beside their CPU ones.
	case says(c.Known.Declaration.Intel), links("libsycl") && (!c.unknown || c.Files[0].Kind == inventory.Program):
		return "Intel"
	}
	return ""
}

func (s *Stack) guessRole(c *Component) {
	for _, f := range c.Files {
		if f.Kind == inventory.Program && c.site == "" {
			c.Known.Role = knowledge.Application
		}
		for _, name := range f.Needed {
			if known := s.data.ByFile(name); known != nil && known.Role == knowledge.Framework {
				c.Known.Extends = known.Name
			}
		}
	}
}

// Overwriter returns a CPU package of a framework that owns some of the same
// files as its GPU package, and whether it certainly came later.
func (c *Component) Overwriter() (cpu *inventory.Package, later bool) {
	hasCore := func(p *inventory.Package) bool { return slices.ContainsFunc(p.Files, c.Known.Core.Match) }
	for _, gpu := range c.Packages {
		for _, p := range c.Packages {
			if hasCore(gpu) && !hasCore(p) && p.Manager == "python" && gpu.Manager == "python" && p.Layer >= gpu.Layer &&
				slices.ContainsFunc(p.Files, func(name string) bool { return slices.Contains(gpu.Files, name) }) {
				return p, p.Layer > gpu.Layer
			}
		}
	}
	return nil, false
}
