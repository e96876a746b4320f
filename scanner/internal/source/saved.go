package source

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
)

const (
	// indexFile lists the images of an OCI layout.
	indexFile = "index.json"
	// dockerManifestFile lists the images of `docker save`.
	dockerManifestFile = "manifest.json"

	// maxSavedTags bounds the tags that a report shows. Later ones are left out.
	maxSavedTags = 64
)

// fileSet holds the files of a saved image, in a folder or in an archive.
type fileSet interface {
	stat(name string) (size int64, found bool)
	// open is only for a name that stat has found.
	open(name string) (io.ReadCloser, error)
}

// savedImage reads an OCI layout, the output of `docker save` or skopeo's dir: format.
// It is the part that layouts and archives have in common.
type savedImage struct {
	files fileSet
	// imageName, if set, picks one of several images.
	imageName string
}

func (s savedImage) Contents(ctx context.Context, want Want) (*Contents, error) {
	switch {
	case s.hasFile(indexFile):
		return s.ociContents(ctx, want)
	case s.hasFile(dockerManifestFile):
		return s.manifestContents(ctx, want)
	default:
		return nil, errors.New("it has no index.json and no manifest.json, so it is no saved image; " +
			"make one with `docker save`, or scan an unpacked root with dir:PATH")
	}
}

// manifestContents tells the list that Docker writes from the object that skopeo does.
func (s savedImage) manifestContents(ctx context.Context, want Want) (*Contents, error) {
	raw, err := s.readDocument(dockerManifestFile)
	if err != nil {
		return nil, err
	}

	if bytes.HasPrefix(bytes.TrimSpace(raw), []byte("{")) {
		return s.skopeoContents(ctx, want, raw)
	}
	return s.dockerContents(want)
}

func (s savedImage) StoredSize(l Layer) (int64, error) {
	size, found := s.files.stat(l.File)
	if !found {
		return 0, missingFile(l.File)
	}

	file, err := s.files.open(l.File)
	if err != nil {
		return 0, err
	}
	return size, file.Close()
}

func (s savedImage) IsArchive() bool {
	_, isFolder := s.files.(layoutFiles)
	return !isFolder
}

func (s savedImage) ReadLayer(ctx context.Context, l Layer, meter Meter) (*layer.Record, error) {
	if !s.hasFile(l.File) {
		return nil, missingFile(l.File)
	}

	file, err := s.files.open(l.File)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readTar(ctx, file, l, meter)
}

func (s savedImage) hasFile(name string) bool {
	_, found := s.files.stat(name)
	return found
}

// readDocument reads an index, a manifest or a config.
func (s savedImage) readDocument(name string) ([]byte, error) {
	size, found := s.files.stat(name)
	if !found {
		return nil, missingFile(name)
	}
	if size > maxDocumentSize {
		return nil, limitError("its %s is larger than %d MiB", name, maxDocumentSize>>20)
	}

	file, err := s.files.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxDocumentSize))
}

func (s savedImage) decodeDocument(name string, into any) error {
	raw, err := s.readDocument(name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(raw, into); err != nil {
		return fmt.Errorf("its %s is damaged (%w); save or copy the image again", name, err)
	}
	return nil
}

// pickByName returns the entries that go by imageName, or all if that is empty.
func pickByName[T any](entries []T, imageName string, namesOf func(T) []string) ([]T, error) {
	if imageName == "" {
		if len(entries) == 0 {
			return nil, errors.New("it lists no image; save the image again, by its tag")
		}
		return entries, nil
	}

	var exact, shortened []T
	var allNames []string
	for _, entry := range entries {
		names := namesOf(entry)
		allNames = append(allNames, names...)

		if slices.Contains(names, imageName) {
			exact = append(exact, entry)
		} else if slices.ContainsFunc(names, func(name string) bool { return goesBy(name, imageName) }) {
			shortened = append(shortened, entry)
		}
	}

	switch {
	case len(exact) > 0:
		return exact, nil
	case len(shortened) > 0:
		return shortened, nil
	default:
		list := strings.Join(withoutEmpty(allNames), ", ")
		return nil, fmt.Errorf("it holds no image named %q; its names are: %.600s", imageName, list)
	}
}

// goesBy lets the user leave out the host and folders of a name.
func goesBy(name, given string) bool { return name == given || strings.HasSuffix(name, "/"+given) }

func withoutEmpty(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// savedTags returns the distinct tags in the names of an image.
func savedTags(names []string) []string {
	var tags []string
	for _, name := range names {
		if tag := savedTag(name); tag != "" && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		if len(tags) == maxSavedTags {
			break
		}
	}
	return tags
}

func missingFile(name string) error {
	return fmt.Errorf("it lacks the file %s; save or copy the image again", name)
}

func severalImages(names []string) error {
	return fmt.Errorf("it holds several images; pick one with PATH:NAME from: %.600s", strings.Join(names, ", "))
}
