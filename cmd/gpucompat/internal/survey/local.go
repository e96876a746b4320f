package survey

import (
	"context"
	"path"
	"time"

	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// ListLocal lists an input that is not in a registry.
func ListLocal(ctx context.Context, s *scanner.Scanner, input string, filter Filter) *Listing {
	// Opening a pipe cannot be interrupted, and must not outlast the time limit.
	done := make(chan scanner.LocalListing, 1)
	go func() { done <- s.ListLocal(ctx, input) }()

	var local scanner.LocalListing
	select {
	case local = <-done:
	case <-ctx.Done():
		local.Images = []inventory.Image{{Reference: scanner.Redact(input), Error: ctx.Err().Error()}}
	}

	listing := &Listing{Tags: local.Names, Local: map[string]string{}, Skipped: local.Skipped}
	for _, image := range local.Images {
		if isExcludedSubfolder(image, local, filter) {
			continue
		}

		image.Seen = time.Now().UTC()
		if image.Error != "" {
			image.Error = failureMessage(ctx, image.Error)
		}
		listing.add(filter, image)

		// Any of its tags may come to name the row.
		listing.Local[image.Reference] = image.Reference
		for _, tag := range image.Tags {
			reference := referenceOf(repositoryOf(image), tag)
			listing.Local[reference] = reference
		}
	}

	// A row's name has no login, but its scan needs that.
	listing.Local[scanner.Redact(input)] = input
	return listing
}

// isExcludedSubfolder lets the user pass over one that may not be read. --tags does
// not do that, because any file may be in it.
func isExcludedSubfolder(image inventory.Image, local scanner.LocalListing, filter Filter) bool {
	parent, name := path.Split(image.Reference)
	_, isInListedFolder := local.Names[parent]
	return isInListedFolder && len(image.Tags) == 0 && matchesAny(filter.Exclude, name)
}
