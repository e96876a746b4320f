package assess

import (
	"cmp"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/check"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
)

// This file turns a tree into a verdict, from the leaves up. Each step returns the
// findings below a node as they bear on that node, and a verdict is always the
// worst finding.

// foldLink returns the findings of a link and of the library behind it, weighed by how much the
// member needs that library.
func foldLink(member *stack.Member, link *stack.Link, library *Component, ofLink finding.List) finding.List {
	findings := slices.Concat(withoutJITIfFailing(library, library.Findings), ofLink)

	// Some software refuses to start with an old library, however little it needs it.
	stopsMember := func(f finding.Finding) bool {
		return f.Code == finding.LibraryTooOld && member.Known.UseOf(link.Known.Name).FailsIfOlder
	}
	unweighed := findings.Keep(stopsMember)
	return append(unweighed, check.Weigh(slices.DeleteFunc(findings, stopsMember), link.Need, link.Known.Serves)...)
}

// foldMissingLink weighs a library that is not found. That can cost more than the library is
// needed: PyTorch never needs cuFile's kernels, but does not load without libcufile.so.0, because
// it links to it. Software that falls back to the CPU, as ONNX Runtime does, is then cpu-only.
func foldMissingLink(member *stack.Member, link *stack.Link, findings finding.List) finding.List {
	if findings.Verdict() == finding.Unknown {
		return findings
	}
	if !link.Fatal {
		return check.Weigh(findings, link.Need, link.Known.Serves)
	}
	if !member.Known.Has(knowledge.FallsBackToCPU) || link.AtImport {
		return findings
	}

	fallBack := slices.Clone(findings)
	for i, f := range fallBack {
		if f.Limit == finding.Fails {
			f.Message += "; it falls back to the CPU"
			fallBack[i] = f.LimitedTo(finding.CPUOnly)
		}
	}
	return fallBack
}

// withoutJITIfFailing drops the findings on a slow start for a component that fails anyway.
func withoutJITIfFailing(c *Component, findings finding.List) finding.List {
	if c.Findings.Verdict() != finding.Fails {
		return findings
	}
	return findings.Keep(func(f finding.Finding) bool { return f.Limit != finding.JIT })
}

// foldMember joins a member's own findings with those of what its parts link to, and of what it
// opens by itself.
func foldMember(member *stack.Member, own *Component, ofLinks, ofOpened finding.List) finding.List {
	findings := append(withoutJITIfFailing(own, slices.Concat(own.Findings, ofLinks)), ofOpened...)
	for i := range findings {
		findings[i].Member = member.Known.Name
	}
	return check.RootCauses(withoutUnreachedFaults(findings))
}

// withoutUnreachedFaults drops the faults that software never meets because it stays on the CPU. If
// TensorFlow lacks cuDNN and falls back, it does not matter that its kernels would not fit.
func withoutUnreachedFaults(findings finding.List) finding.List {
	fallback, staysOnCPU := findings.First(finding.CPUOnly)
	if !staysOnCPU {
		return findings
	}

	// Where a CPU package has replaced the software, the GPU build's files are not even imported.
	isImported := fallback.Code != finding.CPUBuild
	return findings.Keep(func(f finding.Finding) bool {
		return f.Limit == finding.CPUOnly || !f.LowersVerdict() || isImported && stopsImport(f)
	})
}

// stopsImport is true of a fault that software meets before it can fall back to the CPU.
func stopsImport(f finding.Finding) bool {
	switch f.Code {
	case finding.MissingSymbol, finding.BrokenPin:
		return true
	case finding.MissingLibrary, finding.ExecutableStack:
		return f.Limit == finding.Fails
	}
	return false
}

// foldEnvironment returns the findings of all members, weighed for the environment. That fails only
// if no primary member works. Beside a working PyTorch, an extension's failure makes it partial.
func (a *Image) foldEnvironment(
	env *Environment, gpu knowledge.Capability, ofDriver, ofPrograms finding.List,
) finding.List {
	isUsable := slices.ContainsFunc(env.Members, func(m *Member) bool {
		return m.Stack.Primary && !m.Stack.CameAlong && m.Works()
	})

	findings := slices.Clone(ofDriver)
	for _, member := range env.Members {
		if gap, isGap := check.GapByDesign(member.Stack, member.Findings, gpu, a.Subject); isGap {
			findings = append(findings, gap)
			continue
		}

		if member.Stack.CameAlong {
			if !member.isReliedOn || member.Works() {
				findings = append(findings, check.CameAlong(member.Stack, member.Findings)...)
			}
			continue
		}

		need := needOf(env.Stack, member.Stack, isUsable)
		findings = append(findings, check.Weigh(member.Findings, need, member.Stack.Known.Serves)...)
	}

	// Without its Python, all else that an environment lacks comes second.
	own := withoutReportedDamage(a.environmentFindings[env.Stack], findings)
	if own.Has(finding.NoInterpreter) {
		findings = slices.Concat(own, findings)
	} else {
		findings = slices.Concat(findings, own, withoutReportedFaults(ofPrograms, findings))
	}

	// Damage must not lift a failure to partial, by hiding that the main software fails too.
	if unreadable := unreadablePrimary(env); unreadable != nil && findings.Verdict() == finding.Partial {
		findings = append(findings, check.NoneKnownToWork(unreadable))
	}
	return findings
}

