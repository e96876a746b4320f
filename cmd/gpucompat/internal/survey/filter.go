package survey

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"path"
	"slices"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Filter picks tags by shell patterns.
type Filter struct {
	Include, Exclude []string
}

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
	included := len(f.Include) == 0 || matchesAny(f.Include, tag)
	return !included || matchesAny(f.Exclude, tag)
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}

// Apply narrows saved images as a listing would have been narrowed.
func (f Filter) Apply(images []inventory.Image) []inventory.Image {
	var kept []inventory.Image
	for _, image := range images {
		if len(image.Tags) == 0 {
			// No pattern can match it, but a failure must still be reported.
			if len(f.Include) == 0 || image.Error != "" {
				kept = append(kept, image)
			}
			continue
		}

		tags := slices.DeleteFunc(slices.Clone(image.Tags), f.drops)
		if len(tags) == 0 {
			continue
		}

		// The tag that named the image may be among those dropped.
		if repository := repositoryOf(image); repository != "" {
			image.Reference = referenceOf(repository, tags[0])
		}
		image.Tags = tags
		kept = append(kept, image)
	}
	return kept
}

// Latest keeps the n newest images of each repository, or all if n is 0. It also keeps
// those that are in none, or have no date because they failed. The rows are as Merge orders them.
func Latest(rows []inventory.Image, n int) []inventory.Image {
	if n == 0 {
		return rows
	}

	var kept []inventory.Image
	counted := map[string][]string{} // references by repository
	for _, row := range rows {
		repository := repositoryOf(row)
		otherPlatformKept := slices.Contains(counted[repository], row.Reference)

		switch {
		case repository == "", IsUnreached(row), otherPlatformKept:
			kept = append(kept, row)
		case len(counted[repository]) < n:
			kept = append(kept, row)

			// An image of another platform or an obsolete format takes no one's place.
			if contentID(row) != "" || row.Error == "" {
				counted[repository] = append(counted[repository], row.Reference)
			}
		}
	}
	return kept
}

// Shard is one of Count shares of the rows. Index counts from 1.
type Shard struct {
	Index, Count int
}

// Apply keeps the rows of this share. The platforms of a tag stay together. What
// was not reached is in every share: it may hide an image of this one, which the
// other shards leave out.
func (s *Shard) Apply(rows []inventory.Image) []inventory.Image {
	// A reference's first row decides for all of its rows. A fingerprint would not do as
	// the key, since shards may each have a copy of a folder.
	keys := map[string]string{}
	for _, row := range rows {
		if keys[row.Reference] == "" {
			keys[row.Reference] = cmp.Or(row.IndexDigest, row.Digest, row.Reference)
		}
	}

	return slices.DeleteFunc(slices.Clone(rows), func(row inventory.Image) bool {
		return !IsUnreached(row) && s.leavesOut(keys[row.Reference])
	})
}

// leavesOut takes the digest that a tag names. A nil Shard has everything.
func (s *Shard) leavesOut(key string) bool {
	return s != nil && int(crc32.ChecksumIEEE([]byte(key))%uint32(s.Count)) != s.Index-1
}
