package source

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/resolve"
)

type kind int

const (
	kindRegistry kind = iota
	kindDocker
	kindPodman
	kindStdin
	// kindFile is an archive, a SIF file or a squashfs file. A named pipe can be
	// opened only once, so the format is read from the file when it is opened.
	kindFile
	kindLayout
	kindFolder
)

// Input is what a user's text stands for.
type Input struct {
	kind kind
	// location is a reference or a path, without its prefix.
	location string
	// imageName picks one of several images in an archive or a layout.
	imageName string

	// Packages is set for packages or a list of them, which Open does not take.
	Packages *resolve.Input

	// Hint is to be appended to the message of a failure, if the text may have
	// been meant as another kind of input.
	Hint string
}

// Identify decides what an input is: by its prefix if it has one, or else by
// what is on disk under that name.
func Identify(text string) Input {
	if packages := identifyPackages(text); packages != nil {
		return Input{Packages: packages}
	}

	kind, location, hasPrefix := cutPrefix(text)
	if !hasPrefix {
		kind = kindOnDisk(text)
	}

	switch kind {
	case kindRegistry:
		return Input{kind: kind, location: location, Hint: folderHint(text)}
	case kindFile, kindLayout, kindFolder:
		path, imageName := splitImageName(location)
		// A folder's prefix is often written for an archive too.
		if isFile(path) {
			kind = kindFile
		}
		if kind == kindFile && location == "-" {
			return Input{kind: kindStdin}
		}
		return Input{kind: kind, location: path, imageName: imageName}
	default:
		return Input{kind: kind, location: location}
	}
}

// IsReference reports whether the input is to be looked for in a registry.
func (in Input) IsReference() bool { return in.kind == kindRegistry && in.Packages == nil }

// HasName reports whether the input picks one image of an archive or a layout.
func (in Input) HasName() bool { return in.imageName != "" }

// NeedsNames reports whether the images of an input that has so many names go by WithName.
func (in Input) NeedsNames(count int) bool {
	switch in.kind {
	case kindDocker, kindPodman:
		return false
	case kindStdin:
		return count > 1
	default:
		return count > 0
	}
}

// WithName returns what picks one image of an archive or a layout. text is the input as it was written.
func (in Input) WithName(text, imageName string) string {
	if in.HasName() {
		text = strings.TrimSuffix(text, ":"+in.imageName)
	}
	text = strings.TrimRight(text, "/")

	// With a colon after it, a bare name would be a reference.
	_, _, hasPrefix := cutPrefix(text)
	if !hasPrefix && in.kind != kindStdin && !looksLikePath(text) {
		text = "./" + text
	}
	return text + ":" + imageName
}

// identifyPackages returns nil for any other input.
func identifyPackages(text string) *resolve.Input {
	if specs, hasPrefix := strings.CutPrefix(text, "pypi:"); hasPrefix && !hostLikePrefix.MatchString(text) {
		return &resolve.Input{Format: resolve.Specs, Location: specs}
	}

	// dir: asks for the files as they lie.
	if _, _, hasPrefix := cutPrefix(text); hasPrefix || kindOnDisk(text) == kindRegistry {
		return nil
	}

	path, choices := splitImageName(text)
	format, isPackages := resolve.Recognise(path)
	if !isPackages {
		return nil
	}

	isComma := func(r rune) bool { return r == ',' }
	return &resolve.Input{Format: format, Location: path, Choices: strings.FieldsFunc(choices, isComma)}
}

var prefixes = []struct {
	text string
	kind kind
}{
	{"docker://", kindRegistry},
	{"registry:", kindRegistry},
	{"docker:", kindDocker},
	{"podman:", kindPodman},
	{"docker-archive:", kindFile},
	{"oci-archive:", kindFile},
	{"singularity:", kindFile},
	{"oci-dir:", kindLayout},
	{"oci:", kindLayout},
	{"dir:", kindFolder},
}

// A host may be named like a prefix, as in registry:5000/app.
var hostLikePrefix = regexp.MustCompile(`^(registry|docker|podman|pypi):\d{2,5}/`)

// cutPrefix returns the kind that a prefix names and the text after it. Without
// a prefix, it returns the whole text and false.
func cutPrefix(text string) (kind, string, bool) {
	if hostLikePrefix.MatchString(text) {
		return kindRegistry, text, false
	}
	for _, prefix := range prefixes {
		if location, ok := strings.CutPrefix(text, prefix.text); ok {
			return prefix.kind, location, true
		}
	}
	return kindRegistry, text, false
}

// kindOnDisk serves an input without a prefix. A file can go by its bare name.
// A folder cannot, since folders are often named like the image that they build.
func kindOnDisk(text string) kind {
	if text == "-" {
		return kindFile
	}

	path, _ := splitImageName(text)
	switch {
	case !exists(path) && looksLikePath(text):
		// A mistyped file name must not be looked up on Docker Hub.
		return kindFile
	case isFile(text), isFile(path) && looksLikePath(path):
		return kindFile
	case looksLikePath(path) && isLayout(path):
		return kindLayout
	case looksLikePath(text):
		return kindFolder
	default:
		return kindRegistry
	}
}

// folderHint helps a user who gave a folder's bare name, which is a reference.
func folderHint(text string) string {
	if !isFolder(text) || strings.HasPrefix(text, ".") {
		return ""
	}
	return "; for the folder of this name, write ./" + text
}

var (
	relativePrefixes = []string{"./", "../", `.\`, `..\`}
	fileExtensions   = []string{
		".tar", ".tar.gz", ".tgz", ".tar.zst", ".tar.xz", ".txz", ".tar.bz2", ".zip",
		".sif", ".simg", ".sqsh", ".sqfs", ".squashfs", ".json",
		".whl", ".conda", ".txt", ".toml", ".lock", ".yml", ".yaml",
	}
)

// looksLikePath tells a path from a registry reference by its spelling alone.
func looksLikePath(text string) bool {
	if text == "." || text == ".." || filepath.IsAbs(text) {
		return true
	}
	for _, prefix := range relativePrefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}

	// A shell completes a folder's name with a slash, which no reference ends with.
	if strings.HasSuffix(text, "/") && isFolder(text) {
		return true
	}

	// A tag can end like a file name, as in app:v1.json.
	if strings.Contains(text, ":") {
		return false
	}
	return slices.ContainsFunc(fileExtensions, func(extension string) bool {
		return strings.HasSuffix(strings.ToLower(text), extension)
	})
}

// splitImageName separates PATH:NAME. Both parts can have colons, so the path is
// the whole text if that exists, and otherwise the shortest part that does.
func splitImageName(location string) (path, imageName string) {
	if exists(location) {
		return location, ""
	}
	for i, c := range location {
		if c == ':' && exists(location[:i]) {
			return location[:i], location[i+1:]
		}
	}
	return location, ""
}

func isLayout(dir string) bool {
	if !exists(filepath.Join(dir, "blobs")) {
		return false
	}
	return exists(filepath.Join(dir, "oci-layout")) || exists(filepath.Join(dir, indexFile))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// isFile includes pipes and devices.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
