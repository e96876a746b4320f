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

// minDriver returns the oldest driver from which all newer ones do as well as the newest. It judges
// the image again with older drivers, and stops at the first that does worse. The findings are
// those with the cluster's own driver.
func (a *Image) minDriver(cluster Cluster, findings finding.List) check.Minimum {
	with := func(driver version.Version) Cluster {
		changed := cluster
		changed.Host = cluster.Host.WithDriver(&a.Data.Platform, driver)
		return changed
	}

	newest, best, ofNewest := with(nil), findings.Verdict(), findings
	if !cluster.Host.DriverAssumed {
		ofNewest = a.leadingFindings(newest)
		best = finding.Worst(a.checkHost(check.PerHost, newest.Host).Verdict(), ofNewest.Verdict())
	}
	if !best.UsesGPU() {
		return check.Minimum{}
	}

	all := driversToTry(&a.Data.Platform, newest.Host.GPU(), newest.Host.Driver)
	drivers := all

	// An image's requirement can skip branches, so each is tried. That is cheap.
	refused := slices.IndexFunc(drivers, func(driver version.Version) bool {
		return a.checkHost(check.PerHost, with(driver).Host).Verdict().WorseThan(best)
	})
	if refused >= 0 {
		drivers = drivers[:refused]
	}

	// Software never does better on an older driver, so halving finds the step. Only
	// a libcuda in the image breaks that order, since it suits some branches only.
	isWorse := func(i int) bool { return costsSomething(a.leadingFindings(with(drivers[i])), best, ofNewest) }
	good := 0
	if a.hasOwnLibcuda() {
		for good < len(drivers) && !isWorse(good) {
			good++
		}
	} else {
		good = sort.Search(len(drivers), isWorse)
	}

	if good == 0 && len(all) > 0 && newest.Host.AssumesLatest() {
		return check.Minimum{Verdict: best, DataEnd: newest.Host.Driver}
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

// driversToTry lists the drivers that came with a CUDA release and support the GPU, the newest
// first. No verdict changes between two of them.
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

// leadingFindings judges the leading environments alone, without the checks of the host.
func (a *Image) leadingFindings(cluster Cluster) finding.List {
	// Any of them may then be the one.
	if a.Stack.Doubt() != nil {
		return a.foldImage(a.buildEnvironments(cluster, nil))
	}

	var findings finding.List
	for _, env := range a.Stack.Environments {
		if env.Leads {
			findings = append(findings, a.buildEnvironment(env, cluster).Findings...)
		}
	}
	return findings
}

// costsSomething reports whether an older driver does worse than the newest, even if the verdict
// stays the same. An extension that is broken on every driver makes the image partial, and must not
// hide that another extension needs driver 580.
func costsSomething(older finding.List, best finding.Verdict, newest finding.List) bool {
	return older.Verdict().WorseThan(best) || slices.ContainsFunc(older, func(f finding.Finding) bool {
		isAsBadAnyway := func(other finding.Finding) bool {
			isSameSoftware := other.Member == f.Member && other.Component == f.Component
			return isSameSoftware && other.Costs() && !other.Verdict().BetterThan(f.Verdict())
		}
		isOfDriver := f.NeedsNewerDriver || f.Code == finding.PastData
		return isOfDriver && f.Costs() && !slices.ContainsFunc(newest, isAsBadAnyway)
	})
}

// hasOwnLibcuda reports whether any process of the image may get another libcuda than the host's.
func (a *Image) hasOwnLibcuda() bool {
	if a.drivers.Compat != nil || a.drivers.Probed != nil {
		return true
	}

	hasOwn := func(member *stack.Member) bool { return member.Libcuda != nil }
	return slices.ContainsFunc(a.Stack.Environments, func(env *stack.Environment) bool {
		return env.Libcuda.File != nil || slices.ContainsFunc(env.Members, hasOwn)
	})
}
