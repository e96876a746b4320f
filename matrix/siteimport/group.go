package siteimport

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/hostlist"
	"github.com/gpucompat/gpucompat/matrix/internal/userfile"
)

const (
	maxClusters = userfile.MaxClusters
	// maxSpellings bounds the searches for similar names, which are slow.
	maxSpellings = 5 * maxClusters
)

// kind is what the nodes of a cluster have in common.
type kind struct {
	model
	gres, driver, cpu string
	// surroundings keeps unsettled GPUs apart that may be different cards.
	surroundings string
}

// group is a cluster with its nodes.
type group struct {
	kind
	nodes   []*node
	cluster matrix.Cluster
}

var (
	cpuNames      = map[string]string{"x86_64": "amd64", "amd64": "amd64", "aarch64": "arm64", "arm64": "arm64", "ppc64le": "ppc64le"}
	driverVersion = regexp.MustCompile(`^[1-9]\d{2,3}(?:\.\d{1,3}){0,2}$`)
)

// groupNodes returns the clusters in the order of their names.
func groupNodes(nodes []*node) ([]*group, error) {
	cards, byKind := newCatalogue(), map[kind]*group{}
	for _, n := range nodes {
		if len(n.devices) == 0 {
			continue
		}
		cpu := cpuNames[strings.ToLower(n.cpu)]
		if cpu == "" && !isAbsent(n.cpu) {
			return nil, fmt.Errorf("node %s has the processor %.40q; gpucompat knows amd64, arm64 and ppc64le", n.name, n.cpu)
		}
		if n.driver != "" && !driverVersion.MatchString(n.driver) {
			return nil, fmt.Errorf("%.40q is no driver version, such as 550.54.14; correct it in the input", n.driver)
		}
		hints := cards.hintsOf(n)
		surroundings := fmt.Sprintf("%.1000s %.1000s", strings.Join(n.partitions, ","), strings.Join(n.features, ","))
		for _, d := range n.devices {
			k := kind{model: cards.identify(question{d, hints}), gres: d.gres, driver: n.driver, cpu: cpu}
			if k.doubt != "" && !strings.ContainsAny(k.gpu, "0123456789") {
				k.surroundings = surroundings
			}
			if byKind[k] == nil {
				byKind[k] = &group{kind: k}
			}
			if g := byKind[k]; len(g.nodes) == 0 || g.nodes[len(g.nodes)-1] != n {
				g.nodes = append(g.nodes, n)
			}
			if len(byKind) > maxClusters || len(cards.models) > maxSpellings {
				return nil, fmt.Errorf("the input has more than %d kinds of GPU node; import a part of it", maxClusters)
			}
		}
	}
	joinUnknownCPUs(byKind)
	groups := slices.Collect(maps.Values(byKind))
	slices.SortFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.gpu, b.gpu), cmp.Compare(a.capability, b.capability), cmp.Compare(a.profile, b.profile),
			cmp.Compare(a.memoryGB, b.memoryGB), cmp.Compare(a.driver, b.driver), cmp.Compare(a.cpu, b.cpu),
			cmp.Compare(a.gres, b.gres), cmp.Compare(a.surroundings, b.surroundings), cmp.Compare(a.doubt, b.doubt))
	})
	for _, g := range groups {
		g.cluster = matrix.Cluster{GPU: g.gpu, ComputeCapability: g.capability, Driver: g.driver, CPU: g.cpu, Slurm: matrix.Slurm{GRES: g.gres}}
		if g.memoryGB > 0 {
			g.cluster.MemoryGB = []int{g.memoryGB}
		}
		// A partial list would let --exclude miss nodes.
		if !slices.ContainsFunc(g.nodes, func(n *node) bool { return !n.slurm || n.name == "" }) {
			g.cluster.Slurm.Nodes = hostlist.Compress(g.nodeNames())
		}
	}
	assignFeatures(groups, nodes, cards)
	assignNames(groups)
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Compare(a.cluster.Name, b.cluster.Name) })
	return groups, nil
}

// joinUnknownCPUs keeps nodes with their peers when Slurm has no processor for
// them, as it has none for a node that has not reported since the controller started.
func joinUnknownCPUs(byKind map[kind]*group) {
	peers := map[kind][]*group{}
	for k, g := range byKind {
		if k.cpu != "" {
			k.cpu = ""
			peers[k] = append(peers[k], g)
		}
	}
	for k, known := range peers {
		if unknown := byKind[k]; unknown != nil && len(known) == 1 {
			known[0].nodes = append(known[0].nodes, unknown.nodes...)
			delete(byKind, k)
		}
	}
}

func (g *group) nodeNames() (names []string) {
	for _, n := range g.nodes {
		if n.name != "" {
			names = append(names, n.name)
		}
	}
	return names
}

// message says where an unsettled GPU is, and how to settle it.
func (g *group) message() string {
	var partitions []string
	for _, n := range g.nodes {
		partitions = append(partitions, n.partitions...)
	}
	place := ""
	if names := g.nodeNames(); len(names) > 0 {
		place = " on " + shortened(hostlist.Compress(names))
	} else if len(partitions) > 0 {
		place = " in partition " + shortened(strings.Join(sortedSet(partitions), ", "))
	}
	return fmt.Sprintf("cluster %s%s: %s; set its `gpu:` to the name or the compute capability that "+
		"`nvidia-smi --query-gpu=name,compute_cap --format=csv` shows there", g.cluster.Name, place, g.doubt)
}

func shortened(text string) string {
	if short := fmt.Sprintf("%.200s", text); short != text {
		return short + "..."
	}
	return text
}
