package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/output"
)

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "gpucompat",
		Short: "Will this container image run on that GPU?",
		Long: `gpucompat reads the CUDA code inside a container image and says which GPUs and
clusters it runs on. It needs no GPU and no Docker daemon, and unpacks nothing.

An INPUT is a registry reference, a saved JSON report, an archive, a SIF or
.sqsh file, a folder written as a path, or - for an archive on stdin. These
prefixes work too: registry: docker: podman: docker-archive: oci-archive:
oci-dir: singularity: dir:

Before there is an image, an INPUT can be packages: a wheel, a conda package, a
folder of them, requirements.txt, pyproject.toml, pylock.toml, uv.lock,
environment.yml, conda's explicit list, or pypi:torch==2.8.0. A project's extras
and groups follow a colon, as in pyproject.toml:cu128,docs.

Exit codes: 0 done, 1 the gate failed or nothing fits, 2 wrong usage, 3 an image
could not be scanned.`,
		Example: `  gpucompat scan nvcr.io/nvidia/pytorch:25.09-py3 --gpu a100 --gpu "RTX 5090"
  gpucompat check image.tar --site gpulab --baseline registry.example.org/notebook:latest
  gpucompat matrix registry.example.org/notebook --site gpulab -o html=table.html`,
		Version:       versionLine(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("{{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})

	root.AddCommand(
		newScan(),
		newExplain(),
		newCheck(),
		newDiff(),
		newMatrix(),
		newFind(),
		newSuggest(),
		newAttach(),
		newSite(),
		newGPUs(),
		newCache(),
		newVersion(),
		newManual(),
	)
	acceptSourceFlags(root)
	makeFlagsStrict(root)
	return root
}

// acceptSourceFlags adds the source flags, hidden, to every command below parent
// that lacks them. A wrapper script can then pass its settings to any command.
func acceptSourceFlags(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		ignored := pflag.NewFlagSet("ignored", pflag.ContinueOnError)
		new(sourceFlags).register(ignored)
		ignored.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })

		// This skips the flags that the command already has.
		cmd.Flags().AddFlagSet(ignored)
		acceptSourceFlags(cmd)
	}
}

// wrapFlags fits the help's lists of flags to a width. With 0, they are not wrapped.
func wrapFlags(root *cobra.Command, width int) {
	wrapped := fmt.Sprintf(".FlagUsagesWrapped %d", width)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", wrapped))
}

// unlimited is the most arguments of a command that takes any number.
const unlimited = math.MaxInt

// takes is cobra.RangeArgs with a message that says what is missing. It refuses
// an empty argument, which is what a script's unset variable gives.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		inRange := least <= len(args) && len(args) <= most
		if !inRange || slices.Contains(args, "") {
			return fmt.Errorf("%s takes %s; see `%s --help`", cmd.Name(), what, cmd.CommandPath())
		}
		return nil
	}
}

func consoleOf(cmd *cobra.Command) output.Console {
	return output.Console{Out: cmd.OutOrStdout(), Err: cmd.ErrOrStderr()}
}
