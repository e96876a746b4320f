package registry

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// maxReferrerPages is far above what the signatures and SBOMs of one image fill.
const maxReferrerPages = 10

var errNoReferrersAPI = errors.New("the registry has no referrers API")

// Referrers lists the manifests that name a digest as their subject, as the registry
// says. go-containerregistry's list has only the first page, and costs a registry
// without the API a failed request and a counted GET for each digest.
func (r *Repository) Referrers(ctx context.Context, subject v1.Hash) ([]v1.Descriptor, error) {
	if !r.lacksReferrersAPI.Load() {
		referrers, err := retryCuts(ctx, r.options, func() ([]v1.Descriptor, error) {
			return r.referrersByAPI(ctx, subject)
		})
		if err == nil {
			return referrers, nil
		}
		if !errors.Is(err, errNoReferrersAPI) {
			return nil, r.explain(err)
		}
		r.lacksReferrersAPI.Store(true)
	}
	return r.referrersByTag(ctx, subject)
}

func (r *Repository) referrersByAPI(ctx context.Context, subject v1.Hash) ([]v1.Descriptor, error) {
	var referrers []v1.Descriptor
	address := r.url("referrers/" + subject.String())

	for range maxReferrerPages {
		body, header, err := r.get(ctx, address, string(types.OCIImageIndex))

		// The specification has 404 for this, but registries refuse an unknown path in many ways.
		if isError[*transport.Error](err) {
			return nil, errNoReferrersAPI
		}
		if err != nil {
			return nil, err
		}

		index, err := v1.ParseIndexManifest(bytes.NewReader(body))
		if err != nil || index.SchemaVersion == 0 {
			return nil, errNoReferrersAPI
		}
		referrers = append(referrers, index.Manifests...)

		query, err := nextPageQuery(header)
		if err != nil || query == "" {
			return referrers, err
		}
		address = r.url("referrers/"+subject.String()) + "?" + query
	}
	return nil, advise("its referrers fill more than %d pages; remove those that are not needed", maxReferrerPages)
}

// referrersByTag reads the index that clients keep under a tag where there is no API.
func (r *Repository) referrersByTag(ctx context.Context, subject v1.Hash) ([]v1.Descriptor, error) {
	tag := r.name.Tag(strings.Replace(subject.String(), ":", "-", 1))

	// Most images have none, and a HEAD costs no quota.
	_, err := r.puller.Head(ctx, tag)
	if failure, ok := errors.AsType[*transport.Error](err); ok && failure.StatusCode == http.StatusNotFound {
		return nil, nil
	}

	raw, err := r.TaggedManifest(ctx, tag.TagStr())
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}

	index, err := v1.ParseIndexManifest(bytes.NewReader(raw))
	if err != nil {
		return nil, advise("the tag %.19s…, which lists its referrers, is damaged; delete that tag", tag.TagStr())
	}
	return index.Manifests, nil
}
