package resolve

import (
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// requirements is a requirements file with its includes. A resolver gets only these
// lines, and never the user's file: pip builds a path or a repository that it finds
// there, whatever its flags say. See https://pip.pypa.io/en/stable/reference/requirements-file-format/.
type requirements struct {
	// options are the lines that say where packages come from.
	options             []string
	wanted, constraints []string
	// upgraded are the names of those that are installed as by `pip install -U`.
	upgraded []string

	// isBuilt has what --no-binary and --only-binary say, and takesPrereleases what --pre,
	// --all-releases and --only-final say. prefersWheels is --prefer-binary.
	isBuilt, takesPrereleases perPackage
	prefersWheels             bool

	// sources would be built. folders has those of them that are projects on disk, by name.
	sources []pep508.Requirement
	folders map[string]sourceFacts
	// fileOf names the included file that has a package's line, if that is not the list itself.
	fileOf map[string]string
	// hashes has the ones that a package's wheel may have, by its name and then by the marker of their line.
	hashes map[string]map[string][]string
}

// hashesOn returns the hashes that a package may have, without those of the lines for other platforms.
func (wanted *requirements) hashesOn(platform python.Platform, name string) []string {
	var hashes []string
	for marker, listed := range wanted.hashes[name] {
		if holds, err := platform.Holds(marker, python.Choice{}); holds || err != nil {
			hashes = append(hashes, listed...)
		}
	}

	slices.Sort(hashes)
	return hashes
}

// builtFromSource returns the names of the sources that a platform would build.
func (wanted *requirements) builtFromSource(platform python.Platform) ([]string, error) {
	var names []string
	for _, source := range wanted.sources {
		holds, err := platform.Holds(source.Marker, python.Choice{})
		if err != nil {
			return nil, err
		}
		if holds {
			names = append(names, strings.ReplaceAll(source.Name, "_", "-"))
		}
	}
	return names, nil
}

// on returns the lines that hold on a platform, as a report keeps them.
func (wanted *requirements) on(platform python.Platform) []inventory.Requirement {
	var kept []inventory.Requirement
	for i, line := range slices.Concat(wanted.wanted, wanted.constraints) {
		requirement, isValid := pep508.Parse(line)
		if holds, _ := platform.Holds(requirement.Marker, python.Choice{}); isValid && holds {
			kept = append(kept, inventory.Requirement{
				Manager:      string(Pip),
				Text:         requirement.Plain(),
				File:         wanted.fileOf[requirement.Name],
				IsConstraint: i >= len(wanted.wanted),
				HasHashes:    wanted.hashes[requirement.Name] != nil,
			})
		}
	}
	return kept
}

// apply completes a resolver's choice with what the resolver was not told: the packages that
// would be built are moved to NotJudged, and the others must have one of their listed hashes.
func (wanted *requirements) apply(selection *Selection) error {
	sources, err := wanted.builtFromSource(selection.Platform)
	if err != nil {
		return err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(sources))) {
		facts, isFolder := wanted.folders[name]
		facts.hasUnreadDependencies = facts.hasUnreadDependencies || !isFolder
		selection.addSource(name, facts)
	}

	selection.Requirements = wanted.on(selection.Platform)

	isWanted := map[string]bool{}
	for _, line := range wanted.wanted {
		name, _ := pep508.CutName(line)
		isWanted[pep508.Name(name)] = true
	}

	var packages []Package
	for _, p := range selection.Packages {
		p.IsNamed = isWanted[p.Name]
		if wanted.isBuilt.of(p.Name) || slices.Contains(selection.NotJudged, p.Name) {
			selection.NotJudged = append(selection.NotJudged, p.Name)
			continue
		}

		// The index states one hash. Whether the file has a listed one of another kind shows as it is read.
		if listed := wanted.hashesOn(selection.Platform, p.Name); len(listed) > 0 && !slices.Contains(listed, p.Hash) {
			p.OneOf = slices.DeleteFunc(slices.Clone(listed), func(hash string) bool { return sameKind(hash, p.Hash) })
			if len(p.OneOf) == 0 {
				return unfit("the file lists other hashes than that of "+p.FileName+", the wheel", selection.Platform)
			}
		}
		packages = append(packages, p)
	}

	selection.Packages = packages
	return nil
}

// sameKind reports whether two hashes have one algorithm.
func sameKind(a, b string) bool {
	algorithm, _, _ := strings.Cut(a, ":")
	return strings.HasPrefix(b, algorithm+":")
}
