package report

import (
	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/view"
	"github.com/gpucompat/gpucompat/matrix/report/internal/document"
)

// addGate ends the text with the gate's outcome. The failures come last, because the end
// of a log is what a CI page shows.
func addGate(doc *document.Document, r *matrix.Report) {
	only := onlyImage(r)
	failures, others := view.GateReasons(r.Gate)
	failed, failuresOf := byImage(failures)

	doc.Break()
	for _, reason := range others {
		text := withAdvice(reasonText(reason, only), reason.Advice)
		doc.Add(document.Hanging(0, document.Plainf("%s: %s", reason.Severity, text)))
	}

	// The notes on an image that fails stand with its failures.
	notes := view.MergeReasons(r.Gate.Comparison)
	for _, note := range notes {
		if failuresOf[note.Image] == nil {
			doc.Add(document.Hanging(0, document.Plain(reasonText(note, only))))
		}
	}

	if r.Gate.Passed {
		doc.Add(document.Line(0, document.Styled(document.Good, "Gate passed.")))
		return
	}
	doc.Add(document.Line(0, document.Styled(document.Bad, "Gate failed:")))

	_, notesOn := byImage(notes)
	for _, image := range failed {
		indent := 1
		if image != "" && image != only {
			doc.Add(document.Line(indent, document.Bold(image)))
			indent++
		}

		for _, note := range notesOn[image] {
			doc.Add(document.Hanging(indent, document.Plain(reasonText(note, image))))
		}
		addFailures(doc, indent, failuresOf[image])
	}
}

// byImage returns the images that reasons are about, in order, and the reasons for each.
// The name "" stands for the reasons that are about no image.
func byImage(reasons []view.Reason) (images []string, about map[string][]view.Reason) {
	about = map[string][]view.Reason{}
	for _, reason := range reasons {
		if about[reason.Image] == nil {
			images = append(images, reason.Image)
		}
		about[reason.Image] = append(about[reason.Image], reason)
	}
	return images, about
}

// addFailures lists those of one image. Those that have the same advice stand together, and share it.
func addFailures(doc *document.Document, indent int, failures []view.Reason) {
	for _, alike := range view.GroupBy(failures, func(reason view.Reason) string { return reason.Advice }) {
		for _, reason := range alike {
			doc.Add(document.Hanging(indent, document.Plain("✗ "+reasonText(reason, reason.Image))))
		}
		if advice := alike[0].Advice; advice != "" {
			doc.Add(document.Line(indent+1, document.Plain(advice)))
		}
	}
}
