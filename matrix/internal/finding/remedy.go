package finding

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/wording"
)

// RemedyKind says what a remedy changes. Where its text offers alternatives, the kind
// is that of the first.
type RemedyKind string

// The kinds of remedy.
const (
	// Manual is a step that only its text describes, such as a rule's advice in the data.
	Manual RemedyKind = ""
	// OtherBuild replaces Package by a build with the Version, CUDA or Target that is set.
	OtherBuild RemedyKind = "other-build"
	// Rebuild compiles Package from its source, for Target if that is set.
	Rebuild RemedyKind = "rebuild"
	// Install adds Package, Requirement, or whatever provides Library.
	Install RemedyKind = "install"
	// Reinstall installs Package again, or else the package of the finding's file.
	Reinstall RemedyKind = "reinstall"
	// OtherBase starts from another image, with the CUDA or Target that is set.
	OtherBase RemedyKind = "other-base"
	// AddToPath puts Path on the loader's search path, and RemoveFromPath takes it off.
	AddToPath      RemedyKind = "add-to-path"
	RemoveFromPath RemedyKind = "remove-from-path"
)

// Remedy is one step that mends a finding. It stays a value until a report is written,
// so that the steps for several findings or clusters can be compared and merged:
//
//	Remedy{Kind: OtherBuild, Package: torch, Target: "sm_90", Text: "Use a build of {package} with {target}."}
type Remedy struct {
	Kind RemedyKind
	// Text is whole sentences, of which the first starts with a verb. It names the fields
	// below in braces, as {package} or {other_path}, and {image} is the noun for what was
	// scanned. Text from an image goes in a field, where braces mean nothing.
	Text string
	// Alternative, if set, ends the last sentence of Text with another way out, after ", or ".
	Alternative string

	// Package is the software to change, and Other a second name that the text needs.
	Package Package
	Other   string
	// Version and CUDA are releases. Target is such as "sm_90", or a processor such as "arm64". To
	// rebuild, it has those of all the clusters, as in "sm_80, sm_90", which {arch_list} spells "8.0;9.0".
	Version, CUDA, Target string
	// Requirement is in pip's spelling, and RequiredBy the package that has it, with its version.
	Requirement, RequiredBy string
	// Library is a SONAME, and Setting is what leads the loader to it, such as "LD_LIBRARY_PATH".
	Library, Setting string
	// Path and OtherPath are files or folders in the image.
	Path, OtherPath string
	// Command is a call or a command that the text names.
	Command string

	// Step carries the remedy out with the installer in use. A check leaves it empty: it puts {step} in the
	// text, and the requirements to install in Requirement, with spaces between them.
	Step Step
}

// Step is a change of packages, as it is written for one installer.
type Step struct {
	// Text says what to do, and ends a sentence. Command is set if there is one that does it.
	Text, Command string
	// Lines are those that a list of packages must have, and Drop names, with spaces between them, the
	// packages whose lines it must lose.
	Lines, Drop string
}

// Package is a component, by its name in the data and as its makers write it.
type Package struct{ Name, Title string }

// Write returns the remedy in words. It is "" for the zero Remedy.
func (r Remedy) Write(subject wording.Subject) string {
	text := r.Text
	if r.Alternative != "" {
		text += ", or " + r.Alternative
	}

	return strings.NewReplacer(
		"{image}", subject.String(),
		"{package}", r.Package.Title,
		"{other}", r.Other,
		"{version}", r.Version,
		"{cuda}", r.CUDA,
		"{target}", r.Target,
		"{requirement}", r.Requirement,
		"{required_by}", r.RequiredBy,
		"{library}", r.Library,
		"{setting}", r.Setting,
		"{path}", r.Path,
		"{other_path}", r.OtherPath,
		"{command}", r.Command,
		"{step}", r.Step.Text,
		"{arch_list}", archList(r.Target),
	).Replace(text)
}

// AsOtherWay returns the remedy as a sentence that follows another one.
func (r Remedy) AsOtherWay(subject wording.Subject) string {
	return "Or " + lowerFirst(r.Write(subject))
}

func lowerFirst(text string) string {
	first := min(len(text), 1)
	return strings.ToLower(text[:first]) + text[first:]
}

var targetNumber = regexp.MustCompile(`sm_(\d+)(\d)`)

func archList(targets string) string {
	if !strings.HasPrefix(targets, "sm_") {
		return ""
	}
	return strings.ReplaceAll(targetNumber.ReplaceAllString(targets, "$1.$2"), ", ", ";")
}

// SameStep reports whether a reader would take two remedies for one. A Manual remedy has
// only its words, so the data's "Use an image built for CUDA 12." is the same step as an
// OtherBase with that CUDA.
func (r Remedy) SameStep(other Remedy) bool {
	return r == other || r.Write(wording.Image) == other.Write(wording.Image)
}

// SameAlternative reports whether two remedies offer the same second way out.
func (r Remedy) SameAlternative(other Remedy) bool {
	r.Text, other.Text = "", ""
	return r.Alternative != "" && r.SameStep(other)
}

// Advice is all that a report says to do about a finding.
type Advice struct {
	// Explanation is a sentence that comes first.
	Explanation string
	// Driver is set if an upgrade to that driver mends the finding. Remedy is then the alternative.
	Driver string
	Remedy Remedy
	// Notes are sentences that come last, such as what to do in the meantime.
	Notes string

	// Promise is set for a framework of the catalogue. It is the verdict that this then gets on the cluster.
	Promise Verdict
	// IsForOwnImage is set if no one build serves all the clusters. Explanation then says which take which.
	IsForOwnImage bool
	// Measured does as well as a remedy whose build is only declared. Write leaves both out.
	Measured *Advice
}

// AddNote appends a sentence to Notes, unless it is empty.
func (a *Advice) AddNote(sentence string) { a.Notes = joinSentences(a.Notes, sentence) }

// SameFix reports whether two findings are mended in the same way, whatever their notes add.
// It is false of findings without advice.
func (a Advice) SameFix(other Advice) bool {
	if a.Driver == "" && a.Remedy.Text == "" {
		return false
	}
	return a.Driver == other.Driver && a.Explanation == other.Explanation && a.Remedy.SameStep(other.Remedy)
}

// Write returns the advice in words, such as "Upgrade the driver to 580 or later, or use
// an image built for CUDA 12."
func (a Advice) Write(subject wording.Subject) string {
	step := a.Remedy.Write(subject)

	if a.Driver != "" {
		upgrade := "Upgrade the driver to " + a.Driver + " or later"
		if step == "" {
			step = upgrade + "."
		} else {
			step = upgrade + ", or " + lowerFirst(step)
		}
	}
	return joinSentences(a.Explanation, step, a.Notes)
}

// joinSentences leaves out the empty ones.
func joinSentences(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}
