// Package attachment keeps an inventory beside its image in a registry, as an OCI
// referrer. docs/attach.md has the format.
//
// Whoever may push to a repository can write one, so all that is read is untrusted.
package attachment

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

const (
	artifactType = "application/vnd.gpucompat.inventory.v1"
	// coverageAnnotation spares a reader the inventories of other releases.
	coverageAnnotation = "io.github.gpucompat.coverage"
)

var (
	errOtherRelease = errors.New("another release of gpucompat made it")
	errOtherSubject = errors.New("it is of another image")
)

// Subject is the image that an inventory is of.
type Subject struct {
	Digest v1.Hash
	Layers int
}

// Attachment is an inventory that was found in a registry.
type Attachment struct {
	// Digest is that of its own manifest.
	Digest string
	// Inventory lacks all that the image's manifest and config hold.
	Inventory *inventory.Inventory
}

// Holds reports whether attaching inv would add nothing.
func (a *Attachment) Holds(inv *inventory.Inventory) bool {
	theirs, err := json.Marshal(a.Inventory)
	ours, _ := json.Marshal(withoutConfig(inv))
	return err == nil && bytes.Equal(theirs, ours)
}

func currentCoverage() string {
	return fmt.Sprintf("%d-%d-%s", inventory.Version, extract.Version, inventory.CurrentCoverage().Names)
}
