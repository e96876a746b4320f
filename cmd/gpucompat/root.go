package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/gpucompat/gpucompat/matrix/report"
)

const (
	exitGateFailed  = 1
	exitUsage       = 2
	exitNotScanned  = 3
	exitInterrupted = 130
)

// exitError carries an exit code. Any other error is wrong usage.
type exitError struct {
	code int
	// err is nil where the output has said it all.
	err error
}

func (e *exitError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

// withCode returns nil if there is no error.
func withCode(code int, err error) error {
	if err == nil {
		return nil
	}
	return &exitError{code, err}
}

type streams struct {
	in       io.Reader
	out, err io.Writer
}

// say writes a line to stderr.
func (s streams) say(format string, args ...any) {
	_, _ = fmt.Fprintln(s.err, "gpucompat: "+report.Plain(fmt.Sprintf(format, args...)))
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func newRoot(s streams) *cobra.Command {
	root := &cobra.Command{
		Use:   "gpucompat",
		Short: "Will this container image run on that GPU?",
		Long: `gpucompat reads the CUDA code inside a container image and says which GPUs and
clusters it runs on. It needs no GPU and no Docker daemon, and unpacks nothing.

An INPUT is a registry reference, a saved JSON report, an archive, a SIF or .sqsh
file, a folder written as a path, or - for an archive on stdin. These prefixes
work too: registry: docker: podman: docker-archive: oci-archive: oci-dir:
singularity: dir:

Exit codes: 0 done, 1 the gate failed or nothing fits, 2 wrong usage, 3 an image
could not be scanned.`,
		Example: `  gpucompat scan nvcr.io/nvidia/pytorch:25.09-py3 --gpu a100 --gpu "RTX 5090"
  gpucompat check image.tar --site gpulab --baseline registry.example.org/notebook:latest
  gpucompat matrix registry.example.org/notebook --site gpulab -o html=table.html`,
		Version:       versionLine(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(s.in)
	root.SetOut(s.out)
	root.SetErr(s.err)
	root.SetVersionTemplate("{{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		newScan(s), newExplain(s), newCheck(s), newDiff(s), newMatrix(s), newFind(s),
		newSite(s), newGPUs(s), newCache(s), newVersion(s), newManual(),
	)
	acceptGeneralFlags(root)
	return root
}

// acceptGeneralFlags lets a wrapper script pass its settings to every command,
// also to those that have no use for them.
func acceptGeneralFlags(cmd *cobra.Command) {
	general := &cobra.Command{}
	new(sourceFlags).register(general)
	general.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden = true; cmd.HasParent() && cmd.Flags().Lookup(flag.Name) == nil {
			cmd.Flags().AddFlag(flag)
		}
	})
	for _, child := range cmd.Commands() {
		acceptGeneralFlags(child)
	}
}

// takes is cobra.RangeArgs with a message that says what is missing.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most || slices.Contains(args, "") {
			return fmt.Errorf("%s takes %s; see `%s --help`", cmd.Name(), what, cmd.CommandPath())
		}
		return nil
	}
}

func run(ctx context.Context, args []string, s streams) int {
	root := newRoot(s)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if ctx.Err() != nil {
		s.say("interrupted")
		return exitInterrupted
	}
	if err == nil {
		return 0
	}
	code := exitUsage
	if coded, ok := errors.AsType[*exitError](err); ok {
		code = coded.code
	}
	if text := err.Error(); strings.HasPrefix(text, "unknown command") {
		s.say("%s; see `gpucompat --help`", strings.Join(strings.Fields(text), " "))
	} else if text != "" {
		s.say("%s", text)
	}
	return code
}
