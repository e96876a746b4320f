package advise

import (
	"cmp"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/assess"
	"github.com/gpucompat/gpucompat/matrix/internal/builds"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
)

// mendedByBuild are the codes of what another build of a framework can mend.
var mendedByBuild = []finding.Code{
	finding.NoKernel, finding.NeedsJIT, finding.JITFails, finding.UnsupportedGPU, finding.KnownBug,
	finding.DriverTooOld, finding.PTXTooNew, finding.CompilerTooOld, finding.CPUBuild, finding.OtherVendor,
}

// frameworkKey names a framework of one environment.
type frameworkKey struct{ environment, name string }

// framework is one that the catalogue has builds of, with the choice among them.
type framework struct {
	*Adviser
	catalogue *builds.Catalogue
	stack     *stack.Stack
	// env is as it was assessed on node, the first to ask.
	node      int
	env       *assess.Environment
	component *stack.Component
	// libraries are the copies that it loads.
	libraries []*stack.Component

	setup  *builds.Setup
	choice *builds.Choice
	// pools has the nodes of each pool of the choice, and poolOf the pool of each node.
	pools  [][]int
	poolOf []int
	// advice is that for each change, once it is written.
	advice map[*builds.Change]finding.Advice
}

// frameworkOf returns the framework whose change may mend a finding, or nil.
func (a *Adviser) frameworkOf(node int, f finding.Finding) *framework {
	known := a.nodes[node].Stack.Data.Named(cmp.Or(f.Member, f.Component))
	if known == nil || !f.LowersVerdict() {
		return nil
	}

	fw := a.framework(node, frameworkKey{environment: f.Environment, name: cmp.Or(known.Extends, known.Name)})
	if fw == nil || !fw.mends(f) && !fw.supersedes(node, f) {
		return nil
	}
	return fw
}

// supersedes reports whether a finding is about what the installed build needs, such as NumPy 1 or ptxas, while
// the node is to install a whole build anyway. That brings what it needs itself.
func (fw *framework) supersedes(node int, f finding.Finding) bool {
	change := fw.choice.Of(fw.poolOf[node]).Option
	if f.Member != fw.name() || change.Build == nil {
		return false
	}

	// What PyTorch lacks is Triton's C compiler, which comes with no build.
	needsTool := slices.ContainsFunc(fw.component.Known.Needs, func(need knowledge.Prerequisite) bool { return need.Tool != "" })
	isWhole := change.Parts == nil || fw.setup.LacksLibraries
	return f.Code == finding.BrokenPin && change.Parts == nil || f.Code == finding.MissingTool && needsTool && isWhole
}

// framework weighs each once.
func (a *Adviser) framework(node int, key frameworkKey) *framework {
	if _, isWeighed := a.frameworks[key]; !isWeighed {
		a.frameworks[key] = a.weigh(node, key)
	}
	return a.frameworks[key]
}

// weigh returns nil unless the environment has the framework as a Python package, and the catalogue has builds of it.
func (a *Adviser) weigh(node int, key frameworkKey) *framework {
	fw := &framework{Adviser: a, stack: a.nodes[node].Stack, node: node}
	fw.env = a.environment(node, key.environment)
	fw.component = softwareNamed(fw.env.Stack, key.name)
	if fw.component == nil || fw.component.Site == "" {
		return nil
	}

	fw.catalogue = builds.Embedded()
	candidates := fw.catalogue.Of(key.name, a.cudaMajors)
	if len(candidates) == 0 {
		return nil
	}

	for _, member := range fw.env.Members {
		if member.Stack.Component == fw.component {
			for _, library := range member.Libraries {
				fw.libraries = append(fw.libraries, library.Stack)
			}
		}
	}

	fw.setup = fw.describe()
	var today []builds.Standing
	for _, node := range a.nodes {
		today = append(today, fw.standingOn(node))
	}

	// A release from before the catalogue has a CUDA build of its own, which is the smaller change.
	if fw.setup.IsCPUBuild && fw.setup.Version.Below(candidates[len(candidates)-1].Version) {
		return nil
	}

	changes := fw.catalogue.Changes(candidates, fw.setup, today)
	fw.pools = a.pools(changes)
	for pool, nodes := range fw.pools {
		fw.poolOf = append(fw.poolOf, slices.Repeat([]int{pool}, len(nodes))...)
	}
	fw.advice = map[*builds.Change]finding.Advice{}
	fw.choice = builds.Choose(changes, fw.setup, today, fw.pools)
	return fw
}

