package assess

import (
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/check"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/fit"
	"github.com/gpucompat/gpucompat/matrix/internal/host"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
)

// Environment is the root of a tree: members, and the libraries that they load, each with its
// findings on one host.
type Environment struct {
	Stack   *stack.Environment
	Members []*Member

	// Findings are those of the whole tree, as they bear on the environment.
	Findings finding.List
	// Verdict also takes the host's findings into account.
	Verdict finding.Verdict
}

// Member is a component that counts, with what it loads.
type Member struct {
	Stack     *stack.Member
	Component *Component
	// Libraries are the components behind its links, each once.
	Libraries []*Component
	// Findings are its own and those of its links and libraries, as they bear on the member.
	Findings finding.List

	// isReliedOn is set if another member has taken over its failure, if it has one.
	isReliedOn bool
}

// Component is a member or a library, by itself.
type Component struct {
	Stack    *stack.Component
	Files    []check.File
	Findings finding.List
}

// Works reports whether the member can use the GPU.
func (m *Member) Works() bool { return m.Findings.Verdict().UsesGPU() }

// buildEnvironment builds the tree of one environment on a cluster, and folds it.
func (a *Image) buildEnvironment(env *stack.Environment, cluster Cluster) *Environment {
	built := &Environment{Stack: env}

	// Where nothing asks for a driver, a wrong one does no harm.
	var shared host.Libcuda
	var driverFindings finding.List
	if len(env.Members) > 0 {
		shared, driverFindings = a.libcuda(cluster.Host, env.Libcuda)
	}

	for _, member := range env.Members {
		b := memberBuilder{image: a, env: env, member: member, cluster: cluster, driver: shared.Driver}
		built.Members = append(built.Members, b.build())
	}

	addReliances(built.Members, cluster.Host.GPU())

	var ofPrograms finding.List
	for _, program := range env.Programs {
		b := memberBuilder{image: a, env: program.In, member: program.Member, cluster: cluster}
		ofPrograms = append(ofPrograms, check.RootCauses(b.links(program.Opened))...)
	}

	built.Findings = a.foldEnvironment(built, cluster.Host.GPU(), driverFindings, ofPrograms)
	return built
}

// addReliances gives each member the failures of the others that its `needs` name.
func addReliances(members []*Member, gpu knowledge.Capability) {
	built := map[*stack.Member]*Member{}
	for _, member := range members {
		built[member.Stack] = member
	}

	for _, member := range members {
		for _, row := range member.Stack.Prerequisites {
			if row.Other != nil && row.GPUs.Contains(gpu.CC) {
				other := built[row.Other]
				other.isReliedOn = true
				member.Findings = slices.Concat(member.Findings, check.UnmetReliance(member.Stack, row, other.Findings))
			}
		}
	}
}

// libcuda decides which libcuda a process gets on a host after its search, and checks it.
func (a *Image) libcuda(h host.Host, search stack.LibcudaSearch) (host.Libcuda, finding.List) {
	drivers := a.drivers
	drivers.Search = search

	in := check.LibcudaInput{Image: a.Image, Host: h, Search: search, Libcuda: h.Libcuda(&a.Data.Platform, drivers)}
	return in.Libcuda, check.Run(check.PerLibcuda, in)
}

// memberBuilder builds one member's branch of the tree.
type memberBuilder struct {
	image   *Image
	env     *stack.Environment
	member  *stack.Member
	cluster Cluster
	driver  host.Driver

	libraries []*Component
	libraryOf map[*stack.Component]*Component
}

func (b *memberBuilder) build() *Member {
	b.libraryOf = map[*stack.Component]*Component{}

	// Its own search path can lead to another driver than the environment's.
	var driverFindings finding.List
	if b.member.Libcuda != nil {
		var own host.Libcuda
		own, driverFindings = b.image.libcuda(b.cluster.Host, *b.member.Libcuda)
		b.driver = own.Driver
	}

	own, ofLinks := b.component(b.member.Component, b.member.Parts)
	own.Findings = append(driverFindings, own.Findings...)
	findings := foldMember(b.member, own, ofLinks, b.links(b.member.Opened))

	return &Member{Stack: b.member, Component: own, Libraries: b.libraries, Findings: findings}
}

