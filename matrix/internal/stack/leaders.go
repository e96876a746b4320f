package stack

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// chooseLeaders lets what the start reaches decide. Where that has no GPU software, as a bare conda
// base has none, the environment first on PATH decides, or else those with the most to offer.
func (s *Stack) chooseLeaders() {
	isHelper := func(env *Environment) bool { return env.Process.Role == inventory.Helper }
	reached := s.keep(func(env *Environment) bool { return env.Process != nil && s.MayDecide(env) })
	if slices.ContainsFunc(reached, func(env *Environment) bool { return !isHelper(env) }) {
		reached = slices.DeleteFunc(reached, isHelper)
	}
	if len(reached) > 0 {
		s.lead(s.withEmbeddedPython(withMostToOffer(reached)), true)
		return
	}

	candidates := s.keep(s.isWithinReach)
	switch first := candidates[0]; {
	case first.OnPath && s.isMeantForGPU(first) && !s.startsGPUProgram():
		s.lead(candidates[:1], true)
	case s.Bypassed() != nil && !slices.ContainsFunc(candidates, s.MayDecide):
		s.lead(s.keep(func(env *Environment) bool { return env.Process != nil })[:1], true)
	default:
		s.lead(withMostToOffer(slices.DeleteFunc(candidates, s.isBesideThePoint)), false)
	}
}

func (s *Stack) keep(test func(*Environment) bool) []*Environment {
	return slices.DeleteFunc(slices.Clone(s.Environments), func(env *Environment) bool { return !test(env) })
}

// lead makes some environments decide. isSettled is false if what was not read could have changed the choice.
func (s *Stack) lead(leaders []*Environment, isSettled bool) {
	for _, env := range s.Environments {
		env.Leads = slices.Contains(leaders, env)
	}
	s.assignUnread(isSettled)
	s.assignPrograms()
	s.assignOpaqueUse(leaders)
}

// withMostToOffer returns the best of some environments. One without its Python is left out beside a
// sound one, unless the start means to use it.
func withMostToOffer(candidates []*Environment) []*Environment {
	best := nothing
	for _, env := range candidates {
		best = max(best, env.contents)
	}
	if best == nothing {
		return candidates[:1]
	}

	leaders := slices.DeleteFunc(slices.Clone(candidates), func(env *Environment) bool { return env.contents != best })
	isLeftover := func(env *Environment) bool { return env.Fault != nil && env.Process == nil }
	if sound := slices.DeleteFunc(slices.Clone(leaders), isLeftover); len(sound) > 0 {
		return sound
	}
	return leaders
}

// withEmbeddedPython adds the environment on PATH to a server that embeds Python, as Triton
// Inference Server does for its Python back end.
func (s *Stack) withEmbeddedPython(leaders []*Environment) []*Environment {
	first := s.Environments[0]
	if leaders[0].Program == nil || !first.OnPath || first.Program != nil || first.contents != gpuSoftware {
		return leaders
	}

	for name := range s.users {
		isEmbedder := func(user *inventory.File) bool {
			return s.places.of(user.Path).home == Root && user.Path != first.Interpreter
		}
		if strings.HasPrefix(name, "libpython") && slices.ContainsFunc(s.Users(name), isEmbedder) {
			return append(leaders, first)
		}
	}
	return leaders
}

// startsGPUProgram is true of a program that links to CUDA, even if its kernels are in its plugins.
func (s *Stack) startsGPUProgram() bool {
	return slices.ContainsFunc(s.Environments, func(env *Environment) bool {
		return env.Program != nil && env.Process.Role != inventory.Helper
	})
}

// isBesideThePoint is true of a CPU framework beside such a program, which has it for a tokenizer or the like.
func (s *Stack) isBesideThePoint(env *Environment) bool {
	return env.contents == cpuBuildsOnly && env.Program == nil && s.startsGPUProgram()
}

