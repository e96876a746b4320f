package knowledge

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Component is one file of the components folder: all that is known about one
// piece of software. docs/packages.md explains each key.
type Component struct {
	Name   string
	Title  string
	Role   Role
	Source string

	// Extends names the framework that must be imported first.
	Extends string
	// Need and Serves say what its failure means for the software that uses it.
	Need   Need
	Serves string
	// GPUs are those that it is made for, where that is not all.
	GPUs   version.Range
	Traits []Trait

	Recognise Recognition
	SONames   []SOName
	Static    *Static

	// Files says how its files count, Uses which libraries it asks for, and
	// Versions where its own and their versions are stated.
	Files    []FileRule
	Uses     []Use
	Versions []VersionSource

	// Imports names the frameworks that it imports at start if they are there.
	Imports  []string
	Searches []Search
	// Symbols are the prefixes and C++ namespaces of what its files define.
	Symbols     []string
	BindingPins []BindingPin `yaml:"binding_pins"`

	// Compiles is set for software that makes its kernels in the job.
	Compiles *Compiles

	Claims   Claims
	Rules    []Rule
	Advice   Advice
	Examples []Example
}

// Role is the part that a component plays.
type Role string

// The roles.
const (
	Framework   Role = "framework"
	Application Role = "application"
	Extension   Role = "extension"
	Compiler    Role = "compiler"
	Library     Role = "library"
	Driver      Role = "driver"
	Tool        Role = "tool"
)

// Roles is in the order in which reports list components.
var Roles = []Role{Framework, Application, Extension, Compiler, Library, Driver, Tool}

// Need is what the failure of something means for its user.
type Need string

// The needs. The empty one means Required.
const (
	Required   Need = "required"
	ForFeature Need = "feature"
	Peripheral Need = "peripheral"
)

// needs starts with the strongest.
var needs = []Need{Required, ForFeature, Peripheral}

// Weaker returns the lesser of two needs.
func (n Need) Weaker(other Need) Need {
	return needs[max(slices.Index(needs, n), slices.Index(needs, other), 0)]
}

// Trait is a way in which a component behaves.
type Trait string

// The traits.
const (
	// FallsBackToCPU software goes on without the GPU if a library is missing.
	FallsBackToCPU Trait = "falls-back-to-cpu"
	// OftenCPUOnly software is commonly installed for the CPU on purpose.
	OftenCPUOnly Trait = "often-cpu-only"
	// OptionalGPU software is mostly used on the CPU. Its CPU build is listed, and
	// lowers no verdict.
	OptionalGPU Trait = "optional-gpu"
	// Supporting frameworks are not the main software beside other frameworks.
	Supporting Trait = "supporting"
	// DeclaresPTXWithCubins software means both by compute_90 in its own list.
	DeclaresPTXWithCubins Trait = "declares-ptx-with-cubins"
	// PTXByDesign software is compiled from PTX on every GPU.
	PTXByDesign Trait = "ptx-by-design"
	// Importable libraries count in a wheel, even if nothing links to them.
	Importable Trait = "importable"
	// OpensOwnParts libraries open their other files by name.
	OpensOwnParts Trait = "opens-own-parts"
	// InToolkit libraries come with a host's cuda module.
	InToolkit Trait = "in-toolkit"
	// ThirdParty libraries are not NVIDIA's.
	ThirdParty Trait = "third-party"
)

// Recognition is the names by which a component's files are told.
type Recognition struct {
	Files    Globs
	Packages Globs
	// Bundles are packages of other components that hold this one too, and
	// give its version.
	Bundles Globs
	// Module is its top-level Python folder.
	Module string
}

// SOName is the name by which software for some CUDA releases opens a library.
type SOName struct {
	CUDA version.Range
	Name string
}

// FileRule says how some of a component's files count.
type FileRule struct {
	Match Globs
	// Versions limits the rule to some releases of the component.
	Versions version.Range

	// Is marks files. Without it, the rule takes them out as a part of their own.
	Is FileMark

	Need   Need
	Serves string
	// GPUs are those on which the files are used at all. Feature names the files
	// on the other GPUs, where the image is said to run without them.
	GPUs    version.Range
	Feature string

	Pick Pick
	// Name, Variable and Symptom go with a Pick by CUDA: the file's name, the
	// variable that overrides the release, and the error if the file is absent.
	Name, Variable, Symptom string
}

// FileMark is what a file is to its component.
type FileMark string

