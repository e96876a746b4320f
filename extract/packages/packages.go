// Package packages names an image's Python, conda and Debian packages with
// syft's catalogers. It is the only package that links syft.
package packages

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/anchore/syft/syft/pkg"
	"github.com/anchore/syft/syft/pkg/cataloger/conda"
	"github.com/anchore/syft/syft/pkg/cataloger/debian"
	"github.com/anchore/syft/syft/pkg/cataloger/python"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Catalog reads metadata files, given by absolute path as package extract cut
// them down. Each package's Files are absolute and may pass through symlinks;
// its Layer is left for the caller.
//
// An error beside packages means that some files could not be read.
func Catalog(ctx context.Context, files map[string][]byte) ([]inventory.Package, error) {
	var found []inventory.Package
	var firstErr error
	resolver := newResolver(files)
	for _, cataloger := range []pkg.Cataloger{
		python.NewInstalledPackageCataloger(), conda.NewCondaMetaCataloger(), debian.NewDBCataloger(),
	} {
		listed, err := run(ctx, cataloger, resolver)
		if firstErr == nil {
			firstErr = err
		}
		for _, p := range listed {
			if converted, ok := convert(p); ok {
				found = append(found, converted)
			}
		}
	}
	slices.SortFunc(found, func(a, b inventory.Package) int {
		return strings.Compare(a.Path+"\x00"+a.Name, b.Path+"\x00"+b.Name)
	})
	return found, firstErr
}

func run(ctx context.Context, cataloger pkg.Cataloger, r resolver) (listed []pkg.Package, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: %v", cataloger.Name(), cause)
		}
	}()
	listed, _, err = cataloger.Catalog(ctx, r)
	return listed, err
}

func convert(p pkg.Package) (inventory.Package, bool) {
	out := inventory.Package{Name: p.Name, Version: p.Version}
	for _, location := range p.Locations.ToSlice() {
		if out.Path == "" || location.Annotations[pkg.EvidenceAnnotationKey] == pkg.PrimaryEvidenceAnnotation {
			out.Path = location.RealPath
		}
	}
	switch metadata := p.Metadata.(type) {
	case pkg.PythonPackage:
		out.Manager, out.Requires = "python", metadata.RequiresDist
		for _, f := range metadata.Files {
			out.Files = append(out.Files, absolute(metadata.SitePackagesRootPath, f.Path))
		}
	case pkg.CondaMetaPackage:
		out.Manager, out.Build, out.Requires = "conda", metadata.Build, metadata.Depends
		for _, name := range metadata.Files {
			out.Files = append(out.Files, absolute(path.Dir(path.Dir(out.Path)), name))
		}
	case pkg.DpkgDBEntry:
		out.Manager = "dpkg"
		for _, f := range metadata.Files {
			out.Files = append(out.Files, absolute("/", f.Path))
		}
	default:
		return out, false
	}
	return out, out.Name != ""
}

func absolute(root, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(root, name)
}
