package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/gpucompat/gpucompat/matrix"
)

// corpus is the folder in which images and stacks are kept, and the tools to try on them.
//
// An image is an OCI layout in images/NAME. A stack is a folder NAME with root/, contents.yaml,
// truth.json and report.json. An image of a Dockerfile is a folder starts/NAME with the layout image/,
// output.txt and report.json. What the recipes share is in folders that start with a dot.
type corpus struct {
	dir       string
	stacks    string
	gpucompat string
	registry  string
	cuobjdump string
}

// A step is one thing that a command does with a recipe, such as building or verifying it.
type step func(context.Context, recipe) error

// forEach runs the steps on the named recipes of a file. A step that fails ends only its recipe.
func forEach(ctx context.Context, file string, names []string, steps ...step) error {
	recipes, err := recipesNamed(file, names...)
	if err != nil {
		return err
	}

	var failures []error
	for _, r := range recipes {
		if ctx.Err() != nil {
			return ctx.Err()
		}

		for _, step := range steps {
			if err := step(ctx, r); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", r.Name, err))
				break
			}
		}
	}
	return errors.Join(failures...)
}

// scanToJSON returns the report of the binary under test. Each flag is followed by its value.
func (c *corpus) scanToJSON(ctx context.Context, input string, flags ...string) ([]byte, error) {
	args := append([]string{"scan", input, "-o", "json", "-q"}, withValues(flags)...)

	scan := exec.CommandContext(ctx, c.gpucompat, args...)
	scan.Stderr = os.Stderr
	return scan.Output()
}

// withValues takes pairs of a flag and its value, and leaves out those whose value is empty.
// A recipe without a driver means the default, but gpucompat refuses --driver "".
func withValues(flags []string) []string {
	var args []string
	for pair := range slices.Chunk(flags, 2) {
		if pair[1] != "" {
			args = append(args, pair...)
		}
	}
	return args
}

// scan returns an input's images, one for each platform, as the binary under test judges them.
func (c *corpus) scan(ctx context.Context, input string, flags ...string) ([]matrix.Image, error) {
	output, err := c.scanToJSON(ctx, input, flags...)
	if err != nil {
		return nil, err
	}

	report, err := matrix.ReadReport(bytes.NewReader(output))
	if err != nil {
		return nil, fmt.Errorf("gpucompat's output: %w", err)
	}
	return report.Images, nil
}

// results returns the results of all an input's platforms.
func (c *corpus) results(ctx context.Context, input string, flags ...string) ([]matrix.Result, error) {
	images, err := c.scan(ctx, input, flags...)

	var results []matrix.Result
	for _, image := range images {
		results = append(results, image.Results...)
	}
	return results, err
}

// run runs a program with its output on stderr, which keeps stdout for results.
func run(cmd *exec.Cmd) error {
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", cmd.Args[0], err)
	}
	return nil
}

// writeWhole writes a file through a rename, so that a full disk cannot leave
// half of it, which a later run would take for a result.
func writeWhole(file string, content []byte) error {
	partial := file + ".partial"
	if err := os.WriteFile(partial, content, 0o644); err != nil {
		return err
	}
	return os.Rename(partial, file)
}