// The marks.
const (
	// Core files hold the kernels that matter. Beside them, unnamed files do not count.
	Core FileMark = "core"
	// Imported files are loaded at start, so their libraries must be there.
	Imported FileMark = "imported"
	// Global files are loaded first, and lend their libraries' symbols to all that follow.
	Global FileMark = "global"
	// Opener files are those that call dlopen for the libraries of Uses.
	Opener FileMark = "opener"
)

// Pick says which of several files is used. The empty one means all of them.
type Pick string

// The picks.
const (
	// PickAny means that one file that works is enough.
	PickAny Pick = "any"
	// PickCUDA takes the file for the framework's CUDA release.
	PickCUDA Pick = "cuda"
	// PickNearestCUDA falls back to an earlier release of that major, then to a later one.
	PickNearestCUDA Pick = "nearest-cuda"
)

// Use is a library that a component asks for, beyond what its files link to.
type Use struct {
	Library string
	How     How
	// Late has the releases that preload it only at its first use, so that no other package finds it loaded.
	Late version.Range
	// Need replaces the library's own.
	Need Need
	// AtLeast is "built-against" if the component refuses an older release.
	AtLeast string `yaml:"at_least"`
	// FailsIfOlder is set if nothing works then, whatever the library serves.
	FailsIfOlder bool `yaml:"fails_if_older"`
	// Advice is what to do where the image lacks the release that it asks for.
	Advice string
	// Symptom is the error where AtLeast or OwnCUDA is not met.
	Symptom string

	// As is the name without a version by which the component's AsVersions open it.
	As         string
	AsVersions version.Range `yaml:"as_versions"`
}

// BuiltAgainst is the one value of Use.AtLeast.
const BuiltAgainst = "built-against"

// How is the way in which a library comes to be loaded.
type How string

// The ways.
const (
	// Linked libraries are named by the files themselves.
	Linked How = "link"
	// Opened libraries are opened by name at run time, and missed if they are absent.
	Opened How = "dlopen"
	// Preloaded libraries are taken from the folders of Searches, if they are there.
	Preloaded How = "preload"
	// OwnCUDA libraries are opened by a library, in the CUDA major of its own build.
	OwnCUDA How = "dlopen-own-cuda"
)

// VersionSource is a place where a build states something.
type VersionSource struct {
	// Of is a component that it was built against, or one of the constants below.
	Of   string
	From struct {
		// File and Key name a setting of a Python file in site-packages.
		File, Key string
		// Headers and Keys name the macros of a C header.
		Headers Globs
		Keys    []string
		// Function names Go code, in package stack.
		Function Function

		// Variables and Bundled serve the function Ptxas.
		Variables []string
		Bundled   []struct {
			Versions version.Range
			CUDA     version.Version
		}
	}
}

// What a build can state, apart from the versions of other components.
const (
	OfSelf    = "self"
	OfTargets = "targets"
	OfAMD     = "amd"
	OfIntel   = "intel"
)

// CUDA is the name of the CUDA runtime's component.
const CUDA = "cuda"

// CuDNN is the name of cuDNN's component.
const CuDNN = "cudnn"

// Function is a way to find a version that data alone cannot describe.
type Function string

// The functions.
const (
	// OwnRelease is for software that is numbered like CUDA.
	OwnRelease Function = "own-release"
	// OwnMajor is for software that shares only its major with CUDA.
	OwnMajor Function = "own-major"
	// Pin reads the requirement of the component's package on the library.
	Pin Function = "pin"
	// Ptxas is the release of the assembler that a compiler would call.
	Ptxas Function = "ptxas"
	// OfToolkit is for a library whose file names do not tell which CUDA it is part of.
	OfToolkit Function = "toolkit"
)

// Claims are the places outside its files where an image states a component's version.
type Claims struct {
	Tag       *regexp.Regexp
	Variables []string
	Labels    []string
}

// Rule is something that the bytes cannot show. It holds if all its conditions do.
type Rule struct {
	Versions       version.Range
	UnlessVersions version.Range `yaml:"unless_versions"`
	CUDA           version.Range
	GPUs           version.Range
	Drivers        version.Range
	UsedBy         version.Requirement `yaml:"used_by"`
	HasFile        Globs               `yaml:"has_file"`
	// PredatesGPU holds if the component's CUDA cannot target the GPU.
	PredatesGPU bool `yaml:"predates_gpu"`
	// OnlyJIT holds if the component has only PTX for the GPU.
	OnlyJIT bool `yaml:"only_jit"`

	Effect Effect
	// Without goes with the effect Disables, and names what the image then lacks.
	Without string

	Code                             finding.Code
	Message, Advice, Symptom, Source string
}

