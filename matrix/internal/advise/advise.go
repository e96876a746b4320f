// Package advise completes the remedies of an image's findings. A check sees one host and no installer. Which
// build to take and which targets to compile for depend on all the clusters, and the words on the installer.
package advise

import (
	"github.com/gpucompat/gpucompat/matrix/internal/assess"
	"github.com/gpucompat/gpucompat/matrix/internal/builds"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
)

// Node is one cluster that an image was judged on.
type Node struct {
	Name string
	// Row names the cluster or the group that it is listed for. A job may land on any node of a row.
	Row  string
	Host builds.Host
	GPU  knowledge.Capability

	Stack    *stack.Stack
	Assessed assess.Result
}

// Adviser advises on one image.
type Adviser struct {
	nodes      []Node
	cudaMajors []int
	// isOneOfPlatforms is set for a list that is judged for another processor too.
	isOneOfPlatforms bool
	frameworks       map[frameworkKey]*framework
	targets          map[rebuildKey]string
}

// New takes all the nodes, those of a row side by side. Where a site names its CUDA majors, only those are advised.
func New(nodes []Node, cudaMajors []int, isOneOfPlatforms bool) *Adviser {
	return &Adviser{
		nodes:            nodes,
		cudaMajors:       cudaMajors,
		isOneOfPlatforms: isOneOfPlatforms,
		frameworks:       map[frameworkKey]*framework{},
		targets:          map[rebuildKey]string{},
	}
}

// For returns the advice on a finding of one of the nodes, all but that on its driver.
func (a *Adviser) For(node int, f finding.Finding) finding.Advice {
	advice := finding.Advice{Explanation: f.Explanation, Remedy: f.Remedy, Notes: f.Notes}
	env := a.environment(node, f.Environment)
	if env == nil {
		return advice
	}
	s := a.nodes[node].Stack

	if fw := a.frameworkOf(node, f); fw != nil {
		advice = fw.advise(node, f, advice)
	}

	remedy := &advice.Remedy
	if remedy.Kind == finding.Rebuild && remedy.Target != "" {
		n := a.nodes[node]
		key := rebuildKey{environment: f.Environment, name: remedy.Package.Name, gpu: remedy.Target, driver: n.Host.Driver.String()}
		if n.Row != n.Name {
			key.group = n.Row
		}
		if a.targets[key] == "" {
			a.targets[key] = a.targetsFor(f.Environment, s.Data.Named(key.name), node)
		}
		remedy.Target = a.targets[key]
	}
	if remedy.Step == (finding.Step{}) {
		a.addStep(&advice, node, env.Stack, softwareNamed(env.Stack, f.Member))
	}
	if s.Inventory.Plan != nil {
		remedy.Path, remedy.OtherPath = ownersPath(env.Stack, remedy.Path), ownersPath(env.Stack, remedy.OtherPath)
	}
	return advice
}

// environment is nil if the node has none at a path.
func (a *Adviser) environment(node int, path string) *assess.Environment {
	for _, env := range a.nodes[node].Assessed.Environments {
		if env.Stack.Path == path {
			return env
		}
	}
	return nil
}

// softwareNamed returns a member or a CPU build of an environment, or nil.
func softwareNamed(env *stack.Environment, name string) *stack.Component {
	for _, member := range env.Members {
		if member.Known.Name == name {
			return member.Component
		}
	}
	for _, c := range env.CPUBuilds {
		if c.Known.Name == name {
			return c
		}
	}
	return nil
}
