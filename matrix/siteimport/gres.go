package siteimport

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// socketList holds commas and colons of its own, as in (S:0,2).
	socketList = regexp.MustCompile(`\([^()]*\)`)
	gresCount  = regexp.MustCompile(`(?i)^\d+[kmgtp]?$`)
)

// parseGRES returns the GPUs of a list of name[:type][:no_consume][:count].
// Slurm prints each with its count, so whole is false for a list that was cut.
func parseGRES(list string) (gpus []device, whole bool) {
	list = socketList.ReplaceAllString(list, "")
	whole = !strings.Contains(list, "(") && !strings.HasSuffix(list, ",")
	for _, entry := range splitList(list) {
		name, rest, _ := strings.Cut(strings.TrimPrefix(entry, "gres:"), ":")
		if !strings.EqualFold(name, "gpu") {
			whole = whole && !strings.HasPrefix("gpu", strings.ToLower(name))
			continue
		}
		parts := slices.DeleteFunc(strings.Split(rest, ":"), func(part string) bool { return strings.EqualFold(part, "no_consume") })
		if last := len(parts) - 1; last < 0 || !gresCount.MatchString(parts[last]) {
			whole = false
		} else if parts[last] == "0" {
			continue
		} else {
			parts = parts[:last]
		}
		gresType := strings.Join(parts, ":")
		gpus = append(gpus, device{name: gresType, gres: gresType})
	}
	return gpus, whole
}

// splitList splits at commas, and leaves out Slurm's words for nothing.
func splitList(list string) (items []string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); !isAbsent(item) {
			items = append(items, item)
		}
	}
	return items
}

func isAbsent(value string) bool {
	return slices.Contains([]string{"", "(null)", "n/a", "[n/a]", "[not supported]"}, strings.ToLower(value))
}
