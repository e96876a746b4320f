package matrix

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/userfile"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// row is a cluster, or a group of which the worst decides. A Slurm partition or feature is such a group.
type row struct {
	name    string
	isGroup bool
	nodes   []node
	// slurmNoun is set for a partition or a feature.
	slurmNoun string
}

// rowsNamed returns every cluster if no name is given.
func rowsNamed(site *Site, nodes []node, names []string) ([]row, error) {
	if len(names) == 0 {
		names = namesOf(nodes)
	}

	byName := map[string]row{}
	for _, n := range nodes {
		byName[strings.ToLower(n.Name)] = row{name: n.Name, nodes: []node{n}}
	}
	for name, members := range site.Groups {
		group := row{name: name, isGroup: true}
		for _, member := range members {
			group.nodes = append(group.nodes, byName[strings.ToLower(member)].nodes...)
		}
		byName[strings.ToLower(name)] = group
	}

	var rows []row
	taken := map[string]bool{}
	for _, name := range names {
		found, exists := byName[strings.ToLower(name)]
		if !exists {
			found, exists = slurmRow(name, nodes)
		}
		if !exists {
			return nil, fmt.Errorf("the site has no cluster %q; %s", name, rowChoices(name, site, nodes))
		}

		if !taken[found.name] {
			rows = append(rows, found)
			taken[found.name] = true
		}
	}
	return rows, nil
}

// slurmRow looks a name up as a partition, and then as a feature.
func slurmRow(name string, nodes []node) (row, bool) {
	for _, kind := range slurmKinds {
		if found := kind.row(name, nodes); len(found.nodes) > 0 {
			return found, true
		}
	}
	return row{}, false
}

// rowChoices words the alternatives to a name that was not found.
func rowChoices(typed string, site *Site, nodes []node) string {
	names := slices.Concat(namesOf(nodes), slices.Sorted(maps.Keys(site.Groups)))
	choices := "the choices are " + userfile.Listed(names)

	for _, kind := range slurmKinds {
		further := slices.DeleteFunc(kind.namesAt(nodes), func(name string) bool { return indexFold(names, name) >= 0 })
		if len(further) > 0 {
			choices += fmt.Sprintf("; as a %s, %s", kind.noun, userfile.Listed(further))
			names = append(names, further...)
		}
	}

	if similar := userfile.Similar(typed, names); similar != "" {
		return fmt.Sprintf("did you mean %q?", similar)
	}
	return choices
}

// featuresNamed ignores letter case and punctuation.
func featuresNamed(data *knowledge.Data, names []string) ([]knowledge.Feature, error) {
	punctuation := strings.NewReplacer("-", "", "_", "", ".", "", " ", "")

	var known []string
	for _, feature := range data.Features {
		known = append(known, feature.Name)
	}

	var features []knowledge.Feature
	for _, name := range names {
		i := slices.IndexFunc(known, func(candidate string) bool {
			return strings.EqualFold(punctuation.Replace(candidate), punctuation.Replace(name))
		})
		if i < 0 {
			return nil, fmt.Errorf("unknown feature %q; %s", name, userfile.Choices(name, known))
		}
		features = append(features, data.Features[i])
	}
	return features, nil
}

// narrowRows keeps the rows with the memory and the features. A job cannot choose
// within a group, so all its cards must do.
func narrowRows(rows []row, minMemoryGB int, features []knowledge.Feature) []row {
	var kept []row
	for _, candidate := range rows {
		fits := true
		for i := range candidate.nodes {
			n := &candidate.nodes[i]
			if !n.narrowMemory(minMemoryGB) || !n.hasFeatures(features) {
				fits = false
			}
		}

		if fits {
			kept = append(kept, candidate)
		}
	}
	return kept
}

// judgedSite is the site as a report shows it: the rows' clusters, and the others apart.
func judgedSite(site *Site, nodes []node, rows []row, minMemoryGB int) JudgedSite {
	judged := JudgedSite{Site: *site, MinMemoryGB: minMemoryGB}
	judged.Clusters, judged.Groups = nil, nil

	isJudged := map[string]bool{}
	for _, row := range rows {
		for _, n := range row.nodes {
			if !isJudged[n.Name] {
				judged.Clusters = append(judged.Clusters, n.Cluster)
				isJudged[n.Name] = true
			}
		}

		if row.isGroup {
			if judged.Groups == nil {
				judged.Groups = map[string][]string{}
			}
			judged.Groups[row.name] = namesOf(row.nodes)
		}
	}

	for _, n := range nodes {
		if !isJudged[n.Name] {
			judged.Others = append(judged.Others, n.Cluster)
		}
	}

	judged.OtherGroups = maps.Clone(site.Groups)
	maps.DeleteFunc(judged.OtherGroups, func(name string, _ []string) bool { return judged.Groups[name] != nil })
	return judged
}

// combine makes the row's result of those of its nodes, given by their indexes in the adviser.
func (r row) combine(advice *adviser, nodes []int) Result {
	var results []Result
	worst := nodes[0]
	for _, i := range nodes {
		results = append(results, advice.advised(i, advice.nodes[i].MinDriver))
		if advice.nodes[i].Verdict.WorseThan(advice.nodes[worst].Verdict) {
			worst = i
		}
	}
	if !r.isGroup {
		return results[0]
	}

	minDriver := highestMinDriver(results)
	group := advice.advised(worst, minDriver)
	group.Cluster, group.Members, group.MemberResults = r.name, namesOf(r.nodes), results
	group.MinDriver, group.Features = minDriver, commonFeatures(results)
	return group
}

// highestMinDriver is "" if no driver would help one of the results.
func highestMinDriver(results []Result) string {
	highest := ""
	for _, result := range results {
		if result.MinDriver == "" {
			return ""
		}
		if version.Parse(result.MinDriver).Compare(version.Parse(highest)) > 0 {
			highest = result.MinDriver
		}
	}
	return highest
}

func commonFeatures(results []Result) []string {
	return slices.DeleteFunc(slices.Clone(results[0].Features), func(name string) bool {
		return slices.ContainsFunc(results, func(result Result) bool { return !slices.Contains(result.Features, name) })
	})
}
