package testimage

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Zip writes the files by name. As with any streaming writer, their own headers have no sizes.
func (f Files) Zip(method uint16) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		must(must(archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})).Write(f[name]))
	}

	check(archive.Close())
	return out.Bytes()
}

// WheelFile packs a Package for any Python 3 on Linux x86-64, and returns it under its file name.
func WheelFile(pkg Files) Files {
	const tags = "py3-none-manylinux_2_17_x86_64"

	for name := range pkg {
		if stem, isMetadata := strings.CutSuffix(name, ".dist-info/METADATA"); isMetadata {
			wheel := Files{stem + ".dist-info/WHEEL": []byte("Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: " + tags)}
			return Files{stem + "-" + tags + ".whl": Join(pkg, wheel).Zip(zip.Deflate)}
		}
	}
	panic("it is no Package")
}

// CondaInfo is the info folder of a conda package of the build 0.
func CondaInfo(name, version string, depends ...string) Files {
	index := map[string]any{"name": name, "version": version, "build": "0", "depends": depends}
	return Files{"info/index.json": must(json.Marshal(index))}
}

// CondaFile packs files, with paths from the prefix, and returns the package under its file name.
func CondaFile(name, version string, files Files, depends ...string) Files {
	encoder := must(zstd.NewWriter(nil))
	stem := fmt.Sprintf("%s-%s-0", name, version)

	return Files{stem + ".conda": Files{
		"metadata.json":             []byte(`{"conda_pkg_format_version": 2}`),
		"info-" + stem + ".tar.zst": encoder.EncodeAll(CondaInfo(name, version, depends...).Tar(), nil),
		"pkg-" + stem + ".tar.zst":  encoder.EncodeAll(files.Tar(), nil),
	}.Zip(zip.Store)}
}
