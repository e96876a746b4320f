package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/output"
	"github.com/gpucompat/gpucompat/testdata/testbed"
)

// onTerminal runs a command line with a real pseudo-terminal for its stdout and stderr.
func onTerminal(t *testing.T, columns uint16, args ...string) outcome {
	screen := testbed.Must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	defer func() { _ = screen.Close() }()

	fd := int(screen.Fd())
	testbed.Check(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	testbed.Check(unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: columns}))
	path := fmt.Sprintf("/dev/pts/%d", testbed.Must(unix.IoctlGetInt(fd, unix.TIOCGPTN)))
	terminal := testbed.Must(os.OpenFile(path, os.O_RDWR|unix.O_NOCTTY, 0))

	shown := make(chan string)
	go func() {
		// The read ends with an error when the other side is closed.
		text, _ := io.ReadAll(screen)
		shown <- strings.ReplaceAll(string(text), "\r\n", "\n")
	}()

	code := run(t.Context(), args, strings.NewReader(""), output.Console{Out: terminal, Err: terminal})
	testbed.Check(terminal.Close())

	text := <-shown
	return outcome{t: t, code: code, stdout: text, all: text}
}

func TestOnlyATerminalGetsWrappedLines(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	scan := []string{"scan", miniature, "--site", "gpulab", "--quiet"}

	onTerminal(t, 60, scan...).wants(0, "no kernels for sm_120").fits(60)
	onTerminal(t, 0, scan...).wants(0, "no kernels for sm_120").fits(80)
	onTerminal(t, 60, "scan", miniature, "--gpu", "a100", "--site", "gpulab").wants(2, "not both").fits(60)

	const wholeRow = "✗ fails  PyTorch 2.4.0 has no kernels for sm_120 and no PTX\n"
	if piped := gpucompat(t, scan...).stdout; !strings.Contains(piped, wholeRow) {
		t.Errorf("piped text has a row on more than one line:\n%s", piped)
	}
}

func TestOnlyATerminalIsToldWhatWasWritten(t *testing.T) {
	scan := []string{"scan", miniature, "--gpu", "t4", "-o", "html=" + t.TempDir() + "/report.html"}

	onTerminal(t, 500, scan...).wants(0, "wrote /", "report.html")
	gpucompat(t, scan...).wants(0).without("wrote")
}
