// Package contents says what differs between the components of two images, for diff and for the gate.
package contents

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Change is a component that was changed, added or removed. Its JSON is released, as part of a diff.
type Change struct {
	Name string `json:"name"`
	// From and To are versions, and empty where the component is absent.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Targets lists those gained with a plus, and those lost with a minus.
	Targets []string `json:"targets,omitempty"`

	Title string `json:"-"`
	// IsLibrary is true of what comes along with the software that a user chooses.
	IsLibrary bool `json:"-"`
}

// Changes compares the copies that are in use.
func Changes(from, to matrix.Image) []Change {
	fromCopies, toCopies := mainCopies(from), mainCopies(to)
	fromByName, toByName := byName(fromCopies), byName(toCopies)

	changes := []Change{}
	for _, before := range fromCopies {
		change := changeOf(before)
		change.From = versionLabel(before)
		if after, kept := toByName[before.Name]; kept {
			change.To = versionLabel(after)
			change.Targets = TargetChanges(before.Targets, after.Targets)
		}

		if change.From != change.To || len(change.Targets) > 0 {
			changes = append(changes, change)
		}
	}

	for _, after := range toCopies {
		if _, existed := fromByName[after.Name]; !existed {
			change := changeOf(after)
			change.To = versionLabel(after)
			changes = append(changes, change)
		}
	}
	return changes
}

func changeOf(c matrix.Component) Change {
	isChosen := slices.Contains([]string{"framework", "application", "extension", "compiler"}, c.Role)
	return Change{Name: c.Name, Title: c.Title, IsLibrary: !isChosen}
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

// TargetChanges lists those lost with a minus, and then those gained with a plus.
func TargetChanges(from, to []inventory.Target) []string {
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
