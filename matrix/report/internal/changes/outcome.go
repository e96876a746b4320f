package changes

import (
	"slices"

	"github.com/gpucompat/gpucompat/matrix"
)

// Outcome is what a change means for an image as a whole.
type Outcome string

// The outcomes, the one that matters most first.
const (
	ImageLost   Outcome = "lost"
	ImageGained Outcome = "gained"
	ImageWorse  Outcome = "worse"
	ImageBetter Outcome = "better"
	// NotGained is an image that does not run on a new cluster.
	NotGained Outcome = "not gained"
	// Changed is an image with the same verdicts, but other contents or another minimum driver.
	Changed   Outcome = "changed"
	Unchanged Outcome = "unchanged"

	// The images with these have no Comparison.
	OnlyBefore Outcome = "only before"
	OnlyAfter  Outcome = "only after"
	NotScanned Outcome = "not scanned"
)

var outcomeOrder = []Outcome{ImageLost, ImageGained, ImageWorse, ImageBetter, NotGained, Changed, Unchanged}

// Outcome is the first that applies.
func (c Comparison) Outcome() Outcome {
	software, libraries := c.ShownComponents()
	missesNewCluster := func(change Cluster) bool { return change.Change == Added && change.To != matrix.Runs }

	switch {
	case c.isLost():
		return ImageLost
	case c.isGained():
		return ImageGained
	case c.has(Worse):
		return ImageWorse
	case c.has(Better):
		return ImageBetter
	case slices.ContainsFunc(c.Clusters, missesNewCluster):
		return NotGained
	case c.has(MinDriver), len(software) > 0, libraries != "":
		return Changed
	default:
		return Unchanged
	}
}

func (c Comparison) has(kind Kind) bool {
	return slices.ContainsFunc(c.Clusters, func(change Cluster) bool { return change.Change == kind })
}

// isMove is true where clusters are both removed and added. Every image would then lose the old
// ones and gain the new ones, so what counts is whether it runs anywhere.
func (c Comparison) isMove() bool { return c.has(Added) && c.has(Removed) }

func (c Comparison) isLost() bool {
	ranThere := func(change Cluster) bool { return change.Change == Removed && change.From == matrix.Runs }
	losesRemovedCluster := !c.isMove() && slices.ContainsFunc(c.Clusters, ranThere)

	return c.has(Lost) || losesRemovedCluster || c.nowRunsNowhere()
}

func (c Comparison) isGained() bool {
	runsThere := func(change Cluster) bool { return change.Change == Added && change.To == matrix.Runs }
	gainsNewCluster := !c.isMove() && slices.ContainsFunc(c.Clusters, runsThere)

	return c.has(Gained) || gainsNewCluster || c.onlyNowRuns()
}

func (c Comparison) nowRunsNowhere() bool { return CountRuns(c.Before) > 0 && CountRuns(c.After) == 0 }
func (c Comparison) onlyNowRuns() bool    { return CountRuns(c.Before) == 0 && CountRuns(c.After) > 0 }
func (c Comparison) neverRuns() bool      { return CountRuns(c.Before) == 0 && CountRuns(c.After) == 0 }

// CountRuns counts the results whose verdict is runs.
func CountRuns(results []matrix.Result) int {
	return countIf(results, func(result matrix.Result) bool { return result.Verdict == matrix.Runs })
}

func countIf[T any](items []T, counts func(T) bool) int {
	n := 0
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}
