package stack

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// cudaOf returns the CUDA release that a component was built for.
func (s *Stack) cudaOf(c *Component) version.Version {
	if stated := version.Parse(s.stated(c, knowledge.CUDA)); !stated.IsZero() {
		return stated.Cut(2)
	}

	// What the bytes show of the major comes first, and the rest may refine it.
	var statements []version.Version
	for _, source := range c.Known.Versions {
		switch source.From.Function {
		case knowledge.OwnRelease:
			return mostPrecise(c.Release.Cut(2), releaseInNames(c.Files))
		case knowledge.Ptxas:
			return s.ptxasRelease(c, source)
		case knowledge.OwnMajor:
			statements = append(statements, c.Release.Cut(1))
		}
	}

	statements = append(statements, s.linkedCUDA(c))
	for _, p := range c.Packages {
		statements = append(statements, cudaOfPackage(p))
	}

	// NVIDIA's libraries embed cubins from other toolkits than their own.
	if c.Known.Role != knowledge.Library {
		statements = append(statements, newestToolkit(c.coreFiles()))
	}
	if c.Known.CUDAFrom(knowledge.OfCubins) {
		statements = append(statements, newestToolkit(c.coreFiles()).Cut(1))
	}
	return mostPrecise(statements...).Or(s.majorOfPTX(c))
}

// namedForRelease matches the two libraries whose file names can state CUDA's
// minor. Sonames do not: libnvrtc.so.11.2 is any release up to 11.8.
var namedForRelease = regexp.MustCompile(`/libnvrtc-builtins[^/]*\.so\.(\d+\.\d+)|/libcudart\.so\.(\d+\.\d+)\.\d`)

// releaseInNames returns the CUDA release that some files' names agree on, or none.
func releaseInNames(files []*inventory.File) version.Version {
	var releases []version.Version
	for _, file := range files {
		if match := namedForRelease.FindStringSubmatch(file.Path); match != nil {
			releases = append(releases, version.Parse(match[1]+match[2]))
		}
	}
	return unanimous(releases)
}

// majorOfPTX returns the CUDA major that writes a component's PTX version, as 12 for PTX 8.4.
// It is the last resort, for software that links CUDA statically. Unknown software is left
// out, since its PTX may be handwritten, with any version.
func (s *Stack) majorOfPTX(c *Component) version.Version {
	if c.unknown || c.Known.Role == knowledge.Library {
		return nil
	}

	var newest version.Version
	for _, file := range c.coreFiles() {
		for _, group := range file.Fatbins {
			if ptx := version.Parse(group.PTXISA); ptx.Compare(newest) > 0 {
				newest = ptx
			}
		}
	}

	if newest.IsZero() {
		return nil
	}
	return s.Data.ForPTX(newest).CUDA.Cut(1)
}

var (
	// cudaInBuild reads cuda129_mkl or 2.4.0+cu121, and cudaInName cupy-cuda12x.
	cudaInBuild = regexp.MustCompile(`(?:cuda|\+cu)_?(\d\d)\.?(\d)`)
	cudaInName  = regexp.MustCompile(`[-_]cu(?:da)?-?(1\d)(?:x|$|[-_])`)
)

func cudaOfPackage(p *inventory.Package) version.Version {
	if match := cudaInBuild.FindStringSubmatch(p.Build + " " + p.Version); match != nil {
		return version.Parse(match[1] + "." + match[2])
	}
	if match := cudaInName.FindStringSubmatch(p.Name); match != nil {
		return version.Parse(match[1])
	}
	return nil
}

// coreFiles are those that the component cannot do without.
func (c *Component) coreFiles() []*inventory.File {
	var files []*inventory.File
	for _, part := range c.Parts {
		if part.Need == knowledge.Required && len(part.Files) == 1 {
			files = append(files, part.Files[0])
		}
	}
	return files
}

// linkedCUDA is the major of the runtime libraries that the core files name, if
// they name just one.
func (s *Stack) linkedCUDA(c *Component) version.Version {
	var majors []version.Version
	for _, file := range c.coreFiles() {
		majors = append(majors, s.CUDAMajorOf(file))
	}
	return unanimous(majors)
}

