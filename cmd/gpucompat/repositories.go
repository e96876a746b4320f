package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/survey"
	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// surveyJob is a job over whole repositories.
type surveyJob struct {
	job
	filter    survey.Filter
	latest    int
	reuse     []string
	timeLimit time.Duration
	known     survey.Known
}

func (j *surveyJob) register(cmd *cobra.Command) *cobra.Command {
	flags := cmd.Flags()
	flags.StringSliceVar(&j.filter.Include, "tags", nil, "only tags that match a pattern, such as 'cuda12-*' (repeatable)")
	flags.StringSliceVar(&j.filter.Exclude, "exclude-tags", nil, "no tags that match a pattern (repeatable)")
	flags.IntVar(&j.latest, "latest", 0, "only the N newest images of each repository")
	flags.StringArrayVar(&j.reuse, "reuse", nil, "a saved report whose images need not be read again (repeatable)")
	flags.DurationVar(&j.timeLimit, "time-limit", 0, "stop after this long, such as 50m, and write what is done")
	return j.job.register(cmd)
}

// start returns the context that the time limit ends.
func (j *surveyJob) start(ctx context.Context) (context.Context, context.CancelFunc, error) {
	if j.latest < 0 || j.timeLimit < 0 {
		return nil, nil, errors.New("--latest and --time-limit cannot be negative")
	}
	if err := cmp.Or(j.filter.Validate(), j.prepare(ctx)); err != nil {
		return nil, nil, err
	}
	j.known = survey.Known{}
	for _, input := range j.reuse {
		images, err := j.loader.savedImages(ctx, input)
		// On the first run there is none, and a damaged one costs only time.
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, scanner.ErrNotFound) {
			j.say("%s does not exist yet, so every image is read", scanner.Redact(input))
		} else if err != nil {
			j.say("%s is not reused: %v", scanner.Redact(input), err)
		}
		j.known.Learn(images)
	}
	limited, stop := context.WithTimeout(ctx, cmp.Or(j.timeLimit, math.MaxInt64))
	return limited, stop, nil
}

// list returns a row per manifest. Rows of saved reports have their inventory.
func (j *surveyJob) list(ctx context.Context, inputs []string) ([]inventory.Image, error) {
	var lists [][]inventory.Image
	for _, input := range inputs {
		if info, err := os.Stat(input); isReport(input) || err == nil && !info.IsDir() || strings.HasSuffix(input, ".json") {
			images, _ := j.loader.savedImages(ctx, input)
			for i := range images {
				if images[i].Inventory == nil {
					images[i].Error = cmp.Or(images[i].Error, "the report has no inventory for it")
				}
			}
			lists = append(lists, j.filter.Apply(images))
			continue
		}
		images, err := survey.List(ctx, j.loader.scanner, input, j.filter)
		if err != nil {
			return nil, err
		}
		lists = append(lists, images)
	}
	rows := survey.Latest(survey.Merge(lists...), j.latest)
	if len(rows) == 0 {
		j.say("no tags were found; check the repository, --tags and --exclude-tags")
	}
	return rows, nil
}
