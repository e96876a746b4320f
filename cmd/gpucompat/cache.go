package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/matrix/report"
	"github.com/gpucompat/gpucompat/scanner"
)

func registerCacheDir(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "cache-dir", "", "the cache folder; default $GPUCOMPAT_CACHE_DIR, else gpucompat in your user's cache folder")
}

// cacheDir is empty for a user with no home, who then has no cache.
func cacheDir(given string) string {
	fallback := ""
	if base, err := os.UserCacheDir(); err == nil {
		fallback = filepath.Join(base, "gpucompat")
	}
	return cmp.Or(given, os.Getenv("GPUCOMPAT_CACHE_DIR"), fallback)
}

func newCache(s streams) *cobra.Command {
	var dir, olderThan string
	var all bool
	tell := func(format string, usage scanner.CacheUsage, err error) error {
		_, printErr := fmt.Fprintf(s.out, format, report.Plain(cacheDir(dir)), usage.Entries, humanize.Bytes(uint64(usage.Bytes)))
		return cmp.Or(err, printErr)
	}
	cmd := &cobra.Command{
		Use: "cache", Short: "Show or prune the cache of layers", Args: takes(0, 0, "no arguments, or prune"),
		RunE: func(*cobra.Command, []string) error {
			usage, err := scanner.CacheSize(cacheDir(dir))
			return tell("%s: %d entries, %s\n", usage, err)
		},
	}
	prune := &cobra.Command{
		Use: "prune", Short: "Remove entries that were not used lately, and those of other versions", Args: takes(0, 0, "no arguments"),
		RunE: func(*cobra.Command, []string) error {
			age, err := parseAge(olderThan)
			if err != nil {
				return err
			}
			if all {
				age = -24 * time.Hour
			}
			removed, err := scanner.PruneCache(cacheDir(dir), time.Now().Add(-age))
			return tell("%s: removed %d entries, %s\n", removed, err)
		},
	}
	registerCacheDir(cmd, &dir)
	registerCacheDir(prune, &dir)
	prune.Flags().StringVar(&olderThan, "older-than", "30d", "how long an entry must have gone unused, such as 7d or 12h")
	prune.Flags().BoolVar(&all, "all", false, "remove every entry")
	cmd.AddCommand(prune)
	return cmd
}

func parseAge(text string) (time.Duration, error) {
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && strings.HasSuffix(text, "d") {
		return time.Duration(days) * 24 * time.Hour, nil
	}
	age, err := time.ParseDuration(text)
	if err != nil || age < 0 {
		return 0, errors.New("--older-than takes a time such as 7d or 12h")
	}
	return age, nil
}
