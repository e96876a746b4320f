package report

import (
	"slices"
	"strings"
)

// selectAll reaches as many fit clusters as the site allows, with the widest way first.
func (s *slurmSite) selectAll() []sbatchLine {
	// Each returns lines for those of the clusters that it can tell from all unfit nodes.
	inOrderOfPreference := []func([]*slurmCluster) []sbatchLine{s.byFeature, s.byExclusion, s.byGRES}

	var lines []sbatchLine
	remaining := s.fit
	for len(remaining) > 0 {
		var best []sbatchLine
		left := remaining
		for _, selectBy := range inOrderOfPreference {
			candidate := selectBy(remaining)
			if missed := missedBy(candidate, remaining); len(missed) < len(left) {
				best, left = candidate, missed
			}
		}

		if best == nil {
			return append(lines, s.byNode(remaining)...)
		}
		lines, remaining = append(lines, best...), left
	}
	return lines
}

func missedBy(lines []sbatchLine, clusters []*slurmCluster) []*slurmCluster {
	reached := map[*slurmCluster]bool{}
	for _, line := range lines {
		for _, c := range line.clusters {
			reached[c] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(clusters), func(c *slurmCluster) bool { return reached[c] })
}

// byFeature gives one constraint with a choice for each cluster.
func (s *slurmSite) byFeature(clusters []*slurmCluster) []sbatchLine {
	var requests []slurmRequest
	for _, c := range clusters {
		if c.Slurm.Feature != "" {
			requests = append(requests, slurmRequest{cluster: c, features: s.featuresFor(c)})
		}
	}

	line, requests := s.fence(requests)
	if len(requests) == 0 {
		return nil
	}

	var choices []string
	for _, request := range requests {
		features := request.cluster.withChosenFeature(request.features)
		choice := strings.Join(features, "&")
		if len(features) > 1 {
			choice = "(" + choice + ")"
		}
		if !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	line.constraint = strings.Join(choices, "|")
	return []sbatchLine{line}
}

// featuresFor joins a cluster's own feature to those for its memory, which other cards may have too.
func (s *slurmSite) featuresFor(c *slurmCluster) []string {
	own, forMemory := c.Slurm.Feature, c.memoryFeatures()
	if slices.Contains(forMemory, own) {
		return forMemory
	}

	// A feature such as a100-80g names the card as well.
	namesCard := slices.ContainsFunc(forMemory, func(feature string) bool {
		return strings.HasPrefix(feature, own+"-") || strings.HasPrefix(feature, own+"_")
	})
	alone := slurmRequest{cluster: c, features: forMemory}
	if namesCard && !slices.ContainsFunc(s.unfit, alone.mayGet) {
		return forMemory
	}
	return append([]string{own}, forMemory...)
}

// byGRES gives a line per type, since a job can ask for only one.
func (s *slurmSite) byGRES(clusters []*slurmCluster) []sbatchLine {
	type choice struct{ gres, constraint string }

	var choices []choice
	requests := map[choice][]slurmRequest{}
	for _, c := range clusters {
		if c.Slurm.GRES == "" {
			continue
		}

		request := slurmRequest{cluster: c, gres: c.Slurm.GRES}
		if c.hasSmallerCards {
			request.features = c.memoryFeatures()
		}

		key := choice{gres: request.gres, constraint: strings.Join(c.withChosenFeature(request.features), "&")}
		if requests[key] == nil {
			choices = append(choices, key)
		}
		requests[key] = append(requests[key], request)
	}

	var lines []sbatchLine
	for _, key := range choices {
		if line, kept := s.fence(requests[key]); len(kept) > 0 {
			line.gres, line.constraint = "gpu:"+key.gres+":1", key.constraint
			lines = append(lines, line)
		}
	}
	return lines
}

// byExclusion needs the list of all nodes, since it admits whatever it does not name.
func (s *slurmSite) byExclusion(clusters []*slurmCluster) []sbatchLine {
	if len(s.allNodes) == 0 {
		return nil
	}

	// The list is complete only within the partitions, if the site has such.
	needsPartition := slices.ContainsFunc(slices.Concat(s.fit, s.unfit), hasPartitions)

	var line sbatchLine
	var admitted []string
	for _, c := range clusters {
		nodes := dropNames(c.nodes, s.unfitNodes)
		lacksPartition := needsPartition && !hasPartitions(c)
		if len(nodes) > 0 && !c.hasSmallerCards && !lacksPartition {
			line.clusters = append(line.clusters, c)
			admitted = append(admitted, nodes...)
		}
	}
	if len(line.clusters) == 0 {
		return nil
	}

	line.constraint = commonChosenFeature(line.clusters)
	line.exclude = dropNames(s.allNodes, admitted)
	line.partitions = partitionsOf(line.clusters)
	if len(line.exclude) == 0 && len(line.partitions) == 0 {
		line.gres = "gpu:1"
	}
	return []sbatchLine{line}
}

// byNode is the last resort. It gives a line per node, because Slurm before 23.02
// gives a job every node of a --nodelist.
func (s *slurmSite) byNode(clusters []*slurmCluster) []sbatchLine {
	var lines []sbatchLine
	for _, c := range clusters {
		line := sbatchLine{clusters: []*slurmCluster{c}, partitions: c.Slurm.Partitions}
		if c.hasSmallerCards {
			line.constraint = strings.Join(c.memoryFeatures(), "&")
		}

		for _, node := range dropNames(c.nodes, s.unfitNodes) {
			line.node = node
			lines = append(lines, line)
		}
	}
	return lines
}

// fence returns the exclusions and partitions that keep some requests, as choices of
// one line, off every unfit node. It also returns the requests for which that works.
func (s *slurmSite) fence(requests []slurmRequest) (sbatchLine, []slurmRequest) {
	var kept []slurmRequest
	var joint obstacles
	for _, request := range requests {
		own, avoidable := s.obstaclesTo(request)
		if avoidable && own.leaveRoomFor(request.cluster) {
			kept = append(kept, request)
			joint.nodes = append(joint.nodes, own.nodes...)
			joint.partitions = append(joint.partitions, own.partitions...)
		}
	}

	// What one choice must avoid, the whole line does.
	kept = slices.DeleteFunc(kept, func(request slurmRequest) bool { return !joint.leaveRoomFor(request.cluster) })

	line := sbatchLine{exclude: slices.Concat(joint.nodes, s.omittedNodes)}
	for _, request := range kept {
		line.clusters = append(line.clusters, request.cluster)
	}
	line.partitions = dropNames(partitionsOf(line.clusters), joint.partitions)
	return line, kept
}

// obstacles are where a request could get an unfit GPU.
type obstacles struct{ nodes, partitions []string }

// obstaclesTo returns false if the site does not say where one of them is.
func (s *slurmSite) obstaclesTo(request slurmRequest) (obstacles, bool) {
	var found obstacles

	// Only a GRES type chooses between the cards of one node.
	if request.gres == "" {
		found.nodes = keepNames(request.cluster.nodes, s.unfitNodes)
	}

	for _, other := range s.unfit {
		if !request.mayGet(other) {
			continue
		}

		switch {
		case len(other.nodes) > 0:
			found.nodes = append(found.nodes, other.nodes...)
		case hasPartitions(other):
			found.partitions = append(found.partitions, other.Slurm.Partitions...)
		default:
			return obstacles{}, false
		}
	}
	return found, true
}

func (o obstacles) leaveRoomFor(c *slurmCluster) bool {
	if len(o.partitions) > 0 && len(dropNames(c.Slurm.Partitions, o.partitions)) == 0 {
		return false
	}
	return len(c.nodes) == 0 || len(dropNames(c.nodes, o.nodes)) > 0
}

func hasPartitions(c *slurmCluster) bool { return len(c.Slurm.Partitions) > 0 }

// partitionsOf is empty if one of the clusters may be in another partition.
func partitionsOf(clusters []*slurmCluster) []string {
	var partitions []string
	for _, c := range clusters {
		if !hasPartitions(c) {
			return nil
		}
		partitions = append(partitions, c.Slurm.Partitions...)
	}

	slices.Sort(partitions)
	return slices.Compact(partitions)
}
