package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report"
	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

type diffJob struct {
	job
	toSite, toDriver string
}

func newDiff(s streams) *cobra.Command {
	j := &diffJob{job: job{streams: s}}
	cmd := &cobra.Command{
		Use:   "diff INPUT [INPUT]",
		Short: "Show the clusters gained and lost, and why",
		Long: `Show the clusters gained and lost between two images, with the changes of
components behind them. With one input and --to-site or --to-driver, show what a
change to the site would do; a saved report starts from the site it was made for.`,
		Example: `  gpucompat diff registry.example.org/notebook:old registry.example.org/notebook:new --site gpulab
  gpucompat diff table.json --to-driver 535.183.01`,
		Args: takes(1, 2, "two images, or one with --to-site or --to-driver"),
		RunE: j.diff,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&j.toSite, "to-site", "", "judge the second side for this site")
	cmd.Flags().StringVar(&j.toDriver, "to-driver", "", "judge the second side with this driver")
	j.target.register(cmd)
	j.output.registerFormats(cmd, "text, markdown, json")
	j.source.register(cmd)
	return cmd
}

func (j *diffJob) diff(cmd *cobra.Command, inputs []string) error {
	ctx := cmd.Context()
	if len(inputs) == 1 && j.toSite == "" && j.toDriver == "" {
		return errors.New("diff takes two images, or one with --to-site or --to-driver")
	}
	if err := cmp.Or(j.prepare(ctx), j.checkFormats()); err != nil {
		return err
	}
	judges, err := j.judges(ctx, inputs)
	if err != nil {
		return err
	}
	if j.loader, err = j.source.loader(j.streams, slices.Concat(judges[0].CPUs(), judges[1].CPUs())); err != nil {
		return err
	}
	var sides [2][][]matrix.Image
	var images []inventory.Image
	var failure error
	for i, judge := range judges {
		if i < len(inputs) {
			if images, err = j.loader.loadAll(ctx, inputs[i:i+1], ""); err != nil {
				return err
			}
		}
		judged := judge.Report(images...).Images
		for _, image := range judged {
			if image.Error != "" && i < len(inputs) {
				j.say("%s: %s", image.Reference, image.Error)
				failure = &exitError{code: exitNotScanned}
			}
		}
		judged = slices.DeleteFunc(judged, func(image matrix.Image) bool { return image.Error != "" })
		sides[i] = byReference(judged, func(image matrix.Image) string { return image.Reference })
	}
	pairs := pairUp(sides[0], sides[1])
	if len(pairs) == 0 {
		return cmp.Or(failure, errors.New("the two reports have no image of the same name; compare single images"))
	}
	return cmp.Or(j.output.render(j.streams, func(f report.Format, w io.Writer, o report.Options) error { return f.WriteDiff(w, pairs, o) }), failure)
}

func (j *diffJob) checkFormats() error {
	formats := slices.Clone(j.output.toStdout)
	for _, o := range j.output.toFiles {
		formats = append(formats, o.format)
	}
	for _, f := range formats {
		if err := f.WriteDiff(io.Discard, nil, report.Options{}); err != nil {
			return err
		}
	}
	return nil
}

func (j *diffJob) judges(ctx context.Context, inputs []string) (judges [2]*matrix.Judge, _ error) {
	site, err := j.target.loadSite(ctx)
	if err != nil {
		return judges, err
	}
	from := j.target
	if len(inputs) == 1 && !from.given() && isReport(inputs[0]) {
		saved, err := j.loader.readReport(ctx, inputs[0])
		if err != nil {
			return judges, withCode(exitNotScanned, fmt.Errorf("%s: %w", scanner.Redact(inputs[0]), err))
		}
		if site = &saved.Site.Site; len(saved.Site.Others) > 0 {
			for _, c := range site.Clusters {
				from.options.Clusters = append(from.options.Clusters, c.Name)
			}
			site.Clusters = append(site.Clusters, saved.Site.Others...)
		}
	}
	if judges[0], err = from.judgeFor(site); err != nil {
		return judges, err
	}
	to := from
	if j.toSite != "" {
		to.options.Clusters, to.options.Driver = j.target.options.Clusters, ""
		if site, err = loadSite(j.toSite); err != nil {
			return judges, err
		}
	}
	to.options.Driver = cmp.Or(j.toDriver, to.options.Driver)
	judges[1], err = to.judgeFor(site)
	return judges, err
}

// byReference keeps the platforms of one input together.
func byReference[T any](images []T, referenceOf func(T) string) (groups [][]T) {
	index := map[string]int{}
	for _, image := range images {
		reference := referenceOf(image)
		if _, seen := index[reference]; !seen {
			index[reference], groups = len(groups), append(groups, nil)
		}
		groups[index[reference]] = append(groups[index[reference]], image)
	}
	return groups
}

// pairUp matches by name, unless each side is a single image.
func pairUp(from, to [][]matrix.Image) (pairs []report.Pair) {
	for _, before := range from {
		for _, after := range to {
			if len(from)+len(to) == 2 || before[0].Reference == after[0].Reference {
				pairs = append(pairs, report.Pair{From: before, To: after})
			}
		}
	}
	return pairs
}
