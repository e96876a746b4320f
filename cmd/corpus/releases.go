package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	pep440 "github.com/aquasecurity/go-pep440-version"
)

// releaseSeries is a row of catalogue.yaml. It has either Pip or Conda.
type releaseSeries struct {
	Package string   `yaml:"package"`
	Pip     string   `yaml:"pip"`
	Conda   string   `yaml:"conda"`
	Since   string   `yaml:"since"`
	Specs   []string `yaml:"specs"`
	Pins    []string `yaml:"pins"`
	Note    string   `yaml:"note"`
	// Binaries is the project whose wheels tell the Pythons, where that is not Pip itself.
	Binaries   string   `yaml:"binaries"`
	Companions []string `yaml:"companions"`
	// CPUs is amd64 if it is empty.
	CPUs []string `yaml:"cpus"`
}

// releasesOf returns a build for each release of a series, with all but what must be measured.
func (m *measurer) releasesOf(ctx context.Context, s releaseSeries, channel string) ([]catalogueBuild, error) {
	if s.Conda != "" {
		return s.condaReleases(ctx, channel)
	}

	releases, err := wheelReleases(ctx, s.Pip)
	if err != nil {
		return nil, err
	}
	binaries, err := wheelReleases(ctx, cmp.Or(s.Binaries, s.Pip))
	if err != nil {
		return nil, err
	}

	var builds []catalogueBuild
	for _, release := range releases {
		// A fix of jax alone, such as 0.9.0.1, may have no jaxlib of its own.
		i := slices.IndexFunc(binaries, func(r wheelRelease) bool { return allows("<="+release.version, r.version) })
		if !s.includes(release.version) || i < 0 {
			continue
		}

		build := s.build(release.version, "")
		build.Pythons = binaries[i].pythons.String()
		build.Manager, build.Source, build.Glibc = "pip", "measured on PyPI", binaries[i].glibc
		build.Python = fmt.Sprintf("3.%d", min(usualMinor, binaries[i].pythons.last))
		if build.Requires, err = m.requirementsOf(ctx, release); err != nil {
			return nil, err
		}
		builds = append(builds, build)
	}
	return builds, nil
}

// usualMinor is the Python 3 that a release is measured with, unless it has only older ones.
const usualMinor = 12

func (s releaseSeries) build(version, variant string) catalogueBuild {
	build := catalogueBuild{Package: s.Package, Version: version, Note: s.Note}

	placeholders := strings.NewReplacer("{version}", version, "{build}", variant)
	for _, spec := range s.Specs {
		build.Specs = append(build.Specs, placeholders.Replace(spec))
	}
	return build
}

var finalRelease = regexp.MustCompile(`^\d+(\.\d+)+$`)

func (s releaseSeries) includes(version string) bool {
	return finalRelease.MatchString(version) && pep440.MustParse(version).GreaterThanOrEqual(pep440.MustParse(s.Since))
}

var (
	cudaInBuild   = regexp.MustCompile(`cuda\d*`)
	pythonInBuild = regexp.MustCompile(`py3(\d+)`)
)

// condaReleases returns a build for each CUDA variant of each release, such as pytorch=2.5.1=cuda126*.
func (s releaseSeries) condaReleases(ctx context.Context, channel string) ([]catalogueBuild, error) {
	var listing struct {
		Result struct {
			Pkgs []struct {
				Version, Build string
				Depends        []string
			}
		}
	}
	err := runForJSON(ctx, &listing, "micromamba", "search", "--json", "--platform", "linux-64", "-c", channel, s.Conda)

	var builds []catalogueBuild
	for _, p := range listing.Result.Pkgs {
		cuda, python := cudaInBuild.FindString(p.Build), pythonInBuild.FindStringSubmatch(p.Build)
		if cuda == "" || python == nil || !s.includes(p.Version) {
			continue
		}
		variant := "*" + cuda
		if strings.HasPrefix(p.Build, cuda) {
			variant = cuda + "*"
		}

		build := s.build(p.Version, variant)
		i := slices.IndexFunc(builds, func(b catalogueBuild) bool { return slices.Equal(b.Specs, build.Specs) })
		if i < 0 {
			build.Manager, build.Index, build.Source = "conda", channel, "measured on "+channel
			build.Requires = condaBounds(p.Depends)
			i, builds = len(builds), append(builds, build)
		}

		minor, _ := strconv.Atoi(python[1])
		builds[i].minors = append(builds[i].minors, minor)
	}

	for i := range builds {
		builds[i].Pythons = rangeOf(builds[i].minors)
	}
	return builds, err
}

// rangeOf is such as ">=3.10 <=3.13 !=3.11". A channel may lack a build between two others.
func rangeOf(minors []int) string {
	whole := pythonRange{first: slices.Min(minors), last: slices.Max(minors)}

	text := whole.String()
	for minor := whole.first; minor < whole.last; minor++ {
		if !slices.Contains(minors, minor) {
			text += fmt.Sprintf(" !=3.%d", minor)
		}
	}
	return text
}

func runForJSON(ctx context.Context, into any, program string, args ...string) error {
	output, err := exec.CommandContext(ctx, program, args...).Output()
	if err != nil {
		return fmt.Errorf("%s %s: %w", program, strings.Join(args, " "), err)
	}
	return json.Unmarshal(output, into)
}
