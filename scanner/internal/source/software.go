package source

import (
	"errors"
	"path"
	"regexp"
	"slices"

	"github.com/gpucompat/gpucompat/scanner/internal/input"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
)

var errNoSoftware = errors.New("it holds no root file system, Python environment, saved image or GPU software; " +
	"check the path, and that you may read all of it")

var (
	systemFolder = regexp.MustCompile(`^/(usr|opt|lib\w*)/`)
	gpuLibrary   = regexp.MustCompile(`^lib(cu(da|dnn|blas|fft|rand|solver|sparse)|nv|nccl|torch|amdhip|sycl)`)
)

// holdsSoftware tells a root file system or an installation from unrelated files, once they
// have been read. Without it, a mistyped path such as ./docs would pass for an image
// without GPU code.
func holdsSoftware(record *layer.Record) bool {
	return slices.ContainsFunc(record.Entries, isSoftware)
}

// isSoftware is true of a shell, of what a package manager leaves, of a binary in a system's
// folder, and of a binary anywhere that has to do with GPUs.
func isSoftware(entry layer.Entry) bool {
	if entry.Path == "/bin/sh" || input.ProvesInstallation(entry.Path) {
		return true
	}
	if entry.Facts == nil || entry.Facts.Binary == nil {
		return entry.Facts != nil && len(entry.Facts.Members) > 0
	}

	binary := entry.Facts.Binary
	if systemFolder.MatchString(entry.Path) || len(binary.Fatbins)+len(binary.BareCode) > 0 || binary.HIP || binary.Sign != "" {
		return true
	}
	names := slices.Concat(binary.Needed, binary.Mentions, []string{path.Base(entry.Path)})
	return slices.ContainsFunc(names, gpuLibrary.MatchString)
}
