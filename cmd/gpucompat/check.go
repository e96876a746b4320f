package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/gate"
	"github.com/gpucompat/gpucompat/matrix/report"
	"github.com/gpucompat/gpucompat/scanner"
)

type checkJob struct {
	job
	require          []string
	baseline, policy string
}

func newCheck(s streams) *cobra.Command {
	j := &checkJob{job: job{streams: s}}
	cmd := &cobra.Command{
		Use:   "check INPUT...",
		Short: "Fail a CI job if an image loses a cluster",
		Long: `Fail a CI job if an image does not run on the chosen clusters. By default every
one must be "runs". With --baseline, only regressions fail. Reports are written
even when the gate fails.`,
		Example: `  gpucompat check image.tar --site gpulab --baseline registry.example.org/notebook:latest
  gpucompat check image.tar --name notebook:cuda13-latest --site lab.yaml --policy policy.yaml -o junit=gpu.xml`,
		Args: takes(1, -1, "one or more images"),
		RunE: j.check,
	}
	cmd.Flags().StringVar(&j.baseline, "baseline", "", "the published image or its saved report; only regressions from it fail")
	cmd.Flags().StringVar(&j.policy, "policy", "", "a file that says, per tag, what is required and what may fail")
	cmd.Flags().StringArrayVar(&j.require, "require", nil, "a component that must be there and use the GPU, such as 'pytorch>=2.3' (repeatable)")
	return j.registerWithName(cmd)
}

func parseRequirements(flag string, texts []string) ([]gate.Requirement, error) {
	requirements := make([]gate.Requirement, len(texts))
	for i, text := range texts {
		if err := requirements[i].UnmarshalText([]byte(text)); err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
	}
	return requirements, nil
}

func (j *checkJob) gateOptions(cmd *cobra.Command) (options gate.Options, err error) {
	if err := j.target.demand(cmd); err != nil {
		return options, err
	}
	if options.Require, err = parseRequirements("--require", j.require); err != nil {
		return options, err
	}
	if j.policy != "" {
		if options.Policy, err = parseFile(j.policy, "policy", gate.ParsePolicy); err != nil {
			return options, err
		}
	}
	err = j.prepare(cmd.Context())
	options.Allow = j.output.options.Allow
	return options, err
}

func (j *checkJob) check(cmd *cobra.Command, inputs []string) error {
	ctx := cmd.Context()
	options, err := j.gateOptions(cmd)
	if err != nil {
		return err
	}
	r, err := j.report(ctx, inputs)
	if err != nil {
		return err
	}
	if len(r.Images) == 0 {
		return withCode(exitNotScanned, errors.New("the report holds no image, so there is nothing to check"))
	}
	if j.baseline != "" {
		images, err := j.loader.load(ctx, j.baseline)
		j.loader.progress.finish()
		if ctx.Err() != nil || errors.Is(err, scanner.ErrBadInput) {
			return fmt.Errorf("--baseline %w", err)
		}
		if options.BaselineAbsent = errors.Is(err, scanner.ErrNotFound); !options.BaselineAbsent {
			options.Baseline = j.judge.Report(images...)
		}
	}
	r.Gate = gate.Check(r, options)
	return j.conclude(r)
}

// conclude makes sure that the log ends with the gate's outcome, whatever the
// formats, and lets a failed gate win over an image that was not scanned.
func (j *checkJob) conclude(r *matrix.Report) error {
	text := formatNamed("text")
	if !slices.ContainsFunc(j.output.toStdout, func(f report.Format) bool { return f.Name != "github" }) {
		j.output.toStdout = append(j.output.toStdout, text)
	}
	failure := j.output.write(j.streams, r)
	if !j.output.printsText() {
		failure = cmp.Or(failure, text.Write(j.err, r, report.Options{}))
	}
	code := 0
	for _, reason := range r.Gate.Reasons {
		if reason.Severity == matrix.Error && reason.Code != gate.NotScanned {
			code = exitGateFailed
		} else if reason.Severity == matrix.Error && code == 0 {
			code = exitNotScanned
		}
	}
	if code == 0 {
		return failure
	}
	return &exitError{code, failure}
}
