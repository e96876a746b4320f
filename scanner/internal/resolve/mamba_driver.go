package resolve

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// conda chooses builds by the driver of the machine that it runs on, which it calls __cuda. This
// file solves for the clusters' driver instead, and says what a machine without one would get.

const (
	overrideCUDA = "CONDA_OVERRIDE_CUDA"
	// anyCUDA lets the solver take a build for any driver.
	anyCUDA = "99.0"
)

// condaSolver solves one environment for a driver's CUDA, or for no driver if that is "".
type condaSolver func(ctx context.Context, cuda string) ([]condaBuild, error)

// solveForDriver returns the builds for a driver's CUDA, and the phrases that say what was assumed.
func (r *reader) solveForDriver(ctx context.Context, solve condaSolver, cuda string) ([]condaBuild, []string, error) {
	// An empty one counts too, since that is how conda is told of no GPU.
	if own, isSet := os.LookupEnv(overrideCUDA); isSet {
		builds, err := solve(ctx, own)
		return builds, []string{fmt.Sprintf("your %s=%.20s", overrideCUDA, own)}, err
	}

	choice := "conda builds for CUDA " + cuda + " or earlier, to fit the oldest driver"
	if cuda == "" {
		cuda, choice = anyCUDA, "conda builds for the newest driver"
	}
	builds, err := solve(ctx, cuda)

	// A file that pins a later CUDA gets a verdict all the same, which names the driver that it needs.
	if errors.Is(err, ErrUnresolvable) && cuda != anyCUDA {
		cuda, choice = anyCUDA, "conda builds for the newest driver, since the file needs a later CUDA than "+cuda
		builds, err = solve(ctx, cuda)
	}
	if err != nil {
		return nil, nil, err
	}

	// An old driver can be the reason for CPU builds, so the choice is named then too.
	if !slices.ContainsFunc(builds, condaBuild.usesCUDA) {
		return builds, []string{choice}, nil
	}

	without, err := solve(ctx, "")
	if err != nil && !errors.Is(err, ErrUnresolvable) {
		return nil, nil, err
	}
	difference := differenceWithoutGPU(builds, without)
	if difference == "" {
		return builds, []string{choice}, nil
	}

	// A table or a passed gate does not show the choices.
	step := overrideCUDA + "=" + cudaToSet(builds, cuda)
	r.warnf("on a machine without a GPU, as in a Docker build, %s %s; set %s there", r.input.Location, difference, step)
	return builds, []string{choice, "you install it with " + step + ", since without a GPU it " + difference}, nil
}

// cudaDependency matches what only a build for CUDA asks for, as in "cuda-version >=12.9,<13".
var cudaDependency = regexp.MustCompile(`^(__cuda|cuda-version|cudatoolkit|cuda-cudart|pytorch-cuda)\b`)

func (b condaBuild) usesCUDA() bool {
	return slices.ContainsFunc(slices.Concat(b.Depends, b.Constrains), cudaDependency.MatchString)
}

// differenceWithoutGPU says how the solution without a driver falls short of the one with it, or is "".
func differenceWithoutGPU(with, without []condaBuild) string {
	if len(without) == 0 {
		return "has no solution"
	}

	var forCPU []string
	for _, build := range with {
		if other, isThere := buildNamed(without, build.Name); isThere && build.usesCUDA() && !other.usesCUDA() {
			forCPU = append(forCPU, build.Name)
		}
	}
	if slices.Sort(forCPU); len(forCPU) > 0 {
		return fmt.Sprintf("gives CPU builds of %.200s", strings.Join(forCPU, ", "))
	}

	own, _ := buildNamed(with, "cuda-version")
	if other, isThere := buildNamed(without, "cuda-version"); isThere && other.Version != own.Version {
		return fmt.Sprintf("gives builds for CUDA %.20s", other.Version)
	}
	return ""
}

// cudaToSet is the value of CONDA_OVERRIDE_CUDA that gives these builds.
func cudaToSet(builds []condaBuild, solvedFor string) string {
	if chosen, isThere := buildNamed(builds, "cuda-version"); isThere && solvedFor == anyCUDA {
		return fmt.Sprintf("%.20s", chosen.Version)
	}
	return solvedFor
}

func buildNamed(builds []condaBuild, name string) (condaBuild, bool) {
	if i := slices.IndexFunc(builds, func(b condaBuild) bool { return b.Name == name }); i >= 0 {
		return builds[i], true
	}
	return condaBuild{}, false
}
