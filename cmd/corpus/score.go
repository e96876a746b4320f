package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/matrix"
)

// scoreCommand needs no roots, so one set of reports can score several binaries.
func (c *corpus) scoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "score [NAME...]",
		Short: "Judge the saved reports, and count the stacks with the right verdict and reason",
		RunE: func(cmd *cobra.Command, names []string) error {
			var right, all int
			err := forEach(cmd.Context(), c.stacks, names, func(ctx context.Context, r recipe) error {
				all++
				image, err := c.judgeReport(ctx, r)
				if err != nil {
					return err
				}

				isRight := len(mistakesIn(r, image)) == 0
				right += oneIf(isRight)
				fmt.Println(formatScore(r, image.Results[0], isRight))
				return nil
			})

			fmt.Printf("\nright verdict and reason: %d of %d\n", right, all)
			return err
		},
	}
}

func formatScore(r recipe, result matrix.Result, isRight bool) string {
	mark := "WRONG"
	if isRight {
		mark = "right"
	}
	return fmt.Sprintf("%s %-34s expected %s %q, got %s %q",
		mark, r.Name, r.Verdicts, r.Mentions, result.Verdict, result.Summary)
}
