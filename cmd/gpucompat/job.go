package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/matrix"
)

// job is what the commands that judge images have in common.
type job struct {
	streams
	target targetFlags
	source sourceFlags
	output outputFlags
	name   string

	judge  *matrix.Judge
	loader *loader
}

func (j *job) register(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().SortFlags = false
	j.target.register(cmd)
	j.output.register(cmd)
	j.source.register(cmd)
	return cmd
}

func (j *job) registerWithName(cmd *cobra.Command) *cobra.Command {
	j.register(cmd).Flags().StringVar(&j.name, "name", "", "the name and tag to show for a local input")
	return cmd
}

// prepare checks every flag before anything is pulled.
func (j *job) prepare(ctx context.Context) (err error) {
	if j.judge, err = j.target.judge(ctx); err != nil {
		return err
	}
	if err := j.output.parse(); err != nil {
		return err
	}
	j.loader, err = j.source.loader(j.streams, j.judge.CPUs())
	return err
}

func (j *job) report(ctx context.Context, inputs []string) (*matrix.Report, error) {
	images, err := j.loader.loadAll(ctx, inputs, j.name)
	if err != nil {
		return nil, err
	}
	r := j.judge.Report(images...)
	// An image that was read and still has an error lacks the --env asked for.
	if len(r.Images) == 1 && r.Images[0].Error != "" && r.Images[0].Inventory != nil && j.target.options.Environment != "" {
		return nil, fmt.Errorf("%s: %s", r.Images[0].Reference, r.Images[0].Error)
	}
	return r, nil
}
