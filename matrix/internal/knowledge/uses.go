package knowledge

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Use is a library that a component asks for, beyond what its files link to.
type Use struct {
	Library string
	How     How
	// Late has the releases that load it only at its first use. No other package then finds it loaded, and
	// software that falls back to the CPU has not checked it.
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

// Moment is when a component opens a library by name.
type Moment int

// The moments.
const (
	// Never is for a library that the component links to, or that another library opens.
	Never Moment = iota
	// AtImport leaves the library loaded for the package that is imported next.
	AtImport
	AtFirstUse
)

// OpenedAt says when a release of the component opens the library.
func (u Use) OpenedAt(release version.Version) Moment {
	switch {
	case u.How == Opened, u.How == Preloaded && u.IsLate(release):
		return AtFirstUse
	case u.How == Preloaded:
		return AtImport
	}
	return Never
}

// IsLate reports whether Late has a release.
func (u Use) IsLate(release version.Version) bool {
	return !u.Late.IsZero() && u.Late.Contains(release)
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

// SOName is the name by which software for some CUDA releases opens a library.
type SOName struct {
	CUDA version.Range
	Name string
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

func (v *validator) use(c *Component, use Use) {
	v.role("library", use.Library, Library)
	v.require(use.How != "", "the use of %s needs a how", use.Library)

	oneOf(v, "how", use.How, Linked, Opened, Preloaded, OwnCUDA)
	oneOf(v, "need", use.Need, needs...)
	oneOf(v, "at_least", use.AtLeast, BuiltAgainst)

	if use.AtLeast != "" {
		isStated := slices.ContainsFunc(c.Versions, func(source VersionSource) bool { return source.Of == use.Library })
		v.require(isStated, "at_least needs an entry of versions with `of: %s`", use.Library)
	}
	if use.As != "" {
		v.require(use.How == Opened && path.Ext(use.As) == ".so", "`as` goes with dlopen, and ends in .so")
	}
	if use.How == Preloaded {
		v.require(len(c.Searches) > 0, "preload needs searches")
	}
	if use.How == OwnCUDA {
		v.require(c.Role == Library, "only a library can have %s", OwnCUDA)
	}
}
