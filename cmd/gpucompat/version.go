package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/matrix"
)

// A release sets these when it links. Otherwise Go's build information serves.
var releaseVersion, releaseCommit string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(releaseVersion, strings.TrimPrefix(info.Main.Version, "v"), "dev")
	}
	return cmp.Or(releaseVersion, "dev")
}

func versionLine() string {
	commit := releaseCommit
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = cmp.Or(commit, setting.Value)
			}
		}
	}
	return fmt.Sprintf("gpucompat %s (commit %.12s, rule data of %s)", version(), cmp.Or(commit, "unknown"), matrix.DataVersion())
}

func newVersion(s streams) *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version, the commit and the date of the rule data", Args: takes(0, 0, "no arguments"),
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintln(s.out, versionLine())
			return err
		},
	}
}
