package siteimport

import (
	"slices"
	"strings"
)

// assignFeatures gives each cluster the Slurm feature that selects its nodes and
// no others. Where only a card as a whole has one, its clusters all get that, so
// that whoever writes a constraint sees that it does not tell them apart.
func assignFeatures(groups []*group, nodes []*node, cards *catalogue) {
	holders := map[string]int{}
	for _, n := range nodes {
		for _, feature := range n.features {
			holders[feature]++
		}
	}
	byCard, cardOf, mixed := map[string][]*group{}, map[*node]string{}, map[*node]bool{}
	for _, g := range groups {
		card := g.gpu + "\n" + g.capability
		if g.doubt != "" {
			card += "\n" + g.gres + "\n" + g.surroundings
		}
		byCard[card] = append(byCard[card], g)
		for _, n := range g.nodes {
			mixed[n] = mixed[n] || cardOf[n] != "" && cardOf[n] != card
			cardOf[n] = card
		}
	}
	selector := func(groups ...*group) (best string) {
		members, held := map[*node]bool{}, map[string]int{}
		for _, g := range groups {
			for _, n := range g.nodes {
				if mixed[n] {
					return ""
				}
				members[n] = true
			}
		}
		for n := range members {
			for _, feature := range n.features {
				held[feature]++
			}
		}
		for feature, count := range held {
			// A feature such as ib may be exclusive only because the input is partial.
			isModel := hasCard(cards.named(feature).cards, groups[0].gpu) || strings.EqualFold(feature, groups[0].gres)
			isShorter := best == "" || len(feature) < len(best) || len(feature) == len(best) && feature < best
			if isModel && isShorter && count == len(members) && count == holders[feature] {
				best = feature
			}
		}
		return best
	}
	for _, siblings := range byCard {
		for _, g := range siblings {
			g.cluster.Slurm.Feature = selector(g)
		}
		if !slices.ContainsFunc(siblings, func(g *group) bool { return g.cluster.Slurm.Feature == "" }) {
			continue
		}
		if shared := selector(siblings...); shared != "" {
			for _, g := range siblings {
				g.cluster.Slurm.Feature = shared
			}
		}
	}
}
