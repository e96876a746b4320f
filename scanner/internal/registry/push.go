package registry

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// maxReferrerPushes covers a few clients that write the list of referrers at once.
const maxReferrerPushes = 4

// ErrManifestRefused marks a manifest that a registry does not accept as it is written.
var ErrManifestRefused = errors.New("does not accept the manifest")

// Referrer is an artifact whose manifest has a subject.
type Referrer struct {
	Subject  v1.Hash
	Manifest []byte
	// Blobs are the config and the layers.
	Blobs []v1.Layer
}

// RawManifest implements remote.Taggable.
func (r Referrer) RawManifest() ([]byte, error) { return r.Manifest, nil }

// MediaType is asked for by go-containerregistry.
func (r Referrer) MediaType() (types.MediaType, error) { return types.OCIManifestSchema1, nil }

// Describe returns the descriptor by which a referrer names a manifest.
func (r *Repository) Describe(ctx context.Context, digest v1.Hash) (v1.Descriptor, error) {
	manifest, err := r.download(ctx, digest)
	if err != nil {
		return v1.Descriptor{}, err
	}
	return v1.Descriptor{MediaType: manifest.MediaType, Digest: digest, Size: manifest.Size}, nil
}

// PushReferrer returns the referrer's digest once the registry lists it. The only tag
// that it writes is the list of referrers, where there is no API for that.
func (r *Repository) PushReferrer(ctx context.Context, referrer Referrer) (v1.Hash, error) {
	digest := DigestOf(referrer.Manifest)
	pusher, err := r.newPusher(ctx)
	if err != nil {
		return v1.Hash{}, r.explainPush(err)
	}

	for _, blob := range referrer.Blobs {
		if err := pusher.Upload(ctx, r.name, blob); err != nil {
			return v1.Hash{}, r.explainPush(err)
		}
	}

	// Of two clients that add to the tag's list at once, one loses its entry.
	for attempt := range maxReferrerPushes {
		if err := pusher.Put(ctx, r.name.Digest(digest.String()), referrer); err != nil {
			return v1.Hash{}, r.explainPush(err)
		}

		listed, err := r.Referrers(ctx, referrer.Subject)
		if err != nil {
			return v1.Hash{}, err
		}
		if slices.ContainsFunc(listed, func(d v1.Descriptor) bool { return d.Digest == digest }) {
			return digest, nil
		}

		if err := sleep(ctx, backoff(r.options, attempt)); err != nil {
			return v1.Hash{}, err
		}
	}
	return v1.Hash{}, fmt.Errorf("%s took it, but does not list it among the image's referrers; "+
		"try again, or tell the registry's administrator", r.name.RegistryStr())
}

// newPusher logs in again, since reading never asks for the right to push.
func (r *Repository) newPusher(ctx context.Context) (*remote.Pusher, error) {
	authorized, err := r.authorize(ctx, transport.PushScope)
	if err != nil {
		return nil, err
	}

	// The retrier has done all the retrying that is of use.
	noRetries := remote.WithRetryBackoff(remote.Backoff{Steps: 1})
	return remote.NewPusher(remote.WithTransport(authorized), noRetries)
}

func (r *Repository) explainPush(err error) error {
	failure, answered := errors.AsType[*transport.Error](err)
	if !answered {
		return r.explain(err)
	}

	host := r.name.RegistryStr()
	switch status := failure.StatusCode; status {
	case http.StatusUnauthorized, http.StatusForbidden:
		if r.login.isAnonymous() {
			return fmt.Errorf("%s refused the push without a login; log in with `docker login %[1]s`", host)
		}
		return fmt.Errorf("%s refused the push with %s; check that it may write to %s",
			host, r.login.origin, r.name.RepositoryStr())
	case http.StatusMethodNotAllowed:
		return fmt.Errorf("%s takes no pushes (HTTP 405); if it is a mirror, attach at the registry behind it", host)
	case http.StatusBadRequest, http.StatusUnsupportedMediaType:
		return fmt.Errorf("%s %w (HTTP %d); check that it stores OCI artifacts, and that its tags may be written again",
			host, ErrManifestRefused, status)
	default:
		return r.explain(err)
	}
}
