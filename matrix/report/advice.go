package report

import (
	"cmp"
	"slices"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/view"
	"github.com/gpucompat/gpucompat/matrix/internal/wording"
)

// maxNamed bounds a list of packages in a sentence.
const maxNamed = 4

// adviceFor returns the paragraphs that follow the table of verdicts. A row gets the one fix
// for its root cause, and what follows from that cause is left to explain. A fix that one
// of the gate's failures gives, at the end of the text, is left out.
func adviceFor(image matrix.Image, rows []view.Row, gateFailures []matrix.GateReason, maxWarnings int) []string {
	var paragraphs []string
	var previous finding.Advice
	for _, sameFix := range view.GroupBy(rows, fixKeyOf) {
		cause, _ := rootCause(sameFix[0].Result)
		givesIt := func(failure matrix.GateReason) bool { return failure.Advice == cause.Advice }
		if cause.Advice == "" || slices.ContainsFunc(gateFailures, givesIt) {
			continue
		}

		fix := view.FindingGroup{Finding: cause, Rows: sameFix}
		if short, repeats := withoutRepeat(fix.Fix, previous); repeats {
			fix.Advice = short.Write(wording.SubjectOf(image.Inventory))
		}
		previous = fix.Fix
		paragraphs = append(paragraphs, fixText(image, fix, rows))
	}

	further := furtherChanges(rows)
	for _, fix := range further {
		paragraphs = append(paragraphs, fixText(image, fix, rows))
	}

	if others := alsoAffected(image, rows, further); len(others) > 0 {
		paragraphs = append(paragraphs, "Also affected: "+wording.SomeOf(others, maxNamed)+". See `gpucompat explain`.")
	}

	warnings := sideWarnings(rows)
	for _, g := range warnings[:min(len(warnings), maxWarnings)] {
		text := withAdvice(g.Message, g.Advice)
		if len(g.Rows) < len(rows) {
			text = "For " + g.Where(rows) + ": " + text
		}
		paragraphs = append(paragraphs, text)
	}
	if len(warnings) > maxWarnings {
		paragraphs = append(paragraphs, "`gpucompat explain` has more warnings.")
	}
	return paragraphs
}

// furtherChanges returns the builds that other frameworks than that of a row's root cause must take, so that
// following the advice once is enough.
func furtherChanges(rows []view.Row) []view.FindingGroup {
	var given []finding.Step
	for _, row := range rows {
		cause, _ := rootCause(row.Result)
		given = append(given, cause.Fix.Remedy.Step)
	}

	var groups []view.FindingGroup
	for _, row := range rows {
		for _, f := range row.Findings {
			remedy := f.Fix.Remedy
			if remedy.Kind != finding.OtherBuild || remedy.Step.Text == "" || slices.Contains(given, remedy.Step) {
				continue
			}

			i := slices.IndexFunc(groups, func(g view.FindingGroup) bool { return g.Fix.Remedy.Step == remedy.Step })
			if i < 0 {
				i, groups = len(groups), append(groups, view.FindingGroup{Finding: f})
			}
			if own := groups[i].Rows; len(own) == 0 || own[len(own)-1].Cluster != row.Cluster {
				groups[i].Rows = append(own, row)
			}
		}
	}
	return groups
}

// rootCause is the finding that a result's summary shows, if anything is wrong.
func rootCause(result matrix.Result) (matrix.Finding, bool) {
	if len(result.Findings) == 0 || result.Findings[0].Severity == matrix.Note {
		return matrix.Finding{}, false
	}
	return result.Findings[0], true
}

// fixKey is the same for the rows whose root causes have the same fix.
type fixKey struct{ component, advice string }

func fixKeyOf(row view.Row) fixKey {
	cause, _ := rootCause(row.Result)
	return fixKey{component: subjectOf(cause), advice: cause.Advice}
}

// subjectOf names the component that a finding's fix is for. A change of packages is for the software as a
// whole, whichever of its libraries or companions has the fault on one cluster.
func subjectOf(f matrix.Finding) string {
	if remedy := f.Fix.Remedy; remedy.Step.Text != "" {
		return cmp.Or(remedy.Package.Name, f.Member, f.Component)
	}
	return f.Component
}

