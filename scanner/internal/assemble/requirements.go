package assemble

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// maxGraphSteps bounds the requirements that are followed in one image.
const maxGraphSteps = 20_000_000

// markBroughtBy fills in BroughtBy, from the requirements of all the packages of each environment.
func (a *assembler) markBroughtBy(environments []inventory.Environment, packages []*installed) {
	byPlace := map[string][]*installed{}
	for _, p := range packages {
		switch p.Manager {
		case "python":
			place := importPath(environments, p.site)[0]
			byPlace[place] = append(byPlace[place], p)
		case "conda":
			byPlace[path.Dir(p.Path)] = append(byPlace[path.Dir(p.Path)], p)
		}
	}

	steps := 0
	for _, together := range byPlace {
		requirers := requirersAmong(together)
		a.markRequested(together, requirers)
		for _, p := range together {
			if p.isKept && steps <= maxGraphSteps {
				p.BroughtBy = broughtBy(p, requirers, &steps)
			}
		}
	}
	if steps > maxGraphSteps {
		a.refuse(maxGraphSteps, "requirements to follow among its packages")
	}
}

var (
	extrasAfterName = regexp.MustCompile(`^ ?\[(.*?)\]`)
	extraInMarker   = regexp.MustCompile(`extra *== *["']([-\w.]+)["']`)
)

// requirersAmong returns for each package the others that require it, and notes their Bounds.
// A requirement under an extra counts only where a package asks for that extra, as vLLM does with
// ray[cgraph], which requires CuPy. Any other marker is taken to hold, since the package is there.
func requirersAmong(packages []*installed) map[*installed][]*installed {
	byName := map[string]*installed{}
	type choice struct {
		of    *installed
		extra string
	}
	var pending []choice
	for _, p := range packages {
		byName[pep508.Name(p.Name)] = p
		pending = append(pending, choice{of: p})
	}

	// Each requirement is listed under the extra that it belongs to, or under "".
	requirements := map[choice][]string{}
	for _, p := range packages {
		for _, text := range p.Requires {
			key := choice{of: p}
			if match := extraInMarker.FindStringSubmatch(text); match != nil {
				key.extra = pep508.Name(match[1])
			}
			requirements[key] = append(requirements[key], text)
		}
	}

	requirers := map[*installed][]*installed{}
	for ; len(pending) > 0; pending = pending[1:] {
		chosen := pending[0]
		for _, text := range requirements[chosen] {
			name, rest := pep508.CutName(text)
			required := byName[pep508.Name(name)]
			if required == nil {
				continue
			}

			if required != chosen.of {
				requirers[required] = append(requirers[required], chosen.of)
				required.addBound(chosen.of, text)
			}
			if match := extrasAfterName.FindStringSubmatch(rest); match != nil {
				for extra := range strings.SplitSeq(match[1], ",") {
					pending = append(pending, choice{required, pep508.Name(strings.TrimSpace(extra))})
				}
			}
		}
		delete(requirements, chosen)
	}
	return requirers
}

// maxBounds is more than the packages that bound NumPy in a large environment.
const maxBounds = 200

// addBound keeps a requirement that the inventory would lose with the package that has it. Advice must not break it.
func (p *installed) addBound(by *installed, requirement string) {
	versions, _, _ := strings.Cut(requirement, ";")

	// Of those without versions one is enough, to show that the package cannot be left out.
	isNew := strings.ContainsAny(versions, "<>=") || len(p.Bounds) == 0
	if p.isKept && !by.isKept && isNew && len(p.Bounds) < maxBounds {
		p.Bounds = append(p.Bounds, inventory.Bound{By: by.Name + " " + by.Version, Requirement: strings.TrimSpace(versions)})
	}
}

// minFrozen is the number of dependencies from which a list that names most of them is taken for the output of
// `pip freeze`.
const minFrozen = 10

// markRequested reads the REQUESTED file that pip leaves with each package that the user has named. That says
// nothing where uv wrote it, which marks all, nor where the user has named most dependencies too.
func (a *assembler) markRequested(packages []*installed, requirers map[*installed][]*installed) {
	var marked []*installed
	for _, p := range packages {
		record := a.tree.Stat(path.Dir(p.Path))
		if record.Child("REQUESTED") != nil && p.Installer != "uv" && len(requirers[p]) > 0 {
			marked = append(marked, p)
		}
	}

	if len(marked) < max(minFrozen, len(requirers)/2) {
		for _, p := range marked {
			p.isRequested = true
		}
	}
}

// broughtBy goes up from a package to the nearest ones that the inventory keeps. It returns nil if
// a way ends before, at a package that the user has asked for or that nothing requires.
func broughtBy(p *installed, requirers map[*installed][]*installed, steps *int) []string {
	names := map[string]bool{}
	seen := map[*installed]bool{p: true}
	for pending := []*installed{p}; len(pending) > 0; pending = pending[1:] {
		if pending[0].isRequested || pending[0].Started || len(requirers[pending[0]]) == 0 {
			return nil
		}

		for _, requirer := range requirers[pending[0]] {
			*steps++
			switch {
			case seen[requirer]:
			case requirer.isKept:
				names[pep508.Name(requirer.Name)] = true
			default:
				pending = append(pending, requirer)
			}
			seen[requirer] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
