// Package changes says what differs between the contents of two images, for diff and for the gate.
package changes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Component is one that was changed, added or removed.
type Component struct {
	Name, Title, Role string
	// From and To are versions, and empty where the component is absent.
	From, To string
	// Targets lists those gained with a plus, and those lost with a minus.
	Targets []string
}

// Components compares the copies that are in use.
func Components(from, to matrix.Image) []Component {
	fromCopies, toCopies := mainCopies(from), mainCopies(to)
	fromByName, toByName := byName(fromCopies), byName(toCopies)

	var changes []Component
	for _, before := range fromCopies {
		change := Component{Name: before.Name, Title: before.Title, Role: before.Role, From: versionLabel(before)}
		if after, kept := toByName[before.Name]; kept {
			change.To = versionLabel(after)
			change.Targets = Targets(before.Targets, after.Targets)
		}
		if change.From != change.To || len(change.Targets) > 0 {
			changes = append(changes, change)
		}
	}

	for _, after := range toCopies {
		if _, existed := fromByName[after.Name]; !existed {
			added := Component{Name: after.Name, Title: after.Title, Role: after.Role, To: versionLabel(after)}
			changes = append(changes, added)
		}
	}
	return changes
}

// mainCopies returns the first copy of each component, which is the one in use.
// A build for other hardware is kept although unused, since it explains a loss.
func mainCopies(image matrix.Image) []matrix.Component {
	var copies []matrix.Component
	seen := map[string]bool{}
	for _, c := range image.Components {
		counts := c.Used || c.Build != ""
		if counts && !seen[c.Name] {
			seen[c.Name] = true
			copies = append(copies, c)
		}
	}
	return copies
}

func byName(components []matrix.Component) map[string]matrix.Component {
	named := map[string]matrix.Component{}
	for _, c := range components {
		named[c.Name] = c
	}
	return named
}

func versionLabel(c matrix.Component) string {
	return strings.TrimSpace(cmp.Or(c.Version, "present") + " " + c.Build)
}

// Targets lists those lost with a minus, and then those gained with a plus.
func Targets(from, to []inventory.Target) []string {
	var changes []string
	for _, t := range from {
		if !slices.Contains(to, t) {
			changes = append(changes, "-"+t.String())
		}
	}
	for _, t := range to {
		if !slices.Contains(from, t) {
			changes = append(changes, "+"+t.String())
		}
	}
	return changes
}
