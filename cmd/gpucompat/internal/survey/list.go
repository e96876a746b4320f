package survey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Manifests are small, so their round trips are what takes time.
const concurrentTags = 8

// onlyRepositorySuffix marks an input as one repository, whatever lies below it.
const onlyRepositorySuffix = ":*"

// Listing is what a registry says that it holds.
type Listing struct {
	// Images has one for each tag and platform that the filter lets through. Only those
	// that are reused have an inventory. A tag or repository that could not be read has
	// its Error set.
	Images []inventory.Image
	// Foreign has the tags of other shards, perhaps with no more than their Digest.
	Foreign []inventory.Image
	// Tags has every tag, whatever the filter, of each repository that was listed whole.
	Tags map[string][]string
	// SIFFiles names the tags that were left out because they are SIF files.
	SIFFiles []string
}

// ListOptions say which manifests a listing can do without.
type ListOptions struct {
	Filter   Filter
	Reusable *Reusable
	// Shard, if set, is the only share to list.
	Shard *Shard
}

// List reads the manifests of a repository, or of a GitLab project or group.
func List(ctx context.Context, s *scanner.Scanner, input string, options ListOptions) (*Listing, error) {
	input = strings.TrimPrefix(input, registryPrefix)
	input, isOneRepository := strings.CutSuffix(input, onlyRepositorySuffix)
	input = strings.TrimSuffix(input, "/")

	var repositories []string
	var groupErr error
	if !isOneRepository {
		repositories, groupErr = s.Repositories(ctx, input)
	}
	if len(repositories) == 0 {
		repositories = []string{input}
	}

	listing := &Listing{Tags: map[string][]string{}}
	for _, repository := range repositories {
		tags, err := s.Tags(ctx, repository)
		if repository == input && errors.Is(err, scanner.ErrBadInput) {
			return nil, fmt.Errorf("%s: %w", scanner.Redact(input), err)
		}

		// A GitLab repository whose images were all deleted stays listed in its group.
		if len(repositories) > 1 && errors.Is(err, scanner.ErrNotFound) {
			err = nil
		}
		if err != nil || groupErr != nil {
			message := failureMessage(ctx, listingFailure(err, groupErr))
			listing.Images = append(listing.Images, inventory.Image{Reference: repository, Error: message})
		}
		if err != nil {
			continue
		}

		listing.Tags[repository] = tags
		listing.addTags(ctx, s, repository, slices.DeleteFunc(slices.Clone(tags), options.Filter.drops), options)
	}
	return listing, nil
}

// listingFailure words the errors of listing a path's tags and the repositories
// below it. One of them may be nil.
func listingFailure(tagsErr, groupErr error) string {
	if groupErr == nil {
		return tagsErr.Error()
	}

	below := "the repositories below it could not be listed: " + groupErr.Error()
	switch {
	case tagsErr == nil, errors.Is(tagsErr, scanner.ErrNotFound):
		// A group, or a project with no image at its root, has no tags of its own.
		return below
	case tagsErr.Error() == groupErr.Error():
		return tagsErr.Error()
	default:
		return below + ". Nor could its own tags: " + tagsErr.Error()
	}
}

func (l *Listing) addTags(
	ctx context.Context, s *scanner.Scanner, repository string, tags []string, options ListOptions,
) {
	var group errgroup.Group
	group.SetLimit(concurrentTags)

	sightings := make([]tagSighting, len(tags))
	for i, tag := range tags {
		group.Go(func() error {
			sightings[i] = lookAtTag(ctx, s, repository+":"+tag, options)
			sightings[i].label(ctx, repository, tag)
			return nil
		})
	}
	_ = group.Wait()

	for i, seen := range sightings {
		switch {
		case seen.isForeign:
			l.Foreign = append(l.Foreign, seen.images...)
		case errors.Is(seen.err, scanner.ErrSIFArtifact):
			l.SIFFiles = append(l.SIFFiles, repository+":"+tags[i])
		case !errors.Is(seen.err, scanner.ErrNotAnImage):
			l.Images = append(l.Images, seen.images...)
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

	images, err := s.Describe(ctx, registryInput(reference))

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
	return row.Error != "" && row.Digest == "" && row.Created.IsZero()
}
