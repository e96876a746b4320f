package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/survey"
)

type matrixJob struct {
	surveyJob
	shard string
}

func newMatrix(s streams) *cobra.Command {
	j := &matrixJob{surveyJob: surveyJob{job: job{streams: s}}}
	j.output.options.Table = true
	cmd := &cobra.Command{
		Use:   "matrix REPOSITORY...",
		Short: "Make the table of tags and clusters",
		Long: `Make the table of tags and clusters. A REPOSITORY can also be a GitLab project or
group, written as REGISTRY/PATH, or a saved report; several reports are merged.
Tags of one digest share a row, and a layer is fetched only once.`,
		Example: `  gpucompat matrix registry.example.org/stacks --site gpulab --tags 'cuda12-*' -o html=table.html -o json=table.json
  gpucompat matrix shard-*.json --site gpulab -o markdown`,
		Args: takes(1, -1, "one or more repositories or saved reports"),
		RunE: j.matrix,
	}
	cmd.Flags().StringVar(&j.shard, "shard", "", "scan only share I of N, such as 2/4; merge the JSON reports afterwards")
	return j.register(cmd)
}

func (j *matrixJob) matrix(cmd *cobra.Command, inputs []string) error {
	index, count := 1, 1
	if j.shard != "" {
		if _, err := fmt.Sscanf(j.shard+"\n", "%d/%d\n", &index, &count); err != nil || index < 1 || index > count || count > 10_000 {
			return fmt.Errorf("--shard takes I/N with I from 1 to N, such as 2/4, not %q", j.shard)
		}
	}
	ctx, stop, err := j.start(cmd.Context())
	if err != nil {
		return err
	}
	defer stop()
	rows, err := j.list(ctx, inputs)
	if err != nil {
		return err
	}
	if listed := time.Now().UTC(); j.shard != "" {
		rows = survey.Shard(rows, index, count)
		for i := range rows {
			rows[i].Seen = listed
		}
	}
	survey.Fill(ctx, j.loader.scanner, rows, j.known)
	j.loader.progress.finish()
	return j.output.write(j.streams, j.judge.Report(rows...))
}
