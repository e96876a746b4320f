package resolve

import (
	"fmt"
	"slices"
	"strings"
)

// maxMarkerLength keeps a long marker, which is repeated for each line below it, from filling the memory.
const maxMarkerLength = 4 << 10

// allOf returns the marker that holds where all of some markers do. Any of them can be empty.
func allOf(markers ...string) string {
	markers = slices.DeleteFunc(slices.Clone(markers), func(marker string) bool { return strings.TrimSpace(marker) == "" })
	if len(markers) == 0 {
		return ""
	}
	return "(" + strings.Join(markers, ") and (") + ")"
}

// withMarkers returns a line that counts where all the markers hold. One that is cut here is
// malformed, so it is refused or reported as unread.
func withMarkers(requirement string, markers ...string) string {
	if marker := allOf(markers...); marker != "" {
		return fmt.Sprintf("%s ; %.*s", requirement, maxMarkerLength, marker)
	}
	return requirement
}
