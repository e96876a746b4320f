package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/survey"
	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// SurveyResult is the outcome of a request over whole repositories.
type SurveyResult struct {
	Report *matrix.Report
	// Replacement is what to write over the reports of SurveyOptions.Replaced. It is
	// Report, and without verdicts those of their images that Report would lose.
	Replacement *matrix.Report
}

// reusedReports holds the images of the reports that --reuse names.
type reusedReports struct {
	inventories *survey.Reusable
	images      []inventory.Image
	// replaced are the images of the reports that this run writes over.
	replaced []inventory.Image
}

// loadReused only warns of a report that cannot be read: on the first run there is
// none, and a damaged one costs only time. But it refuses to lose one that way.
func (a *App) loadReused(ctx context.Context, options SurveyOptions) (*reusedReports, error) {
	reused := &reusedReports{}
	for _, name := range options.Reuse {
		saved, err := a.loader.readReport(ctx, classify(name))
		isReplaced := slices.Contains(options.Replaced, name)
		_, isDamaged := errors.AsType[*json.SyntaxError](err)

		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, scanner.ErrNotFound):
			a.warnf("%s does not exist yet, so every image is read", scanner.Redact(name))
		case err != nil && isReplaced && !isDamaged:
			return nil, fmt.Errorf("%s cannot be reused, and -o would write over it: %w", name, err)
		case err != nil:
			a.warnf("%s is not reused: %v", scanner.Redact(name), err)
		default:
			reused.add(datedImages(saved, name), isReplaced)
		}
	}

	if !a.loader.shortcuts.Attached {
		reused.images = slices.DeleteFunc(reused.images, isFromAttachment)
	}
	reused.inventories = survey.NewReusable(reused.images, a.loader.wantedPlatforms())
	return reused, nil
}

func (r *reusedReports) add(images []inventory.Image, isReplaced bool) {
	r.images = append(r.images, images...)
	if isReplaced {
		r.replaced = append(r.replaced, images...)
	}
}

// datedImages gives each image the time at which it was last seen, so that in a
// later merge it loses to any newer sighting of its tags.
func datedImages(saved *matrix.Report, name string) []inventory.Image {
	// Of a URL, nothing is known but that it was earlier.
	written := time.Unix(0, 0)
	if info, err := os.Stat(name); err == nil {
		written = info.ModTime()
	}

	var images []inventory.Image
	for _, image := range saved.Images {
		if image.Seen.IsZero() {
			image.Seen = written.UTC()
		}
		images = append(images, image.Image)
	}
	return images
}

// result adds to a report what the replaced reports must not lose.
func (r *reusedReports) result(report *matrix.Report, seen survey.Sightings) *SurveyResult {
	var reported []inventory.Image
	for _, image := range report.Images {
		reported = append(reported, image.Image)
	}

	// They are not judged, because the flags that left them out may not suit them.
	replacement := *report
	replacement.Images = slices.Clone(report.Images)
	for _, image := range survey.Leftovers(r.replaced, reported, seen) {
		replacement.Images = append(replacement.Images, matrix.Image{Image: image})
	}
	return &SurveyResult{Report: report, Replacement: &replacement}
}
