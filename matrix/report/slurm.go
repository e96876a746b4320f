package report

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/hostlist"
	"github.com/gpucompat/gpucompat/matrix/internal/shellword"
)

const slurmAdvice = "give each a `slurm:` feature, gres or nodes in a site file, " +
	"or make one with `sinfo -N -o \"%N %P %G %f\" | gpucompat site import -`"

// sbatchLine is options that together admit only nodes of fit clusters.
type sbatchLine struct {
	constraint, gres    string
	partitions, exclude []string
	// node is the only one that the job may get.
	node string

	// clusters are those that it reaches.
	clusters []*slurmCluster
}

func (l sbatchLine) String() string {
	var options []string
	add := func(name, value string) {
		if value != "" {
			options = append(options, name+"="+shellword.Quote(value))
		}
	}

	add("--constraint", l.constraint)
	add("--gres", l.gres)
	add("--exclude", hostlist.Compress(l.exclude))
	add("--nodelist", l.node)
	// Slurm would give a larger job other nodes besides.
	if l.node != "" {
		add("--nodes", "1")
	}
	add("--partition", strings.Join(l.partitions, ","))
	return strings.Join(options, " ")
}

// writeSlurm prints options for sbatch. Each line is enough by itself.
func writeSlurm(out *bytes.Buffer, r *matrix.Report, options Options) error {
	split, err := splitClusters(r, options)
	if err != nil {
		return err
	}
	site, err := newSlurmSite(r.Site, split, slurmChoiceOf(r))
	if err != nil {
		return err
	}

	lines := site.selectAll()
	if len(lines) == 0 {
		return errors.New("the site does not say how Slurm tells the fitting clusters from the others; " + slurmAdvice)
	}

	var notes clusterNotes
	for _, c := range site.fit {
		if note := noteOnReach(c, lines); note != "" {
			notes.add(c.Name, note)
		}
	}
	notes.warn(options)

	for _, line := range lines {
		fmt.Fprintln(out, line)
	}
	return nil
}

// noteOnReach says what the lines leave out of a fit cluster, or returns "".
func noteOnReach(c *slurmCluster, lines []sbatchLine) string {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l sbatchLine) bool { return !slices.Contains(l.clusters, c) })
	if len(lines) == 0 {
		return "left out, although the image fits: the site does not say how Slurm tells the nodes from others; " +
			slurmAdvice
	}

	// All lines for a cluster come from one selector, and only that for nodes makes several.
	line := lines[0]
	lost := keepNames(c.nodes, line.exclude)
	var notes []string

	if line.node != "" {
		var named []string
		for _, l := range lines {
			named = append(named, l.node)
		}
		lost = dropNames(c.nodes, named)
		notes = append(notes, "each line names one node, since no feature or GRES type selects them, and an "+
			"--exclude would admit nodes that the site file omits; `gpucompat site import` lists those")
	}
	if len(lost) > 0 {
		notes = append(notes, "left out "+hostlist.Compress(lost)+", where a job could get another GPU")
	}
	if shared := dropNames(c.Slurm.Partitions, line.partitions); len(line.partitions) > 0 && len(shared) > 0 {
		notes = append(notes, "left out partition "+strings.Join(shared, ",")+", where a job could get another GPU")
	}
	return strings.Join(notes, "; ")
}
