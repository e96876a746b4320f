package survey

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

var tagSuffix = regexp.MustCompile(`:(\w[\w.-]*)(?:@sha256:[0-9a-f]{64})?$`)

// TagsIn returns the tag of a name such as repository:tag, if it has one.
func TagsIn(name string) []string {
	if match := tagSuffix.FindStringSubmatch(name); match != nil && !strings.HasSuffix(strings.TrimSuffix(name, match[0]), "@sha256") {
		return match[1:]
	}
	return nil
}

// repositoryOf is empty for an image that is not named by one of its tags.
func repositoryOf(image inventory.Image) string {
	if tags := TagsIn(image.Reference); tags != nil && slices.Contains(image.Tags, tags[0]) {
		return tagSuffix.ReplaceAllString(image.Reference, "")
	}
	return ""
}

// Undated drops the times of sighting, which would make two reports of the same
// tags differ.
func Undated(images []inventory.Image) []inventory.Image {
	for i := range images {
		images[i].Seen = time.Time{}
	}
	return images
}

// sighting is one tag at one platform's manifest, in one of the lists.
type sighting struct {
	repository, tag string
	image           inventory.Image
	list            int
}

// Merge gives a row to each manifest of each repository, newest first, with all
// its tags. A tag that moved belongs to its newest sighting.
func Merge(lists ...[]inventory.Image) (rows []inventory.Image) {
	var sightings []sighting
	for list, images := range lists {
		for _, image := range images {
			repository := repositoryOf(image)
			if repository == "" && !slices.ContainsFunc(rows, func(row inventory.Image) bool {
				return row.Reference == image.Reference && row.Digest == image.Digest && row.Platform == image.Platform && image.Digest != ""
			}) {
				rows = append(rows, image)
			}
			for _, tag := range image.Tags {
				if repository != "" {
					sightings = append(sightings, sighting{repository, tag, image, list})
				}
			}
		}
	}
	rows = append(rows, groupByManifest(newestOnly(sightings))...)
	slices.SortStableFunc(rows, func(a, b inventory.Image) int {
		return cmp.Or(strings.Compare(repositoryOf(a), repositoryOf(b)), b.Created.Compare(a.Created),
			strings.Compare(a.Reference, b.Reference), strings.Compare(a.Platform, b.Platform))
	})
	return Undated(rows)
}

// newestOnly keeps, per tag, the platforms of what it was last seen to name. A
// later failure to reach the tag says nothing of where it points.
func newestOnly(sightings []sighting) []sighting {
	target := func(s sighting) string { return cmp.Or(s.image.IndexDigest, s.image.Digest) }
	newest := map[[2]string]sighting{}
	for _, s := range sightings {
		key := [2]string{s.repository, s.tag}
		old, seen := newest[key]
		if !seen || cmp.Or(cmp.Compare(min(len(target(s)), 1), min(len(target(old)), 1)), s.image.Seen.Compare(old.image.Seen),
			s.image.Created.Compare(old.image.Created), cmp.Compare(s.list, old.list)) > 0 {
			newest[key] = s
		}
	}
	return slices.DeleteFunc(sightings, func(s sighting) bool {
		last := newest[[2]string{s.repository, s.tag}]
		return target(s) != target(last) && (s.list != last.list || s.image.Platform == last.image.Platform || target(s) == "")
	})
}

func groupByManifest(sightings []sighting) (rows []inventory.Image) {
	slices.SortStableFunc(sightings, func(a, b sighting) int {
		return cmp.Or(slices.Compare(tagRank(a), tagRank(b)), cmp.Compare(len(b.tag), len(a.tag)), strings.Compare(a.tag, b.tag))
	})
	index := map[string]int{}
	for _, s := range sightings {
		key := s.repository + "@" + cmp.Or(s.image.Digest, s.tag)
		if _, seen := index[key]; !seen {
			row := s.image
			row.Reference, row.Tags = s.repository+":"+s.tag, nil
			index[key], rows = len(rows), append(rows, row)
		}
		row := &rows[index[key]]
		if !slices.Contains(row.Tags, s.tag) {
			row.Tags = append(row.Tags, s.tag)
		}
		if inv := s.image.Inventory; inv != nil && (row.Inventory == nil || inv.Extractor > row.Inventory.Extractor) {
			row.Inventory, row.Error = inv, ""
		}
	}
	return rows
}

var commitTag = regexp.MustCompile(`(^|-)[0-9a-f]{12,40}$`)

// tagRank puts first the tag that is best to hand out: one for all platforms,
// that stays where it is and that people can read. A longer one says more.
func tagRank(s sighting) (rank []int) {
	for _, worse := range []bool{s.image.IndexDigest == "", strings.Contains(s.tag, "latest"), commitTag.MatchString(s.tag)} {
		rank = append(rank, map[bool]int{true: 1}[worse])
	}
	return rank
}