// withoutReportedFaults drops the findings on a started program that a member has too.
func withoutReportedFaults(ofPrograms, ofMembers finding.List) finding.List {
	return ofPrograms.Keep(func(f finding.Finding) bool {
		return !slices.ContainsFunc(ofMembers, func(other finding.Finding) bool {
			return other.Code == f.Code && !other.Verdict().BetterThan(f.Verdict())
		})
	})
}

// withoutReportedDamage drops the environment's findings on unreadable files that a member has
// reported already.
func withoutReportedDamage(findings, ofMembers finding.List) finding.List {
	reported := map[string]bool{}
	for _, f := range ofMembers {
		if f.IsUnreadableFile() {
			reported[f.Path] = true
		}
	}
	return findings.Keep(func(f finding.Finding) bool { return f.Code != finding.Unreadable || !reported[f.Path] })
}

// unreadablePrimary returns a primary member that seems to work but could not be read whole. It is
// nil if another is known to work.
func unreadablePrimary(env *Environment) *stack.Member {
	var unreadable *stack.Member
	for _, member := range env.Members {
		if !member.Stack.Primary || !member.Works() {
			continue
		}
		if !check.PartlyUnreadable(member.Stack, member.Findings) {
			return nil
		}
		unreadable = cmp.Or(unreadable, member.Stack)
	}
	return unreadable
}

// needOf is what a member's failure means for its environment.
func needOf(env *stack.Environment, member *stack.Member, isUsable bool) knowledge.Need {
	switch {
	case member.IsStarted(), member.Primary && !isUsable:
		return knowledge.Required
	case !member.Primary && member.Known.Need == knowledge.Peripheral:
		return knowledge.Peripheral
	case env.LibrariesOnly():
		// A base image's libraries count as they would for their future user.
		return member.Known.Need
	}
	return knowledge.ForFeature
}

// foldImage joins the findings of the environments. If it cannot be told which of them the start leads
// to, and one would do where another would not, the verdict is unknown and none of them counts.
func (a *Image) foldImage(environments []*Environment) finding.List {
	var best, worst check.EnvironmentVerdict
	for _, env := range environments {
		judged := check.EnvironmentVerdict{Environment: env.Stack, Verdict: env.Verdict}
		if !a.Stack.IsAlternative(env.Stack) {
			continue
		}

		if best.Environment == nil || env.Verdict.BetterThan(best.Verdict) {
			best = judged
		}
		if worst.Environment == nil || env.Verdict.WorseThan(worst.Verdict) {
			worst = judged
		}
	}

	var findings finding.List
	doubt := a.Stack.Doubt()
	isUnsure := doubt != nil && best.Verdict != worst.Verdict && best.Verdict.UsesGPU() &&
		worst.Verdict.WorseThan(finding.Unknown)
	if isUnsure {
		findings = append(findings, check.UnsureStart(doubt, best, worst))
	}

	for _, env := range environments {
		ofEnvironment := env.bearingOnImage(env.Stack.Leads && !isUnsure)
		if p := env.Stack.Process; p != nil && env.Stack.Leads && isOutdone(env, environments) {
			check.NameProcess(ofEnvironment, p)
		}
		findings = append(findings, ofEnvironment...)
	}
	return findings
}

// isOutdone reports whether another leading environment fares better, as one kernel of two may.
func isOutdone(env *Environment, environments []*Environment) bool {
	return slices.ContainsFunc(environments, func(other *Environment) bool {
		return other.Stack.Leads && other.Verdict.BetterThan(env.Verdict)
	})
}

// bearingOnImage returns an environment's findings as they bear on the image. Those of a leading
// environment count as they are. Any other environment gives a note for each finding that would
// have lowered the verdict.
func (env *Environment) bearingOnImage(counts bool) finding.List {
	var findings finding.List
	for _, f := range env.Findings {
		f.Environment = env.Stack.Path

		if counts {
			findings = append(findings, f)
		} else if f.LowersVerdict() && !env.Stack.LibrariesOnly() {
			findings = append(findings, f.LimitedTo(finding.Runs))
		}
	}
	return findings
}
