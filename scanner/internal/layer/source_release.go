package layer

import (
	"archive/tar"
	"context"
	"io"
	"path"
	"strings"
)

// WalkSourceRelease streams the source release of a Python package, which is a zip or a
// compressed tar, and verifies it. It passes each regular file to visit, which may read it.
func WalkSourceRelease(ctx context.Context, p Package, visit func(name string, content io.Reader) error) error {
	builder := &Builder{Budget: &Budget{}}
	visitFile := func(name string, size int64, content io.Reader) error {
		if err := builder.spend(Usage{Entries: 1, Bytes: size}); err != nil {
			return err
		}
		return visit(name, content)
	}

	_, err := readVerified(ctx, p, func(ctx context.Context, file *packageFile) error {
		if strings.EqualFold(path.Ext(p.FileName), ".zip") {
			return walkZip(file, visitFile)
		}

		plain, err := decompressAny(file.stream())
		if err != nil {
			return err
		}
		defer func() { _ = plain.Close() }()

		return builder.readDecompressed(ctx, plain, io.Discard, func(header *tar.Header, content io.Reader) error {
			if header.Typeflag != tar.TypeReg {
				return builder.spend(Usage{Entries: 1})
			}
			return visitFile(header.Name, header.Size, content)
		})
	})
	return err
}
