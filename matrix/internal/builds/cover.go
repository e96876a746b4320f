package builds

import "slices"

// Pool is hosts between which a job cannot choose, so that one build must serve them all.
type Pool []Host

// Assignment is an option, such as a build, and the rising indexes of the pools that take it.
type Assignment[Option any] struct {
	Option Option
	Pools  []int
}

// Cover returns the fewest options that serve every one of so many pools that some option serves, and
// the indexes of the other pools. The most wanted option comes first, and each pool takes the first that serves it.
func Cover[Option any](
	all []Option, pools int, serves func(option Option, pool int) bool,
) (chosen []Assignment[Option], unserved []int) {
	options := usefulOptions(all, pools, serves)

	var servable []int
	for pool := range pools {
		if slices.ContainsFunc(options, func(o Assignment[Option]) bool { return o.serves(pool) }) {
			servable = append(servable, pool)
		} else {
			unserved = append(unserved, pool)
		}
	}

	for count := 0; ; count++ {
		if fewest, found := coverWith(options, count, servable); found {
			return fewest, unserved
		}
	}
}

// usefulOptions returns each option with all the pools that it serves. It leaves out one that
// serves no more than a more wanted one, so that few are left.
func usefulOptions[Option any](all []Option, pools int, serves func(Option, int) bool) []Assignment[Option] {
	var options []Assignment[Option]
	for _, option := range all {
		var served []int
		for pool := range pools {
			if serves(option, pool) {
				served = append(served, pool)
			}
		}

		servesAll := func(other Assignment[Option]) bool {
			_, rest := other.split(served)
			return len(rest) == 0
		}
		if !slices.ContainsFunc(options, servesAll) {
			options = append(options, Assignment[Option]{Option: option, Pools: served})
		}
	}
	return options
}

func (a Assignment[Option]) serves(pool int) bool {
	_, found := slices.BinarySearch(a.Pools, pool)
	return found
}

func (a Assignment[Option]) split(pools []int) (served, rest []int) {
	for _, pool := range pools {
		if a.serves(pool) {
			served = append(served, pool)
		} else {
			rest = append(rest, pool)
		}
	}
	return served, rest
}

// coverWith looks for at most count options that serve the pools, and tries the most wanted first.
func coverWith[Option any](options []Assignment[Option], count int, pools []int) ([]Assignment[Option], bool) {
	if len(pools) == 0 || count == 0 {
		return nil, len(pools) == 0
	}

	for i, option := range options {
		served, rest := option.split(pools)
		if len(served) == 0 {
			continue
		}
		if others, found := coverWith(options[i+1:], count-1, rest); found {
			return append([]Assignment[Option]{{Option: option.Option, Pools: served}}, others...), true
		}
	}
	return nil, false
}
