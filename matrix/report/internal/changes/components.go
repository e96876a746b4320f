package changes

import (
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/contents"
)

// Component is a change of one component.
type Component = contents.Change

// ShownComponents sets the libraries apart as one line, and leaves out their targets: those are
// many, and where one matters, the reason for a cluster's change names it.
func (c Comparison) ShownComponents() (software []Component, libraries string) {
	var others []Component
	for _, component := range c.Components {
		if component.IsLibrary {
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
