//go:build unix

package main

import (
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/exit"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestFolderThatMayNotAllBeRead(t *testing.T) {
	image := sqshFrom(t, time.January, ti.Torch24())
	t.Chdir(ti.Files{
		"/a.sqsh": image, "/secret.sqsh": image, "/private/b.sqsh": image,
		"/secret-large": make([]byte, 1<<20), "/notes": []byte("too small for an image"),
	}.Folder(t))

	for _, name := range []string{"secret.sqsh", "private", "secret-large", "notes"} {
		testbed.Check(os.Chmod(name, 0))
	}
	defer func() { testbed.Check(os.Chmod("private", 0o755)) }()

	if os.Geteuid() == 0 {
		const nobody = 65534
		if err := syscall.Seteuid(nobody); err != nil {
			t.Skipf("this test needs a user other than root: %v", err)
		}
		defer func() { testbed.Check(syscall.Seteuid(0)) }()
	}

	const (
		readable = "./a.sqsh [a.sqsh] runs fails"
		folder   = "./private [] error"
		large    = "./secret-large [] error"
		file     = "./secret.sqsh [secret.sqsh] error"
	)
	all := tableOn(t, ".", "--no-cache").wants(exit.NotScanned, "permission denied")
	wantRows(t, all, folder, large, readable, file)
	wantRows(t, tableOn(t, ".", "--no-cache", "--tags", "a*").wants(exit.NotScanned), folder, large, readable)
	wantRows(t, tableOn(t, ".", "--no-cache", "--exclude-tags", "private,secret*").wants(exit.OK), readable)
}
