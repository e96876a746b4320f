package page

import (
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// maxOpenFindings keeps a long list from burying the evidence below it.
const maxOpenFindings = 5

// detail is all that the page says of one image.
type detail struct {
	matrix.Image
	PullSize, Date string
	Tally          []tally
	Rows           []view.Row
	Grid           grid
	// Folded holds the notes, and the findings beyond maxOpenFindings.
	Findings, Folded []finding
	Evidence         evidence
}

type tally struct {
	Verdict  matrix.Verdict
	Clusters int
}

type finding struct {
	matrix.Finding
	Where string
	// Link is the address that Source starts with, and SourceRest what follows.
	Link, SourceRest string
}

func newDetail(image matrix.Image) detail {
	d := detail{Image: image, Date: createdOn(image)}
	if image.Size > 0 {
		d.PullSize = humanize.Bytes(uint64(image.Size))
	}
	if image.Error != "" {
		return d
	}
	d.Tally, d.Rows, d.Grid, d.Evidence = tallies(image.Results), view.Rows(image.Results), newGrid(image), newEvidence(image)
	for _, point := range view.Points(d.Rows) {
		f := finding{Finding: point.Finding, Where: point.Where(d.Rows), SourceRest: point.Source}
		if strings.HasPrefix(f.Source, "https://") {
			first, _, _ := strings.Cut(f.Source, " ")
			f.Link = strings.TrimRight(first, ",;")
			f.SourceRest = f.Source[len(f.Link):]
		}
		if f.Severity == matrix.Note || len(d.Findings) == maxOpenFindings {
			d.Folded = append(d.Folded, f)
		} else {
			d.Findings = append(d.Findings, f)
		}
	}
	return d
}

// createdOn is empty for reproducible builds, which date themselves to 1970.
func createdOn(image matrix.Image) string {
	if image.Created.Unix() <= 0 {
		return ""
	}
	return image.Created.UTC().Format(time.DateOnly)
}

// tallies counts the clusters per verdict, from the best.
func tallies(results []matrix.Result) (all []tally) {
	for _, r := range results {
		i := slices.IndexFunc(all, func(t tally) bool { return !r.Verdict.WorseThan(t.Verdict) })
		if i < 0 {
			i = len(all)
		}
		if i == len(all) || all[i].Verdict != r.Verdict {
			all = slices.Insert(all, i, tally{Verdict: r.Verdict})
		}
		all[i].Clusters++
	}
	return all
}
