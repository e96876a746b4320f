package builds

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/installer"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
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

// neededPins returns the build's pins, which keep cuDNN old enough for some GPUs. Another package may fix an
// older one than the build was measured with, as TensorFlow's extra does. No pin is then needed, or possible.
func (p *planner) neededPins() []string {
	wheel, _ := pep508.CutName(knowledge.Embedded().Named(knowledge.CuDNN).WheelFor(p.Build.CUDA).Requirement)
	isOlder := func(bound Bound) bool {
		fixed := version.Parse(strings.TrimPrefix(bound.Pin.Versions, "=="))
		return bound.Pin.Name == wheel && bound.Pin.IsExact() && fixed.Below(p.Build.CuDNN)
	}
	if p.Build.Manager == installer.Conda || !slices.ContainsFunc(p.setup.Bounds, isOlder) {
		return p.Build.Pins
	}

	p.Unmeasured = append(p.Unmeasured, "the cuDNN that another package fixes")
	return nil
}

// planLibraries keeps the installed build, and changes only the libraries and tools that go with it.
func (p *planner) planLibraries() {
	b, s := p.Build, p.setup

	if len(p.pins) > 0 && b.CuDNN.Compare(s.CuDNN.Cut(len(b.CuDNN))) != 0 {
		p.install(p.pins...)
		p.Parts = append(p.Parts, "cuDNN "+b.CuDNN.String())
	}
	for _, want := range p.parse(b.Requires...) {
		if installed := s.Versions[want.Name]; p.isBrought(want.Name) && want.Refuses(installed) {
			p.install(want.text)
			p.Parts = append(p.Parts, want.text)
		}
	}

	switch {
	case s.LacksLibraries:
		p.Edit.Install = slices.Concat(b.Specs, p.Edit.Install)
		p.Parts = append(p.Parts, "its own CUDA libraries")
	case len(p.Parts) == 0 && len(b.Pins) == 0 && s.CuDNN.Below(b.CuDNN) && p.refreshLibraries():
		p.install(b.Specs...)
		p.Parts = append(p.Parts, "the newest CUDA libraries")
	}
	p.keep(b.Package)
}

// keep leaves the framework or a companion as it is, and so with its own faults.
func (p *planner) keep(name string) {
	for i, standing := range p.today {
		p.Verdicts[i] = finding.Worst(p.Verdicts[i], cmp.Or(standing.Own[name], finding.Runs))
	}
}

// planFramework replaces the framework.
func (p *planner) planFramework() {
	b, s := p.Build, p.setup
	for _, spec := range b.Specs {
		p.install(p.overVariant(spec))
	}
	p.install(p.pins...)
	p.refreshLibraries()

	if !s.keepsABI(b) {
		p.Rebuild = s.Extensions
	}
	if b.Manager == s.Manager {
		p.Edit.Uninstall = p.leftovers()
	}
}

// refreshLibraries has an old library that lacks a GPU taken anew. A build such as JAX's takes any cuDNN 9, so
// an installer would keep the one that is there. It returns false where that is not needed.
func (p *planner) refreshLibraries() bool {
	pinsThem := slices.ContainsFunc(p.parse(p.Build.Requires...), func(want requirement) bool {
		return want.IsExact() && slices.Contains(p.setup.Libraries, want.Name)
	})
	keepsThem := p.Build.Manager == installer.Pip && p.Build.CUDA.Cut(1).Agrees(p.setup.CUDA) && !pinsThem

	if keepsThem && p.setup.HasFaultyLibrary && len(p.Build.Pins) == 0 {
		p.Edit.Refresh = p.setup.Libraries
	}
	return len(p.Edit.Refresh) > 0
}

// leftovers are the installed packages that would have the same files as the new ones: tensorflow-cpu beside
// tensorflow, or nvidia-cudnn-cu12 beside nvidia-cudnn-cu13. An installer does not remove them by itself.
func (p *planner) leftovers() []string {
	b, s := p.Build, p.setup

	var names []string
	isLeft := func(name string) bool {
		// jax-cuda12-plugin comes and goes with its CUDA major.
		isPlugin := p.isBrought(name) && b.CUDA.Cut(1).Agrees(s.CUDA)
		// A build from source can have the version of PyPI's, and pip would keep it.
		isMistaken := slices.Contains(p.Edit.Install, name+"=="+s.Versions[name])
		return isMistaken || !p.installs(name) && p.wanted(name) == nil && !isPlugin
	}
	if b.Manager == installer.Pip && slices.ContainsFunc(s.Own, isLeft) {
		// Removing one deletes the files that it shares with the others.
		names = slices.Clone(s.Own)
	}

	for _, name := range s.Libraries {
		if p.wouldOverwrite(name) {
			names = append(names, name)
		}
	}
	return names
}

// majorInName captures the end of nvidia-cudnn-cu13.
var majorInName = regexp.MustCompile(`-cu(\d\d)$`)

// wouldOverwrite reports whether the build brings a library's wheel for another CUDA major, with the same files.
func (p *planner) wouldOverwrite(wheel string) bool {
	cuda := p.setup.CUDA
	if match := majorInName.FindStringSubmatch(wheel); match != nil {
		cuda = version.Parse(match[1])
	}

	library := knowledge.Embedded().ByPackage(wheel)
	old, next := library.WheelFor(cuda), library.WheelFor(p.Build.CUDA)
	return old.Folder == next.Folder && old.Requirement != next.Requirement
}

