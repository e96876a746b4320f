package layer

import (
	"fmt"
	"sync"
)

// Limits of one image, well above any real one. docs/sources.md states them.
const (
	MaxLayers  = 500
	MaxBytes   = 100 << 30
	MaxEntries = 2_000_000

	maxKept = 512 << 20
	maxPath = 4096
	// maxZstdWindow is what `zstd --long` uses.
	maxZstdWindow = 128 << 20
)

// LimitError says that an image is past one of the limits.
type LimitError struct{ What string }

func (e *LimitError) Error() string {
	return e.What + ", which is past gpucompat's limit; check that this is the image you meant"
}

// Usage is what a layer costs.
type Usage struct {
	Entries int64
	// Bytes is the size of the files when unpacked.
	Bytes int64
	// Kept is the memory taken by names and facts.
	Kept int64
}

func (u *Usage) add(other Usage) {
	// A size comes from a header, and must not wrap the sum.
	u.Bytes += min(other.Bytes, MaxBytes+1)
	u.Entries += other.Entries
	u.Kept += other.Kept
}

// Budget sums the layers of one image, which are read concurrently.
type Budget struct {
	mutex sync.Mutex
	used  Usage
}

// Spend returns a *LimitError once the image is past a limit.
func (b *Budget) Spend(u Usage) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.used.add(u)
	switch {
	case b.used.Bytes > MaxBytes:
		return &LimitError{fmt.Sprintf("the image unpacks to more than %d GiB", MaxBytes>>30)}
	case b.used.Entries > MaxEntries:
		return &LimitError{fmt.Sprintf("the image has more than %d files", MaxEntries)}
	case b.used.Kept > maxKept:
		return &LimitError{fmt.Sprintf("the image has more than %d MiB of names and metadata", maxKept>>20)}
	}
	return nil
}
