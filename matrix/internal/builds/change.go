package builds

import (
	"cmp"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/installer"
	"github.com/gpucompat/gpucompat/matrix/internal/pin"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Change turns a setup into one with a build of the catalogue.
type Change struct {
	// Build is nil for the change that leaves all as it is.
	Build *Build
	Edit  installer.Edit
	// Parts is set if the build is the installed one. It names what changes around that, such as "cuDNN 9.10.2".
	Parts []string
	// Rebuild are the titles of the extensions that must then be built again.
	Rebuild []string
	// Unmeasured names the packages whose release is left to the installer.
	Unmeasured []string
	// Wants are the bounds of all that it installs on other packages.
	Wants []pin.Pin
	// Obstacle is set if something else must change first.
	Obstacle *Obstacle
	// Verdicts are those of the framework with its companions, on each host.
	Verdicts []finding.Verdict

	// movedPins counts the project's bounds that it does not keep. An exact pin on the framework or on what
	// goes with it is not among them, since every change moves that.
	movedPins int
	// distance counts the releases between the installed one and the build's.
	distance int
}

// Changes returns one for each build that would do better on some host, the smallest first.
func (c *Catalogue) Changes(builds []*Build, setup *Setup, today []Standing) []*Change {
	releases := []version.Version{setup.Version}
	for _, build := range builds {
		releases = append(releases, build.Version)
	}
	slices.SortFunc(releases, version.Version.Compare)
	releases = slices.CompactFunc(releases, func(a, b version.Version) bool { return a.Compare(b) == 0 })
	place := func(v version.Version) int {
		i, _ := slices.BinarySearchFunc(releases, v, version.Version.Compare)
		return i
	}

	var changes []*Change
	conflicts := map[[2]pin.Pin]bool{}
	for _, build := range builds {
		p := planner{catalogue: c, setup: setup, today: today, conflicts: conflicts, Change: &Change{Build: build}}
		if p.plan() {
			p.distance = max(place(build.Version)-place(setup.Version), place(setup.Version)-place(build.Version))
			changes = append(changes, p.Change)
		}
	}

	slices.SortStableFunc(changes, func(a, b *Change) int {
		return cmp.Or(
			a.movedPins-b.movedPins,
			len(a.Rebuild)-len(b.Rebuild),
			len(a.Unmeasured)-len(b.Unmeasured),
			falseFirst(a.Parts == nil, b.Parts == nil),
			a.distance-b.distance,
			falseFirst(!a.Build.CUDA.Cut(1).Agrees(setup.CUDA), !b.Build.CUDA.Cut(1).Agrees(setup.CUDA)),
		)
	})
	return changes
}

// planner works out one change.
type planner struct {
	*Change
	catalogue *Catalogue
	setup     *Setup
	today     []Standing
	// conflicts remembers the answers of conflict for all builds, since most have the same requirements.
	conflicts map[[2]pin.Pin]bool

	// pins are those of the build that no other package has met already.
	pins []string
	// wants are the requirements of all that the change installs, and pythons the Pythons of each such package.
	wants   []requirement
	pythons []version.Range
}

// requirement is a pin, and the text that it was read from.
type requirement struct {
	pin.Pin
	text string
}

func (p *planner) parse(texts ...string) []requirement {
	var parsed []requirement
	for _, text := range texts {
		if read, ok := pin.Parse(string(p.Build.Manager), text); ok {
			parsed = append(parsed, requirement{Pin: read, text: text})
		}
	}
	return parsed
}

func (p *planner) conflict(a, b pin.Pin) bool {
	pair := [2]pin.Pin{a, b}
	if _, isKnown := p.conflicts[pair]; !isKnown {
		p.conflicts[pair] = a.ConflictsWith(b)
	}
	return p.conflicts[pair]
}

// plan returns false if the change would gain nothing.
func (p *planner) plan() bool {
	b := p.Build
	p.Edit = installer.Edit{Manager: b.Manager, Index: b.Index, CUDA: b.CUDA.String()}
	p.pins = p.neededPins()
	p.wants, p.pythons = p.parse(slices.Concat(p.pins, b.Requires)...), []version.Range{b.Pythons}
	for _, standing := range p.today {
		p.Verdicts = append(p.Verdicts, b.On(standing.Host))
	}

	if p.setup.has(b) {
		p.planLibraries()
	} else {
		p.planFramework()
	}
	for _, name := range p.setup.Companions {
		p.planCompanion(name)
	}
	for _, follower := range p.setup.Followers {
		p.planFollower(follower)
	}

	gains := false
	for i, standing := range p.today {
		// An older release is worth going back to only where all of it runs.
		if b.Version.Below(p.setup.Version) && p.Verdicts[i].WorseThan(finding.JIT) {
			p.Verdicts[i] = finding.Worst(p.Verdicts[i], standing.Verdict)
		}
		gains = gains || p.Verdicts[i].BetterThan(standing.Verdict)
	}
	if !gains || len(p.Edit.Install) == 0 {
		return false
	}

	p.planNeeds()
	for _, want := range p.wants {
		p.Wants = append(p.Wants, want.Pin)
	}
	ofPackages := p.packageObstacle()
	p.planProjectPins()
	p.Obstacle = cmp.Or(p.platformObstacle(), ofPackages, p.Obstacle)
	return true
}

// keep leaves the framework or a companion as it is, and so with its own faults.
func (p *planner) keep(name string) {
	for i, standing := range p.today {
		p.Verdicts[i] = finding.Worst(p.Verdicts[i], cmp.Or(standing.Own[name], finding.Runs))
	}
}

func (p *planner) install(requirements ...string) {
	for _, text := range requirements {
		if !slices.Contains(p.Edit.Install, text) {
			p.Edit.Install = append(p.Edit.Install, text)
		}
	}
}

func (p *planner) installs(name string) bool {
	return slices.ContainsFunc(p.parse(p.Edit.Install...), func(r requirement) bool { return r.Name == name })
}

// wanted returns the first bound that the change sets on a package, or nil.
func (p *planner) wanted(name string) *requirement {
	for i := range p.wants {
		if p.wants[i].Name == name {
			return &p.wants[i]
		}
	}
	return nil
}

func (p *planner) isBrought(name string) bool { return p.catalogue.IsBrought(p.Build.Package, name) }
