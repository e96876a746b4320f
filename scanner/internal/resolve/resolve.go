// Package resolve turns a list of packages into the files that an installer would
// fetch. It reads lock files itself, and leaves all solving to the user's own uv,
// pip or micromamba. No package's code runs.
package resolve

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"slices"

	"github.com/gpucompat/gpucompat/scanner/internal/input"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// maxPackages is several times what the largest real environments have.
const maxPackages = 2000

// Manager is a package manager, by the name that an inventory has for it.
type Manager string

// The package managers.
const (
	Pip   Manager = "python"
	Conda Manager = "conda"
)

// Package is one file to fetch.
type Package struct {
	Manager Manager
	// Name is normalised, as in flash-attn for Flash_Attn.
	Name, Version string
	FileName      string

	// Either URL or Path is set. The URL can hold a login, and is never shown or stored.
	URL  *url.URL
	Path string
	// Hash is such as "sha256:…". It and Size are zero if they are not known.
	Hash string
	Size int64
	// OneOf, if set, has the hashes that a requirements file lists. The file must have one of them too.
	OneOf []string

	// IsNamed is set if a requirements file asks for the package itself.
	IsNamed bool

	// isDirect is set if the list names this very file, which may be a rebuild of an installed version.
	isDirect bool
}

// Installed is a Python package that the environment has already.
type Installed struct {
	Name, Version string
	Requires      []string
}

// Target is what packages are chosen for.
type Target struct {
	// Platform has a Minor of 0 if any Python will do.
	python.Platform
	Installed []Installed
	// CUDA is the newest release that the driver supports, such as "12.9". It is empty for the newest driver.
	CUDA string

	// WalkSource reads the releases that turn out to have no wheel.
	WalkSource SourceWalker
}

// SourceWalker streams a source release, checks its hash, and passes each of its files to visit.
type SourceWalker func(ctx context.Context, archive Package, visit func(name string, content io.Reader) error) error

// Selection is the outcome of a Step.
type Selection struct {
	// Platform is the target's, with the Python that was chosen.
	Platform python.Platform
	Packages []Package
	// NotJudged names what would be built from source. WithCUDASources and DependenciesUnread
	// name some of those, as in an inventory's Plan.
	NotJudged, WithCUDASources, DependenciesUnread []string
	// Projects, Requirements and Choices are as in an inventory's Plan.
	Projects     []string
	Requirements []inventory.Requirement
	Choices      []string

	// wheelsElsewhere counts those of NotJudged that have wheels, but for other platforms.
	// minorsWithWheels has the Pythons of those wheels, if a resolver has looked for them.
	wheelsElsewhere  int
	minorsWithWheels []int
}

// Step chooses the packages of one run of an installer.
type Step func(context.Context, Target) (Selection, error)

// List is an input that has been read.
type List struct {
	// Kind and RequiresPython are as in an inventory's Plan.
	Kind           inventory.ListKind
	RequiresPython string

	// Steps are installed in order, as conda's packages are before pip's.
	Steps []Step
	// IsNewEnvironment is set if it leaves a base image's own environment alone.
	IsNewEnvironment bool
	// IsLoose is set for package files without their dependencies.
	IsLoose bool
	// CPUs, if set, are the only ones that it has packages for.
	CPUs []string

	// Logins are those to send with the downloads.
	Logins *Logins

	// needsResolver is set if its first step has uv or pip resolve for one Python.
	needsResolver bool
}

// Warnf tells the user of something that does not end the scan.
type Warnf func(format string, args ...any)

// Open reads an input. It neither resolves nor fetches anything.
func Open(in input.Input, warnf Warnf) (*List, error) {
	r := newReader(in, warnf)

	list, err := r.read()
	if err != nil {
		return nil, err
	}
	list.Logins = r.logins
	return list, nil
}

// Files returns the paths that Open reads for an input, such as those of its -r lines.
func Files(in input.Input) []string {
	r := newReader(in, func(string, ...any) {})

	// A list with a fault has been read too.
	_, _ = r.read()
	return r.files
}

// Select runs the step, and leaves out what is installed already.
func (step Step) Select(ctx context.Context, target Target) (Selection, error) {
	selection, err := step(ctx, target)
	if err != nil {
		return Selection{}, err
	}
	if len(selection.Packages) > maxPackages {
		return Selection{}, limitError("it has more than %d packages", maxPackages)
	}

	selection.Packages = slices.DeleteFunc(selection.Packages, target.has)
	selection.NotJudged = without(selection.NotJudged, selection.Projects)
	return selection, nil
}

// has reports whether pip would keep the installed copy of a package.
func (t Target) has(p Package) bool {
	return p.Manager == Pip && !p.isDirect && slices.ContainsFunc(t.Installed, func(installed Installed) bool {
		return installed.Name == p.Name && installed.Version == p.Version
	})
}

func limitError(format string, args ...any) error {
	return &layer.LimitError{What: fmt.Sprintf(format, args...), Advice: "check that this is the file you meant"}
}
