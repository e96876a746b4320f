package survey

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

const (
	registryPrefix = "docker://"
	digestLength   = len("sha256:") + 2*sha256.Size
)

// registryInput keeps a file of the same name from being read instead.
func registryInput(name string) string { return registryPrefix + name }

// TagsIn returns the tag of a name such as repository:tag, if it has one.
func TagsIn(name string) []string {
	reference := inventory.SplitReference(name)

	// With part of a digest, a name is only a label.
	partialDigest := reference.Digest != "" && len(reference.Digest) != digestLength
	if reference.Tag == "" || partialDigest {
		return nil
	}
	return []string{reference.Tag}
}

// repositoryOf is empty for an image that is not named by one of its tags. For a
// file whose names stand for its tags, it is the folder.
func repositoryOf(image inventory.Image) string {
	if folder := image.Folder(); folder != "" {
		return folder
	}

	reference := inventory.SplitReference(image.Reference)
	if reference.Tag == "" || !slices.Contains(image.Tags, reference.Tag) {
		return ""
	}
	return reference.Repository
}

func referenceOf(repository, tag string) string {
	if isFolder(repository) {
		return repository + tag
	}
	return repository + ":" + tag
}

func isFolder(repository string) bool { return strings.HasSuffix(repository, "/") }

// contentID is the same for two images with the same content. It is empty where nothing shows that.
func contentID(image inventory.Image) string { return cmp.Or(image.Digest, image.Fingerprint) }
