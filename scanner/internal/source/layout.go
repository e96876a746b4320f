package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
)

// files is an OCI layout or `docker save` output, as a folder or an archive.
type files interface {
	// size is negative if there is no such file.
	size(name string) int64
	open(name string) (io.ReadCloser, error)
	readLayer(ctx context.Context, l Layer, meter Meter) (*layer.Record, error)
}

func readDocument(f files, name string) ([]byte, error) {
	size := f.size(name)
	if size < 0 {
		return nil, missingFile(name)
	}
	if size > maxDocument {
		return nil, &layer.LimitError{What: fmt.Sprintf("its %s is larger than %d MiB", name, maxDocument>>20)}
	}
	file, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxDocument))
}

func missingFile(name string) error {
	return fmt.Errorf("it lacks the file %s; save or copy the image again", name)
}

func readLayerFile(ctx context.Context, f files, l Layer, meter Meter) (*layer.Record, error) {
	if f.size(l.File) < 0 {
		return nil, missingFile(l.File)
	}
	file, err := f.open(l.File)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return layer.Read(ctx, meter.count(file), l.Expect, meter.Budget)
}

type fileStore struct{ files }

func (s fileStore) has(d v1.Descriptor) bool { return s.size(blobFile(d.Digest)) >= 0 }

func (s fileStore) manifest(_ context.Context, d v1.Descriptor) ([]byte, error) {
	return readDocument(s.files, blobFile(d.Digest))
}

func (s fileStore) config(ctx context.Context, d v1.Descriptor) ([]byte, error) {
	return s.manifest(ctx, d)
}

func isLayout(dir string) bool {
	return slices.ContainsFunc([]string{"oci-layout", "index.json"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		_, noBlobs := os.Stat(filepath.Join(dir, "blobs"))
		return err == nil && noBlobs == nil
	})
}

func (o *Opener) openLayout(ctx context.Context, location string, want Want) (*Source, error) {
	dir, name := splitName(location)
	info, err := os.Stat(dir)
	if err != nil {
		return nil, cannotOpen(err)
	}
	if !info.IsDir() {
		return o.openFile(ctx, location, want)
	}
	return openFiles(ctx, folderFiles{os.DirFS(dir)}, name, want)
}

// folderFiles only opens regular files: a pipe would block for ever.
type folderFiles struct{ dir fs.FS }

func (f folderFiles) size(name string) int64 {
	if info, err := fs.Stat(f.dir, name); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return -1
}

func (f folderFiles) open(name string) (io.ReadCloser, error) { return f.dir.Open(name) }

func (f folderFiles) readLayer(ctx context.Context, l Layer, meter Meter) (*layer.Record, error) {
	return readLayerFile(ctx, f, l, meter)
}

func openFiles(ctx context.Context, f files, name string, want Want) (*Source, error) {
	s := &Source{readLayer: f.readLayer}
	var err error
	switch {
	case f.size("index.json") >= 0:
		err = s.readIndex(ctx, f, name, want)
	case f.size("manifest.json") >= 0:
		err = s.readDockerManifest(f, name, want)
	default:
		err = errors.New("it has no index.json and no manifest.json, so it is no saved image; make one with `docker save`, or scan an unpacked root with dir:PATH")
	}
	return s, err
}

func (s *Source) readIndex(ctx context.Context, f files, name string, want Want) error {
	var index v1.IndexManifest
	if err := decodeDocument(f, "index.json", &index); err != nil {
		return err
	}
	if len(index.Manifests) == 0 && f.size("manifest.json") >= 0 {
		return s.readDockerManifest(f, name, want)
	}
	listed, err := pick(index.Manifests, name, namesOf)
	if err != nil {
		return err
	}
	for _, d := range listed {
		s.addTags(namesOf(d))
	}
	r := &resolver{store: fileStore{f}}
	doc := &document{Children: slices.Compact(childrenOf(listed))}
	if len(doc.Children) == 1 {
		digest := doc.Children[0].Digest
		if doc, err = r.document(ctx, digest); err != nil {
			return err
		}
		if doc.Image == nil {
			s.IndexDigest = digest
		}
	} else if err := refuseSeveral(ctx, r, doc, listed); err != nil {
		return err
	}
	s.Images, err = r.images(ctx, doc, want, 0)
	return err
}

func namesOf(d v1.Descriptor) []string {
	return []string{d.Annotations["io.containerd.image.name"], d.Annotations["org.opencontainers.image.ref.name"]}
}

