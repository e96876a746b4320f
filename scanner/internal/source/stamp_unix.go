//go:build unix

package source

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func changeOf(file *os.File) (inode uint64, changed time.Time, ok bool) {
	var stat unix.Stat_t
	if err := unix.Fstat(int(file.Fd()), &stat); err != nil {
		return 0, time.Time{}, false
	}
	return stat.Ino, time.Unix(stat.Ctim.Unix()), true
}
