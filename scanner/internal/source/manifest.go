package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner/internal/cache"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/redact"
)

const (
	maxDocument  = 16 << 20
	maxIndexes   = 4
	maxManifests = 256
	maxSetting   = 16 << 10
)

// ErrNotAnImage marks a signature, an SBOM or another artifact.
var ErrNotAnImage = errors.New("it is a signature, an attestation or another artifact, not a container image; name an image's tag")

// A store gives a manifest or config by its descriptor, unverified.
type store interface {
	manifest(ctx context.Context, d v1.Descriptor) ([]byte, error)
	config(ctx context.Context, d v1.Descriptor) ([]byte, error)
	// has is false for the platforms that `docker save` lists and leaves out.
	has(d v1.Descriptor) bool
}

// document is a parsed manifest: an index has Children, and an image an Image.
type document struct {
	Children []child
	Image    *Image
}

type child struct {
	Digest, Platform string
	// Variant tells apart the children of one platform, such as arm's v6 and v7.
	Variant string
}

type resolver struct {
	store store
	cache *cache.Cache
	read  int
}

func (r *resolver) document(ctx context.Context, digest string) (*document, error) {
	// Cached ones count too: nested indexes can name one manifest without end.
	if r.read++; r.read > maxManifests {
		return nil, &layer.LimitError{What: fmt.Sprintf("its index lists more than %d manifests", maxManifests)}
	}
	release, err := r.cache.Claim(ctx, digest)
	if err != nil {
		return nil, err
	}
	defer release()
	if cached := cache.Get[document](r.cache, "manifest", digest); cached != nil {
		return cached, nil
	}
	hash, err := v1.NewHash(digest)
	if err != nil {
		return nil, fmt.Errorf("its index is damaged: %w", err)
	}
	raw, err := r.store.manifest(ctx, v1.Descriptor{Digest: hash})
	if err == nil {
		// A signed schema 1 manifest goes by the digest of a part of its bytes.
		err = cmp.Or(refuseSchema1(raw), verify("manifest", raw, hash))
	}
	if err != nil {
		return nil, err
	}
	return r.parse(ctx, digest, raw)
}

var errSchema1 = errors.New("it has a Docker schema 1 manifest, which is obsolete; convert it with `skopeo copy --format v2s2`, or build it again")

func refuseSchema1(raw []byte) error {
	var m struct{ SchemaVersion int }
	if json.Unmarshal(raw, &m) == nil && m.SchemaVersion == 1 {
		return errSchema1
	}
	return nil
}

func verify(what string, data []byte, want v1.Hash) error {
	hasher, err := v1.Hasher(want.Algorithm)
	if err != nil {
		return err
	}
	hasher.Write(data)
	if got := fmt.Sprintf("%x", hasher.Sum(nil)); got != want.Hex {
		return fmt.Errorf("its %s has the digest %s:%s, not %s; copy or push the image again", what, want.Algorithm, got, want)
	}
	return nil
}

func (r *resolver) parse(ctx context.Context, digest string, raw []byte) (*document, error) {
	var m struct {
		v1.Manifest
		Manifests []v1.Descriptor `json:"manifests"`
	}
	if err := json.Unmarshal(raw, &m); err != nil {
		return nil, fmt.Errorf("its manifest is damaged (%w); copy or push the image again", err)
	}
	doc := &document{}
	switch {
	case m.SchemaVersion == 1:
		return nil, errSchema1
	case m.Manifests != nil:
		doc.Children = childrenOf(m.Manifests)
	case !m.Config.MediaType.IsConfig() && m.Config.MediaType != "" || m.Config.Digest.Hex == "" || slices.ContainsFunc(m.Layers, isArtifact):
		return nil, ErrNotAnImage
	default:
		var err error
		if doc.Image, err = r.image(ctx, &m.Manifest); err != nil {
			return nil, err
		}
		doc.Image.Digest = digest
	}
	cache.Put(r.cache, "manifest", digest, doc)
	return doc, nil
}

func isArtifact(d v1.Descriptor) bool {
	return d.MediaType != "" && !strings.Contains(string(d.MediaType), "tar")
}

func childrenOf(descriptors []v1.Descriptor) (children []child) {
	for _, d := range descriptors {
		c := child{Digest: d.Digest.String()}
		if d.Platform != nil {
			c.Platform, c.Variant = platformName(*d.Platform), d.Platform.Variant+d.Platform.OSVersion
		}
		if d.Annotations["vnd.docker.reference.type"] == "" && c.Platform != "unknown/unknown" {
			children = append(children, c)
		}
	}
	return children
}

func platformName(p v1.Platform) string {
	if p.Architecture == "" {
		return ""
	}
	return cmp.Or(p.OS, "linux") + "/" + p.Architecture
}

func (r *resolver) image(ctx context.Context, m *v1.Manifest) (*Image, error) {
	if m.Config.Size > maxDocument {
		return nil, &layer.LimitError{What: fmt.Sprintf("its config is larger than %d MiB", maxDocument>>20)}
	}
	raw, err := r.store.config(ctx, m.Config)
	if err == nil {
		err = verify("config", raw, m.Config.Digest)
	}
	if err != nil {
		return nil, err
	}
	layers := make([]Layer, len(m.Layers))
	for i, d := range m.Layers {
		if d.Digest.Hex == "" || d.Size < 0 {
			return nil, errors.New("its manifest lists a layer without a digest or a size; build the image again")
		}
		layers[i] = Layer{Expect: layer.Expect{Digest: d.Digest.String()}, Size: d.Size, File: blobFile(d.Digest)}
	}
	return describe(raw, layers)
}

func blobFile(digest v1.Hash) string { return "blobs/" + digest.Algorithm + "/" + digest.Hex }

