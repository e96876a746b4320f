package assess

import (
	"slices"
	"sort"

	"github.com/gpucompat/gpucompat/matrix/internal/check"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// minDriver returns the oldest driver from which all newer ones do as well as the
// newest. The verdict is the one with the cluster's own driver.
func (a *Image) minDriver(cluster Cluster, verdict finding.Verdict) check.Minimum {
	with := func(driver version.Version) Cluster {
		changed := cluster
		changed.Host = cluster.Host.WithDriver(&a.data.Platform, driver)
		return changed
	}

	newest, best := with(nil), verdict
	if !cluster.Host.DriverAssumed {
		best = max(a.checkHost(check.PerHost, newest.Host).Verdict(), a.leadingVerdict(newest))
	}
	if !best.UsesGPU() {
		return check.Minimum{}
	}

	all := driversToTry(&a.data.Platform, newest.Host.GPU(), newest.Host.Driver)
	drivers := all

	// An image's requirement can skip branches, so each is tried. That is cheap.
	refused := slices.IndexFunc(drivers, func(driver version.Version) bool {
		return a.checkHost(check.PerHost, with(driver).Host).Verdict() > best
	})
	if refused >= 0 {
		drivers = drivers[:refused]
	}

	// Software never does better on an older driver, so halving finds the step. Only
	// a libcuda in the image breaks that order, since it suits some branches only.
	isWorse := func(i int) bool { return a.leadingVerdict(with(drivers[i])) > best }
	good := 0
	if a.hasOwnLibcuda() {
		for good < len(drivers) && !isWorse(good) {
			good++
		}
	} else {
		good = sort.Search(len(drivers), isWorse)
	}

	minimum := check.Minimum{Driver: newest.Host.Driver, Verdict: best}
	if good > 0 {
		minimum.Driver = all[good-1]
	}
	if good < len(all) {
		minimum.Worse, minimum.IsRefused = all[good], good == refused
	}
	return minimum
}

// driversToTry lists those that the data names for a GPU, the newest first.
// Nothing changes between them.
func driversToTry(platform *knowledge.Platform, gpu knowledge.Capability, newest version.Version) []version.Version {
	toolkits := slices.Concat(platform.Toolkits, platform.Floors)
	if gpu.Tegra {
		toolkits = append(toolkits, platform.JetsonDrivers...)
	}

	var drivers []version.Version
	for _, toolkit := range toolkits {
		if driver := toolkit.Driver; driver.Part(0) <= newest.Part(0) && !driver.Below(gpu.FirstDriver) {
			drivers = append(drivers, driver)
		}
	}

	slices.SortFunc(drivers, func(a, b version.Version) int { return b.Compare(a) })
	return slices.CompactFunc(drivers, func(a, b version.Version) bool { return a.Compare(b) == 0 })
}

// leadingVerdict leaves out the environments that do not decide, and the host's checks.
func (a *Image) leadingVerdict(cluster Cluster) finding.Verdict {
	verdict := finding.Runs
	for _, env := range a.Stack.Environments {
		if env.Leads {
			verdict = max(verdict, a.buildEnvironment(env, cluster).Verdict)
		}
	}
	return verdict
}

func (a *Image) hasOwnLibcuda() bool {
	if a.drivers.Compat != nil || a.drivers.Probed != nil {
		return true
	}

	hasOwn := func(member *stack.Member) bool { return len(member.Libcuda) > 0 }
	return slices.ContainsFunc(a.Stack.Environments, func(env *stack.Environment) bool {
		return len(env.Libcuda) > 0 || slices.ContainsFunc(env.Members, hasOwn)
	})
}