// component checks the member or one of its libraries. For the member, it also returns the findings
// of what its parts load, weighed by how much each part is needed.
func (b *memberBuilder) component(c *stack.Component, parts []stack.Part) (*Component, finding.List) {
	in := check.ComponentInput{
		Image:       b.image.Image,
		Environment: b.env,
		Component:   c,
		Member:      b.member,
		GPU:         b.cluster.Host.GPU(),
		Driver:      b.driver,
	}

	var ofLinks finding.List
	for i := range parts {
		files := fitFiles(in, &parts[i])
		if need := files[0].Need; need != knowledge.Peripheral {
			best, ofBest := b.bestVariant(in, files)
			files[best].Counts = true
			ofLinks = append(ofLinks, check.Weigh(ofBest, need, parts[i].Serves)...)
		}
		in.Files = append(in.Files, files...)
	}

	findings := check.Run(check.PerComponent, in)
	return &Component{Stack: c, Files: in.Files, Findings: findings}, ofLinks
}

// fitFiles fits each variant of a part to the GPU. A part that is only used on other GPUs is
// peripheral on this one.
func fitFiles(in check.ComponentInput, part *stack.Part) []check.File {
	need := part.Need
	if !part.GPUs.Contains(in.GPU.CC) {
		need = knowledge.Peripheral
	}

	device := fit.Device{Platform: &in.Data.Platform, GPU: in.GPU, Driver: in.Driver}
	files := make([]check.File, len(part.Files))
	for i, file := range part.Files {
		files[i] = check.File{File: file, Part: part, Need: need}
		if in.Component.IsUnknown() {
			files[i].Fit = device.Together(file)
		} else {
			files[i].Fit = device.File(file, in.Component.Known.IsNVIDIALibrary())
		}
	}
	return files
}

// bestVariant returns the index of the variant that fares best together with what it loads, and the
// findings of those links. Of a program that is built in the folders sm_80 and sm_90, the job is
// taken to start the one that fits.
func (b *memberBuilder) bestVariant(in check.ComponentInput, files []check.File) (best int, ofBest finding.List) {
	var bestVerdict finding.Verdict
	for i, file := range files {
		var ofLinks finding.List
		if in.IsMember() {
			ofLinks = b.links(b.member.Links[file.File])
		}
		if len(files) == 1 {
			return 0, ofLinks
		}

		verdict := finding.Worst(check.FileFindings(in, file).Verdict(), ofLinks.Verdict())
		if i == 0 || verdict.BetterThan(bestVerdict) {
			best, ofBest, bestVerdict = i, ofLinks, verdict
		}
	}
	return best, ofBest
}

// links returns the findings of some of the member's links, and of the libraries behind them.
func (b *memberBuilder) links(links []*stack.Link) finding.List {
	var findings finding.List
	for _, link := range links {
		switch {
		case b.env.LibrariesOnly() && b.env.HasMember(link.Copy):
			// In a base image, each library is a member and answers for itself.
		case link.Copy == nil:
			findings = append(findings, foldMissingLink(b.member, link, b.checkLink(link))...)
		default:
			findings = append(findings, foldLink(b.member, link, b.library(link.Copy), b.checkLink(link))...)
		}
	}
	return findings
}

// library checks a copy once, however many of the member's files load it.
func (b *memberBuilder) library(c *stack.Component) *Component {
	if b.libraryOf[c] == nil {
		library, _ := b.component(c, c.Parts)
		b.libraryOf[c] = library
		b.libraries = append(b.libraries, library)
	}
	return b.libraryOf[c]
}

// checkLink runs the checks of a link once for all clusters with the same modules,
// since they read nothing else of a host.
func (b *memberBuilder) checkLink(link *stack.Link) finding.List {
	key := linkKey{link: link, modules: b.cluster.ModulesKey}
	if findings, done := b.image.linkFindings[key]; done {
		return findings
	}

	findings := check.Run(check.PerLink, check.LinkInput{
		Image:       b.image.Image,
		Environment: b.env,
		Member:      b.member,
		Link:        link,
		Launcher:    b.cluster.Host.Launcher,
		Modules:     b.cluster.Modules,
	})
	b.image.linkFindings[key] = findings
	return findings
}
