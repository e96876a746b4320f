package report

import (
	"slices"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// gate ends the log, with the failures last: that is what a CI page shows.
func (t terminal) gate(r *matrix.Report) {
	failures, others := view.SplitReasons(r.Gate)

	t.blank()
	for _, reason := range others {
		text := withAdvice(shortReasonText(r, reason), reason.Advice)
		t.paragraph("", "  ", plainCell(string(reason.Severity)+": "+text))
	}
	if r.Gate.Passed {
		t.styledf(green, "Gate passed.")
		return
	}

	t.styledf(red, "Gate failed:")
	for _, reason := range r.Gate.Comparison {
		t.paragraph("  ", "    ", plainCell(shortReasonText(r, reason)))
	}

	for i, reason := range failures {
		t.paragraph("  ✗ ", "    ", plainCell(shortReasonText(r, reason)))

		// Failures in a row that have the same fix share it.
		nextHasIt := i+1 < len(failures) && failures[i+1].Advice == reason.Advice
		if reason.Advice != "" && !nextHasIt {
			t.linef("    %s", reason.Advice)
		}
	}
}

// shortReasonText leaves out the name of a report's only image.
func shortReasonText(r *matrix.Report, reason matrix.GateReason) string {
	isAnother := func(image matrix.Image) bool { return image.Reference != reason.Image }
	if !slices.ContainsFunc(r.Images, isAnother) {
		reason.Image = ""
	}
	return reasonText(reason)
}
