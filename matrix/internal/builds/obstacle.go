package builds

import (
	"fmt"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Obstacle keeps a change from being made as the setup is.
type Obstacle struct {
	// Why follows "…, but". WayOut starts a sentence with a verb.
	Why, WayOut string
}

// newestMinor bounds the search for a Python 3 that a change is published for.
const newestMinor = 30

// platformObstacle holds a change against the Python and the glibc. A migration makes a new environment, and so
// chooses its own Python.
func (p *planner) platformObstacle() *Obstacle {
	b, s := p.Build, p.setup
	if s.Glibc != 0 && s.Glibc < b.Glibc {
		return &Obstacle{
			Why:    fmt.Sprintf("it needs glibc 2.%d, not 2.%d", b.Glibc, s.Glibc),
			WayOut: "Start from a newer base image",
		}
	}

	var pythons []version.Version
	for minor := range newestMinor {
		python := version.Of(3, minor)
		if !slices.ContainsFunc(p.pythons, func(r version.Range) bool { return !r.Contains(python) }) {
			pythons = append(pythons, python)
		}
	}
	if len(pythons) == 0 {
		return &Obstacle{Why: "its companions are published for other Pythons", WayOut: "Do without them"}
	}

	// The nearest is the first that is not older, or else the newest.
	i, isPublished := slices.BinarySearchFunc(pythons, s.Python, version.Version.Compare)
	nearest := pythons[min(i, len(pythons)-1)]

	switch {
	case b.Manager != s.Manager:
		p.Edit.Python = nearest.String()
	case s.Python.IsZero():
	case !isPublished && s.SolvesPython:
		p.install("python=" + nearest.String())
		p.movedPins++
	case !isPublished:
		return &Obstacle{
			Why:    fmt.Sprintf("no build of it is known for Python %s", s.Python),
			WayOut: fmt.Sprintf("Change to Python %s", nearest),
		}
	case s.OldestPython.Below(pythons[0]):
		p.Edit.RequiresPython = ">=" + pythons[0].String()
		p.movedPins++
	}
	return nil
}

// packageObstacle holds a change against the packages that would stay.
func (p *planner) packageObstacle() *Obstacle {
	b, s := p.Build, p.setup

	changed := slices.Concat(p.parse(p.Edit.Install...), p.wants)
	for _, bound := range s.Bounds {
		// The framework has other names in conda, and as a CPU build.
		refuses := slices.Contains(s.Own, bound.Pin.Name) && bound.Pin.Refuses(b.Version.String())
		conflicts := func(r requirement) bool { return r.Name == bound.Pin.Name && p.conflict(bound.Pin, r.Pin) }
		if refuses || slices.ContainsFunc(changed, conflicts) {
			return &Obstacle{
				Why:    fmt.Sprintf("%.100s requires %.100s", bound.By, bound.Pin),
				WayOut: "Change to a release of that package which allows it",
			}
		}
	}

	for _, other := range s.Borrowers {
		needs := ""
		if !b.CUDA.Cut(1).Agrees(other.CUDA) {
			needs = fmt.Sprintf("the libraries of CUDA %d", other.CUDA.Part(0))
		} else if !other.CuDNN.IsZero() && (!b.CuDNN.Cut(1).Agrees(other.CuDNN) || b.CuDNN.Below(other.CuDNN)) {
			needs = "cuDNN " + other.CuDNN.String()
		}

		if needs != "" {
			return &Obstacle{
				Why:    fmt.Sprintf("%.100s needs %s, which it would replace", other.Title, needs),
				WayOut: "Move that package to an environment of its own",
			}
		}
	}
	return nil
}
