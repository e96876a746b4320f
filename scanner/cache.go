package scanner

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gpucompat/gpucompat/scanner/internal/cache"
)

// CacheUsage counts entries of a cache folder.
type CacheUsage struct {
	Entries int
	Bytes   int64
}

// CacheSize returns what a cache folder holds.
func CacheSize(dir string) (usage CacheUsage, _ error) {
	entries, err := cache.List(dir)
	for _, entry := range entries {
		usage.Entries++
		usage.Bytes += entry.Size
	}
	return usage, err
}

// PruneCache removes the entries that were last used before a time, and those
// of other versions. It returns what it removed, and touches no other file.
func PruneCache(dir string, unusedSince time.Time) (removed CacheUsage, _ error) {
	entries, failure := cache.List(dir)
	for _, entry := range entries {
		if !entry.Stale && !entry.LastUsed.Before(unusedSince) {
			continue
		}
		if err := os.Remove(entry.Path); err == nil {
			removed.Entries++
			removed.Bytes += entry.Size
		} else if failure == nil && !errors.Is(err, fs.ErrNotExist) {
			failure = err
		}
	}
	return removed, failure
}
