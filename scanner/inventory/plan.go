package inventory

import "slices"

// Plan is how a list of packages became an environment.
type Plan struct {
	// List is the kind of list, which tells how its owner changes it. A report of the first release has none.
	List ListKind `json:"list,omitempty"`
	// Requirements are what the list itself asks for, its constraints included.
	Requirements []Requirement `json:"requirements,omitempty"`
	// RequiresPython is the range of Pythons that a project must resolve for, such as ">=3.10".
	RequiresPython string `json:"requires_python,omitempty"`

	// Python is the release that the packages were chosen for, such as "3.12".
	Python string `json:"python"`
	// Base names the image that they were laid over, if any.
	Base string `json:"base,omitempty"`
	// Choices say what was taken where the list leaves it open, each as a phrase such as
	// "Python 3.10, from .python-version".
	Choices []string `json:"choices,omitempty"`

	// Loose is set for package files that were given without their dependencies.
	// Assumed names those that they ask for.
	Loose   bool     `json:"loose,omitempty"`
	Assumed []string `json:"assumed,omitempty"`
	// NotJudged names the packages that would be built from source.
	NotJudged []string `json:"not_judged,omitempty"`
	// WithCUDASources names those of NotJudged whose files were read, and include CUDA code.
	WithCUDASources []string `json:"with_cuda_sources,omitempty"`
	// DependenciesUnread names those of NotJudged whose dependencies only a build would tell.
	DependenciesUnread []string `json:"dependencies_unread,omitempty"`
	// Projects names the folders that would be installed, such as the user's own project. They are not
	// among NotJudged, since their dependencies were followed and they build no CUDA code.
	Projects []string `json:"projects,omitempty"`
}

// FromSource names all the packages that would be installed without a wheel.
func (p *Plan) FromSource() []string { return slices.Concat(p.NotJudged, p.Projects) }

// NewPrefix is where a list makes its environment, unless a base image's own is used.
const NewPrefix = "/opt/environment"

// ListKind says which installer reads a list, and where its owner writes a pin.
type ListKind string

// The kinds of list.
const (
	// PipArguments are what follows `pip install`: requirements, or package files.
	PipArguments ListKind = "pip"
	// RequirementsFile is a requirements file, or a pylock.toml that is compiled from one.
	RequirementsFile ListKind = "requirements"
	// Pyproject is a pyproject.toml that pip installs.
	Pyproject ListKind = "pyproject"
	// UVProject is a uv.lock, or a pyproject.toml that has one beside it or has settings for uv.
	UVProject ListKind = "uv"
	// EnvironmentFile is conda's environment.yml, and ExplicitList what `conda list --explicit` writes.
	EnvironmentFile ListKind = "conda"
	ExplicitList    ListKind = "conda-explicit"
)

// Requirement is one line of a list. It never has a URL, which can hold a login.
type Requirement struct {
	// Manager is "python" or "conda", as for a Package.
	Manager string `json:"manager"`
	// Text is as that manager spells it, without a marker or a channel: "jax[cuda12]>=0.6" or "pytorch=2.4".
	Text string `json:"text"`
	// Extra or Group is the part of a project that has it. Member is that of a uv workspace, if it is not the root.
	Extra  string `json:"extra,omitempty"`
	Group  string `json:"group,omitempty"`
	Member string `json:"member,omitempty"`
	// File is the name of the included requirements file that has it, if that is not the list itself.
	File string `json:"file,omitempty"`
	// IsConstraint is set for a constraint or an override, HasMarker for a line that is only for some platforms
	// or Pythons, and HasHashes for one that lists its files.
	IsConstraint bool `json:"is_constraint,omitempty"`
	HasMarker    bool `json:"has_marker,omitempty"`
	HasHashes    bool `json:"has_hashes,omitempty"`
}
