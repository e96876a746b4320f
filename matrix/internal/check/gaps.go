package check

import (
	"fmt"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/wording"
)

var leaveItOut = finding.Remedy{Text: "Leave it out of jobs on this GPU."}

// modulesForOtherGPUs notes a member's optional modules that have no kernels for the GPU, because
// their makers build them for other GPUs only. On a V100, apex "runs without" its fmha module.
func modulesForOtherGPUs(in ComponentInput) finding.List {
	if !in.IsMember() {
		return nil
	}

	var findings finding.List
	for _, file := range in.Files {
		feature := file.Part.Feature
		lacksKernels := len(file.File.Fatbins) > 0 && file.File.Damage == "" && file.Fit.Verdict.WorseThan(finding.JIT)
		if feature == "" || file.Need != knowledge.Peripheral || !lacksKernels {
			continue
		}

		findings = append(findings, finding.Finding{
			Code:      finding.RunsWithout,
			Without:   feature,
			Component: in.Component.Known.Name,
			Path:      file.File.Path,
			Message: fmt.Sprintf("%s is not made for compute capability %s, so the %s runs without it",
				feature, in.GPU.CC, in.Subject),
			Remedy:  leaveItOut,
			Symptom: noKernelImage,
			Source:  in.Component.Known.Source,
		})
	}
	return findings
}

// GapByDesign returns the note that stands for a member's failure, where that failure is no fault
// of the image. The member must not be the main software, and one of two things must hold: no build
// of it is meant for the GPU, as with flash-attn on a T4, or it is an optional back end, as
// Ollama's MLX is. It returns false for any other member.
func GapByDesign(
	member *stack.Member, findings finding.List, gpu knowledge.Capability, subject wording.Subject,
) (finding.Finding, bool) {
	cause, fails := findings.First(finding.Fails)
	if member.Primary || member.IsStarted() || !fails {
		return finding.Finding{}, false
	}

	known := member.Known
	lacksKernels := slices.ContainsFunc(findings, func(f finding.Finding) bool {
		return f.Code == finding.NoKernel && f.Component == known.Name
	})

	switch {
	case lacksKernels && !known.GPUs.Contains(gpu.CC):
		cause.Message = fmt.Sprintf("%s is not made for compute capability %s", member.Title(), gpu.CC)
		cause.Explanation, cause.Remedy, cause.Notes = "", leaveItOut, ""
	case known.Need != knowledge.Peripheral:
		return finding.Finding{}, false
	}

	return finding.Finding{
		Code:        finding.RunsWithout,
		Without:     known.Name,
		Disables:    true,
		Component:   known.Name,
		Path:        cause.Path,
		Message:     fmt.Sprintf("%s, so the %s runs without %s", cause.Message, subject, known.Name),
		Explanation: cause.Explanation,
		Remedy:      cause.Remedy,
		Notes:       cause.Notes,
		Symptom:     cause.Symptom,
		Source:      known.Source,
	}, true
}
