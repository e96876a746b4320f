package changes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Component is a change of one component. Its JSON is released.
type Component struct {
	Name string `json:"name"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Targets lists those gained with a plus, and those lost with a minus.
	Targets []string `json:"targets,omitempty"`

	// isLibrary is true of what comes along with the software that a user chooses.
	isLibrary bool
}

// ShownComponents sets the libraries apart as one line, and leaves out their targets: those are
// many, and where one matters, the reason for a cluster's change names it.
func (c Comparison) ShownComponents() (software []Component, libraries string) {
	var others []Component
	for _, component := range c.Components {
		if component.isLibrary {
			others = append(others, component)
		} else {
			software = append(software, component)
		}
	}
	return software, Versions(others)
}

// Versions is as in "cudnn 9.1 → 9.10; new: nvshmem; gone: nccl, cupti". It is empty if only targets changed.
func Versions(components []Component) string {
	var changed, added, gone []string
	for _, c := range components {
		switch {
		case c.From == "":
			added = append(added, c.Name)
		case c.To == "":
			gone = append(gone, c.Name)
		case c.From != c.To:
			changed = append(changed, c.Name+" "+arrow(c.From, c.To))
		}
	}

	var parts []string
	addList := func(label string, items []string) {
		if len(items) > 0 {
			parts = append(parts, label+strings.Join(items, ", "))
		}
	}
	addList("", changed)
	addList("new: ", added)
	addList("gone: ", gone)
	return strings.Join(parts, "; ")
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

func compareComponents(from, to []matrix.Component) []Component {
	fromByName, toByName := byName(from), byName(to)

	changes := []Component{}
	for _, before := range from {
		change := Component{Name: before.Name, From: versionLabel(before), isLibrary: isLibrary(before)}
		if after, kept := toByName[before.Name]; kept {
			change.To = versionLabel(after)
			change.Targets = compareTargets(before.Targets, after.Targets)
		}
		if change.From != change.To || len(change.Targets) > 0 {
			changes = append(changes, change)
		}
	}

	for _, after := range to {
		if _, existed := fromByName[after.Name]; !existed {
			changes = append(changes, Component{Name: after.Name, To: versionLabel(after), isLibrary: isLibrary(after)})
		}
	}
	return changes
}

func isLibrary(c matrix.Component) bool { return !view.IsSoftware(c) && c.Role != "compiler" }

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

func compareTargets(from, to []inventory.Target) []string {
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
