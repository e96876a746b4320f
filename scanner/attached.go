package scanner

import (
	"context"
	"errors"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/gpucompat/gpucompat/scanner/internal/attachment"
	"github.com/gpucompat/gpucompat/scanner/internal/registry"
	"github.com/gpucompat/gpucompat/scanner/internal/source"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// maxAttachmentNotes keeps a table of many tags from filling the log after an upgrade.
const maxAttachmentNotes = 5

// takeAttached gives an image the inventory that is attached to it, if one is fit for use.
func (s *Scanner) takeAttached(
	ctx context.Context, repository *registry.Repository, manifest *source.Image, image *inventory.Image,
) {
	subject, err := subjectOf(manifest)
	if err != nil {
		return
	}

	found, err := attachment.Find(ctx, repository, s.cache, subject)
	if err != nil && ctx.Err() == nil {
		s.notePassedOver(image.Reference, err)
	}
	if found == nil {
		return
	}

	setConfig(found.Inventory, manifest)
	image.Inventory, image.Attached = found.Inventory, found.Digest
}

func (s *Scanner) notePassedOver(reference string, reason error) {
	switch count := s.passedOver.Add(1); {
	case count <= maxAttachmentNotes:
		s.warnf("%s: an attached inventory is passed over, and the layers are read: %v", reference, reason)
	case count == maxAttachmentNotes+1:
		s.warnf("more attached inventories are passed over, and not named here")
	}
}

func subjectOf(manifest *source.Image) (attachment.Subject, error) {
	// Only its binaries could tell a reader the platform.
	if manifest.Platform == "" {
		return attachment.Subject{}, errors.New("its config names no architecture; build the image again")
	}

	digest, err := v1.NewHash(manifest.Digest)
	return attachment.Subject{Digest: digest, Layers: len(manifest.Layers)}, err
}
