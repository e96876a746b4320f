package builds

import (
	"cmp"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
)

// Choice is what to do about one framework, for all hosts together.
type Choice struct {
	// Images are the fewest that give each pool the best verdict that it can get, each with the smallest change.
	// Their Pools index the pools that were given.
	Images []Assignment[*Change]

	// all has every change, the smallest first, and pools the indexes of each pool's hosts.
	all   []*Change
	pools [][]int
	setup *Setup
	// unchanged leaves the setup as it is.
	unchanged *Change
	// isForAll remembers the answers of replacesAll.
	isForAll map[*Change]bool
}

// Choose weighs the changes that can be made as they are, with the installer in use. Since each pool then has
// the best verdict that any of them gives, following the advice leaves nothing more to advise.
func Choose(changes []*Change, setup *Setup, today []Standing, pools [][]int) *Choice {
	c := &Choice{all: changes, pools: pools, setup: setup, unchanged: &Change{}, isForAll: map[*Change]bool{}}
	for _, standing := range today {
		c.unchanged.Verdicts = append(c.unchanged.Verdicts, standing.Verdict)
	}

	options := []*Change{c.unchanged}
	for _, change := range changes {
		if c.isDirect(change) {
			options = append(options, change)
		}
	}

	best := make([]finding.Verdict, len(pools))
	for i := range pools {
		for _, option := range options {
			if verdict := c.verdictOn(option, i); verdict.BetterThan(best[i]) {
				best[i] = verdict
			}
		}
	}

	c.Images, _ = Cover(options, len(pools), func(option *Change, pool int) bool {
		return best[pool].UsesGPU() && c.verdictOn(option, pool) == best[pool]
	})
	return c
}

func (c *Choice) isMigration(change *Change) bool { return change.Build.Manager != c.setup.Manager }

// isDirect reports whether a change can be made as the setup stands, with its own installer.
func (c *Choice) isDirect(change *Change) bool {
	return change.Obstacle == nil && !c.isMigration(change)
}

// verdictOn is the worst on a pool's hosts.
func (c *Choice) verdictOn(change *Change, pool int) finding.Verdict {
	worst := finding.Runs
	for _, host := range c.pools[pool] {
		worst = finding.Worst(worst, change.Verdicts[host])
	}
	return worst
}

// Of returns the image that a pool takes. Its change has no Build if that is the setup as it is.
func (c *Choice) Of(pool int) Assignment[*Change] {
	for _, image := range c.Images {
		if image.serves(pool) {
			return image
		}
	}
	return Assignment[*Change]{Option: c.unchanged}
}

// For is Of, but has no Build either where the pool would gain nothing by it.
func (c *Choice) For(pool int) Assignment[*Change] {
	if image := c.Of(pool); c.verdictOn(image.Option, pool).BetterThan(c.verdictOn(c.unchanged, pool)) {
		return image
	}
	return Assignment[*Change]{Option: c.unchanged}
}

// Blocked returns the smallest change that would run on a pool, and better than its image does, but for an obstacle.
// It is nil if there is none. It prefers one that would do for the other pools too.
func (c *Choice) Blocked(pool int) *Change {
	isBlocked := func(change *Change) bool {
		verdict := c.verdictOn(change, pool)
		gains := verdict.BetterThan(finding.Unknown) && verdict.BetterThan(c.verdictOn(c.Of(pool).Option, pool))
		return change.Obstacle != nil && !c.isMigration(change) && gains
	}
	forAll := c.first(func(change *Change) bool { return isBlocked(change) && c.replacesAll(change) })
	return cmp.Or(forAll, c.first(isBlocked))
}

// Migration returns the smallest change to the other installer that runs on a pool, and does for the other
// pools too. It is nil if there is none.
func (c *Choice) Migration(pool int) *Change {
	return c.first(func(change *Change) bool {
		runs := c.verdictOn(change, pool) == finding.Runs
		return change.Obstacle == nil && c.isMigration(change) && runs && c.replacesAll(change)
	})
}

// IsServed reports whether any build at all can use a pool's GPUs.
func (c *Choice) IsServed(pool int) bool {
	return c.first(func(change *Change) bool { return c.verdictOn(change, pool).UsesGPU() }) != nil
}

// replacesAll reports whether one change does as well as all the Images together.
func (c *Choice) replacesAll(change *Change) bool {
	if _, isKnown := c.isForAll[change]; !isKnown {
		fallsShort := func(image Assignment[*Change]) bool { return !c.replaces(change, image) }
		c.isForAll[change] = !slices.ContainsFunc(c.Images, fallsShort)
	}
	return c.isForAll[change]
}

func (c *Choice) replaces(change *Change, image Assignment[*Change]) bool {
	return !slices.ContainsFunc(image.Pools, func(pool int) bool {
		return c.verdictOn(change, pool).WorseThan(c.verdictOn(image.Option, pool))
	})
}

// Measured returns the smallest change to a measured build that does as well as an image's, or nil.
func (c *Choice) Measured(image Assignment[*Change]) *Change {
	return c.first(func(change *Change) bool {
		return c.isDirect(change) && !change.Build.Declared && c.replaces(change, image)
	})
}

func (c *Choice) first(suits func(*Change) bool) *Change {
	if i := slices.IndexFunc(c.all, suits); i >= 0 {
		return c.all[i]
	}
	return nil
}
