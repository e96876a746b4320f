package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/matrix"
)

// loadCommand holds gpucompat against really loading each GPU module of each stack.
func (c *corpus) loadCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "load [NAME...]",
		Short: "Compare gpucompat with really loading each GPU module of the stacks",
	}
	rejudge := cmd.Flags().Bool("rejudge", false, "judge the saved reports again; scan only where there is none")

	scan := func(ctx context.Context, r recipe) error {
		if _, err := os.Stat(c.stackFile(r, "report.json")); err == nil && *rejudge {
			return nil
		}
		return c.saveReport(ctx, r)
	}

	var sum totals
	compareAndPrint := func(ctx context.Context, r recipe) error {
		compared, err := c.compareStack(ctx, r)
		if err != nil {
			return err
		}

		sum.add(compared)
		fmt.Print(formatComparison(compared))
		return nil
	}

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		failures := forEach(cmd.Context(), c.stacks, names, c.installStack, scan, compareAndPrint)
		fmt.Print(formatTotals(sum))
		return errors.Join(failures, sum.failure())
	}
	return cmd
}

// compareStack has gpucompat judge the saved inventory afresh, and compares that with the truth.
func (c *corpus) compareStack(ctx context.Context, r recipe) (comparison, error) {
	truth, err := c.truth(ctx, r)
	if err != nil {
		return comparison{}, err
	}

	image, err := c.judgeReport(ctx, r)
	if err != nil {
		return comparison{}, err
	}
	return compare(r, truth, image), nil
}

// judgeReport has gpucompat judge the stack's saved report afresh.
func (c *corpus) judgeReport(ctx context.Context, r recipe) (matrix.Image, error) {
	images, err := c.scan(ctx, c.stackFile(r, "report.json"), "--gpu", r.GPU, "--driver", r.Driver)
	if err != nil {
		return matrix.Image{}, fmt.Errorf("judging: %w", err)
	}
	if len(images) != 1 || len(images[0].Results) != 1 {
		return matrix.Image{}, errors.New("gpucompat did not give exactly one result")
	}
	return images[0], nil
}

// saveReport saves gpucompat's report on the stack's root.
func (c *corpus) saveReport(ctx context.Context, r recipe) error {
	log.Printf("%s: scanning", r.Name)
	args := []string{"--gpu", r.GPU, "--driver", r.Driver}
	// A folder has no ENV, so it is started with the variables that an image's would hold.
	for name, value := range r.imageEnv() {
		args = append(args, "--setenv", name+"="+value)
	}

	report, err := c.scanToJSON(ctx, "dir:"+c.stackFile(r, "root"), args...)
	if err != nil {
		return fmt.Errorf("scanning: %w", err)
	}
	return writeWhole(c.stackFile(r, "report.json"), report)
}