// overVariant makes a requirement take effect over an installed variant. torch==2.8.0 is met by 2.8.0+cpu, and
// torch===2.8.0 only by PyPI's own.
func (p *planner) overVariant(spec string) string {
	_, variant, isVariant := strings.Cut(p.setup.Versions[p.parse(spec)[0].Name], "+")
	if !isVariant || p.Build.Manager != installer.Pip {
		return spec
	}

	p.Edit.OldVariant = "+" + variant
	if strings.Contains(spec, "+") {
		return spec
	}
	return strings.Replace(spec, "==", "===", 1)
}

// planCompanion moves a companion to the release that goes with the build, unless it can stay.
func (p *planner) planCompanion(name string) {
	b, s := p.Build, p.setup
	installed, c := s.Versions[name], b.companion(name)

	// A variant such as +cu128 is for one CUDA release, as are all of conda's builds.
	isForOneCUDA := c == nil || b.Manager == installer.Conda || strings.Contains(installed+c.Version, "+")
	mustMove := !s.has(b) && (isForOneCUDA || !s.keepsABI(b) || b.Version.Compare(s.Version) != 0)
	isFaulty := slices.ContainsFunc(p.today, func(t Standing) bool { return t.Own[name] != "" })

	switch {
	case mustMove && c == nil && b.Manager == installer.Conda:
		// conda's packages state which build of the framework they need, so its solver finds the right one.
		p.install(name + "=*=cuda*")
		p.Unmeasured = append(p.Unmeasured, name)
		return
	case mustMove && c == nil:
		p.Obstacle = &Obstacle{Why: "no build of " + name + " is known for it", WayOut: "Do without " + name}
		return
	case !mustMove && (!isFaulty || c == nil || c.Version == installed):
		p.keep(name)
		return
	case b.Manager == installer.Conda:
		p.install(name + "=" + c.Version + "=cuda*")
	default:
		p.install(p.overVariant(name + "==" + c.Version))
	}

	if s.has(b) {
		p.Parts = append(p.Parts, name+" "+c.Version)
	}
	p.wants, p.pythons = append(p.wants, p.parse(c.Requires...)...), append(p.pythons, c.Pythons)
	for i, standing := range p.today {
		p.Verdicts[i] = finding.Worst(p.Verdicts[i], c.on(standing.Host))
	}
}

// planFollower counts on the kernels that an extension has for the build's CUDA, or else upgrades it.
func (p *planner) planFollower(follower Follower) {
	verdicts, isRecentEnough := follower.With(p.Build.CUDA)
	if !isRecentEnough && !p.setup.has(p.Build) {
		p.upgrade(follower.Upgrade)
		return
	}
	for i, verdict := range verdicts {
		p.Verdicts[i] = finding.Worst(p.Verdicts[i], verdict)
	}
}

// upgrade asks for a later release of a package that the catalogue does not have.
func (p *planner) upgrade(requirement string) {
	if !slices.Contains(p.Edit.Install, requirement) {
		name, _ := pep508.CutName(requirement)
		p.install(requirement)
		p.Unmeasured = append(p.Unmeasured, name)
	}
}

// planNeeds adds the bounds that the data knows and the build does not state, such as NumPy 1 for PyTorch 2.2.
func (p *planner) planNeeds() {
	for _, need := range p.setup.Framework.Needs {
		installed := p.setup.Versions[need.Package]
		if installed == "" || !need.Versions.Contains(p.Build.Version) || need.Range.Contains(version.Parse(installed)) {
			continue
		}

		// If the build's own bound rules the installed release out, the installer changes that by itself.
		if want := p.wanted(need.Package); want == nil || !want.Refuses(installed) {
			p.install(need.Package + need.Range.Specifiers())
		}
	}
}

// planProjectPins changes those of the project's lines with which the change would not resolve.
func (p *planner) planProjectPins() {
	s := p.setup
	installs := p.parse(p.Edit.Install...)
	replacesLibraries := p.Parts == nil || len(p.Edit.Refresh) > 0

	for _, line := range s.Pins {
		i := slices.IndexFunc(installs, func(r requirement) bool { return r.Name == line.Name })
		want := p.wanted(line.Name)
		if k := slices.IndexFunc(p.wants, func(r requirement) bool { return r.Name == line.Name && p.conflict(line, r.Pin) }); k >= 0 {
			want = &p.wants[k]
		}
		isOwn := slices.Contains(s.Own, line.Name)
		goesWithIt := isOwn || p.isBrought(line.Name)

		switch {
		case i >= 0:
			isMeantToMove := line.IsExact() && (i == 0 || goesWithIt || slices.Contains(s.Companions, line.Name))
			if !isMeantToMove && p.conflict(line, installs[i].Pin) {
				p.movedPins++
			}
		case want != nil && p.conflict(line, want.Pin):
			p.install(want.text)
			if !goesWithIt {
				p.movedPins++
			}
		case replacesLibraries && goesWithIt && (want == nil || slices.Contains(p.Edit.Refresh, line.Name)):
			if !slices.Contains(p.Edit.Drop, line.Name) {
				p.Edit.Drop = append(p.Edit.Drop, line.Name)
			}
		}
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
