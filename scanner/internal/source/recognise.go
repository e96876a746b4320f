package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/source/squashfs"
)

// This file tells what a folder or a file is. Anything can be walked as a root file
// system, and whatever is none would then pass for an image without GPU code.

// savedManifest matches the manifest.json of `docker save` and of skopeo, and not a web application's.
var savedManifest = regexp.MustCompile(`"(Layers|RepoTags|schemaVersion)"\s*:`)

// isSavedImage is true of an OCI layout, an untarred archive and skopeo's dir:
// folder, even if they have lost files.
func isSavedImage(dir string) bool {
	files := layoutFiles{os.DirFS(dir)}
	if _, found := files.stat("oci-layout"); found || isLayout(dir) {
		return true
	}

	return bytes.HasPrefix(files.head("version", headSize), []byte("Directory Transport Version")) ||
		savedManifest.Match(files.head(dockerManifestFile, maxDocumentSize))
}

// head returns the start of a regular file, or as much of it as can be read.
func (f layoutFiles) head(name string, size int64) []byte {
	if _, found := f.stat(name); !found {
		return nil
	}
	file, err := f.open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()

	head, _ := io.ReadAll(io.LimitReader(file, size))
	return head
}

var (
	// rootMarkers are at the top of a root file system or of an environment.
	rootMarkers = []string{"usr", "etc", "opt", "lib", ".singularity.d", "conda-meta", "pyvenv.cfg"}
	archiveName = regexp.MustCompile(`(?i)\.(tar|tgz|txz|tar\.\w+)$`)
)

// refuseFolderOfImages names the images in a folder that is not one itself.
func refuseFolderOfImages(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return cannotOpen(err)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return slices.Contains(rootMarkers, e.Name()) }) {
		return nil
	}

	files := layoutFiles{os.DirFS(dir)}
	var images []string
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, ".dist-info") {
			return nil
		}

		head := files.head(name, headSize)
		isImageFile := isSIF(head) || squashfs.HasMagic(head) || archiveName.MatchString(name)
		if isImageFile || entry.IsDir() && isNestedImage(dir, name) {
			images = append(images, name)
		}
	}

	if len(images) == 0 {
		return nil
	}
	return fmt.Errorf("it is a folder of images or archives (%.200s), not an image; "+
		"give the path of each one, or a folder of SIF and .sqsh files to `gpucompat matrix`",
		strings.Join(images, ", "))
}

// isNestedImage also spots a sandbox, and the root in a runtime bundle as umoci unpacks one.
func isNestedImage(dir, name string) bool {
	nested := path.Join(dir, name)
	return name == "rootfs" || isSavedImage(nested) || hasAny(nested, systemMarkers)
}

var (
	// installedPath matches what only a system or a package manager leaves.
	installedPath = regexp.MustCompile(`^/(etc/os-release|usr/lib/os-release|bin/sh|\.singularity\.d)$|` +
		`(/site-packages|/dist-packages|/conda-meta|/pyvenv\.cfg|\.dist-info)(/|$)`)
	systemFolder = regexp.MustCompile(`^/(usr|opt|lib\w*)/`)
	gpuLibrary   = regexp.MustCompile(`^lib(cu(da|dnn|blas|fft|rand|solver|sparse)|nv|nccl|torch|amdhip|sycl)`)
)

var errNoSoftware = errors.New("it holds no root file system, Python environment, saved image or GPU software; " +
	"check the path, and that you may read all of it")

// holdsSoftware tells a root file system or an installation from an unrelated folder.
func holdsSoftware(record *layer.Record) bool {
	return slices.ContainsFunc(record.Entries, func(entry layer.Entry) bool {
		if installedPath.MatchString(entry.Path) {
			return true
		}
		if entry.Facts == nil || entry.Facts.Binary == nil {
			return false
		}

		binary := entry.Facts.Binary
		hasDeviceCode := len(binary.Fatbins) > 0 || binary.HIP
		names := slices.Concat(binary.Needed, binary.Mentions, []string{path.Base(entry.Path)})
		namesGPULibrary := slices.ContainsFunc(names, gpuLibrary.MatchString)
		return hasDeviceCode || namesGPULibrary || systemFolder.MatchString(entry.Path)
	})
}

// otherFormats are files that people take for an image, by their first bytes.
var otherFormats = []struct{ magic, what, advice string }{
	{"PK\x03\x04", "a zip archive", "unpack it, and scan what it holds"},
	{"7z\xbc\xaf\x27\x1c", "a 7z archive", "unpack it, and scan what it holds"},
	{"Rar!\x1a\x07", "a RAR archive", "unpack it, and scan what it holds"},
	{"\x04\x22\x4d\x18", "compressed with lz4", "pipe it through `lz4 -d`, and scan -"},
	{"LZIP\x01", "compressed with lzip", "pipe it through `lzip -d`, and scan -"},
	{"\x89LZO\x00", "compressed with lzop", "pipe it through `lzop -d`, and scan -"},
	{"\x7fELF", "a program or a library", "scan its folder with dir:PATH"},
	{"version https://git-lfs", "a Git LFS pointer", "fetch the file with `git lfs pull`"},
	{"<!DOCTYPE", "a web page", "download the image again"},
	{"<!doctype", "a web page", "download the image again"},
	{"<html", "a web page", "download the image again"},
}

// refuseOtherFormat names a file that is known to be no image.
func refuseOtherFormat(head []byte) error {
	for _, format := range otherFormats {
		if bytes.HasPrefix(head, []byte(format.magic)) {
			return fmt.Errorf("it is %s, which gpucompat does not read as an image; %s", format.what, format.advice)
		}
	}
	return nil
}
