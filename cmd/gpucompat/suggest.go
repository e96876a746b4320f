package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/app"
	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/exit"
	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

type suggestFlags struct {
	common commonFlags
	input  string
	format string
}

var suggestFormats = []string{"text", "json", "requirements"}

func newSuggest() *cobra.Command {
	flags := suggestFlags{common: commonFlags{needsGPUs: true}}
	cmd := &cobra.Command{
		Use:   "suggest PACKAGE... | --for INPUT",
		Short: "Print what to install, so that it runs on all the chosen clusters",
		Long: `Print the newest build of pytorch, tensorflow, jax or onnxruntime that runs on
all the chosen clusters with their drivers, as a command to paste. If there is
none, print the fewest builds that cover them. It uses a built-in catalogue, and
no network.

With --for, scan an image or a list of packages, and print the smallest change
to it that serves the clusters, written for the installer that it uses.

The exit code is 1 if a cluster is left without a build or a change.`,
		Example: `  gpucompat suggest pytorch --site lab.yaml
  gpucompat suggest jax --gpu v100,h100 --driver 550.54.14
  gpucompat suggest --for requirements.txt --site lab.yaml -o requirements`,
		ValidArgs: []string{"pytorch", "tensorflow", "jax", "onnxruntime"},
		Args: func(cmd *cobra.Command, packages []string) error {
			if flags.input != "" {
				return takes(0, 0, "either packages or --for INPUT")(cmd, packages)
			}
			return takes(1, unlimited, "one or more packages, such as pytorch, or --for INPUT")(cmd, packages)
		},
		RunE: func(cmd *cobra.Command, packages []string) error {
			return runSuggest(cmd, packages, flags)
		},
	}

	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&flags.input, "for", "", "the image, list of packages or saved report to change")
	flags.common.target.register(cmd)
	registerAllow(cmd.Flags(), &flags.common.output.allow)
	cmd.Flags().StringVarP(&flags.format, "output", "o", "text", "text, json or requirements")
	flags.common.source.registerPackages(cmd.Flags())
	registerSetenv(cmd.Flags(), &flags.common.setenv)
	flags.common.source.register(cmd.Flags())
	return cmd
}

func runSuggest(cmd *cobra.Command, packages []string, flags suggestFlags) error {
	if !slices.Contains(suggestFormats, flags.format) {
		return fmt.Errorf("suggest writes text, json or requirements, not %q", flags.format)
	}
	allow, err := parseAllow(flags.common.output.allow)
	if err != nil {
		return err
	}

	var servesAll bool
	if len(packages) > 0 {
		servesAll, err = suggestBuilds(cmd, packages, flags, allow)
	} else {
		servesAll, err = suggestChanges(cmd, flags, allow)
	}
	if err == nil && !servesAll {
		return exit.With(exit.GateFailed, nil)
	}
	return err
}

// suggestBuilds prints the newest builds of some packages, and reports whether each cluster has one.
func suggestBuilds(cmd *cobra.Command, packages []string, flags suggestFlags, allow []matrix.Verdict) (bool, error) {
	options, source := flags.common.target.options(), flags.common.source.scanner
	switch {
	case !options.Given():
		return false, app.NoGPUsError(cmd.Name())
	case flags.format == "requirements" || source.Python != "" || source.Base != "":
		return false, errors.New("-o requirements, --python and --base go with --for INPUT, such as --for pypi:torch")
	case source.Platform != "":
		cpu, isLinux := strings.CutPrefix(inventory.WithoutVariant(source.Platform), "linux/")
		if !isLinux {
			return false, fmt.Errorf("%q is no platform of Linux; write it like linux/amd64 or linux/arm64", source.Platform)
		}
		options.Judge.CPU = cpu
	}

	console := consoleOf(cmd)
	target, err := app.NewTarget(cmd.Context(), options)
	if err != nil {
		return false, err
	}
	suggestions, err := target.Suggest(packages, allow, console.Warnf)
	if err != nil {
		return false, err
	}

	servesAll := !slices.ContainsFunc(suggestions, func(s matrix.Suggestion) bool { return len(s.Uncovered) > 0 })
	if flags.format == "json" {
		return servesAll, console.PrintJSON(suggestions)
	}
	return servesAll, report.WriteSuggestions(console.Out, suggestions)
}

// suggestChanges prints the changes to the input of --for, and reports whether each cluster then fits.
func suggestChanges(cmd *cobra.Command, flags suggestFlags, allow []matrix.Verdict) (bool, error) {
	inputs := classifyAll([]string{flags.input})
	application, err := flags.common.newApp(cmd, inputs)
	if err != nil {
		return false, err
	}
	r, err := application.Scan(cmd.Context(), app.ScanRequest{Inputs: inputs})
	if err != nil {
		return false, err
	}

	var proposals []matrix.Proposal
	servesAll := len(r.Images) > 0
	for _, image := range r.Images {
		if image.Error != "" {
			return false, exit.With(exit.NotScanned, fmt.Errorf("%s: %s", image.Reference, image.Error))
		}

		proposal := matrix.Propose(image, allow...)
		proposals = append(proposals, proposal)
		servesAll = servesAll && !slices.ContainsFunc(proposal.Clusters, func(c matrix.ProposedCluster) bool { return !c.Fits })
	}

	console := consoleOf(cmd)
	if flags.format == "json" {
		return servesAll, console.PrintJSON(proposals)
	}
	return servesAll, report.WriteProposals(console.Out, proposals, flags.format == "requirements")
}
