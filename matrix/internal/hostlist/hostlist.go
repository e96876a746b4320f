// Package hostlist reads and writes Slurm's host lists, such as g[01-04,07],h1.
package hostlist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// MaxHosts is the most names that a list may stand for.
	MaxHosts = 1 << 17

	maxNameLength = 255
	maxDigits     = 18
	digits        = "0123456789"
)

var (
	errTooMany = fmt.Errorf("it stands for more than %d hosts", MaxHosts)
	errTooLong = fmt.Errorf("a name is longer than %d characters", maxNameLength)
)

// Expand returns the names of a list in its order, with any repeats. A name has
// letters, digits, dots, dashes and underscores, and may hold several ranges.
func Expand(list string) (names []string, _ error) {
	inRange := false
	start := 0
	for i := 0; i <= len(list); i++ {
		if i < len(list) && (list[i] == '[' || list[i] == ']') {
			inRange = list[i] == '['
		}
		if i < len(list) && (inRange || list[i] != ',' && list[i] != ' ') {
			continue
		}
		if i > start {
			more, err := expandPattern(list[start:i], MaxHosts-len(names))
			if err != nil {
				return nil, fmt.Errorf("cannot read the host list %.60q: %w", list, err)
			}
			names = append(names, more...)
		}
		start = i + 1
	}
	return names, nil
}

func expandPattern(pattern string, room int) ([]string, error) {
	// The size is known before any name is built, so that a refusal costs little.
	var parts [][]string
	count, length := 1, 0
	for pattern != "" {
		literal, rest, hasRange := strings.Cut(pattern, "[")
		if i := strings.IndexFunc(literal, isForeign); i >= 0 {
			return nil, fmt.Errorf("a name cannot hold %.1q", literal[i:])
		}
		choices := []string{literal}
		if pattern = ""; hasRange {
			ranges, after, closed := strings.Cut(rest, "]")
			if !closed {
				return nil, errors.New("a [ is not closed")
			}
			var err error
			if choices, err = expandRanges(literal, ranges, room/count); err != nil {
				return nil, err
			}
			pattern = after
		}
		length += len(slices.MaxFunc(choices, func(a, b string) int { return len(a) - len(b) }))
		if length > maxNameLength {
			return nil, errTooLong
		}
		if count *= len(choices); count > room {
			return nil, errTooMany
		}
		parts = append(parts, choices)
	}
	names := make([]string, count)
	for i := range names {
		name, stride := make([]byte, 0, length), count
		for _, choices := range parts {
			stride /= len(choices)
			name = append(name, choices[i/stride%len(choices)]...)
		}
		names[i] = string(name)
	}
	return names, nil
}

func isForeign(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune(digits+"._-", r)
}

func expandRanges(prefix, ranges string, room int) (names []string, _ error) {
	if len(prefix) > maxNameLength {
		return nil, errTooLong
	}
	for text := range strings.SplitSeq(ranges, ",") {
		from, to, isRange := strings.Cut(text, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(from, 10, 63)
		last, errLast := strconv.ParseUint(to, 10, 63)
		if errFirst != nil || errLast != nil || last < first || len(from) > maxDigits {
			return nil, fmt.Errorf("%.40q is no number or rising range, such as 01-04", text)
		}
		if last-first >= uint64(room-len(names)) {
			return nil, errTooMany
		}
		for number := first; number <= last; number++ {
			names = append(names, prefix+padded(number, len(from)))
		}
	}
	return names, nil
}

func padded(number uint64, width int) string {
	text := strconv.FormatUint(number, 10)
	return strings.Repeat("0", max(0, width-len(text))) + text
}

// host is a name split before its last digits.
type host struct {
	prefix, digits string
	number         uint64
}

// Compress writes names as one sorted list without repeats. Only digits at the
// end of a name form ranges, which every release of Slurm reads.
func Compress(names []string) string {
	hosts := make([]host, len(names))
	for i, name := range names {
		prefix := strings.TrimRight(name, digits)
		if len(name)-len(prefix) > maxDigits {
			prefix = name
		}
		number, _ := strconv.ParseUint(name[len(prefix):], 10, 63)
		hosts[i] = host{prefix, name[len(prefix):], number}
	}
	slices.SortFunc(hosts, func(a, b host) int {
		return cmp.Or(strings.Compare(a.prefix, b.prefix), len(a.digits)-len(b.digits), cmp.Compare(a.number, b.number))
	})
	hosts = slices.Compact(hosts)
	var patterns []string
	for len(hosts) > 0 {
		first, n := hosts[0], 1
		for first.digits != "" && n < len(hosts) && hosts[n].prefix == first.prefix {
			n++
		}
		if n == 1 {
			patterns = append(patterns, first.prefix+first.digits)
		} else {
			patterns = append(patterns, first.prefix+"["+rangesOf(hosts[:n])+"]")
		}
		hosts = hosts[n:]
	}
	return strings.Join(patterns, ",")
}

func rangesOf(hosts []host) string {
	var ranges []string
	for len(hosts) > 0 {
		first, n := hosts[0], 1
		for n < len(hosts) && hosts[n].digits == padded(first.number+uint64(n), len(first.digits)) {
			n++
		}
		if n == 1 {
			ranges = append(ranges, first.digits)
		} else {
			ranges = append(ranges, first.digits+"-"+hosts[n-1].digits)
		}
		hosts = hosts[n:]
	}
	return strings.Join(ranges, ",")
}
