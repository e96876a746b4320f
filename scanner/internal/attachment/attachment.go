// Package attachment keeps an inventory beside its image in a registry, as an OCI
// referrer. docs/attach.md has the format.
//
// Whoever may push to a repository can write one, so all that is read is untrusted.
package attachment

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner/internal/cache"
	"github.com/gpucompat/gpucompat/scanner/internal/registry"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

const (
	artifactType = "application/vnd.gpucompat.inventory.v1"
	// coverageAnnotation spares a reader the inventories of other releases.
	coverageAnnotation = "io.github.gpucompat.coverage"

	// maxCandidates bounds the downloads for one image. One is the rule.
	maxCandidates = 4

	cacheKind = "attachment"
)

// form is the media types that an attachment is written with.
type form struct {
	artifact      string
	config, layer types.MediaType
}

// forms are tried in this order.
var forms = []form{
	// The config repeats the type, because some registries list a referrer by that.
	{artifact: artifactType, config: artifactType, layer: artifactType + ".json+gzip"},
	// GitLab takes only the types in its docs/supported-media-types.md.
	{config: "application/vnd.unknown.config.v1+json", layer: "binary/octet-stream"},
}

var (
	errOtherRelease = errors.New("another release of gpucompat made it")
	errOtherSubject = errors.New("it is of another image")
)

// Subject is the image that an inventory is of.
type Subject struct {
	Digest v1.Hash
	Layers int
}

// Attachment is an inventory that was found in a registry.
type Attachment struct {
	// Digest is that of its own manifest.
	Digest string
	// Inventory lacks all that the image's manifest and config hold.
	Inventory *inventory.Inventory
}

// Holds reports whether attaching inv would add nothing.
func (a *Attachment) Holds(inv *inventory.Inventory) bool {
	theirs, err := json.Marshal(a.Inventory)
	ours, _ := json.Marshal(withoutConfig(inv))
	return err == nil && bytes.Equal(theirs, ours)
}

func currentCoverage() string {
	return fmt.Sprintf("%d-%d-%s", inventory.Version, extract.Version, inventory.CurrentCoverage().Names)
}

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
	if digestOf(stored) != blob.Digest {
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

// Push attaches an inventory, and returns the attachment's digest.
func Push(
	ctx context.Context, repository *registry.Repository, subject Subject, inv *inventory.Inventory,
) (string, error) {
	stored, err := encode(inv, subject)
	if err != nil {
		return "", err
	}
	// What no reader would take must not look as if it had been attached.
	if _, err := decode(stored, subject); err != nil {
		return "", fmt.Errorf("its inventory cannot be attached, because %w; scans will read its layers", err)
	}

	described, err := repository.Describe(ctx, subject.Digest)
	if err != nil {
		return "", err
	}

	var digest v1.Hash
	for _, f := range forms {
		digest, err = repository.PushReferrer(ctx, f.referrer(described, stored))
		if !errors.Is(err, registry.ErrManifestRefused) {
			break
		}
	}
	if err != nil {
		return "", err
	}
	return digest.String(), nil
}

// referrer has no date in it, so the same inventory always gets the same digest.
func (f form) referrer(subject v1.Descriptor, stored []byte) registry.Referrer {
	config := []byte("{}")
	describe := func(mediaType types.MediaType, content []byte) v1.Descriptor {
		return v1.Descriptor{MediaType: mediaType, Digest: digestOf(content), Size: int64(len(content))}
	}

	layer := describe(f.layer, stored)
	// That is the name under which `oras pull` saves it.
	layer.Annotations = map[string]string{"org.opencontainers.image.title": "inventory.json.gz"}

	// These types always have a JSON form.
	manifest, _ := json.Marshal(v1.Manifest{
		SchemaVersion: 2,
		MediaType:     types.OCIManifestSchema1,
		ArtifactType:  f.artifact,
		Config:        describe(f.config, config),
		Layers:        []v1.Descriptor{layer},
		Subject:       &subject,
		Annotations:   map[string]string{coverageAnnotation: currentCoverage()},
	})

	blobs := []v1.Layer{static.NewLayer(config, f.config), static.NewLayer(stored, f.layer)}
	return registry.Referrer{Subject: subject.Digest, Manifest: manifest, Blobs: blobs}
}

func digestOf(content []byte) v1.Hash {
	return v1.Hash{Algorithm: "sha256", Hex: fmt.Sprintf("%x", sha256.Sum256(content))}
}
