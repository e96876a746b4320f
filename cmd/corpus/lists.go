package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
)

// This file scans lists of packages: those of the images' recipes, and those that suggest prints.

// writeList writes specs as a user would, and returns the file's path.
func writeList(dir, manager, channel string, specs []string) (string, error) {
	name, text := "requirements.txt", strings.Join(specs, "\n")
	if manager == "conda" {
		name = "environment.yml"
		text = fmt.Sprintf("channels: [%s]\ndependencies:\n  - %s", channel, strings.Join(specs, "\n  - "))
	}

	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(dir, name)
	return path, os.WriteFile(path, []byte(text+"\n"), 0o644)
}

// comparePackages scans a recipe's packages over the image that it starts from. They
// must get the verdicts of the image in which they were really installed.
func (c *corpus) comparePackages(ctx context.Context, r recipe) error {
	what := r.Contents
	if what.Script != "" || len(what.OnTop) > 0 {
		log.Printf("%s: skipped, since no list says what its recipe does", r.Name)
		return nil
	}

	manager, specs := "pip", what.Pip
	if len(what.Conda) > 0 {
		manager, specs = "conda", what.Conda
	}
	list, err := writeList(filepath.Join(c.dir, ".list"), manager, "conda-forge", specs)
	if err != nil {
		return err
	}

	variants := [][]string{nil}
	if what.From != "" {
		variants = [][]string{{"--python", what.python()}, {"--base", c.input(what.From)}}
	}

	var failures error
	clusters := 0
	for _, site := range matrix.Presets() {
		installed, err := c.results(ctx, c.input(r.Name), "--site", site)
		if err != nil {
			return err
		}
		clusters += len(installed)

		for _, flags := range variants {
			listed, err := c.results(ctx, list, slices.Concat(flags, []string{"--site", site, "--platform", "linux/amd64"})...)
			if err != nil {
				return err
			}
			failures = errors.Join(failures, compareResults(installed, listed))
		}
	}

	if failures == nil {
		log.Printf("%s: the same verdict and minimum driver on all %d clusters", r.Name, clusters)
	}
	return failures
}

func compareResults(installed, listed []matrix.Result) error {
	if len(installed) != len(listed) {
		return fmt.Errorf("the image has %d results, and the list %d", len(installed), len(listed))
	}

	var failures error
	for i, want := range installed {
		if got := listed[i]; got.Verdict != want.Verdict || got.MinDriver != want.MinDriver {
			failures = errors.Join(failures, fmt.Errorf("%s: the list is %s from %q (%s), the image %s from %q (%s)",
				want.Cluster, got.Verdict, got.MinDriver, got.Summary, want.Verdict, want.MinDriver, want.Summary))
		}
	}
	return failures
}

// suggestionDrivers are tried for each site. The empty one stands for the site's own.
var suggestionDrivers = []string{"", "535.183.01", "570.172.08"}

// verifySuggestions scans every build that suggest prints. It must run on each cluster that it is named for.
func (c *corpus) verifySuggestions(ctx context.Context) error {
	var failures error
	for _, site := range matrix.Presets() {
		for _, driver := range suggestionDrivers {
			target := withValues([]string{"--site", site, "--driver", driver})
			args := append([]string{"suggest", "pytorch", "tensorflow", "jax", "onnxruntime", "-o", "json"}, target...)

			// Its exit code is 1 where a cluster is left over.
			output, runErr := exec.CommandContext(ctx, c.gpucompat, args...).Output()
			var suggestions []matrix.Suggestion
			if err := json.Unmarshal(output, &suggestions); err != nil {
				return errors.Join(runErr, err)
			}

			for _, s := range suggestions {
				for _, build := range slices.Concat(s.Builds, s.Measured) {
					failures = errors.Join(failures, c.verifySuggested(ctx, build, target))
				}
			}
		}
	}
	return failures
}

func (c *corpus) verifySuggested(ctx context.Context, build matrix.SuggestedBuild, target []string) error {
	label := strings.Join(target, " ") + ": " + build.Command

	specs := build.Specs
	if build.Manager == "pip" && build.Index != "" {
		specs = append([]string{"--extra-index-url " + build.Index}, specs...)
	}
	list, err := writeList(filepath.Join(c.dir, ".list"), build.Manager, build.Index, specs)
	if err != nil {
		return err
	}

	flags := append([]string{"--cluster", strings.Join(build.Clusters, ","), "--python", build.Python}, target...)
	results, err := c.results(ctx, list, flags...)
	if err != nil && build.Declared {
		log.Printf("%s: declared, and could not be scanned", label)
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}

	for _, result := range results {
		if result.Verdict != matrix.Runs {
			return fmt.Errorf("%s: %s is %s: %s", label, result.Cluster, result.Verdict, result.Summary)
		}
	}
	log.Printf("%s: runs on all %d clusters", label, len(results))
	return nil
}
