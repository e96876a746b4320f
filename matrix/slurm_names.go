package matrix

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/wording"
)

// slurmKind is a kind of name by which a Slurm job asks for nodes.
type slurmKind struct {
	noun string
	// statedBy lists a cluster's names of this kind.
	statedBy func(Slurm) []string
	// reaches reports whether a job that asks for the name may get a node that does not state it.
	reaches func(name string, stating, other node) bool
}

// slurmKinds are in the order in which a name is looked up.
var slurmKinds = []slurmKind{
	{noun: "partition", statedBy: partitionsOf, reaches: func(string, node, node) bool { return false }},
	{noun: "feature", statedBy: slurmFeaturesOf, reaches: featureReaches},
}

func partitionsOf(s Slurm) []string { return s.Partitions }

func slurmFeaturesOf(s Slurm) []string {
	features := slices.Clone(s.Features)
	if s.Feature != "" {
		features = append(features, s.Feature)
	}
	for _, size := range slices.Sorted(maps.Keys(s.MemoryFeatures)) {
		features = append(features, s.MemoryFeatures[size]...)
	}
	return features
}

// featureReaches guesses as the Slurm format does, unless the other cluster lists all its features.
func featureReaches(name string, stating, other node) bool {
	if len(other.Slurm.Features) > 0 {
		return false
	}
	if other.Slurm.Feature == "" && other.card.Name == stating.card.Name {
		return true
	}

	// Features such as v100 and a100-80g name the card.
	own, asked := strings.ToLower(stating.Slurm.Feature), strings.ToLower(name)
	if own != "" && (asked == own || strings.HasPrefix(asked, own+"-") || strings.HasPrefix(asked, own+"_")) {
		return false
	}

	// One for memory, such as vram48, goes to every card that has as much.
	for size, features := range stating.Slurm.MemoryFeatures {
		hasAsMuch := len(other.MemoryGB) == 0 || slices.Max(other.MemoryGB) >= size
		if hasAsMuch && indexFold(features, name) >= 0 {
			return true
		}
	}
	return false
}

// row returns the clusters that a job could get by this name, as a group. It has none for an unknown name.
func (k slurmKind) row(name string, nodes []node) row {
	found := row{isGroup: true, slurmNoun: k.noun}

	var stating []node
	for _, n := range nodes {
		names := k.statedBy(n.Slurm)
		if i := indexFold(names, name); i >= 0 {
			found.name = names[i]
			stating = append(stating, n)
		}
	}

	for _, n := range nodes {
		isReached := func(s node) bool { return s.Name == n.Name || k.reaches(name, s, n) }
		if slices.ContainsFunc(stating, isReached) {
			found.nodes = append(found.nodes, n)
		}
	}
	return found
}

// namesAt lists all names of this kind at a site.
func (k slurmKind) namesAt(nodes []node) []string {
	var names []string
	for _, n := range nodes {
		names = append(names, k.statedBy(n.Slurm)...)
	}

	slices.Sort(names)
	return slices.Compact(names)
}

// slurmNameWarnings names the clusters that were not chosen, although a job that asks
// Slurm for one of the names could get them.
func slurmNameWarnings(names []string, nodes []node, rows []row) []string {
	isChosen := map[string]bool{}
	for _, r := range rows {
		for _, n := range r.nodes {
			isChosen[n.Name] = true
		}
	}
	notChosen := func(some []node) []node {
		return slices.DeleteFunc(slices.Clone(some), func(n node) bool { return isChosen[n.Name] })
	}

	var warnings []string
	for _, name := range names {
		for _, kind := range slurmKinds {
			if missed := notChosen(kind.row(name, nodes).nodes); len(missed) > 0 {
				warnings = append(warnings, fmt.Sprintf("%s is also a Slurm %s, by which a job could get %s too",
					name, kind.noun, clusterList(missed)))
			}
		}
	}

	unplaced := slices.DeleteFunc(notChosen(nodes), func(n node) bool { return len(n.Slurm.Partitions) > 0 })
	if len(unplaced) > 0 && slices.ContainsFunc(rows, func(r row) bool { return r.slurmNoun == "partition" }) {
		warnings = append(warnings, "no partition counts "+clusterList(unplaced)+
			", for which the site gives no `partitions`")
	}
	return warnings
}

func clusterList(nodes []node) string { return wording.Clusters(namesOf(nodes)) }

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
