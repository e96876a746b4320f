// Package survey lists whole repositories, and scans each manifest in them once.
//
// List gives an image per tag, Merge turns those into a row per manifest, Latest
// and Shard narrow the rows, and Fill scans them. StandIns and Leftovers then say
// which images of earlier reports must not be lost.
package survey

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// A second image keeps the cores busy while the first waits on its last layer.
const concurrentImages = 2

// Fill gives each row that lacks an inventory a reusable one, or else scans it.
// A row that cannot be scanned gets an Error.
func Fill(
	ctx context.Context, s *scanner.Scanner, rows []inventory.Image, reusable *Reusable, shortcuts scanner.Shortcuts,
) {
	for i, row := range rows {
		if saved, isKnown := reusable.byDigest[row.Digest]; isKnown && row.Inventory == nil {
			rows[i].Inventory, rows[i].Attached = saved.Inventory, saved.Attached
		}
	}

	// Attached inventories are small, so many are fetched at once, and before any layer.
	if shortcuts.Attached {
		scanRows(ctx, s, rows, scanner.Shortcuts{Attached: true, NoLayers: true}, concurrentTags)
	}
	scanRows(ctx, s, rows, scanner.Shortcuts{DiffIDs: shortcuts.DiffIDs}, concurrentImages)
}

// scanRows scans those that have neither an inventory nor an error, so many at once.
func scanRows(ctx context.Context, s *scanner.Scanner, rows []inventory.Image, shortcuts scanner.Shortcuts, limit int) {
	var group errgroup.Group
	group.SetLimit(limit)

	for i, row := range rows {
		if row.Inventory == nil && row.Error == "" {
			group.Go(func() error {
				ScanRow(ctx, s, &rows[i], shortcuts)
				return nil
			})
		}
	}
	_ = group.Wait()
}

// ScanRow replaces a row's inventory with that of its digest in its registry.
func ScanRow(ctx context.Context, s *scanner.Scanner, row *inventory.Image, shortcuts scanner.Shortcuts) {
	repository := inventory.SplitReference(row.Reference).Repository
	repository = strings.TrimPrefix(repository, registryPrefix)
	images, err := s.ScanWith(ctx, registryInput(repository+"@"+row.Digest), shortcuts)

	row.Inventory, row.Attached = images[0].Inventory, images[0].Attached
	if err != nil {
		row.Error = failureMessage(ctx, images[0].Error)
	}
}

// failureMessage blames the end of the run, if it has ended, and not the request that it cut short.
func failureMessage(ctx context.Context, message string) string {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "the time limit came first; run again with --reuse to go on"
	case ctx.Err() != nil:
		return "the run was interrupted first; run again with --reuse to go on"
	default:
		return message
	}
}
