package knowledge

import (
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Rule is something that the bytes cannot show. It holds if all its conditions do.
type Rule struct {
	Versions       version.Range
	UnlessVersions version.Range `yaml:"unless_versions"`
	CUDA           version.Range
	GPUs           version.Range
	Drivers        version.Range
	UsedBy         version.Requirement `yaml:"used_by"`
	HasFile        Globs               `yaml:"has_file"`
	// PredatesGPU holds if the component's CUDA cannot target the GPU.
	PredatesGPU bool `yaml:"predates_gpu"`
	// PostdatesDriver holds if the driver cannot load cubins of the component's CUDA, but those of its framework's.
	PostdatesDriver bool `yaml:"postdates_driver"`
	// OnlyJIT holds if the component has only PTX for the GPU.
	OnlyJIT bool `yaml:"only_jit"`

	Effect Effect
	// Without goes with the effect Disables, and names what the image then lacks.
	Without string

	Code                             finding.Code
	Message, Advice, Symptom, Source string
}

// Effect is what a rule does to its component. The empty one makes it fail.
type Effect string

// The effects.
const (
	Warns      Effect = "warning"
	ThroughPTX Effect = "jit"
	Disables   Effect = "disables"
)

// ruleCodes are the codes that a rule can give its finding.
var ruleCodes = []finding.Code{
	finding.UnsupportedGPU, finding.KnownBug, finding.CompilerTooOld,
	finding.NeedsJIT, finding.JITFails, finding.NoTorchCompile, finding.RunsWithout,
}

func (v *validator) rule(rule Rule) {
	isComplete := rule.Code != "" && rule.Message != "" && rule.Source != ""
	v.require(isComplete, "each rule needs a code, a message and a source")
	v.require((rule.Effect == Disables) == (rule.Without != ""), "`effect: disables` and `without` go together")

	// The search for the minimum driver relies on no newer driver doing worse.
	v.require(rule.Drivers.IsZero() || rule.Effect == Warns, "a rule with drivers can only have `effect: warning`")

	oneOf(v, "code", rule.Code, ruleCodes...)
	oneOf(v, "effect", rule.Effect, Warns, ThroughPTX, Disables)
	v.gpus(rule.GPUs)
	v.patterns("has_file", rule.HasFile)
	v.placeholders(rule.Message, "{image}")
	v.adviceText(rule.Advice, rule.Symptom)

	if user := rule.UsedBy.Name; user != "" {
		v.require(v.data.Named(user) != nil, "used_by names the unknown component %q", user)
	}
}
