package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/exit"
	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report"
)

// DiffRequest names the two sides of a comparison.
type DiffRequest struct {
	// From and To are inputs. Without a To, From is judged on both sides.
	From, To string

	// ToSite, ToDriver and AddGPUs, if set, change the target of the second side.
	ToSite, ToDriver string
	AddGPUs          []string
}

// ChangesSite reports whether the second side has a target of its own.
func (r DiffRequest) ChangesSite() bool {
	return r.ToSite != "" || r.ToDriver != "" || len(r.AddGPUs) > 0
}

// Diff judges both sides, and pairs their images. The result has at least one pair.
func (a *App) Diff(ctx context.Context, request DiffRequest) (*report.Diff, error) {
	toTarget, added, err := a.changedTarget(ctx, request)
	if err != nil {
		return nil, err
	}
	loader, err := a.loader.withCPUs(slices.Concat(a.target.judge.CPUs(), toTarget.judge.CPUs()))
	if err != nil {
		return nil, err
	}

	images, err := loader.loadAll(ctx, classify(request.From))
	if err != nil {
		return nil, err
	}
	before, err := a.target.report(ctx, images)
	if err != nil {
		return nil, err
	}

	if request.To != "" {
		images, err = loader.loadAll(ctx, classify(request.To))
		if err != nil {
			return nil, err
		}
	}
	if classify(cmp.Or(request.To, request.From)).isReport() {
		a.warnOfUnsavedCPUs(toTarget, images)
	}
	after, err := toTarget.report(ctx, images)
	if err != nil {
		return nil, err
	}

	diff := pairUp(before.Images, after.Images)
	diff.Tool, diff.Site = before.Tool, before.Site.Name
	diff.ToDriver, diff.AddedGPUs = request.ToDriver, added
	if request.ToSite != "" {
		diff.ToSite = after.Site.Name
	}

	for _, image := range diff.NotScanned {
		a.warnf("%s: %s", image.Reference, image.Error)
	}

	switch {
	case len(diff.Pairs) > 0:
		return diff, nil
	case len(diff.NotScanned) > 0:
		return nil, exit.With(exit.NotScanned, nil)
	case len(before.Images) == 0 || len(after.Images) == 0:
		return nil, errors.New("the report holds no image, so there is nothing to compare")
	default:
		return nil, errors.New("the two reports have no image of the same name; compare single images")
	}
}

// pairUp matches images by name, unless each side is a single image.
func pairUp(before, after []matrix.Image) *report.Diff {
	fromNames, from := scannedByName(before)
	toNames, to := scannedByName(after)
	if len(fromNames) == 1 && len(toNames) == 1 {
		to = map[string][]matrix.Image{fromNames[0]: to[toNames[0]]}
		toNames = fromNames
	}

	diff := &report.Diff{NotScanned: failuresOnce(slices.Concat(before, after))}
	for _, name := range fromNames {
		counterpart, isOnBothSides := to[name]
		if len(from[name]) > 0 && len(counterpart) > 0 {
			diff.Pairs = append(diff.Pairs, report.Pair{From: from[name], To: counterpart})
		}
		if len(from[name]) > 0 && !isOnBothSides {
			diff.OnlyBefore = append(diff.OnlyBefore, name)
		}
	}

	for _, name := range toNames {
		if _, isOnBothSides := from[name]; len(to[name]) > 0 && !isOnBothSides {
			diff.OnlyAfter = append(diff.OnlyAfter, name)
		}
	}
	return diff
}

// scannedByName returns the images' names in order, and for each the platforms that did not fail.
func scannedByName(images []matrix.Image) ([]string, map[string][]matrix.Image) {
	var names []string
	platforms := map[string][]matrix.Image{}
	for _, group := range groupBy(images, func(image matrix.Image) string { return image.Reference }) {
		name := group[0].Reference
		names = append(names, name)
		platforms[name] = slices.DeleteFunc(group, hasFailed)
	}
	return names, platforms
}

// failuresOnce does not repeat an image that failed on both sides.
func failuresOnce(images []matrix.Image) []matrix.Image {
	type identity struct{ reference, platform string }
	seen := map[identity]bool{}

	var failures []matrix.Image
	for _, image := range images {
		id := identity{reference: image.Reference, platform: image.Platform}
		if hasFailed(image) && !seen[id] {
			seen[id] = true
			failures = append(failures, image)
		}
	}
	return failures
}
