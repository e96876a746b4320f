package advise

import (
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// This file chooses the targets to rebuild a package for.

// rebuildKey is the same for the nodes that get the same targets to rebuild a package for.
type rebuildKey struct{ environment, name, gpu, driver, group string }

// targetsFor returns those of all the clusters on which a rebuilt package can be of use, so that building it
// for one loses no other. known is nil for a package that the data does not have.
func (a *Adviser) targetsFor(environment string, known *knowledge.Component, failing int) string {
	var gpus []knowledge.Capability
	for i, node := range a.nodes {
		isMadeForIt := known == nil || known.GPUs.Contains(node.GPU.CC)
		isFramework := known != nil && known.Role == knowledge.Framework
		goesAlong := isFramework || a.sharesFramework(environment, failing, i)
		if i == failing || isMadeForIt && goesAlong && sharesToolkit(node.GPU, a.nodes[failing].GPU) {
			gpus = append(gpus, node.GPU)
		}
	}
	return targetList(gpus)
}

// sharesFramework reports whether the frameworks that a node has, or is advised to take, serve another node too.
// An extension is compiled with its framework's toolkit, which may not know any other GPU.
func (a *Adviser) sharesFramework(environment string, node, other int) bool {
	env := a.environment(other, environment)
	if env == nil {
		return false
	}

	for _, member := range env.Members {
		if member.Stack.Known.Role != knowledge.Framework || !member.Stack.Primary {
			continue
		}

		serves := member.Works()
		if fw := a.framework(node, frameworkKey{environment: environment, name: member.Stack.Known.Name}); fw != nil {
			if image := fw.choice.Of(fw.poolOf[node]); image.Option.Build != nil {
				serves = fw.choice.Of(fw.poolOf[other]).Option == image.Option
			}
		}
		if !serves {
			return false
		}
	}
	return true
}

// sharesToolkit reports whether some CUDA release knows both GPUs. None has sm_35 and sm_120.
func sharesToolkit(a, b knowledge.Capability) bool {
	return !a.IsDroppedBy(b.FirstCUDA) && !b.IsDroppedBy(a.FirstCUDA)
}

// targetList is such as "sm_70, sm_80".
func targetList(gpus []knowledge.Capability) string {
	slices.SortFunc(gpus, func(a, b knowledge.Capability) int { return version.Version.Compare(a.CC, b.CC) })

	var targets []string
	for _, gpu := range gpus {
		targets = append(targets, gpu.Target())
	}
	return strings.Join(slices.Compact(targets), ", ")
}
