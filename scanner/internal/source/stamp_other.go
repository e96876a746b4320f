//go:build !unix

package source

import (
	"os"
	"time"
)

// changeOf has no answer on Windows, where a program can set all of a file's times.
func changeOf(*os.File) (inode uint64, changed time.Time, ok bool) { return 0, time.Time{}, false }
