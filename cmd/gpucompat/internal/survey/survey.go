// Package survey lists whole repositories, and scans each manifest in them once.
package survey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

const (
	// Manifests are small, so their round trips are what takes time.
	concurrentTags = 8
	// A second image keeps the cores busy while the first waits on its last layer.
	concurrentImages = 2
)

// Filter picks tags by shell patterns.
type Filter struct{ Include, Exclude []string }

// Validate names a pattern that is malformed.
func (f Filter) Validate() error {
	for _, pattern := range slices.Concat(f.Include, f.Exclude) {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q is not a tag pattern such as 'cuda12-*'", pattern)
		}
	}
	return nil
}

func (f Filter) drops(tag string) bool {
	matches := func(pattern string) bool {
		matched, _ := path.Match(pattern, tag)
		return matched
	}
	return len(f.Include) > 0 && !slices.ContainsFunc(f.Include, matches) || slices.ContainsFunc(f.Exclude, matches)
}

// Apply narrows saved images as a listing would have been narrowed.
func (f Filter) Apply(images []inventory.Image) (kept []inventory.Image) {
	for _, image := range images {
		tags := slices.DeleteFunc(slices.Clone(image.Tags), f.drops)
		if repository := repositoryOf(image); repository != "" && len(tags) > 0 {
			image.Reference = repository + ":" + tags[0]
		}
		if len(tags) > 0 || len(image.Tags) == 0 && (len(f.Include) == 0 || image.Error != "") {
			image.Tags = tags
			kept = append(kept, image)
		}
	}
	return kept
}

// List returns an image without an inventory for each tag and platform of a
// repository, or of a GitLab project or group. What fails has its Error set.
func List(ctx context.Context, s *scanner.Scanner, input string, filter Filter) ([]inventory.Image, error) {
	input = strings.TrimSuffix(strings.TrimPrefix(input, "docker://"), "/")
	repositories, err := s.Repositories(ctx, input)
	if errors.Is(err, scanner.ErrBadInput) {
		return nil, fmt.Errorf("%s: %w", scanner.Redact(input), err)
	}
	if len(repositories) == 0 {
		repositories = []string{input}
	}
	var images []inventory.Image
	for _, repository := range repositories {
		tags, tagsErr := s.Tags(ctx, repository)
		// A GitLab repository whose images were all deleted stays listed.
		if tagsErr != nil && (len(repositories) == 1 || !errors.Is(tagsErr, scanner.ErrNotFound)) {
			images = append(images, inventory.Image{Reference: repository, Error: reason(ctx, tagsErr)})
		} else if err != nil {
			images = append(images, inventory.Image{Reference: repository, Error: "the repositories below it could not be listed: " + reason(ctx, err)})
		}
		images = append(images, describeTags(ctx, s, repository, slices.DeleteFunc(tags, filter.drops))...)
	}
	return images, nil
}

func reason(ctx context.Context, err error) string {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "the time limit came first; run again with --reuse to go on"
	case ctx.Err() != nil:
		return "the run was interrupted first; run again with --reuse to go on"
	}
	return err.Error()
}

// registryInput keeps a file of the same name from being read instead.
func registryInput(name string) string { return "docker://" + name }

func describeTags(ctx context.Context, s *scanner.Scanner, repository string, tags []string) []inventory.Image {
	described := make([][]inventory.Image, len(tags))
	var group errgroup.Group
	group.SetLimit(concurrentTags)
	for i, tag := range tags {
		group.Go(func() error {
			images, err := s.Describe(ctx, registryInput(repository+":"+tag))
			if errors.Is(err, scanner.ErrNotAnImage) {
				return nil
			}
			for _, image := range images {
				image.Reference, image.Tags, image.Seen = repository+":"+tag, []string{tag}, time.Now().UTC()
				if err != nil {
					image.Error = reason(ctx, errors.New(image.Error))
				}
				described[i] = append(described[i], image)
			}
			return nil
		})
	}
	_ = group.Wait()
	return slices.Concat(described...)
}

// Latest keeps the n newest images of each repository, and those with no date
// because they failed. The rows are as Merge orders them.
func Latest(rows []inventory.Image, n int) []inventory.Image {
	kept := map[string][]string{}
	return slices.DeleteFunc(rows, func(row inventory.Image) bool {
		repository := repositoryOf(row)
		if n == 0 || row.Digest == "" && row.Error != "" || slices.Contains(kept[repository], row.Reference) {
			return false
		}
		if len(kept[repository]) == n {
			return true
		}
		kept[repository] = append(kept[repository], row.Reference)
		return false
	})
}

// Shard keeps share index of count, from 1. The platforms of a tag stay together.
func Shard(rows []inventory.Image, index, count int) []inventory.Image {
	keys := map[string]string{}
	for _, row := range rows {
		keys[row.Reference] = cmp.Or(keys[row.Reference], row.Digest, row.Reference)
	}
	return slices.DeleteFunc(rows, func(row inventory.Image) bool {
		return int(crc32.ChecksumIEEE([]byte(keys[row.Reference]))%uint32(count)) != index-1
	})
}

// Known holds inventories by manifest digest.
type Known map[string]*inventory.Inventory

// Learn takes the inventories that this extractor would read the same.
func (k Known) Learn(images []inventory.Image) {
	for _, image := range images {
		if inv := image.Inventory; inv != nil && image.Digest != "" && inv.Extractor >= extract.Version && inv.Version == inventory.Version {
			k[image.Digest] = inv
		}
	}
}

// Fill scans the rows that have no inventory, known or their own.
func Fill(ctx context.Context, s *scanner.Scanner, rows []inventory.Image, known Known) {
	var group errgroup.Group
	group.SetLimit(concurrentImages)
	for i := range rows {
		row := &rows[i]
		if row.Inventory = cmp.Or(row.Inventory, known[row.Digest]); row.Inventory != nil || row.Error != "" {
			continue
		}
		group.Go(func() error {
			images, err := s.Scan(ctx, registryInput(repositoryOf(*row)+"@"+row.Digest))
			if row.Inventory = images[0].Inventory; err != nil {
				row.Error = reason(ctx, errors.New(images[0].Error))
			}
			return nil
		})
	}
	_ = group.Wait()
}
