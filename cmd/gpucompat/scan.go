package main

import "github.com/spf13/cobra"

func (j *job) scan(cmd *cobra.Command, inputs []string) error {
	if err := j.prepare(cmd.Context()); err != nil {
		return err
	}
	r, err := j.report(cmd.Context(), inputs)
	if err != nil {
		return err
	}
	// With nothing to show, the message on stderr is enough.
	if len(r.Images) == 1 && r.Images[0].Error != "" && j.output.printsText() {
		j.output.toStdout = nil
	}
	return j.output.write(j.streams, r)
}

func newScan(s streams) *cobra.Command {
	j := &job{streams: s}
	return j.registerWithName(&cobra.Command{
		Use:   "scan INPUT...",
		Short: "Say what is in an image, and where it runs",
		Long: `Say what is in an image, and where it runs. With no --site and no --gpu, there
is a row for each compute capability in wide use. The exit code is 0 whatever
the verdicts; to fail on them, use check.`,
		Example: `  gpucompat scan nvcr.io/nvidia/pytorch:25.09-py3 --site gpulab
  gpucompat scan image.tar --gpu a100 --driver 550.54.14 -o html=report.html
  gpucompat scan model.sif --site unity --min-vram 32 -o slurm`,
		Args: takes(1, -1, "one or more images"),
		RunE: j.scan,
	})
}
