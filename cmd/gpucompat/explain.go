package main

import "github.com/spf13/cobra"

func newExplain(s streams) *cobra.Command {
	j := &job{streams: s}
	j.output.options.Explain = true
	return j.registerWithName(&cobra.Command{
		Use:   "explain INPUT",
		Short: "Show the evidence behind a verdict",
		Long: `Show the evidence behind a verdict: each finding with its rule and the error that
a user would meet, then each component with its files, their layer and build
step, and the target that serves the GPU.`,
		Example: `  gpucompat explain report.json --site gpulab --cluster 9`,
		Args:    takes(1, 1, "one image"),
		RunE:    j.scan,
	})
}
