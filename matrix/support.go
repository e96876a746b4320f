package matrix

import (
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/assess"
	"github.com/gpucompat/gpucompat/matrix/internal/check"
	"github.com/gpucompat/gpucompat/matrix/internal/fit"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
)

// reportSupports lists each member of an environment, followed by the libraries
// that it loads. A library is listed again only if it fares differently.
func reportSupports(listing componentListing, env *assess.Environment) []ComponentSupport {
	type entry struct {
		component *stack.Component
		support   Support
	}
	listed := map[entry]bool{}

	var supports []ComponentSupport
	add := func(c *stack.Component, support ComponentSupport) {
		support.Index, support.Environment = listing[c], env.Stack.Path
		supports = append(supports, support)
		listed[entry{component: c, support: support.Support}] = true
	}

	for _, member := range env.Members {
		own := componentSupport(member.Component)
		if !member.Works() {
			own.Support, own.Target = None, ""
		}
		add(member.Component.Stack, own)

		for _, library := range member.Libraries {
			loaded := componentSupport(library)
			loaded.LoadedBy = member.Stack.Known.Name
			if !listed[entry{component: library.Stack, support: loaded.Support}] {
				add(library.Stack, loaded)
			}
		}
	}
	return supports
}

// componentSupport says how a component serves the GPU, and through which target.
func componentSupport(c *assess.Component) ComponentSupport {
	support := ComponentSupport{
		Name:     c.Stack.Known.Name,
		Support:  supportOf(c.Findings.Verdict()),
		Optional: c.Stack.Known.Need == knowledge.Peripheral,
	}

	// The component's target is that of its largest file that counts. If it needs the
	// JIT, that is among the files that do.
	var largest int64
	for _, file := range c.Files {
		if !stack.MayHaveKernels(file.File) {
			continue
		}

		ofFile := fileSupport(file)
		support.Files = append(support.Files, ofFile)

		isTypical := support.Support != ThroughPTX || ofFile.Support == ThroughPTX
		if size := fit.DeviceBytes(file.File); file.Counts && isTypical && size >= largest {
			support.Target, largest = ofFile.Target, size
		}
	}

	if support.Support == None || c.Findings.Disables() {
		support.Support, support.Target = None, ""
	}

	// PTX by design leaves the verdict as it is, and is PTX all the same.
	if support.Support == Native && strings.HasPrefix(support.Target, "compute") {
		support.Support = ThroughPTX
	}
	return support
}

func fileSupport(file check.File) FileSupport {
	support := FileSupport{
		Path:     file.File.Path,
		Layer:    file.File.Layer,
		Support:  supportOf(file.Fit.Verdict),
		Optional: !file.Counts,
	}

	if file.File.Damage != "" {
		support.Support = Unreadable
	} else if file.Fit.Target.Arch != 0 {
		support.Target = file.Fit.Target.String()
	}
	return support
}

func supportOf(verdict Verdict) Support {
	switch verdict {
	case Runs:
		return Native
	case JIT:
		return ThroughPTX
	case Unknown:
		return Unreadable
	default:
		return None
	}
}
