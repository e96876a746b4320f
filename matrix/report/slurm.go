package report

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/hostlist"
	"github.com/gpucompat/gpucompat/matrix/internal/shellword"
)

// fitting returns the clusters on which every image fits, and their results.
func fitting(r *matrix.Report, options Options) (map[string][]matrix.Result, error) {
	fit, unfit := map[string][]matrix.Result{}, map[string]bool{}
	for _, image := range r.Images {
		if image.Error != "" {
			return nil, fmt.Errorf("%s was not scanned, so no cluster can be named for it", image.Reference)
		}
		for _, result := range image.Results {
			for _, name := range clustersOf(result) {
				fit[name], unfit[name] = append(fit[name], result), unfit[name] || !options.fits(result.Verdict)
			}
		}
	}
	maps.DeleteFunc(fit, func(name string, _ []matrix.Result) bool { return unfit[name] })
	if len(fit) == 0 {
		return nil, fmt.Errorf("%w: the image runs on none of the clusters; `-o text` says why, and --allow accepts lesser verdicts", ErrNothingFits)
	}
	return fit, nil
}

func clustersOf(result matrix.Result) []string {
	if len(result.Members) > 0 {
		return result.Members
	}
	return []string{result.Cluster}
}

// slurmName leaves out whatever Slurm would read as an operator.
var slurmName = regexp.MustCompile(`^[\w.+:=-]+$`)

// writeSlurm prints options for sbatch. Each line is enough by itself.
func writeSlurm(out *bytes.Buffer, r *matrix.Report, options Options) error {
	fit, err := fitting(r, options)
	if err != nil {
		return err
	}
	var good, bad []matrix.Cluster
	for _, c := range r.Site.Clusters {
		if fit[c.Name] != nil {
			good = append(good, c)
		} else {
			bad = append(bad, c)
		}
	}
	bad = append(bad, r.Site.Others...)
	for _, spell := range []func(good, bad []matrix.Cluster) ([]string, error){constraintOption, excludeOption, gresOptions} {
		lines, err := spell(good, bad)
		for _, line := range lines {
			name, value, _ := strings.Cut(line, "=")
			fmt.Fprintf(out, "%s=%s\n", name, shellword.Quote(value))
		}
		if err != nil || len(lines) > 0 {
			return err
		}
	}
	return errors.New("the site does not say how Slurm tells the fitting clusters from the others; give each a `slurm:` feature, gres or nodes in a site file, or make one with `gpucompat site import`")
}

func checkSlurmNames(c matrix.Cluster, names ...string) error {
	for _, name := range names {
		if !slurmName.MatchString(name) {
			return fmt.Errorf("cluster %s has %q, which is no Slurm feature or GRES type; correct the site file", c.Name, name)
		}
	}
	return nil
}

func constraintOption(good, bad []matrix.Cluster) ([]string, error) {
	var choices []string
	for _, c := range good {
		features := []string{c.Slurm.Feature}
		if len(c.MemoryGB) > 0 && len(c.Slurm.MemoryFeatures[slices.Min(c.MemoryGB)]) > 0 {
			features = c.Slurm.MemoryFeatures[slices.Min(c.MemoryGB)]
		}
		// A feature that an unfit cluster has too would send jobs there.
		if c.Slurm.Feature == "" || slices.ContainsFunc(bad, func(b matrix.Cluster) bool { return b.Slurm.Feature == c.Slurm.Feature }) {
			return nil, nil
		}
		if err := checkSlurmNames(c, features...); err != nil {
			return nil, err
		}
		choice := strings.Join(features, "&")
		if len(features) > 1 {
			choice = "(" + choice + ")"
		}
		if !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	return []string{"--constraint=" + strings.Join(choices, "|")}, nil
}

func excludeOption(good, bad []matrix.Cluster) ([]string, error) {
	var hosts []string
	for _, c := range bad {
		names, err := hostlist.Expand(c.Slurm.Nodes)
		if c.Slurm.Nodes == "" {
			return nil, nil
		}
		if err != nil {
			return nil, fmt.Errorf("cluster %s: %w", c.Name, err)
		}
		hosts = append(hosts, names...)
	}
	// A node with cards of both kinds can only be used through its GRES type.
	usable := slices.ContainsFunc(good, func(c matrix.Cluster) bool {
		names, _ := hostlist.Expand(c.Slurm.Nodes)
		return c.Slurm.Nodes == "" || slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(hosts, name) })
	})
	if len(hosts) == 0 || !usable {
		return nil, nil
	}
	return []string{"--exclude=" + hostlist.Compress(hosts)}, nil
}

func gresOptions(good, bad []matrix.Cluster) (lines []string, _ error) {
	for _, c := range good {
		gres := c.Slurm.GRES
		if gres == "" || slices.ContainsFunc(bad, func(b matrix.Cluster) bool { return b.Slurm.GRES == gres }) {
			continue
		}
		if err := checkSlurmNames(c, gres); err != nil {
			return nil, err
		}
		if line := "--gres=gpu:" + gres + ":1"; !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 && len(bad) == 0 && good[0].Slurm.Nodes != "" {
		return []string{"--gres=gpu:1"}, nil
	}
	return lines, nil
}
