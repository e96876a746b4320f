package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/scanner"
)

// companion is the release of a package such as torchvision that goes with a build.
type companion struct {
	Name     string   `yaml:"name"`
	Version  string   `yaml:"version"`
	Pythons  string   `yaml:"pythons,omitempty"`
	Requires []string `yaml:"requires,flow,omitempty"`
	// Support is left out if it is the build's own.
	Support []support `yaml:"support,omitempty"`

	// isLockstep is set if it was released together with the build, and so has the same variants for CUDA.
	isLockstep bool
	// onFramework is what it requires of the framework, such as "==2.7.1".
	onFramework string
	// python is the one to measure it with, if it has no wheel for the build's.
	python string
}

// addCompanions measures a build together with each of its series' companions.
func (m *measurer) addCompanions(ctx context.Context, series releaseSeries, build *catalogueBuild) error {
	for _, name := range series.Companions {
		candidates := []companion{{Name: name}}
		if series.Pip != "" {
			var err error
			if candidates, err = m.companionsOnPyPI(ctx, name, series.Pip, *build); err != nil {
				return err
			}
		}

		for _, c := range candidates {
			if err := m.measureCompanion(ctx, &c, *build); err != nil {
				return err
			}

			// One that is partial everywhere does not load, whatever it requires.
			if slices.ContainsFunc(c.Support, func(s support) bool { return s.Verdict != string(matrix.Partial) }) {
				if slices.EqualFunc(c.Support, build.Support, support.equals) {
					c.Support = nil
				}
				build.Companions = append(build.Companions, c)
				break
			}
		}
	}
	return nil
}

// companionsOnPyPI returns the newest release that pins the build's or has its number. If there is none, it
// returns those that allow the build, the newest first. They must be later than the last one with an exact pin,
// since an old release with a loose requirement, such as torch>=1.12, does not really load.
func (m *measurer) companionsOnPyPI(
	ctx context.Context, name, framework string, build catalogueBuild,
) ([]companion, error) {
	releases, err := wheelReleases(ctx, name)
	if err != nil {
		return nil, err
	}

	var allowing []companion
	isAfterPins := true
	for _, release := range releases {
		requires, err := m.requirementsOf(ctx, release)
		if err != nil {
			return nil, err
		}

		c := companion{Name: name, Version: release.version, Pythons: release.pythons.String()}
		if last := release.pythons.last; last != 0 && last < usualMinor {
			c.python = fmt.Sprintf("3.%d", last)
		}
		for _, text := range requires {
			if requirement, _ := pep508.Parse(text); requirement.Name != framework {
				c.Requires = append(c.Requires, text)
			} else if requirement.Marker == "" {
				c.onFramework = strings.ReplaceAll(requirement.Specifiers, " ", "")
			}
		}

		if c.isLockstep = c.onFramework == "=="+build.Version || c.Version == build.Version; c.isLockstep {
			return []companion{c}, nil
		}
		isAfterPins = isAfterPins && !strings.HasPrefix(c.onFramework, "==")
		if isAfterPins && allows(c.onFramework, build.Version) {
			allowing = append(allowing, c)
		}
	}
	return allowing, nil
}

// measureCompanion fills in the verdicts of the companion beside a build. The framework's own faults are the
// build's, and do not count here.
func (m *measurer) measureCompanion(ctx context.Context, c *companion, build catalogueBuild) error {
	// conda's solver chooses the release.
	spec := c.Name + "=*=cuda*"
	if build.Manager == "pip" {
		spec = c.Name + "==" + c.Version
	}
	specs := slices.Concat(build.Specs, build.Pins, []string{spec})
	input, err := writeList(m.dir, build.Manager, build.Index, specs)
	if err != nil {
		return err
	}

	for _, cpu := range build.cpus() {
		image, err := m.scan(ctx, input, cpu, cmp.Or(c.python, build.Python))
		if errors.Is(err, scanner.ErrUnresolvable) || err == nil && len(image.Inventory.Plan.NotJudged) > 0 {
			log.Printf("%s on %s: left out", specs, cpu)
			continue
		}
		if err != nil {
			return err
		}

		judged, err := judgeOnAllGPUs(image, cpu)
		if err != nil {
			return err
		}
		// xformers 0.0.36 has no kernels, and leaves its work to a package that is not on PyPI.
		hasKernels := func(other matrix.Component) bool { return other.Name == c.Name && len(other.Targets) > 0 }
		if !slices.ContainsFunc(judged.Components, hasKernels) {
			log.Printf("%s on %s: left out, since it has no kernels", specs, cpu)
			continue
		}

		for _, result := range judged.Results {
			result.Verdict = build.verdictOn(cpu, result.ComputeCapability)
			for _, f := range result.Findings {
				if f.Member != build.Package && f.Limit.WorseThan(result.Verdict) {
					result.Verdict = f.Limit
				}
			}
			c.Support = withResult(c.Support, cpu, result)
		}

		if cpu == "amd64" {
			installed := installedVersions(image)
			c.Version, c.Requires = installed[c.Name], inForce(c.Requires, nil, installed)
		}
		log.Printf("%s on %s: %s", specs, cpu, verdictOnHopper(judged))
	}
	return nil
}

// cpus are the processors on which a build is of use.
func (b *catalogueBuild) cpus() []string {
	var cpus []string
	for _, s := range b.Support {
		cpus = append(cpus, s.CPU)
	}
	return slices.Compact(cpus)
}

func (b *catalogueBuild) verdictOn(cpu, capability string) matrix.Verdict {
	for _, s := range b.Support {
		if s.CPU == cpu && slices.Contains(s.GPUs, capability) {
			return matrix.Verdict(s.Verdict)
		}
	}
	return matrix.Fails
}

// declaredCompanions returns those of a build on PyTorch's index, given the same release on PyPI and the
// declared builds before it.
//
// The index has torchvision and torchaudio for each CUDA release, with PyTorch's own targets. One that is no
// longer released with PyTorch is taken from an earlier build. Any other companion is PyPI's, which serves if
// it is for the same CUDA major.
func declaredCompanions(build, onPyPI catalogueBuild, earlier []catalogueBuild, onIndex []string) []companion {
	var companions []companion
	for _, c := range onPyPI.Companions {
		switch {
		case !slices.Contains(onIndex, c.Name):
			if firstParts(build.CUDA, 1) != firstParts(onPyPI.CUDA, 1) {
				continue
			}
			if c.Support == nil {
				c.Support = onPyPI.Support
			}
		case c.isLockstep:
			c.Version, c.Support = c.Version+"+"+variantOf(build.CUDA), nil
		default:
			if c = lastOnIndex(c.Name, build, earlier); c.Version == "" {
				continue
			}
		}
		companions = append(companions, c)
	}
	return companions
}

func lastOnIndex(name string, build catalogueBuild, earlier []catalogueBuild) companion {
	for _, other := range slices.Backward(earlier) {
		for _, c := range other.Companions {
			if other.Index == build.Index && c.Name == name && allows(c.onFramework, build.Version) {
				return c
			}
		}
	}
	return companion{}
}
