package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
)

// slurmChoice is the names by which --cluster chose each cluster. A partition or a feature
// is in the report as a group of that name, and a job is kept within it.
type slurmChoice map[string][]string

func slurmChoiceOf(r *matrix.Report) slurmChoice {
	choice := slurmChoice{}
	for _, image := range r.Images {
		for _, row := range image.Results {
			for _, result := range row.PerCluster() {
				choice[result.Cluster] = appendNew(choice[result.Cluster], row.Cluster)
			}
		}
	}
	return choice
}

// narrow keeps a cluster to the partitions, or else the one feature, that it was chosen by.
func (choice slurmChoice) narrow(c *slurmCluster) {
	names := choice[c.Name]
	if len(names) == 0 || slices.Contains(names, c.Name) {
		return
	}

	if len(dropNames(names, c.Slurm.Partitions)) == 0 {
		c.Slurm.Partitions = keepNames(c.Slurm.Partitions, names)
		return
	}

	// All its nodes have the cluster's own feature, so that one narrows nothing.
	stated := slices.Concat(c.Slurm.Features, slices.Concat(slices.Collect(maps.Values(c.Slurm.MemoryFeatures))...))
	if len(names) == 1 && slices.Contains(stated, names[0]) && !strings.EqualFold(names[0], c.Slurm.Feature) {
		c.chosenFeature = names[0]
	}
}

// withChosenFeature adds the feature that the cluster was chosen by, if any.
func (c *slurmCluster) withChosenFeature(features []string) []string {
	if c.chosenFeature == "" {
		return features
	}
	return appendNew(slices.Clone(features), c.chosenFeature)
}

// commonChosenFeature is "" unless one feature chose all the clusters.
func commonChosenFeature(clusters []*slurmCluster) string {
	feature := clusters[0].chosenFeature
	if slices.ContainsFunc(clusters, func(c *slurmCluster) bool { return c.chosenFeature != feature }) {
		return ""
	}
	return feature
}
