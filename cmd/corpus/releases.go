package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	pep440 "github.com/aquasecurity/go-pep440-version"
)

// pythons are tried in this order. Between them they have a wheel of every release.
var pythons = []string{"3.12", "3.11"}

// releaseSeries is a row of catalogue.yaml. It has either Pip or Conda.
type releaseSeries struct {
	Package string   `yaml:"package"`
	Pip     string   `yaml:"pip"`
	Conda   string   `yaml:"conda"`
	Since   string   `yaml:"since"`
	Specs   []string `yaml:"specs"`
	Pins    []string `yaml:"pins"`
	Note    string   `yaml:"note"`
	// CPUs is amd64 if it is empty.
	CPUs []string `yaml:"cpus"`
}

// releases returns a build for each, with all but what must be measured.
func (s releaseSeries) releases(ctx context.Context, channel string) ([]catalogueBuild, error) {
	var builds []catalogueBuild
	add := func(build catalogueBuild, variant string) {
		build.Package, build.Note = s.Package, s.Note
		placeholders := strings.NewReplacer("{version}", build.Version, "{build}", variant)
		for _, spec := range s.Specs {
			build.Specs = append(build.Specs, placeholders.Replace(spec))
		}

		isKnown := slices.ContainsFunc(builds, func(b catalogueBuild) bool { return slices.Equal(b.Specs, build.Specs) })
		if !isKnown && s.includes(build.Version) {
			builds = append(builds, build)
		}
	}

	if s.Conda != "" {
		variants, err := condaVariants(ctx, s.Conda, channel)
		for _, v := range variants {
			build := catalogueBuild{Version: v.version, Manager: "conda", Index: channel, Source: "measured on " + channel}
			add(build, v.glob)
		}
		return builds, err
	}

	for _, python := range pythons {
		versions, err := pipVersions(ctx, s.Pip, python)
		if err != nil {
			return nil, err
		}
		for _, version := range versions {
			add(catalogueBuild{Version: version, Manager: "pip", Python: python, Source: "measured on PyPI"}, "")
		}
	}
	return builds, nil
}

var finalRelease = regexp.MustCompile(`^\d+(\.\d+)+$`)

func (s releaseSeries) includes(version string) bool {
	return finalRelease.MatchString(version) && pep440.MustParse(version).GreaterThanOrEqual(pep440.MustParse(s.Since))
}

// pipVersions needs pip 25.1.
func pipVersions(ctx context.Context, name, python string) ([]string, error) {
	var listing struct{ Versions []string }
	err := runForJSON(ctx, &listing,
		"python3", "-m", "pip", "index", "versions", name, "--json", "--python-version", python, "--only-binary", ":all:")
	return listing.Versions, err
}

type condaVariant struct {
	version string
	// glob matches the build strings for one CUDA release, such as cuda129*.
	glob string
}

var cudaInBuild = regexp.MustCompile(`cuda\d*`)

func condaVariants(ctx context.Context, name, channel string) ([]condaVariant, error) {
	var listing struct {
		Result struct {
			Pkgs []struct{ Version, Build string }
		}
	}
	err := runForJSON(ctx, &listing, "micromamba", "search", "--json", "--platform", "linux-64", "-c", channel, name)

	var variants []condaVariant
	for _, p := range listing.Result.Pkgs {
		cuda := cudaInBuild.FindString(p.Build)
		switch {
		case cuda == "":
			continue
		case strings.HasPrefix(p.Build, cuda):
			variants = append(variants, condaVariant{version: p.Version, glob: cuda + "*"})
		default:
			variants = append(variants, condaVariant{version: p.Version, glob: "*" + cuda})
		}
	}
	return variants, err
}

func runForJSON(ctx context.Context, into any, program string, args ...string) error {
	output, err := exec.CommandContext(ctx, program, args...).Output()
	if err != nil {
		return fmt.Errorf("%s %s: %w", program, strings.Join(args, " "), err)
	}
	return json.Unmarshal(output, into)
}
