package resolve

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/input"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

var (
	// condaFile captures the name, the version and the build.
	condaFile = regexp.MustCompile(`(?i)^([\w.+-]+)-([\w.+!]+)-([\w.+]+)\.(?:conda|tar\.bz2)$`)
	// sourceFile captures the name of a source release.
	sourceFile = regexp.MustCompile(`^([\w.-]+?)-\d[\w.+!]*\.(?:tar\.gz|zip)$`)
	// condaPython captures the Python that a build is for, as in py313h123_0.
	condaPython = regexp.MustCompile(`py3(\d{1,2})(?:$|\D)`)
)

// bestWheel returns the one of a release's wheels that an installer would take.
func bestWheel(wheels []Package, platform python.Platform) (Package, bool) {
	var best Package
	var bestRank python.Rank
	for _, p := range wheels {
		wheel, _ := python.ParseWheel(p.FileName)
		if rank := wheel.Rank(platform); slices.Compare(rank, bestRank) > 0 {
			best, bestRank = p, rank
		}
	}
	return best, bestRank != nil
}

// looseFiles are the packages of a folder, in the order of their names.
type looseFiles struct {
	packages []Package
	sources  []string
}

func (r *reader) readPackageFiles() (*List, error) {
	paths := []string{r.input.Location}
	if entries, err := os.ReadDir(r.input.Location); err == nil {
		if len(entries) > maxPackages {
			return nil, limitError("it has more than %d files", maxPackages)
		}

		paths = nil
		for _, entry := range entries {
			paths = append(paths, filepath.Join(r.input.Location, entry.Name()))
		}
	}

	var files looseFiles
	for _, name := range paths {
		if match := sourceFile.FindStringSubmatch(filepath.Base(name)); match != nil {
			files.sources = append(files.sources, pep508.Name(match[1]))
		}
		if !input.IsPackageFile(name) && !condaFile.MatchString(filepath.Base(name)) {
			continue
		}

		p, err := packageAt(name, "")
		if err != nil {
			return nil, err
		}
		p.isDirect = true
		files.packages = append(files.packages, p)
	}

	steps := []Step{stepFor(files.choose)}
	return &List{Kind: inventory.PipArguments, Steps: steps, IsLoose: true, CPUs: files.cpus()}, nil
}

// cpus are those that the wheels name. A conda package's name has none.
func (f looseFiles) cpus() []string {
	var cpus []string
	for _, cpu := range []string{"amd64", "arm64", "ppc64le"} {
		machine := python.Platform{CPU: cpu}.Machine()
		isForCPU := func(p Package) bool { return strings.Contains(p.FileName, "_"+machine+".") }
		if slices.ContainsFunc(f.packages, isForCPU) {
			cpus = append(cpus, cpu)
		}
	}
	return cpus
}

func (f looseFiles) choose(platform python.Platform) (Selection, error) {
	var names []string
	byName := map[string][]Package{}
	for _, p := range f.packages {
		if byName[p.Name] == nil {
			names = append(names, p.Name)
		}
		byName[p.Name] = append(byName[p.Name], p)
	}

	selection := Selection{Platform: platform}
	for _, name := range names {
		p, err := onlyFitting(byName[name], platform)
		if err != nil {
			return Selection{}, err
		}
		selection.Packages = append(selection.Packages, p)
	}

	selection.NotJudged = slices.DeleteFunc(slices.Clone(f.sources), func(name string) bool { return byName[name] != nil })
	return selection, nil
}

// onlyFitting picks the one of a package's files that suits a platform. A folder may have one
// release for several Pythons, but two releases that both fit, such as torch 2.7 and 2.8, are refused.
func onlyFitting(files []Package, platform python.Platform) (Package, error) {
	fitting := slices.DeleteFunc(slices.Clone(files), func(p Package) bool { return !fits(p, platform) })
	if len(fitting) == 0 {
		return Package{}, unfit(files[0].FileName+" is not", platform)
	}

	first := fitting[0]
	for _, other := range fitting[1:] {
		if other.Version != first.Version || other.Manager == Conda || first.Manager == Conda {
			return Package{}, fmt.Errorf("it has both %s and %s, which cannot be installed together; scan each by itself",
				first.FileName, other.FileName)
		}
	}

	if best, isWheel := bestWheel(fitting, platform); isWheel {
		return best, nil
	}
	return first, nil
}

// fits reports whether a file is for the platform. A conda package shows only its Python, as
// in python-3.12.4 or in a build such as py312h123_0.
func fits(p Package, platform python.Platform) bool {
	if wheel, isWheel := python.ParseWheel(p.FileName); isWheel {
		return wheel.Rank(platform) != nil
	}
	if p.Name == "python" {
		return python.MinorOf(p.Version) == platform.Minor
	}

	build := condaFile.FindStringSubmatch(p.FileName)[3]
	match := condaPython.FindStringSubmatch(build)
	return match == nil || "3."+match[1] == platform.Version()
}
