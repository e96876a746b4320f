package siteimport

import (
	"cmp"
	"fmt"

	"github.com/gpucompat/gpucompat/matrix/internal/hostlist"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// assumeDrivers gives the clusters of nodes that did not answer a driver, and returns a
// warning for each. Left without one, they would be judged for the newest.
func assumeDrivers(groups []*group, siteDriver string, cards *catalogue) []string {
	var warnings []string
	for _, g := range groups {
		if !g.unanswered {
			continue
		}

		assumed := "the driver given, " + siteDriver
		if siteDriver == "" {
			g.cluster.Driver, assumed = cautiousDriver(g, groups, cards)
		}
		g.cluster.Note = "these nodes reported no driver"

		warnings = append(warnings, fmt.Sprintf("%s: nvidia-smi reported no driver%s, so cluster %s is judged for %s; "+
			"import again when they answer, or set its `driver:`",
			shortened(hostlist.Compress(g.nodeNames())), g.firstComplaint(), g.cluster.Name, assumed))
	}
	return warnings
}

// cautiousDriver returns a driver, which may be "", and the words for it.
func cautiousDriver(g *group, groups []*group, cards *catalogue) (string, string) {
	var ofSameCard, ofAnyCard version.Version
	for _, other := range groups {
		driver := version.Parse(other.driver)
		if other.cardKey() == g.cardKey() {
			ofSameCard = older(ofSameCard, driver)
		}
		if canDrive(driver, cards.byName(g.gpu).cards) {
			ofAnyCard = older(ofAnyCard, driver)
		}
	}

	switch {
	case !ofSameCard.IsZero():
		return ofSameCard.String(), ofSameCard.String() + ", the oldest on the other nodes with this card"
	case !ofAnyCard.IsZero():
		return ofAnyCard.String(), ofAnyCard.String() + ", the oldest at the site that supports this card"
	default:
		return "", "the newest driver"
	}
}

// older passes over an unknown version.
func older(a, b version.Version) version.Version {
	if a.IsZero() || !b.IsZero() && b.Compare(a) < 0 {
		return b
	}
	return a
}

func canDrive(driver version.Version, cards []knowledge.Card) bool {
	for _, card := range cards {
		first, last := card.Capability.FirstDriver, card.Capability.LastDriver
		if driver.Below(first) || last.Below(driver) {
			return false
		}
	}
	return true
}

func (g *group) firstComplaint() string {
	complaint := ""
	for _, n := range g.nodes {
		complaint = cmp.Or(complaint, quotation(n.name, n.complaint))
	}
	return complaint
}