// isWithinReach is false for another Python's environment, where all that starts is a Python that
// runs its own code. What lies outside any Python may still be started or opened by that.
func (s *Stack) isWithinReach(env *Environment) bool {
	isPythons := env.Kind == inventory.Conda || env.Kind == inventory.Venv || env.Interpreter != "" ||
		len(env.SitePackages) > 0
	if env.Process != nil || !isPythons || env.Fault != nil || len(s.Processes()) == 0 {
		return true
	}

	// A conda environment's programs need no activation.
	isProgram := func(m *Member) bool { return m.Primary && m.Known.Role == knowledge.Application && m.Site == "" }
	if slices.ContainsFunc(env.Members, isProgram) {
		return true
	}

	reachesAny := slices.ContainsFunc(s.Environments, func(other *Environment) bool { return other.Process != nil })
	return !reachesAny || slices.ContainsFunc(s.Processes(), mayLeadAnywhere)
}

// mayLeadAnywhere is true of a process after which any environment may be the one in use: a shell, a
// program that is no Python, or one that could not be followed or started.
func mayLeadAnywhere(p inventory.Process) bool {
	switch {
	case p.Role == inventory.Helper:
		return false
	case doubtOf(&p) != nil, p.Role == inventory.Shell, p.Role == inventory.Command && p.Fault != nil:
		return true
	case p.Environment == "":
		// A kernel for R or Julia is not how its user gets to a Python.
		return p.Role != inventory.Kernel
	}
	return p.StartsOthers
}

// Bypassed returns an environment with GPU software that the start passes by for another Python, or nil.
func (s *Stack) Bypassed() *Environment {
	for _, env := range s.Environments {
		if env.contents == gpuSoftware && !s.isWithinReach(env) && !s.IsOverruled {
			return env
		}
	}
	return nil
}

// MayDecide is true of an environment that a job would be started in for its GPU.
func (s *Stack) MayDecide(env *Environment) bool {
	return s.isMeantForGPU(env) && !s.isBesideThePoint(env)
}

// isMeantForGPU is true of an environment with GPU software. It is also true of one with a CPU
// build of PyTorch or the like, which has probably taken the GPU build's place by mistake.
func (s *Stack) isMeantForGPU(env *Environment) bool {
	if env.contents != cpuBuildsOnly {
		return env.contents == gpuSoftware
	}

	// An application's image can carry a CPU framework for its helper scripts.
	root := s.Environments[len(s.Environments)-1]
	hasApplication := slices.ContainsFunc(root.Members, func(m *Member) bool {
		return m.Known.Role == knowledge.Application && !m.unknown
	})
	return !hasApplication && slices.ContainsFunc(env.CPUBuilds, func(c *Component) bool {
		return !isOnCPUOnPurpose(c)
	})
}

// Lead makes one environment decide. The name is its path, or else the last part of that.
func (s *Stack) Lead(name string) error {
	chosen := slices.IndexFunc(s.Environments, func(env *Environment) bool { return env.Path == path.Clean(name) })
	if chosen < 0 {
		chosen = slices.IndexFunc(s.Environments, func(env *Environment) bool { return path.Base(env.Path) == name })
	}

	if chosen < 0 {
		var paths []string
		for _, env := range s.Environments {
			paths = append(paths, env.Path)
		}
		return fmt.Errorf("it has no environment %q; give --env one of %.400s", name, strings.Join(paths, ", "))
	}

	s.IsOverruled = true
	s.lead(s.keep(func(env *Environment) bool { return env.Path == s.Environments[chosen].Path }), true)
	return nil
}

// IsAlternative is true of an environment that a start which cannot be followed may be meant to lead
// to. One with the CPU build of another's GPU software is, however harmless that build is elsewhere.
func (s *Stack) IsAlternative(env *Environment) bool {
	hasGPUTwin := func(c *Component) bool { return slices.ContainsFunc(s.byKnown[c.Known], (*Component).HasKernels) }
	return s.MayDecide(env) || len(env.Members) == 0 && slices.ContainsFunc(env.CPUBuilds, hasGPUTwin)
}
