package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// versionRules applies the `rules` of the component's file in the data. They say what the bytes
// cannot show, such as that cuDNN 9.11 refuses a V100.
func versionRules(in ComponentInput) finding.List {
	var findings finding.List
	for i := range in.Component.Known.Rules {
		if rule := &in.Component.Known.Rules[i]; ruleApplies(in, rule) {
			findings = append(findings, ruleFinding(in, rule))
		}
	}
	return findings
}

// cudaForRules is the component's CUDA. A library seldom states more than its major, and its user
// then says the rest: libcufft.so for CUDA 11 under a PyTorch for 11.7 counts as 11.7.
func cudaForRules(in ComponentInput) version.Version {
	own, user := in.Stack.CUDAOn(in.Component, in.GPU), in.Member.CUDA
	if in.Component.Known.Role == knowledge.Library && len(own) < 2 && user.Agrees(own) {
		return user.Or(own)
	}
	return own
}

// ruleApplies reports whether all of a rule's conditions hold. One that the rule leaves out always
// does.
func ruleApplies(in ComponentInput, rule *knowledge.Rule) bool {
	c, cuda := in.Component, cudaForRules(in)

	if !rule.GPUs.Contains(in.GPU.CC) || !rule.CUDA.Contains(cuda) {
		return false
	}
	if !rule.Drivers.Contains(in.Driver.Version) {
		return false
	}
	isExcepted := !rule.UnlessVersions.IsZero() && rule.UnlessVersions.Contains(c.Release)
	if isExcepted || !rule.Versions.Contains(c.Release) {
		return false
	}
	if rule.UsedBy.Name != "" && !rule.UsedBy.Matches(in.Member.Known.Name, in.Member.Release) {
		return false
	}
	if rule.PredatesGPU && !cuda.Below(in.GPU.FirstCUDA) {
		return false
	}
	if rule.PostdatesDriver && !postdatesDriverAlone(in) {
		return false
	}

	isNamed := func(file *inventory.File) bool { return rule.HasFile.Match(file.Path) }
	if len(rule.HasFile) > 0 && !slices.ContainsFunc(c.Files, isNamed) {
		return false
	}
	return !rule.OnlyJIT || finding.Worst(kernels(in).Verdict(), declaredTargets(in).Verdict()) == finding.JIT
}

// postdatesDriverAlone is false where the framework needs as new a driver, and so has said it all.
func postdatesDriverAlone(in ComponentInput) bool {
	postdates := func(c *stack.Component) bool {
		return c != nil && !c.CUDA.IsZero() && in.Driver.Below(in.Data.Floor(in.Stack.CUDAOn(c, in.GPU)).Driver)
	}
	return postdates(in.Component) && !postdates(in.Member.Framework)
}

// ruleFinding words a rule. One without advice of its own gets that for a GPU without kernels.
func ruleFinding(in ComponentInput, rule *knowledge.Rule) finding.Finding {
	remedy, failure := remedyForGPU(in)
	if rule.Advice != "" {
		remedy = in.remedy(finding.Manual, fillGPU(rule.Advice, in.GPU))
	}
	fill := func(text string) string {
		return strings.ReplaceAll(fillGPU(text, in.GPU), "{image}", in.Subject.String())
	}

	f := finding.Finding{
		Code:      rule.Code,
		Component: in.Component.Known.Name,
		Message:   in.Component.Title() + " " + fill(rule.Message),
		Remedy:    remedy,
		Symptom:   fill(rule.Symptom),
		Source:    rule.Source,

		NeedsNewerDriver: rule.PostdatesDriver,
	}

	switch rule.Effect {
	case knowledge.Warns:
		f.Warns = true
	case knowledge.ThroughPTX:
		f.Limit = finding.JIT
	case knowledge.Disables:
		f.Disables, f.Without = true, rule.Without
	default:
		f.Limit, f.Symptom = finding.Fails, cmp.Or(f.Symptom, failure)
	}
	return f
}
