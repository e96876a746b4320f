package main

import (
	"context"
	"regexp"
	"slices"
	"strings"

	pep440 "github.com/aquasecurity/go-pep440-version"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file has the bounds that a build sets on other packages, which advice holds against a project's pins.

// requirementsOf reads each release's requirements once.
func (m *measurer) requirementsOf(ctx context.Context, release wheelRelease) ([]string, error) {
	if _, isRead := m.requirements[release.url]; !isRead {
		requirements, err := release.requirements(ctx)
		if err != nil {
			return nil, err
		}
		m.requirements[release.url] = requirements
	}
	return m.requirements[release.url], nil
}

var (
	// packageFile captures the name and the version of the wheel or the conda package that a step installs.
	packageFile   = regexp.MustCompile(` (\w+)-([^-]+)-.*\.whl$| (.+)-([^-]+)-[^-]+\.(?:conda|tar\.bz2)$`)
	extraInMarker = regexp.MustCompile(`extra *== *["']([-\w.]+)["']`)
)

// installedVersions has all the packages of a scanned list, by their names.
func installedVersions(image inventory.Image) map[string]string {
	versions := map[string]string{}
	for _, layer := range image.Inventory.Layers {
		if match := packageFile.FindStringSubmatch(layer.Step); match != nil {
			versions[pep508.Name(match[1]+match[3])] = match[2] + match[4]
		}
	}
	return versions
}

// inForce returns those of a wheel's requirements that bound a package, with the given extras. Those for other
// systems and Pythons are told by the outcome: the resolver has not installed a release that meets them.
func inForce(requirements, extras []string, installed map[string]string) []string {
	var kept []string
	for _, text := range requirements {
		requirement, _ := pep508.Parse(text)
		extra := extraInMarker.FindStringSubmatch(requirement.Marker)
		if extra != nil && !slices.Contains(extras, pep508.Name(extra[1])) {
			continue
		}

		if version := installed[requirement.Name]; requirement.Specifiers != "" && allows(requirement.Specifiers, version) {
			requirement.Extras = ""
			if bounds := strings.Split(requirement.Specifiers, ","); slices.Contains(bounds, "<="+version) && slices.Contains(bounds, ">="+version) {
				requirement.Specifiers = "==" + version
			}
			kept = append(kept, requirement.Plain())
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(kept)))
}

// condaBounds returns those of a conda package's dependencies that bound a package which a project may pin.
// That leaves out Python itself, the machine, and libraries such as libgcc.
func condaBounds(depends []string) []string {
	var kept []string
	for _, text := range depends {
		words := strings.Fields(text)
		isUnpinned := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
		if len(words) > 1 && words[1] != "*" && !slices.ContainsFunc([]string{"python", "_", "lib", "cuda-"}, isUnpinned) {
			kept = append(kept, words[0]+" "+words[1])
		}
	}
	return kept
}

// allows reports whether a version meets pip's specifiers, which may be empty.
func allows(specifiers, version string) bool {
	if specifiers == "" {
		return true
	}

	parsed, versionErr := pep440.Parse(version)
	allowed, err := pep440.NewSpecifiers(specifiers)
	return versionErr == nil && err == nil && allowed.Check(parsed)
}