// unanimous returns the one version that all the known ones agree on, or none.
func unanimous(versions []version.Version) version.Version {
	var agreed version.Version
	for _, v := range versions {
		if !v.Agrees(agreed) {
			return nil
		}
		agreed = agreed.Or(v)
	}
	return agreed
}

// CUDAMajorOf is the CUDA major that a file links to, or else names. The checks call it
// and must not change the stack, so it does without KnownFile's cache.
func (s *Stack) CUDAMajorOf(file *inventory.File) version.Version {
	for _, names := range [][]string{file.Needed, file.Mentions} {
		var majors []version.Version
		for _, name := range names {
			// NVRTC and nvJitLink are often opened in several majors, so they do not tell.
			if !strings.HasPrefix(name, "libcu") || !isNumberedLikeCUDA(s.Data.ByFile(name)) {
				continue
			}
			if major := version.Parse(soVersion(name)).Cut(1); !major.IsZero() {
				majors = append(majors, major)
			}
		}

		if len(majors) > 0 {
			return unanimous(majors)
		}
	}
	return nil
}

func isNumberedLikeCUDA(known *knowledge.Component) bool {
	return known != nil && (known.CUDAFrom(knowledge.OwnRelease) || known.CUDAFrom(knowledge.OwnMajor))
}

func newestToolkit(files []*inventory.File) version.Version {
	var newest version.Version
	for _, file := range files {
		if toolkit := version.Parse(file.Toolkit); toolkit.Compare(newest) > 0 {
			newest = toolkit
		}
	}
	return newest
}

// ptxasRelease is the release of the newest ptxas that a compiler would call.
func (s *Stack) ptxasRelease(c *Component, source knowledge.VersionSource) version.Version {
	programs := s.ownPtxas(c)
	for _, variable := range source.From.Variables {
		name := s.mainProcess().Variables[variable]
		if name == "" {
			continue
		}

		// The host may mount one that the image does not have.
		program := s.Files.Lookup(name)
		if program == nil || program.Toolkit == "" {
			return nil
		}
		programs = append(programs, program)
	}
	if release := newestToolkit(programs); !release.IsZero() {
		return release
	}

	// conda's build uses the environment's ptxas, and the wheel brings its own.
	isConda := slices.ContainsFunc(c.Packages, func(p *inventory.Package) bool { return p.Manager == conda })
	for _, row := range source.From.Bundled {
		if !isConda && row.Versions.Contains(c.Release) {
			return row.CUDA
		}
	}
	return nil
}

// CUDAOn is the CUDA release that a component works with on a GPU. That is its own, except where a compiler has
// two ptxas: Triton 3.7 calls that of CUDA 12.8 for an A100, and that of 13.1 for Blackwell.
func (s *Stack) CUDAOn(c *Component, gpu knowledge.Capability) version.Version {
	for _, source := range c.Known.Versions {
		rows := source.From.FirstFor
		i := slices.IndexFunc(rows, func(row struct{ Versions, GPUs version.Range }) bool { return row.Versions.Contains(c.Release) })
		if i < 0 || !rows[i].GPUs.Contains(gpu.CC) {
			continue
		}

		first := slices.DeleteFunc(s.ownPtxas(c), func(file *inventory.File) bool { return path.Base(file.Path) != "ptxas" })
		if named := s.Files.Lookup(s.mainProcess().Variables[source.From.Variables[0]]); named != nil {
			first = []*inventory.File{named}
		}
		if !c.CUDA.IsZero() {
			return newestToolkit(first).Or(c.CUDA)
		}
	}
	return c.CUDA
}

// ownPtxas returns the programs in a compiler's module, and those it links to.
func (s *Stack) ownPtxas(c *Component) []*inventory.File {
	var programs []*inventory.File
	for _, file := range c.Files {
		if strings.HasPrefix(path.Base(file.Path), "ptxas") {
			programs = append(programs, file)
		}
	}
	if c.Site == "" {
		return programs
	}

	module := c.Site + "/" + c.Known.Recognise.Module
	for _, link := range s.ptxasLinks {
		if !Within(link, module) {
			continue
		}
		if program := s.Files.Lookup(link); program != nil {
			programs = append(programs, program)
		}
	}
	return programs
}
