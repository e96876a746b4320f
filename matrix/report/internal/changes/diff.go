package changes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
)

// Diff is all that was compared. Its fields are those of report.Diff.
type Diff struct {
	Comparisons           []Comparison
	NotScanned            []matrix.Image
	OnlyBefore, OnlyAfter []string

	Site, ToSite, ToDriver string
	AddedGPUs              []string
	Tool                   matrix.Tool
}

func (d Diff) changesSite() bool { return d.ToSite != "" || d.ToDriver != "" || len(d.AddedGPUs) > 0 }

func (d Diff) images() int {
	return len(d.Comparisons) + len(d.NotScanned) + len(d.OnlyBefore) + len(d.OnlyAfter)
}

// IsSingle is true of one image, or one pair of them. Its one group of changes says all that
// tables of clusters and causes would.
func (d Diff) IsSingle() bool { return len(d.Comparisons) == 1 && d.images() == 1 }

// HasTotals is false where two images are compared, and nothing else changes.
func (d Diff) HasTotals() bool { return d.changesSite() || !d.IsSingle() }

// Title is as in "500 images on gpulab, with b200 added and driver 580".
func (d Diff) Title() string {
	if !d.HasTotals() {
		return d.Comparisons[0].Name
	}

	title := counted(d.images(), "image")
	switch {
	case d.ToSite != "" && d.Site != "":
		title += ", from " + d.Site + " to " + d.ToSite
	case d.ToSite != "":
		title += ", moved to " + d.ToSite
	case d.Site != "":
		title += " on " + d.Site
	}

	var news []string
	if len(d.AddedGPUs) > 0 {
		news = append(news, strings.Join(d.AddedGPUs, ", ")+" added")
	}
	if d.ToDriver != "" {
		news = append(news, "driver "+d.ToDriver)
	}

	if len(news) == 0 {
		return title
	}
	return title + ", with " + strings.Join(news, " and ")
}

// Total is the number of images with an outcome.
type Total struct {
	Outcome Outcome
	Images  int
	Remark  string
}

// Totals always has the lost and the gained. An image that is both counts for both.
func (d Diff) Totals() []Total {
	withOutcome := map[Outcome][]Comparison{}
	for _, c := range d.Comparisons {
		outcome := c.Outcome()
		withOutcome[outcome] = append(withOutcome[outcome], c)
		if outcome == ImageLost && c.isGained() {
			withOutcome[ImageGained] = append(withOutcome[ImageGained], c)
		}
	}

	var totals []Total
	for _, outcome := range outcomeOrder {
		images := withOutcome[outcome]
		if len(images) > 0 || outcome == ImageLost || outcome == ImageGained {
			totals = append(totals, Total{Outcome: outcome, Images: len(images), Remark: remarkOn(outcome, images)})
		}
	}

	uncompared := []Total{
		{Outcome: OnlyBefore, Images: len(d.OnlyBefore), Remark: "in the first report alone, so not compared"},
		{Outcome: OnlyAfter, Images: len(d.OnlyAfter), Remark: "in the second report alone, so not compared"},
		{Outcome: NotScanned, Images: len(d.NotScanned), Remark: "not compared, and may be lost too"},
	}
	return append(totals, slices.DeleteFunc(uncompared, func(total Total) bool { return total.Images == 0 })...)
}

// remarks each follow the number of an outcome's images that they apply to. RUN is "runs" or "run".
var remarks = []struct {
	outcome Outcome
	text    string
	applies func(Comparison) bool
}{
	{ImageLost, "now RUN nowhere", Comparison.nowRunsNowhere},
	{ImageLost, "still RUN on another cluster", not(Comparison.nowRunsNowhere)},
	{ImageGained, "ran nowhere before", Comparison.onlyNowRuns},
	{ImageGained, "also lost a cluster", Comparison.isLost},
	{NotGained, "RUN somewhere, but not on every new cluster", not(Comparison.neverRuns)},
	{NotGained, "still RUN nowhere", Comparison.neverRuns},
	{Changed, "with other contents or another minimum driver", func(Comparison) bool { return true }},
	{Unchanged, "still RUN nowhere", Comparison.neverRuns},
}

func not(applies func(Comparison) bool) func(Comparison) bool {
	return func(c Comparison) bool { return !applies(c) }
}

func remarkOn(outcome Outcome, images []Comparison) string {
	var parts []string
	for _, remark := range remarks {
		if remark.outcome != outcome {
			continue
		}

		switch n := countIf(images, remark.applies); {
		case n == 1:
			parts = append(parts, "1 "+strings.Replace(remark.text, "RUN", "runs", 1))
		case n > 1:
			parts = append(parts, fmt.Sprintf("%d %s", n, strings.Replace(remark.text, "RUN", "run", 1)))
		}
	}
	return strings.Join(parts, "; ")
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// addOnce keeps the order in which names were met.
func addOnce(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