var tagInName = regexp.MustCompile(`(?:^|:)(\w[\w.-]{0,127})$`)

func (s *Source) addTags(names []string) {
	for _, name := range names {
		if match := tagInName.FindStringSubmatch(name); match != nil && !strings.Contains(name, "@") && len(s.Tags) < 64 && !slices.Contains(s.Tags, match[1]) {
			s.Tags = append(s.Tags, match[1])
		}
	}
}

// refuseSeveral tells the platforms of one image from several images.
func refuseSeveral(ctx context.Context, r *resolver, doc *document, listed []v1.Descriptor) error {
	leaves, err := r.leaves(ctx, doc.Children, 0)
	digests := map[string]string{}
	for _, leaf := range leaves {
		if other, seen := digests[leaf.Platform+leaf.Variant]; seen && other != leaf.Digest {
			var names []string
			for _, d := range listed {
				names = append(names, cmp.Or(append(namesOf(d), d.Digest.String())...))
			}
			return severalImages(names)
		}
		digests[leaf.Platform+leaf.Variant] = leaf.Digest
	}
	return err
}

func severalImages(names []string) error {
	return fmt.Errorf("it holds several images; pick one with PATH:NAME from: %.600s", strings.Join(names, ", "))
}

// pick keeps the entries that go by name, or all if there is no name.
func pick[T any](entries []T, name string, namesOf func(T) []string) ([]T, error) {
	var picked []T
	var all []string
	for _, entry := range entries {
		names := slices.DeleteFunc(namesOf(entry), func(n string) bool { return n == "" })
		all = append(all, names...)
		if name == "" || slices.ContainsFunc(names, func(n string) bool { return n == name || strings.HasSuffix(n, "/"+name) }) {
			picked = append(picked, entry)
		}
	}
	if len(picked) == 0 && name != "" {
		return nil, fmt.Errorf("it holds no image named %q; its names are: %.600s", name, strings.Join(all, ", "))
	}
	if len(picked) == 0 {
		return nil, errors.New("it lists no image; save the image again, by its tag")
	}
	return picked, nil
}

func decodeDocument(f files, name string, into any) error {
	raw, err := readDocument(f, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(raw, into); err != nil {
		return fmt.Errorf("its %s is damaged (%w); save or copy the image again", name, err)
	}
	return nil
}

type dockerManifest struct {
	Config   string
	RepoTags []string
	Layers   []string
}

func (s *Source) readDockerManifest(f files, name string, want Want) error {
	var manifests []dockerManifest
	if err := decodeDocument(f, "manifest.json", &manifests); err != nil {
		return err
	}
	manifests, err := pick(manifests, name, func(m dockerManifest) []string { return slices.Clone(m.RepoTags) })
	if err != nil {
		return err
	}
	m := manifests[0]
	s.addTags(m.RepoTags)
	if slices.ContainsFunc(manifests, func(other dockerManifest) bool { return other.Config != m.Config }) {
		var names []string
		for _, other := range manifests {
			names = append(names, other.RepoTags...)
		}
		return severalImages(names)
	}
	config, err := readDocument(f, cleanName(m.Config))
	if hash, named := v1.NewHash(digestInName(m.Config)); err == nil && named == nil {
		err = verify("config", config, hash)
	}
	if err != nil {
		return err
	}
	layers := make([]Layer, len(m.Layers))
	for i, file := range m.Layers {
		layers[i] = Layer{Expect: layer.Expect{Digest: digestInName(file)}, File: cleanName(file), Size: max(f.size(cleanName(file)), 0)}
	}
	image, err := describe(config, layers)
	if err != nil {
		return err
	}
	s.Images = []*Image{image}
	return want.Accept(image)
}

func cleanName(name string) string { return strings.TrimPrefix(path.Clean("/"+name), "/") }

// A name of just hex and .tar is not taken as a digest: some tools put a
// compressed layer under its plain tar's.
var digestName = regexp.MustCompile(`^(?:blobs/(sha256|sha512)/([0-9a-f]{64,128})|(?:sha256:)?([0-9a-f]{64})(?:\.tar\.gz|\.json)|sha256:([0-9a-f]{64}))$`)

func digestInName(name string) string {
	match := digestName.FindStringSubmatch(cleanName(name))
	if match == nil {
		return ""
	}
	return cmp.Or(match[1], "sha256") + ":" + match[2] + match[3] + match[4]
}
