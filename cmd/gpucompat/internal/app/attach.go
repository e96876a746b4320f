package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/exit"
	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/survey"
	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// gpuHostCPUs are the processors that machines with NVIDIA's GPUs have. An
// attachment is for every site, so all of them are taken from an index.
var gpuHostCPUs = []string{"amd64", "arm64", "ppc64le"}

// AttachRequest names an image in a registry.
type AttachRequest struct {
	Reference string
	// From, if set, is a saved report that has the image's inventories.
	From string

	Scanner       scanner.Options
	ClearProgress func()
}

// Attach pushes an image's inventories. What was attached before an error is returned with it.
func Attach(ctx context.Context, request AttachRequest) ([]scanner.Attachment, error) {
	options := request.Scanner
	options.CPUs = gpuHostCPUs
	loader, err := newLoader(options, request.ClearProgress)
	if err != nil {
		return nil, err
	}
	defer loader.clearProgress()

	var scanned []inventory.Image
	if request.From != "" {
		saved, err := loader.readReport(ctx, classify(request.From))
		if err != nil {
			return nil, exit.With(exit.NotScanned, fmt.Errorf("--from %s: %w", scanner.Redact(request.From), err))
		}

		// Not nil even for an empty report, or the layers would be read.
		scanned = []inventory.Image{}
		for _, image := range saved.Images {
			scanned = append(scanned, image.Image)
		}
	}

	attachments, err := loader.scanner.Attach(ctx, request.Reference, scanned)
	if err == nil {
		return attachments, nil
	}

	err = fmt.Errorf("%s: %w", scanner.Redact(request.Reference), err)
	if errors.Is(err, scanner.ErrBadInput) {
		return nil, err
	}
	return attachments, exit.With(exit.NotScanned, err)
}

// noteAttached says which images were not read from their layers.
func (l *loader) noteAttached(images []inventory.Image) {
	var references []string
	for _, platforms := range groupBy(images, func(image inventory.Image) string { return image.Reference }) {
		if slices.ContainsFunc(platforms, isFromAttachment) {
			references = append(references, platforms[0].Reference)
		}
	}

	if len(references) == 0 {
		return
	}

	which := references[0]
	if len(references) > 1 {
		which = fmt.Sprintf("each of %d images", len(references))
	}
	l.clearProgress()
	l.options.Warnf("using the inventory attached to %s; --no-attached reads the layers", which)
}

func isFromAttachment(image inventory.Image) bool { return image.Attached != "" }

// withOwnInventories reads the layers of those saved images that have an attached
// inventory, unless such ones are welcome. A report must not be a way around that.
func (l *loader) withOwnInventories(ctx context.Context, saved []inventory.Image) []inventory.Image {
	for i := range saved {
		if !isFromAttachment(saved[i]) || l.shortcuts.Attached {
			continue
		}

		survey.ScanRow(ctx, l.scanner, &saved[i], l.shortcuts)
		if saved[i].Inventory == nil {
			saved[i].Error = "the report has only an attached inventory of it, so scan it again with --no-attached; " +
				"its layers could not be read under this name: " + saved[i].Error
		}
	}
	return saved
}
