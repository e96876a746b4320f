package builds

import (
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/installer"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/pin"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Setup is an installed framework, with all around it that another build must fit.
type Setup struct {
	Framework            *knowledge.Component
	Manager              installer.Manager
	Version, CUDA, CuDNN version.Version
	// IsCPUBuild is set without CUDA code, and IsOwnBuild for one between releases, such as NVIDIA's 2.9.0a0.
	IsCPUBuild, IsOwnBuild bool
	// LacksLibraries is set if a library that it needs is not installed.
	LacksLibraries bool

	// Python is the environment's. OldestPython is set for a project that must resolve for older ones too.
	Python, OldestPython version.Version
	// SolvesPython is set for conda's environment file, in which Python is one more line.
	SolvesPython bool
	// Glibc is the minor of the image's, or 0.
	Glibc int

	// Versions has the installed packages by name. Own names those of the framework itself.
	Versions map[string]string
	Own      []string
	// Libraries are the wheels of the libraries that it loads, and HasFaultyLibrary is set if one lacks a GPU.
	Libraries        []string
	HasFaultyLibrary bool
	// Companions names the installed ones.
	Companions []string
	// Extensions are the titles of the other packages that are compiled against this release.
	Extensions []string

	// Pins are the project's own lines, and Bounds the requirements of the packages that would stay.
	Pins      []pin.Pin
	Bounds    []Bound
	Borrowers []Borrower
	Followers []Follower
	// IsList is set if the packages are resolved anew after a change, so that one which is brought comes back.
	IsList bool
}

// Bound is what a package, named with its version, requires of another.
type Bound struct {
	By  string
	Pin pin.Pin
	// Upgrade is set if later releases of that package are known to do without the bound. It asks for one.
	Upgrade string
}

// Follower is an extension that has kernels for several CUDA releases and loads the framework's, as bitsandbytes does.
type Follower struct {
	Name, Upgrade string
	// With returns its verdict on each host beside a build for some CUDA. It returns false if only a later
	// release can have that CUDA, or the newest of those GPUs.
	With func(cuda version.Version) ([]finding.Verdict, bool)
}

// Borrower is other software that loads the framework's libraries, as CTranslate2 loads the cuBLAS that
// PyTorch brings. CuDNN is the oldest that it takes, if it loads that.
type Borrower struct {
	Title       string
	CUDA, CuDNN version.Version
}

// Standing is how a setup fares on a host.
type Standing struct {
	Host Host
	// Verdict is that of all that a change can mend. Own has that of the framework and of each companion by its
	// own files, if it has a fault. It stays for as long as they do.
	Verdict finding.Verdict
	Own     map[string]finding.Verdict
}

// has reports whether a build is the installed one. An unknown CUDA counts as the same,
// so that advice never names what may be installed already.
func (s *Setup) has(b *Build) bool {
	if s.IsCPUBuild || !s.keepsABI(b) || b.Version.Compare(s.Version) != 0 {
		return false
	}

	// PyPI has one build of a release for each CUDA major at most.
	isVariant := func(name string) bool { return strings.Contains(s.Versions[name], "+") }
	return b.CUDA.Agrees(s.CUDA) || b.Index == "" && !slices.ContainsFunc(s.Own, isVariant)
}

// keepsABI reports whether what was compiled against the installed build also loads beside another.
func (s *Setup) keepsABI(b *Build) bool {
	return !s.IsOwnBuild && b.Manager == s.Manager && b.Version.Cut(2).Agrees(s.Version) && b.CUDA.Cut(1).Agrees(s.CUDA)
}