func (fw *framework) name() string { return fw.component.Known.Name }

// mends reports whether a finding goes away with the framework, its companions and what it brings.
func (fw *framework) mends(f finding.Finding) bool {
	software := cmp.Or(f.Member, f.Component)
	isOfLibrary := slices.ContainsFunc(fw.libraries, func(c *stack.Component) bool { return c.Known.Name == f.Component })

	switch {
	case f.Environment != fw.env.Stack.Path || !f.LowersVerdict() || f.Limit == finding.Unknown:
		return false
	case fw.isFollower(software) && f.Component == software:
		return f.Code == finding.NoKernel || f.Code == finding.NeedsJIT || f.Code == finding.MissingLibrary
	case slices.Contains(mendedByBuild, f.Code):
		// Of the compilers, only a wheel for the build's own CUDA major is replaced with it.
		isOwnCompiler := f.Code != finding.CompilerTooOld && stack.Within(f.Path, fw.component.Site)
		return (fw.moves(software) || isOfLibrary) && (f.Remedy.Kind != finding.Install || isOwnCompiler)
	case software == fw.name():
		return f.IsAbsentLibrary
	default:
		return fw.moves(software) && (f.IsOfOtherRelease || f.IsAbsentLibrary)
	}
}

func (fw *framework) isFollower(name string) bool {
	return slices.ContainsFunc(fw.setup.Followers, func(follower builds.Follower) bool { return follower.Name == name })
}

// standingOn also notes in the setup what the node's findings say of the framework's libraries.
func (fw *framework) standingOn(node Node) builds.Standing {
	standing := builds.Standing{Host: node.Host, Verdict: finding.Runs, Own: map[string]finding.Verdict{}}

	// A companion for another release must move, even where other faults hide what that costs.
	for _, member := range fw.env.Stack.Members {
		if member.BrokenPin != nil && slices.Contains(fw.setup.Companions, member.Known.Name) {
			standing.Own[member.Known.Name] = finding.Runs
		}
	}

	for _, f := range node.Assessed.Findings.Keep(fw.mends) {
		standing.Verdict = finding.Worst(standing.Verdict, f.Verdict())

		software := cmp.Or(f.Member, f.Component)
		isCompanion := slices.Contains(fw.setup.Companions, software)
		switch known := fw.stack.Data.Named(f.Component); {
		case fw.isFollower(software):
		case f.Code == finding.CPUBuild && software == fw.name():
			// That holds too where a CPU package has replaced its files.
			fw.setup.IsCPUBuild = true
		case f.Component == software && (isCompanion || software == fw.name()), isCompanion && f.IsAbsentLibrary:
			standing.Own[software] = finding.Worst(cmp.Or(standing.Own[software], finding.Runs), f.Verdict())
		case f.IsAbsentLibrary:
			fw.setup.LacksLibraries = true
		case known != nil && known.Role == knowledge.Library:
			fw.setup.HasFaultyLibrary = true
		}
	}
	return standing
}

// pools groups the nodes by row. Where no build serves a whole group, each of its clusters stands alone.
func (a *Adviser) pools(changes []*builds.Change) [][]int {
	var rows [][]int
	for i, node := range a.nodes {
		if i == 0 || node.Row != a.nodes[i-1].Row {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], i)
	}

	var pools [][]int
	for _, row := range rows {
		serves := func(change *builds.Change) bool {
			return !slices.ContainsFunc(row, func(node int) bool { return change.Verdicts[node] != finding.Runs })
		}
		if slices.ContainsFunc(changes, serves) {
			pools = append(pools, row)
		} else {
			pools = slices.AppendSeq(pools, slices.Chunk(row, 1))
		}
	}
	return pools
}
