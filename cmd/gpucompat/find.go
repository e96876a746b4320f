package main

import (
	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/app"
	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/output"
	"github.com/gpucompat/gpucompat/matrix/report"
)

type findFlags struct {
	common commonFlags
	survey app.SurveyOptions
	has    []string
}

func newFind() *cobra.Command {
	var flags findFlags
	cmd := &cobra.Command{
		Use:   "find INPUT...",
		Short: "Print the newest tag that runs on all the chosen clusters",
		Long: `Print the newest image that runs on all the chosen clusters: a tag with its
digest, or the path of a file. The inputs are those of matrix. Images are read
from the newest until one fits, and a saved report or its URL needs no pull.
With -o, the report of the image that was found is written instead. If an image
that may be newer cannot be read, none is printed and the exit code is 3.`,
		Example: "  gpucompat find registry.example.org/stacks/pytorch-notebook" +
			" --site gpulab --cluster 1 --has 'pytorch>=2.3'\n" +
			`  gpucompat find https://example.org/gpu/table.json --gpu "RTX 5090"`,
		Args: takes(1, unlimited, "one or more repositories, folders, images or saved reports"),
		RunE: func(cmd *cobra.Command, inputs []string) error {
			return runFind(cmd, inputs, flags)
		},
	}

	cmd.Flags().StringArrayVar(&flags.has, "has", nil, requirementUsage)
	registerSurvey(cmd.Flags(), &flags.survey)
	flags.common.register(cmd)
	flags.common.source.registerPackages(cmd.Flags())
	return cmd
}

func runFind(cmd *cobra.Command, inputs []string, flags findFlags) error {
	requirements, err := parseRequirements("--has", flags.has)
	if err != nil {
		return err
	}
	flags.common.needsGPUs = true
	if err := flags.survey.Validate(); err != nil {
		return err
	}

	setup, err := flags.common.setUp(cmd, report.Options{}, output.Inputs{Images: flags.survey.Reuse})
	if err != nil {
		return err
	}

	replacer := setup.output.SplitOffReplacer(flags.survey.Reuse)
	flags.survey.Replaced = replacer.Reports

	result, err := setup.app.Find(cmd.Context(), app.FindRequest{
		Inputs: inputs,
		Survey: flags.survey,
		Allow:  setup.allow,
		Has:    requirements,
	})
	if err != nil {
		return setup.output.Abandon(err)
	}

	// One output that fails must not cost the others.
	replaceErr := replacer.Write(result.Replacement)
	writeErr := setup.output.WriteFound(result.Report)
	if replaceErr != nil {
		return replaceErr
	}
	return writeErr
}
