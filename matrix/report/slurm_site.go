package report

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/hostlist"
)

// slurmSite is what a site says of Slurm's nodes.
type slurmSite struct {
	fit, unfit []*slurmCluster
	// unfitNodes have a GPU of an unfit cluster, perhaps beside one that fits.
	unfitNodes []string

	// allNodes is empty unless the site lists them. Its omittedNodes have a GPU, and no cluster.
	allNodes, omittedNodes []string
}

// slurmCluster is a cluster with its card looked up and its nodes listed.
type slurmCluster struct {
	matrix.Cluster
	card  string
	nodes []string
	// hasSmallerCards is set if --min-vram may have left out some of the nodes, which
	// only its memory features keep away.
	hasSmallerCards bool
	// chosenFeature is one that --cluster named, and that only some of the nodes may have.
	chosenFeature string
}

func newSlurmSite(site matrix.JudgedSite, split clusterSplit, choice slurmChoice) (*slurmSite, error) {
	s := &slurmSite{}
	var clusterNodes []string

	for _, cluster := range split.unfit {
		c, err := newSlurmCluster(cluster)
		if err != nil {
			return nil, err
		}
		s.unfit = append(s.unfit, c)
		s.unfitNodes = append(s.unfitNodes, c.nodes...)
	}

	for _, cluster := range split.fit {
		c, err := newSlurmCluster(cluster)
		if err != nil {
			return nil, err
		}
		choice.narrow(c)
		if err := c.checkNames(); err != nil {
			return nil, err
		}
		s.fit = append(s.fit, c)
		clusterNodes = append(clusterNodes, c.nodes...)

		if site.MinMemoryGB > 0 && len(c.memoryFeatures()) > 0 {
			c.hasSmallerCards = true
			s.unfit = append(s.unfit, c.smallerCards())
		}
	}

	gpuNodes, err := hostlist.Expand(site.Slurm.GPUNodes)
	if err != nil {
		return nil, err
	}
	cpuNodes, err := hostlist.Expand(site.Slurm.CPUNodes)
	if err != nil {
		return nil, err
	}

	if len(gpuNodes) > 0 {
		clusterNodes = append(clusterNodes, s.unfitNodes...)
		s.omittedNodes = dropNames(gpuNodes, clusterNodes)
		s.allNodes = slices.Concat(clusterNodes, s.omittedNodes, cpuNodes)
	}
	return s, nil
}

func newSlurmCluster(c matrix.Cluster) (*slurmCluster, error) {
	nodes, err := hostlist.Expand(c.Slurm.Nodes)
	if err != nil {
		return nil, fmt.Errorf("cluster %s: %w", c.Name, err)
	}
	return &slurmCluster{Cluster: c, card: cardOf(c).Name, nodes: nodes}, nil
}

// slurmName leaves out whatever Slurm would read as an operator.
var slurmName = regexp.MustCompile(`^[\w.+:=-]+$`)

func (c *slurmCluster) checkNames() error {
	names := []string{c.Slurm.Feature, c.chosenFeature, c.Slurm.GRES}
	names = slices.Concat(names, c.memoryFeatures(), c.Slurm.Partitions)
	for _, name := range names {
		if name != "" && !slurmName.MatchString(name) {
			return fmt.Errorf("cluster %s has %q, which is no Slurm feature, GRES type or partition; "+
				"correct the site file", c.Name, name)
		}
	}
	return nil
}

// memoryFeatures are those for the cluster's least memory, if it has such.
func (c *slurmCluster) memoryFeatures() []string {
	if len(c.MemoryGB) == 0 {
		return nil
	}
	return c.Slurm.MemoryFeatures[slices.Min(c.MemoryGB)]
}

// smallerCards stands for the nodes that --min-vram left out. The site does not say which they are.
func (c *slurmCluster) smallerCards() *slurmCluster {
	least := slices.Min(c.MemoryGB)

	smaller := &slurmCluster{Cluster: c.Cluster, card: c.card}
	smaller.MemoryGB = []int{least - 1}
	smaller.Slurm.Features = nil
	smaller.Slurm.MemoryFeatures = maps.Clone(c.Slurm.MemoryFeatures)
	maps.DeleteFunc(smaller.Slurm.MemoryFeatures, func(size int, _ []string) bool { return size >= least })
	return smaller
}

// slurmRequest is how a job asks for a cluster. A node must have all of it.
type slurmRequest struct {
	cluster  *slurmCluster
	features []string
	gres     string
}

// mayGet reports whether a node of another cluster may meet the request.
func (r slurmRequest) mayGet(other *slurmCluster) bool {
	if other.Name == r.cluster.Name {
		return false
	}
	if r.gres != "" && !r.mayShare(r.gres, other.Slurm.GRES, other) {
		return false
	}

	for _, feature := range r.features {
		if !r.mayHaveFeature(other, feature) {
			return false
		}
	}
	return true
}

// mayShare compares two features or GRES types. A cluster that states none may have that of its card.
func (r slurmRequest) mayShare(asked, stated string, other *slurmCluster) bool {
	if stated == "" {
		return other.card != "" && other.card == r.cluster.card
	}
	return strings.EqualFold(asked, stated)
}

func (r slurmRequest) mayHaveFeature(other *slurmCluster, feature string) bool {
	if r.mayShare(feature, other.Slurm.Feature, other) {
		return true
	}

	isIt := func(stated string) bool { return strings.EqualFold(stated, feature) }
	if slices.ContainsFunc(other.Slurm.Features, isIt) {
		return true
	}
	for _, features := range other.Slurm.MemoryFeatures {
		if slices.ContainsFunc(features, isIt) {
			return true
		}
	}

	// A feature for memory, such as vram48, goes to every card that has as much.
	if isIt(r.cluster.Slurm.Feature) {
		return false
	}
	return len(other.MemoryGB) == 0 || slices.Max(other.MemoryGB) >= slices.Min(r.cluster.MemoryGB)
}

// keepNames returns the names that are among the others.
func keepNames(names, others []string) []string {
	return dropNames(names, dropNames(names, others))
}

// dropNames returns the names that are not among the others.
func dropNames(names, others []string) []string {
	isOther := map[string]bool{}
	for _, other := range others {
		isOther[other] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isOther[name] })
}
