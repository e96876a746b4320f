package packages

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/anchore/syft/syft/file"
)

// resolver serves files from memory. Syft's own resolvers are internal, or
// read the disk.
type resolver struct {
	files map[string][]byte
	names []string
}

func newResolver(files map[string][]byte) resolver {
	return resolver{files, slices.Sorted(maps.Keys(files))}
}

func (r resolver) FileContentsByLocation(location file.Location) (io.ReadCloser, error) {
	content, ok := r.files[location.RealPath]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(bytes.NewReader(content)), nil
}

func (r resolver) HasPath(name string) bool {
	_, ok := r.files[path.Join("/", name)]
	return ok
}

func (r resolver) FilesByPath(names ...string) (found []file.Location, _ error) {
	for _, name := range names {
		if r.HasPath(name) {
			found = append(found, file.NewLocation(path.Join("/", name)))
		}
	}
	return found, nil
}

// FilesByGlob knows what the catalogers use: a leading **/, and path.Match.
func (r resolver) FilesByGlob(patterns ...string) (found []file.Location, _ error) {
	for _, pattern := range patterns {
		tail, anywhere := strings.CutPrefix(pattern, "**/")
		for _, name := range r.candidates(tail, anywhere) {
			subject := name
			if anywhere {
				subject = lastElements(name, strings.Count(tail, "/")+1)
			}
			if matched, _ := path.Match(tail, subject); matched {
				found = append(found, file.NewLocation(name))
			}
		}
	}
	return found, nil
}

// candidates narrows an anchored pattern by its literal start, because the
// dpkg cataloger asks for one per package.
func (r resolver) candidates(pattern string, anywhere bool) []string {
	if anywhere {
		return r.names
	}
	prefix := pattern[:strings.IndexAny(pattern+"*", `*?[\`)]
	from, _ := slices.BinarySearch(r.names, prefix)
	to, _ := slices.BinarySearch(r.names, prefix+"\xff")
	return r.names[from:to]
}

func lastElements(name string, count int) string {
	start := len(name)
	for ; count > 0 && start >= 0; count-- {
		start = strings.LastIndexByte(name[:start], '/')
	}
	return name[start+1:]
}

func (r resolver) RelativeFileByPath(_ file.Location, name string) *file.Location {
	if found, _ := r.FilesByPath(name); len(found) > 0 {
		return &found[0]
	}
	return nil
}

func (r resolver) FilesByMIMEType(...string) ([]file.Location, error) { return nil, nil }

func (r resolver) FileMetadataByLocation(location file.Location) (file.Metadata, error) {
	return file.Metadata{Path: location.RealPath}, nil
}

func (r resolver) AllLocations(context.Context) <-chan file.Location {
	all := make(chan file.Location, len(r.names))
	for _, name := range r.names {
		all <- file.NewLocation(name)
	}
	close(all)
	return all
}