var relevantLabel = regexp.MustCompile(`^com\.nvidia\.\w+\.version$`)

// describe combines a config with its layers.
func describe(rawConfig []byte, layers []Layer) (*Image, error) {
	config, err := v1.ParseConfigFile(bytes.NewReader(rawConfig))
	if err != nil {
		return nil, fmt.Errorf("its config is damaged (%w); build the image again", err)
	}
	if len(layers) > layer.MaxLayers {
		return nil, &layer.LimitError{What: fmt.Sprintf("the image has more than %d layers", layer.MaxLayers)}
	}
	// A list that has lost a layer would still give an inventory, and a wrong one.
	if len(layers) != len(config.RootFS.DiffIDs) {
		return nil, fmt.Errorf("its manifest lists %d layers and its config %d; build or copy the image again", len(layers), len(config.RootFS.DiffIDs))
	}
	var stored int64
	for _, l := range layers {
		if stored += min(l.Size, layer.MaxBytes+1); stored > layer.MaxBytes {
			return nil, &layer.LimitError{What: fmt.Sprintf("the image's layers are larger than %d GiB", layer.MaxBytes>>30)}
		}
	}
	image := &Image{
		Platform: platformName(v1.Platform{OS: config.OS, Architecture: config.Architecture}),
		Created:  config.Created.UTC(), Layers: layers,
	}
	image.applyConfig(config.Config)
	steps := slices.DeleteFunc(config.History, func(h v1.History) bool { return h.EmptyLayer })
	for i := range layers {
		if len(steps) == len(layers) {
			layers[i].Step = redact.Step(steps[i].CreatedBy)
		}
		layers[i].DiffID = config.RootFS.DiffIDs[i].String()
	}
	return image, nil
}

func (image *Image) applyConfig(config v1.Config) {
	const maxSettings = 256
	image.User = config.User[:min(len(config.User), 256)]
	image.Env, image.Labels = map[string]string{}, map[string]string{}
	for _, setting := range config.Env {
		if name, value, _ := strings.Cut(setting, "="); extract.RelevantVariable(name) && len(setting) <= maxSetting && len(image.Env) < maxSettings {
			image.Env[name] = value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(config.Labels)) {
		if value := config.Labels[name]; relevantLabel.MatchString(name) && len(name+value) <= 256 && len(image.Labels) < maxSettings {
			image.Labels[name] = value
		}
	}
}

// leaves returns the image manifests below an index, each with its platform.
func (r *resolver) leaves(ctx context.Context, children []child, depth int) (found []child, _ error) {
	if depth > maxIndexes {
		return nil, &layer.LimitError{What: fmt.Sprintf("its indexes are nested more than %d deep", maxIndexes)}
	}
	var absent error
	for _, c := range children {
		if hash, err := v1.NewHash(c.Digest); err == nil && len(children) > 1 && !r.store.has(v1.Descriptor{Digest: hash}) {
			absent = missingFile(blobFile(hash))
			continue
		}
		if c.Platform != "" {
			found = append(found, c)
			continue
		}
		doc, err := r.document(ctx, c.Digest)
		switch {
		case errors.Is(err, ErrNotAnImage):
		case err != nil:
			return nil, err
		case doc.Image != nil:
			found = append(found, child{Digest: c.Digest, Platform: cmp.Or(doc.Image.Platform, "linux/amd64")})
		default:
			nested, err := r.leaves(ctx, doc.Children, depth+1)
			if err != nil {
				return nil, err
			}
			found = append(found, nested...)
		}
	}
	if len(found) == 0 {
		return nil, absent
	}
	return found, nil
}

// images returns the wanted images of a manifest or an index.
func (r *resolver) images(ctx context.Context, doc *document, want Want, depth int) (images []*Image, _ error) {
	if doc.Image != nil {
		return []*Image{doc.Image}, want.Accept(doc.Image)
	}
	offered, err := r.leaves(ctx, doc.Children, depth)
	if err == nil {
		offered, err = want.choose(offered)
	}
	if err != nil {
		return nil, err
	}
	for _, c := range offered {
		inner, err := r.document(ctx, c.Digest)
		if err != nil {
			return nil, err
		}
		more, err := r.images(ctx, inner, Want{Platform: want.Platform}, depth+1)
		if err != nil {
			return nil, err
		}
		images = append(images, more...)
	}
	return images, nil
}

// Accept refuses an image that is not for Linux, or not for the wanted platform.
func (w Want) Accept(image *Image) error {
	if image.Platform == "" {
		return nil
	}
	_, err := w.choose([]child{{Platform: image.Platform}})
	return err
}

func (w Want) choose(offered []child) (chosen []child, _ error) {
	if len(offered) == 0 {
		return nil, ErrNotAnImage
	}
	var names []string
	for _, c := range offered {
		names = append(names, c.Platform)
	}
	take := func(platform string) bool {
		i := slices.Index(names, platform)
		if i >= 0 && !slices.Contains(chosen, offered[i]) {
			chosen = append(chosen, offered[i])
		}
		return i >= 0
	}
	list := strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
	firstLinux := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(name, "linux/") })
	switch {
	case firstLinux < 0:
		return nil, fmt.Errorf("it is built for %s only, and gpucompat reads Linux images, not Windows or other ones; use a Linux tag", list)
	case w.Platform != nil && !take(platformName(*w.Platform)):
		return nil, fmt.Errorf("it has no platform %s, only %s; pick one of those with --platform", platformName(*w.Platform), list)
	case w.Platform != nil:
		return chosen, nil
	}
	for _, cpu := range w.CPUs {
		take("linux/" + cpu)
	}
	if len(chosen) == 0 && !take("linux/amd64") {
		take(names[firstLinux])
	}
	return chosen, nil
}
