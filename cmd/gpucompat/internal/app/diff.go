package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/exit"
	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/survey"
	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report"
	"github.com/gpucompat/gpucompat/scanner"
)

// DiffRequest names the two sides of a comparison.
type DiffRequest struct {
	// From and To are inputs. Without a To, From is judged on both sides.
	From, To string
	// ToSite and ToDriver, if set, change the target of the second side.
	ToSite, ToDriver string
}

// DiffResult has at least one pair.
type DiffResult struct {
	Pairs []report.Pair
	// Incomplete says that an image was left out, with a warning, because it failed.
	Incomplete bool
}

// Diff judges both sides, and pairs their images.
func (a *App) Diff(ctx context.Context, request DiffRequest) (*DiffResult, error) {
	from := classify(request.From)

	// With no other target, a change to the site starts from the one that the report was made for.
	loneReport := request.To == "" && from.isReport()
	if loneReport && !a.target.options.Given() {
		return a.diffSavedSite(ctx, from, request)
	}

	toTarget, err := a.secondTarget(a.target, request)
	if err != nil {
		return nil, err
	}
	loader, err := a.loader.withCPUs(slices.Concat(a.target.judge.CPUs(), toTarget.judge.CPUs()))
	if err != nil {
		return nil, err
	}

	images, err := loader.loadAll(ctx, from)
	if err != nil {
		return nil, err
	}
	before, err := a.target.report(ctx, images)
	if err != nil {
		return nil, err
	}
	incomplete := a.warnOfFailures(before.Images)

	if request.To != "" {
		images, err = loader.loadAll(ctx, classify(request.To))
		if err != nil {
			return nil, err
		}
	}
	after, err := toTarget.report(ctx, images)
	if err != nil {
		return nil, err
	}

	if request.To != "" && a.warnOfFailures(after.Images) {
		incomplete = true
	}
	return pairUp(before.Images, after.Images, incomplete)
}

// diffSavedSite judges a report's images for its own site, and for that site with the request's changes.
func (a *App) diffSavedSite(ctx context.Context, in input, request DiffRequest) (*DiffResult, error) {
	saved, err := a.loader.readReport(ctx, in)
	if err != nil {
		return nil, exit.With(exit.NotScanned, fmt.Errorf("%s: %w", scanner.Redact(in.name), err))
	}

	fromTarget, err := savedTarget(saved, a.target.options)
	if err != nil {
		return nil, err
	}
	toTarget, err := a.secondTarget(fromTarget, request)
	if err != nil {
		return nil, err
	}

	// An error is in the images too, and is warned of below.
	images, _ := a.loader.imagesOf(saved, in)
	images = survey.Undated(a.loader.withOwnInventories(ctx, images))
	a.loader.noteAttached(images)

	before, err := fromTarget.report(ctx, images)
	if err != nil {
		return nil, err
	}
	after, err := toTarget.report(ctx, images)
	if err != nil {
		return nil, err
	}

	incomplete := a.warnOfFailures(before.Images)
	return pairUp(before.Images, after.Images, incomplete)
}

// savedTarget rebuilds the whole site of a report, and picks the clusters that the report picked.
func savedTarget(saved *matrix.Report, options TargetOptions) (*Target, error) {
	site := saved.Site.Site
	if len(saved.Site.Others) > 0 {
		for _, cluster := range site.Clusters {
			options.Judge.Clusters = append(options.Judge.Clusters, cluster.Name)
		}
		site.Clusters = slices.Concat(site.Clusters, saved.Site.Others)
	}
	return targetForSite(&site, options)
}

// secondTarget is the first side's target with the request's changes.
func (a *App) secondTarget(first *Target, request DiffRequest) (*Target, error) {
	site := first.site
	options := first.options

	if request.ToSite != "" {
		var err error
		site, err = LoadSite(request.ToSite)
		if err != nil {
			return nil, err
		}

		// The new site has its own drivers, and only clusters that the user picked apply to it.
		options.Judge.Driver = ""
		options.Judge.Clusters = a.target.options.Judge.Clusters
	}

	if request.ToDriver != "" {
		options.Judge.Driver = request.ToDriver
	}

	second, err := targetForSite(site, options)
	if err == nil && (request.ToSite != "" || request.ToDriver != "") {
		second.warn(a.warnf)
	}
	return second, err
}

// warnOfFailures names the images that failed, and reports whether there are any.
func (a *App) warnOfFailures(images []matrix.Image) bool {
	for _, image := range images {
		if hasFailed(image) {
			a.warnf("%s: %s", image.Reference, image.Error)
		}
	}
	return slices.ContainsFunc(images, hasFailed)
}

// pairUp matches images by name, unless each side is a single image. It leaves out those that failed.
func pairUp(before, after []matrix.Image, incomplete bool) (*DiffResult, error) {
	reference := func(image matrix.Image) string { return image.Reference }
	fromGroups := groupBy(slices.DeleteFunc(before, hasFailed), reference)
	toGroups := groupBy(slices.DeleteFunc(after, hasFailed), reference)
	singleImages := len(fromGroups) == 1 && len(toGroups) == 1

	var pairs []report.Pair
	for _, from := range fromGroups {
		for _, to := range toGroups {
			if singleImages || from[0].Reference == to[0].Reference {
				pairs = append(pairs, report.Pair{From: from, To: to})
			}
		}
	}

	switch {
	case len(pairs) > 0:
		return &DiffResult{Pairs: pairs, Incomplete: incomplete}, nil
	case incomplete:
		return nil, exit.With(exit.NotScanned, nil)
	default:
		return nil, errors.New("the two reports have no image of the same name; compare single images")
	}
}
