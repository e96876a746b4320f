package source

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/source/squashfs"
)

// maxFolderEntries bounds the search for image files, which opens most of them.
const maxFolderEntries = 100_000

// imageExtensions make a file count even if it is damaged, so that this is reported.
var imageExtensions = []string{".sif", ".simg", ".sqsh", ".sqfs", ".squashfs"}

// ImageFiles are the SIF and squashfs files that an input stands for. Paths have
// forward slashes, and always a folder, so that they can be inputs themselves.
type ImageFiles struct {
	Files []ImageFile
	// Entries has the sorted names in each folder that was read, whose path ends with a slash.
	Entries map[string][]string
	// Unread has the entries that may be images or hold some, but could not be opened.
	Unread map[string]error
	// Skipped are archives, layouts and unpacked roots among the files.
	Skipped []string
}

// ImageFile is a file or a symlink to one.
type ImageFile struct {
	// Folder ends with a slash.
	Folder, Name string
	// Target is the name of the file in the same folder that a symlink leads to, if it does.
	Target string
}

// FindImageFiles returns nil for an input that is neither such a file nor a folder with some.
func FindImageFiles(ctx context.Context, text string) *ImageFiles {
	kind, location, hasPrefix := cutPrefix(text)
	if !hasPrefix {
		kind = kindOnDisk(text)
	}
	location = filepath.ToSlash(location)

	if kind == kindFile && !isFolder(location) {
		folder, name := path.Split(location)
		if folder == "" {
			folder = "./"
		}
		if !isImageFile(folder, name) {
			return nil
		}
		return &ImageFiles{Files: []ImageFile{newImageFile(folder, name)}}
	}

	// dir: asks for the folder as one image.
	if kind != kindFolder || hasPrefix || !isFolder(location) || isOneImage(location) {
		return nil
	}

	search := folderSearch{
		found:   ImageFiles{Entries: map[string][]string{}, Unread: map[string]error{}},
		visited: map[string]bool{},
	}
	search.run(ctx, strings.TrimRight(location, "/")+"/")
	if len(search.found.Files) == 0 {
		return nil
	}
	return &search.found
}

type folderSearch struct {
	found ImageFiles
	// visited has real paths, so that links cannot lead in a circle.
	visited map[string]bool
	// links to folders are followed last, so that a folder goes by its own name.
	links   []string
	entries int
}

func (s *folderSearch) run(ctx context.Context, top string) {
	s.visit(ctx, top)

	// A visit can add links.
	for i := 0; i < len(s.links); i++ {
		s.visit(ctx, s.links[i])
	}
}

func (s *folderSearch) visit(ctx context.Context, folder string) {
	resolved := realPath(folder)
	if s.visited[resolved] {
		return
	}
	s.visited[resolved] = true

	entries, err := s.read(ctx, folder)
	if err != nil {
		s.found.Unread[strings.TrimSuffix(folder, "/")] = err
		return
	}

	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
		s.add(ctx, folder, entry)
	}
	s.found.Entries[folder] = names
}

func (s *folderSearch) read(ctx context.Context, folder string) ([]fs.DirEntry, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, cannotOpen(err)
	}

	s.entries += len(entries)
	if s.entries > maxFolderEntries {
		return nil, fmt.Errorf("the search for images ends at %d files; name a smaller folder", maxFolderEntries)
	}
	return entries, nil
}

func (s *folderSearch) add(ctx context.Context, folder string, entry fs.DirEntry) {
	name := entry.Name()
	location := folder + name

	// Snapshots, caches and the files that rsync is still writing are hidden.
	if strings.HasPrefix(name, ".") || name == "lost+found" {
		return
	}

	switch {
	case !isFolder(location):
		s.addFile(folder, name)
	case isOneImage(location):
		s.found.Skipped = append(s.found.Skipped, location)
	case entry.IsDir():
		s.visit(ctx, location+"/")
	default:
		s.links = append(s.links, location+"/")
	}
}

func (s *folderSearch) addFile(folder, name string) {
	location := folder + name

	switch {
	case isImageFile(folder, name):
		s.found.Files = append(s.found.Files, newImageFile(folder, name))
	case archiveName.MatchString(name):
		s.found.Skipped = append(s.found.Skipped, location)
	default:
		if err := whyUnseen(location); err != nil {
			s.found.Unread[location] = cannotOpen(err)
		}
	}
}

// smallestImage is far below any image with GPU software, and above the notes and logs beside images.
const smallestImage = 1 << 20

// whyUnseen returns nil if an entry that looks like neither a folder nor an image is none. A link
// that leads nowhere may be one to a share that is not mounted.
func whyUnseen(location string) error {
	info, err := os.Stat(location)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() < smallestImage {
		return nil
	}

	file, err := os.Open(location)
	if err != nil {
		return err
	}
	return file.Close()
}

// isImageFile is never true of a pipe, since opening one waits for a writer.
func isImageFile(folder, name string) bool {
	if info, err := os.Stat(folder + name); err == nil && !info.Mode().IsRegular() {
		return false
	}
	if slices.Contains(imageExtensions, strings.ToLower(path.Ext(name))) {
		return true
	}

	head := layoutFiles{os.DirFS(folder)}.head(name, headSize)
	return isSIF(head) || squashfs.HasMagic(head)
}

func newImageFile(folder, name string) ImageFile {
	file := ImageFile{Folder: folder, Name: name}

	targetFolder, target := filepath.Split(realPath(folder + name))
	isBeside := filepath.Clean(targetFolder) == realPath(folder)
	if isBeside && target != name && !strings.HasPrefix(target, ".") && isImageFile(folder, target) {
		file.Target = target
	}
	return file
}

// realPath returns the path as it is if that cannot be resolved.
func realPath(location string) string {
	absolute, err := filepath.Abs(location)
	if err != nil {
		return location
	}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	return location
}

// These are stricter than rootMarkers: a folder of images may have a bin or an etc beside them.
var (
	systemMarkers      = []string{".singularity.d", "etc/os-release", "usr/lib/os-release"}
	environmentMarkers = []string{"conda-meta", "pyvenv.cfg"}
)

// isOneImage is true of a saved image, a root file system and a Python environment.
func isOneImage(dir string) bool {
	isEnvironment := hasAny(dir, environmentMarkers) || isSitePackages(filepath.Base(dir))
	return isEnvironment || hasAny(dir, systemMarkers) || isSavedImage(dir)
}

func hasAny(dir string, paths []string) bool {
	return slices.ContainsFunc(paths, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}