// Effect is what a rule does to its component. The empty one makes it fail.
type Effect string

// The effects.
const (
	Warns      Effect = "warning"
	ThroughPTX Effect = "jit"
	Disables   Effect = "disables"
)

// Advice is what to tell the user.
type Advice struct {
	// NoKernel has the first row that fits the GPU, and Symptom is its default.
	NoKernel []struct {
		GPUs          version.Range
		Text, Symptom string
	} `yaml:"no_kernel"`
	Symptom string

	MissingLibrary Remedy `yaml:"missing_library"`
	CPUBuild       Remedy `yaml:"cpu_build"`
	// ArchVariable sets the targets when a framework's extensions are built.
	ArchVariable string `yaml:"arch_variable"`
}

// Remedy is advice, and the error that it mends.
type Remedy struct{ Text, Symptom string }

// Example is a small install of a component, with the verdicts that it must get.
type Example struct {
	Version string
	// Files gives the targets of each file, by its path.
	Files map[string]string
	// Texts gives the content of other files, such as a build record.
	Texts map[string]string
	// Verdicts gives for each GPU the verdict, then the codes of its findings.
	Verdicts map[string]string
}

// DisplayName is the name as its makers write it.
func (c *Component) DisplayName() string { return cmp.Or(c.Title, c.Name) }

// Has reports whether the component has a trait.
func (c *Component) Has(trait Trait) bool { return slices.Contains(c.Traits, trait) }

// IsNVIDIALibrary is true of cuBLAS, cuDNN and the like.
func (c *Component) IsNVIDIALibrary() bool { return c.Role == Library && !c.Has(ThirdParty) }

// ShipsIn reports whether a package holds the component.
func (c *Component) ShipsIn(packageName string) bool {
	name := PackageName(packageName)
	return c.Recognise.Packages.Match(name) || c.Recognise.Bundles.Match(name)
}

// Marks reports whether a file has a mark.
func (c *Component) Marks(name string, mark FileMark) bool {
	return slices.ContainsFunc(c.Files, func(rule FileRule) bool { return rule.Is == mark && rule.Match.Match(name) })
}

// UseOf returns the zero Use for a library that the component says nothing about.
func (c *Component) UseOf(library string) Use {
	for _, use := range c.Uses {
		if use.Library == library {
			return use
		}
	}
	return Use{}
}

// NeedOf is what the failure of a library means for this component.
func (c *Component) NeedOf(library *Component) Need {
	return cmp.Or(c.UseOf(library.Name).Need, library.Need, Required)
}

// CUDAFrom reports whether a function gives the component's CUDA release.
func (c *Component) CUDAFrom(function Function) bool {
	return slices.ContainsFunc(c.Versions, func(source VersionSource) bool {
		return source.Of == CUDA && source.From.Function == function
	})
}

// VersionFrom reports whether a function gives the component's own version.
func (c *Component) VersionFrom(function Function) bool {
	return slices.ContainsFunc(c.Versions, func(source VersionSource) bool {
		return source.Of == OfSelf && source.From.Function == function
	})
}

// SOName is the name by which software opens the library, given the CUDA release
// and the library's release that it was built against. It is "" if those do not tell.
func (c *Component) SOName(cuda, built version.Version) string {
	for _, row := range c.SONames {
		if !row.CUDA.Contains(cuda) {
			continue
		}

		lacksBuilt := strings.Contains(row.Name, "{built}") && built.IsZero()
		lacksMinor := strings.Contains(row.Name, "{minor}") && len(cuda) < 2
		if lacksBuilt || lacksMinor {
			return ""
		}
		return strings.ReplaceAll(FillCUDA(row.Name, cuda), "{built}", strconv.Itoa(built.Part(0)))
	}
	return ""
}

// FillCUDA puts a CUDA release in place of {major} and {minor}.
func FillCUDA(template string, cuda version.Version) string {
	template = strings.ReplaceAll(template, "{major}", strconv.Itoa(cuda.Part(0)))
	return strings.ReplaceAll(template, "{minor}", strconv.Itoa(cuda.Part(1)))
}

// PackageName folds the spellings that pip treats as one.
func PackageName(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }
