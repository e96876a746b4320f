package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/survey"
	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/gate"
	"github.com/gpucompat/gpucompat/matrix/report"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

type findJob struct {
	surveyJob
	has          []string
	requirements []gate.Requirement
}

func newFind(s streams) *cobra.Command {
	j := &findJob{surveyJob: surveyJob{job: job{streams: s}}}
	cmd := &cobra.Command{
		Use:   "find REPOSITORY...",
		Short: "Print the newest tag that runs on all the chosen clusters",
		Long: `Print the newest tag that runs on all the chosen clusters, with its digest. Images
are read from the newest until one fits. Given a saved report or its URL, nothing
is pulled. With -o, the report of the image that was found is written instead.`,
		Example: `  gpucompat find registry.example.org/stacks/pytorch-notebook --site gpulab --cluster 1 --has 'pytorch>=2.3'
  gpucompat find https://example.org/gpu/table.json --gpu "RTX 5090"`,
		Args: takes(1, -1, "one or more repositories or saved reports"),
		RunE: j.find,
	}
	cmd.Flags().StringArrayVar(&j.has, "has", nil, "a component that must be there and use the GPU, such as 'pytorch>=2.3' (repeatable)")
	return j.register(cmd)
}

// miss is why an image does not fit.
type miss struct {
	reference string
	reasons   []string
	// distance is lower for an image that comes closer.
	distance []int
}

func (j *findJob) find(cmd *cobra.Command, inputs []string) (err error) {
	j.requirements, err = parseRequirements("--has", j.has)
	if err := cmp.Or(err, j.target.demand(cmd)); err != nil {
		return err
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
	slices.SortStableFunc(rows, func(a, b inventory.Image) int { return b.Created.Compare(a.Created) })
	var closest *miss
	unscanned := false
	for _, platforms := range byReference(rows, func(row inventory.Image) string { return row.Reference }) {
		survey.Fill(ctx, j.loader.scanner, platforms, j.known)
		j.loader.progress.finish()
		r := j.judge.Report(platforms...)
		if i := slices.IndexFunc(r.Images, func(image matrix.Image) bool { return image.Error != "" }); i >= 0 {
			j.say("%s is passed over: %s", r.Images[i].Reference, r.Images[i].Error)
			if unscanned = true; ctx.Err() != nil {
				break
			}
			continue
		}
		m := j.missOf(r)
		if len(m.reasons) == 0 {
			return j.found(r)
		}
		if closest == nil || slices.Compare(m.distance, closest.distance) < 0 {
			closest = &m
		}
	}
	switch {
	case closest != nil:
		return withCode(exitGateFailed, fmt.Errorf("nothing fits. Closest is %s: %s", closest.reference, strings.Join(closest.reasons, "; ")))
	case unscanned:
		return &exitError{code: exitNotScanned}
	}
	return withCode(exitGateFailed, errors.New("nothing fits: there are no images"))
}

func (j *findJob) missOf(r *matrix.Report) miss {
	m := miss{reference: r.Images[0].Reference}
	var lacking, unusable, unfit int
	explained := map[string]bool{}
	add := func(key, format string, args ...any) {
		if !explained[key] {
			explained[key], m.reasons = true, append(m.reasons, fmt.Sprintf(format, args...))
		}
	}
	for _, image := range r.Images {
		for _, result := range image.Results {
			if result.Verdict != matrix.Runs && !slices.Contains(j.output.options.Allow, result.Verdict) {
				if unfit++; result.Verdict.WorseThan(matrix.Partial) {
					unusable++
				}
				add(result.Summary, "%s on cluster %s (%s)", result.Verdict, result.Cluster, result.Summary)
			}
			for _, requirement := range j.requirements {
				why := requirement.Unmet(image, result)
				if why == "" {
					continue
				}
				if !slices.ContainsFunc(image.Components, requirement.Names) {
					lacking++
				}
				add(why, "%s is wanted, but %s", requirement, why)
			}
		}
	}
	m.distance = []int{min(lacking, 1), unusable, unfit, len(m.reasons)}
	return m
}

func (j *findJob) found(r *matrix.Report) error {
	if len(j.output.specs) == 0 {
		j.output.toStdout = nil
	}
	if len(j.output.toStdout) == 0 {
		if _, err := fmt.Fprintln(j.out, report.Plain(report.Pinned(r.Images[0]))); err != nil {
			return err
		}
	}
	return j.output.write(j.streams, r)
}