// withoutRepeat shortens advice to "…, or do as above." if its second way out is one that the
// paragraph before it has given. It returns false for advice that repeats nothing.
func withoutRepeat(advice, previous finding.Advice) (finding.Advice, bool) {
	// The sentence that shares the clusters out among several images is the same for each of those.
	if advice.IsForOwnImage && advice.Explanation == previous.Explanation {
		advice.Explanation = ""
		if short, repeats := withoutRepeat(advice, previous); repeats {
			return short, true
		}
		return advice, true
	}

	if advice.Driver != "" {
		repeats := advice.Remedy.Text != "" && advice.Remedy.SameStep(previous.Remedy) && advice.Notes == previous.Notes
		return finding.Advice{Driver: advice.Driver, Remedy: finding.Remedy{Text: "Do as above."}}, repeats
	}

	repeats := previous.Driver == "" && advice.Remedy.SameAlternative(previous.Remedy)
	advice.Remedy.Alternative = "do as above."
	return advice, repeats
}

// fixText is such as "For PyTorch on V100: Use …". It names no package where the cause is the host,
// or the image as a whole.
func fixText(image matrix.Image, fix view.FindingGroup, all []view.Row) string {
	where := fix.Where(all)
	if subject := subjectOf(fix.Finding); subject != "" {
		where = titleOf(image, subject) + " on " + where
	}
	return "For " + where + ": " + fix.Advice
}

// titleOf returns a component's name as its makers write it.
func titleOf(image matrix.Image, name string) string {
	i := slices.IndexFunc(image.Components, func(c matrix.Component) bool { return c.Name == name })
	if i >= 0 {
		return image.Components[i].Title
	}

	// It is a library that the image lacks.
	if known := knowledge.Embedded().Named(name); known != nil {
		return known.DisplayName()
	}
	return name
}

// alsoAffected names the components with a fault of their own, which the row's fix would leave. In
// a row where nothing runs, libraries are left out, because they come with the other build that the
// fix names.
func alsoAffected(image matrix.Image, rows []view.Row, further []view.FindingGroup) []string {
	var titles []string
	for _, row := range rows {
		cause, found := rootCause(row.Result)
		if !found {
			continue
		}

		for _, f := range row.Findings {
			isGiven := func(fix view.FindingGroup) bool { return followsFrom(f, fix.Finding) }
			if f.Limit == matrix.Runs || followsFrom(f, cause) || slices.ContainsFunc(further, isGiven) {
				continue
			}
			if !row.Verdict.UsesGPU() && !isAboutSoftware(image, f) {
				continue
			}

			title := cmp.Or(titleOf(image, f.Component), f.Path, f.Environment)
			if title != "" && !slices.Contains(titles, title) {
				titles = append(titles, title)
			}
		}
	}
	return titles
}

func isAboutSoftware(image matrix.Image, f matrix.Finding) bool {
	return slices.ContainsFunc(image.Components, func(c matrix.Component) bool {
		return c.Name == f.Component && view.IsSoftware(c)
	})
}

// followsFrom is true of a finding that the cause's fix would mend too.
func followsFrom(f, cause matrix.Finding) bool {
	isSameComponent := f.Component != "" && f.Component == cause.Component
	return f == cause || isSameComponent || f.Fix.SameFix(cause.Fix)
}

// alwaysShown are the codes of what matters whatever the verdict and its cause.
var alwaysShown = []finding.Code{
	finding.ClaimMismatch, finding.OtherEnvironment, finding.OldInventory, finding.BelowMinimum,
}

// sideWarnings are the findings that leave the verdict alone, and that the table does not show.
func sideWarnings(rows []view.Row) []view.FindingGroup {
	var groups []view.FindingGroup
	for _, g := range view.GroupFindings(rows) {
		g.Rows = slices.DeleteFunc(g.Rows, func(row view.Row) bool { return !isSideWarning(g.Finding, row) })
		if len(g.Rows) > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}

// isSideWarning reports whether a finding is worth a paragraph. Where the GPU is not usable anyway,
// most warnings are not.
func isSideWarning(f matrix.Finding, row view.Row) bool {
	if f.Limit != matrix.Runs || isInSummary(f, row.Result) {
		return false
	}
	if slices.Contains(alwaysShown, finding.Code(f.Code)) {
		return true
	}
	return f.Severity == matrix.Warning && row.Verdict.UsesGPU()
}

// isInSummary reports whether the table shows a finding already: as its row's root cause or,
// in a row without one, as the remark on a driver below the minimum.
func isInSummary(f matrix.Finding, result matrix.Result) bool {
	if cause, found := rootCause(result); found {
		return f.Message == cause.Message
	}
	return finding.Code(f.Code) == finding.BelowMinimum
}
