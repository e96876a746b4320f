package source

import (
	"context"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// ociContents reads a saved image by its index.json.
func (s savedImage) ociContents(ctx context.Context, want Want) (*Contents, error) {
	var index v1.IndexManifest
	if err := s.decodeDocument(indexFile, &index); err != nil {
		return nil, err
	}
	// Docker leaves the index empty for an image that is saved by its digest.
	if len(index.Manifests) == 0 && s.hasFile(dockerManifestFile) {
		return s.dockerContents(want)
	}

	picked, err := pickByName(index.Manifests, s.imageName, entryNames)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range picked {
		names = append(names, annotatedNames(entry)...)
	}

	r := &resolver{store: savedStore{image: s, fileOf: blobFile}}
	digest, top, err := topOfIndex(ctx, r, picked)
	if err != nil {
		return nil, err
	}
	images, err := r.images(ctx, top, want, 0)
	if err != nil {
		return nil, err
	}

	contents := &Contents{Images: images, Tags: savedTags(names)}
	if top.isIndex() {
		contents.IndexDigest = digest
	}
	return contents, nil
}

// topOfIndex returns the one manifest that the entries of index.json point to,
// and its digest. If they are the platforms of an image, they are returned as an
// index, which has no digest.
func topOfIndex(ctx context.Context, r *resolver, entries []v1.Descriptor) (string, *manifest, error) {
	// An image with several tags is listed once for each.
	children := slices.Compact(childrenOf(entries))
	if len(children) == 1 {
		top, err := r.load(ctx, children[0].Digest)
		return children[0].Digest, top, err
	}

	leaves, err := r.leaves(ctx, children, 0)
	if err != nil {
		return "", nil, err
	}
	// A platform may be left out. Where one of two images is lost, the other must not pass for it.
	for _, c := range children {
		hasRival := slices.ContainsFunc(leaves, func(leaf child) bool {
			return c.Platform == "" || leaf.Platform+leaf.Variant == c.Platform+c.Variant
		})
		if digest, err := v1.NewHash(c.Digest); err == nil && hasRival && !r.store.has(digest) {
			return "", nil, missingFile(blobFile(digest))
		}
	}
	if repeatsPlatform(leaves) {
		return "", nil, severalImages(displayNames(entries))
	}
	return "", &manifest{Children: children}, nil
}

// repeatsPlatform tells several images from the platforms of one.
func repeatsPlatform(leaves []child) bool {
	digests := map[string]string{}
	for _, leaf := range leaves {
		platform := leaf.Platform + leaf.Variant
		if other, seen := digests[platform]; seen && other != leaf.Digest {
			return true
		}
		digests[platform] = leaf.Digest
	}
	return false
}

// annotatedNames returns the names of an entry of index.json, the fuller one first.
func annotatedNames(entry v1.Descriptor) []string {
	return withoutEmpty([]string{
		entry.Annotations["io.containerd.image.name"],
		entry.Annotations["org.opencontainers.image.ref.name"],
	})
}

// entryNames has the digest for an entry without a name.
func entryNames(entry v1.Descriptor) []string {
	if names := annotatedNames(entry); len(names) > 0 {
		return names
	}
	return []string{entry.Digest.String()}
}

func displayNames(entries []v1.Descriptor) []string {
	var shown []string
	for _, entry := range entries {
		shown = append(shown, entryNames(entry)[0])
	}
	return shown
}

func blobFile(digest v1.Hash) string { return "blobs/" + digest.Algorithm + "/" + digest.Hex }

// savedStore is the store of a saved image's blobs.
type savedStore struct {
	image  savedImage
	fileOf func(digest v1.Hash) string
}

func (s savedStore) has(digest v1.Hash) bool { return s.image.hasFile(s.fileOf(digest)) }

func (s savedStore) manifest(_ context.Context, digest v1.Hash) ([]byte, error) {
	return s.image.readDocument(s.fileOf(digest))
}

func (s savedStore) config(_ context.Context, blob v1.Descriptor) ([]byte, error) {
	return s.image.readDocument(s.fileOf(blob.Digest))
}
