package attachment

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/gpucompat/gpucompat/scanner/internal/cache"
	"github.com/gpucompat/gpucompat/scanner/internal/registry"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

const (
	// maxCandidates bounds the downloads for one image. One is the rule.
	maxCandidates = 4

	cacheKind = "attachment"
)

// Find returns the inventory that is attached to an image, or nil if there is none.
// An error says why what is there, or may be there, cannot be used.
func Find(
	ctx context.Context, repository *registry.Repository, store *cache.Cache, subject Subject,
) (*Attachment, error) {
	referrers, err := repository.Referrers(ctx, subject.Digest)
	if err != nil {
		return nil, fmt.Errorf("it is not known whether there is one: %w", err)
	}

	candidates, failure := candidatesAmong(referrers)
	if len(candidates) > maxCandidates {
		return nil, fmt.Errorf("there are more than %d of them", maxCandidates)
	}

	var found *Attachment
	for _, candidate := range candidates {
		inv, err := load(ctx, repository, store, candidate, subject)
		switch {
		case err != nil:
			failure = err
		case found == nil:
			found = &Attachment{Digest: candidate.String(), Inventory: inv}
		case !found.Holds(inv):
			// One release finds the same in the same layers, so one of the two is false.
			return nil, errors.New("there are two that disagree")
		}
	}

	if found == nil {
		return nil, failure
	}
	return found, nil
}

// candidatesAmong returns the inventories that may be this release's, and an error if there are others.
func candidatesAmong(referrers []v1.Descriptor) ([]v1.Hash, error) {
	var candidates []v1.Hash
	var passedOver error
	for _, referrer := range referrers {
		// Not every list has the annotations.
		coverage, isStated := referrer.Annotations[coverageAnnotation]

		switch {
		case coverage == currentCoverage(), !isStated && referrer.ArtifactType == artifactType:
			candidates = append(candidates, referrer.Digest)
		case isStated:
			passedOver = errOtherRelease
		}
	}
	return candidates, passedOver
}

// load spares a second run the GET of a manifest, which registries count.
func load(
	ctx context.Context, repository *registry.Repository, store *cache.Cache, digest v1.Hash, subject Subject,
) (*inventory.Inventory, error) {
	cached := cache.Get[payload](store, cacheKind, digest.String())
	if cached != nil && cached.Subject == subject.Digest.String() {
		return cached.Inventory, nil
	}

	inv, err := download(ctx, repository, digest, subject)
	if err == nil && store.OutlastsRun() {
		cache.Put(store, cacheKind, digest.String(), &payload{Subject: subject.Digest.String(), Inventory: inv})
	}
	return inv, err
}

func download(
	ctx context.Context, repository *registry.Repository, digest v1.Hash, subject Subject,
) (*inventory.Inventory, error) {
	raw, err := repository.ManifestAt(ctx, digest)
	if err != nil {
		return nil, err
	}
	blob, err := payloadOf(raw, subject)
	if err != nil {
		return nil, err
	}

	stored, err := repository.Document(ctx, blob)
	if err != nil {
		return nil, err
	}
	if registry.DigestOf(stored) != blob.Digest {
		return nil, errors.New("it does not match its digest")
	}
	return decode(stored, subject)
}

// payloadOf returns the one layer of an attachment's manifest.
func payloadOf(raw []byte, subject Subject) (v1.Descriptor, error) {
	var manifest v1.Manifest
	if err := json.Unmarshal(raw, &manifest); err != nil || len(manifest.Layers) != 1 {
		return v1.Descriptor{}, errors.New("its manifest is damaged")
	}
	if manifest.Subject == nil || manifest.Subject.Digest != subject.Digest {
		return v1.Descriptor{}, errOtherSubject
	}

	blob := manifest.Layers[0]
	if blob.Size > maxStoredSize {
		return v1.Descriptor{}, errTooLarge
	}
	return blob, nil
}
