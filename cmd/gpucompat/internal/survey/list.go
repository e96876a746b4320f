package survey

import (
	"cmp"
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Manifests are small, so their round trips are what takes time.
const concurrentTags = 8

// Listing is what an input holds.
type Listing struct {
	// Images has one for each tag and platform that the filter lets through. Only those
	// that are reused or streamed have an inventory. A tag, file or repository that could
	// not be read has its Error set.
	Images []inventory.Image
	// Foreign has the tags of other shards, perhaps with no more than their Digest.
	Foreign []inventory.Image
	// Tags has every tag, whatever the filter, of each repository that was listed
	// whole. A folder's are the names of all that is in it.
	Tags map[string][]string
	// Local maps the references that are not in a registry to the inputs that read them.
	Local map[string]string

	// SIFFiles names the tags that were left out because they are SIF files.
	SIFFiles []string
	// Skipped names the archives, layouts and unpacked roots in a folder of images.
	Skipped []string
	// Untagged names the images that the filter left out because they have no tag.
	Untagged []string
	// Unknown are the repositories that were listed, but whose tags were not found.
	Unknown []string
	// Warning, if set, says what else may be missing.
	Warning string
}

// add takes an image that was listed without regard to the filter.
func (l *Listing) add(filter Filter, image inventory.Image) {
	kept := filter.Apply([]inventory.Image{image})
	if len(kept) == 0 && len(image.Tags) == 0 {
		l.Untagged = append(l.Untagged, image.Reference)
	}
	l.Images = append(l.Images, kept...)
}

// ListOptions say which manifests a listing can do without.
type ListOptions struct {
	Filter   Filter
	Reusable *Reusable
	// Shard, if set, is the only share to list.
	Shard *Shard
}

// addReference takes one tag or digest. Since it was asked for, an artifact is an error here.
func (l *registryLister) addReference(ctx context.Context, name string) error {
	seen := lookAtTag(ctx, l.scanner, name, l.options)
	if errors.Is(seen.err, scanner.ErrBadInput) {
		return badInput(seen.images[0].Error)
	}

	reference := inventory.SplitReference(name)
	seen.label(ctx, reference.Repository, reference.Tag)
	for _, image := range seen.images {
		// With a digest, a tag is only a label, and says nothing of where it points now.
		if reference.Digest != "" || reference.Tag == "" {
			image.Reference, image.Tags = scanner.Redact(name), nil
		}
		l.listing.add(l.options.Filter, image)
	}
	return nil
}

// badInput is scanner.ErrBadInput, in words that do not name the input again.
type badInput string

func (e badInput) Error() string { return string(e) }
func (e badInput) Unwrap() error { return scanner.ErrBadInput }

func (l *registryLister) addTags(ctx context.Context, repository string, tags []string) {
	var group errgroup.Group
	group.SetLimit(concurrentTags)

	sightings := make([]tagSighting, len(tags))
	for i, tag := range tags {
		group.Go(func() error {
			sightings[i] = lookAtTag(ctx, l.scanner, repository+":"+tag, l.options)
			sightings[i].label(ctx, repository, tag)
			return nil
		})
	}
	_ = group.Wait()

	for i, seen := range sightings {
		switch {
		case seen.isForeign:
			l.listing.Foreign = append(l.listing.Foreign, seen.images...)
		case errors.Is(seen.err, scanner.ErrSIFArtifact):
			l.listing.SIFFiles = append(l.listing.SIFFiles, repository+":"+tags[i])
		case !errors.Is(seen.err, scanner.ErrNotAnImage):
			l.listing.Images = append(l.listing.Images, seen.images...)
		}
	}
}

// tagSighting has an image per platform, or one that has the error too.
type tagSighting struct {
	images []inventory.Image
	err    error
	// isForeign is set for a tag of another shard.
	isForeign bool
}

// lookAtTag fetches a manifest only if its digest does not say enough, because
// registries count those requests against a quota.
func lookAtTag(ctx context.Context, s *scanner.Scanner, reference string, options ListOptions) tagSighting {
	digest := ""
	if options.Shard != nil || len(options.Reusable.byDigest) > 0 {
		var err error
		if digest, err = s.Digest(ctx, registryInput(reference)); err != nil {
			return tagSighting{images: []inventory.Image{{Error: err.Error()}}, err: err}
		}
	}

	if digest != "" {
		if options.Shard.leavesOut(digest) {
			return tagSighting{images: []inventory.Image{{Digest: digest}}, isForeign: true}
		}
		if saved := options.Reusable.imagesAt(digest); saved != nil {
			return tagSighting{images: saved}
		}
	}

	images, err := s.ScanWith(ctx, registryInput(reference), scanner.Shortcuts{NoLayers: true, Resolved: digest})

	// Some registries tell a digest only with the manifest.
	isForeign := digest == "" && err == nil && options.Shard.leavesOut(cmp.Or(images[0].IndexDigest, images[0].Digest))
	return tagSighting{images: images, err: err, isForeign: isForeign}
}

func (t tagSighting) label(ctx context.Context, repository, tag string) {
	for i := range t.images {
		image := &t.images[i]
		image.Reference = repository + ":" + tag
		image.Tags = []string{tag}
		image.Seen = time.Now().UTC()
		if t.err != nil {
			image.Error = failureMessage(ctx, image.Error)
		}
	}
}

// IsUnreached reports whether a row is of a tag, repository or report that could
// not be read at all. What it stands for may be of any age.
func IsUnreached(row inventory.Image) bool {
	return row.Error != "" && contentID(row) == "" && row.Created.IsZero()
}
