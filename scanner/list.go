package scanner

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/gpucompat/gpucompat/scanner/internal/pipeline"
	"github.com/gpucompat/gpucompat/scanner/internal/redact"
	"github.com/gpucompat/gpucompat/scanner/internal/source"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Scope is how much an input stands for, where many images are wanted.
type Scope int

// The scopes.
const (
	// ScopeLocal is all that is not in a registry. It is for ListLocal.
	ScopeLocal = Scope(source.Local)
	// ScopeReference has a tag or a digest.
	ScopeReference = Scope(source.OneReference)
	// ScopeRepository is written REPOSITORY:*, for that one alone.
	ScopeRepository = Scope(source.OneRepository)
	// ScopeGroup is a path that names a repository, or has some below it.
	ScopeGroup = Scope(source.RepositoryOrGroup)
	// ScopeCatalog is a host, or PATH/* for all that its catalogue has below a path.
	ScopeCatalog = Scope(source.Catalog)
)

// Extent says what an input stands for.
type Extent struct {
	Scope Scope
	// Name is an input in a registry, without its prefix and its pattern.
	Name string
	// Hint is to be appended to the message of a failure, if the input may have been meant as a folder.
	Hint string
}

// ExtentOf looks at an input's spelling and at the disk, and asks no registry.
func ExtentOf(input string) Extent {
	identified := source.Identify(input)
	scope, name := identified.Scope()
	return Extent{Scope: Scope(scope), Name: name, Hint: identified.Hint}
}

// LocalListing is what an input outside a registry holds.
type LocalListing struct {
	// Images has one for each name and platform, with its Error set if it cannot be read.
	// Only those of a stream, which passes once, have an Inventory. ScanListed reads the others.
	Images []inventory.Image
	// Names has the sorted tags of each repository in an archive or layout, and the
	// entries of each folder, if they were listed whole.
	Names map[string][]string
	// Skipped are the archives, layouts and unpacked roots in a folder of images.
	Skipped []string
}

// ListLocal lists the SIF and squashfs files in a folder, with their names as tags, or the
// images of an archive or layout. Any other input gives one image.
func (s *Scanner) ListLocal(ctx context.Context, text string) LocalListing {
	if files := source.FindImageFiles(ctx, text); files != nil {
		return s.listFiles(ctx, files)
	}

	input := source.Identify(text)
	reference := redact.Reference(text)
	if input.Packages != nil {
		return LocalListing{Images: []inventory.Image{{Reference: reference}}}
	}

	src, err := s.opener.Open(ctx, input)
	if err != nil {
		return unlisted(reference, input, err)
	}
	defer func() { _ = src.Close() }()

	reader, err := s.pipeline.Open(ctx, src)
	if err != nil {
		return unlisted(reference, input, err)
	}
	return s.listImages(ctx, text, input, reader)
}

func listingOf(text string) request {
	return request{text: text, shortcuts: Shortcuts{NoLayers: true}, fingerprints: true}
}

func unlisted(reference string, input source.Input, err error) LocalListing {
	images, _ := unreadable(reference, input, err)
	return LocalListing{Images: images}
}

func (s *Scanner) listImages(
	ctx context.Context, text string, input source.Input, reader *pipeline.Reader,
) LocalListing {
	req := listingOf(text)
	if _, isStream := reader.Source.(source.Stream); isStream {
		req.shortcuts.NoLayers = false
	}

	var names []source.SavedName
	bundle, isBundle := reader.Source.(source.Bundle)
	if isBundle {
		names = bundle.Names()
	}
	if !input.NeedsNames(len(names)) {
		images, _ := s.scanContents(ctx, req, input, reader)
		return LocalListing{Images: images}
	}

	listing := LocalListing{Names: map[string][]string{}}
	for _, name := range names {
		bundle.Pick(name.Name)
		req.text = input.WithName(text, name.Name)

		var tags []string
		if name.Tag != "" {
			tags = []string{name.Tag}
		}
		if !input.HasName() {
			repository := inventory.SplitReference(req.text).Repository
			listing.Names[repository] = append(listing.Names[repository], tags...)
		}

		// A signature is skipped, as in a registry, unless it is all that there is.
		images, err := s.scanContents(ctx, req, input, reader)
		if errors.Is(err, ErrNotAnImage) && len(names) > 1 {
			continue
		}

		for _, image := range images {
			image.Tags = tags
			listing.Images = append(listing.Images, image)
		}
	}
	return listing
}

func (s *Scanner) listFiles(ctx context.Context, found *source.ImageFiles) LocalListing {
	listing := LocalListing{Names: found.Entries, Skipped: found.Skipped}
	for _, folder := range slices.Sorted(maps.Keys(found.Unread)) {
		listing.Images = append(listing.Images, inventory.Image{Reference: folder, Error: found.Unread[folder].Error()})
	}

	for _, file := range found.Files {
		images, _ := s.scan(ctx, listingOf(file.Folder+file.Name))
		for _, image := range images {
			image.Reference, image.Tags = file.Folder+file.Name, []string{file.Name}

			// A link may move, so the image goes by the name of the file itself.
			if file.Target != "" && image.Fingerprint != "" {
				image.Reference, image.Tags = file.Folder+file.Target, []string{file.Target, file.Name}
			}
			if err := s.want.Accept(image.Platform); err != nil {
				image.Error = err.Error()
			}
			listing.Images = append(listing.Images, image)
		}
	}
	return listing
}

// ScanListed reads an image that ListLocal has returned. For packages it returns one
// image per platform. An image that cannot be read has its Error set.
func (s *Scanner) ScanListed(ctx context.Context, listed inventory.Image) []inventory.Image {
	scanned, _ := s.scan(ctx, request{text: listed.Reference, fingerprints: true})
	if listed.Digest == "" && listed.Fingerprint == "" {
		for i := range scanned {
			scanned[i].Tags, scanned[i].Seen = listed.Tags, listed.Seen
		}
		return scanned
	}

	isSame := func(image inventory.Image) bool {
		return image.Digest == listed.Digest && image.Fingerprint == listed.Fingerprint
	}
	switch i := slices.IndexFunc(scanned, isSame); {
	case i >= 0:
		listed.Platform, listed.Inventory, listed.Error = scanned[i].Platform, scanned[i].Inventory, scanned[i].Error
	case scanned[0].Error != "":
		listed.Error = scanned[0].Error
	default:
		listed.Error = "it was replaced after it was listed; run again"
	}
	return []inventory.Image{listed}
}
