package matrix

import (
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/shellword"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// moduleOf names the host module that holds a library. Those that do not have
// their own come with the toolkit.
func (h hearing) moduleOf(library string) string {
	known := h.data.Named(library)
	if known != nil && known.InToolkit {
		return "cuda"
	}
	return library
}

// moduleAdvice names one set of the site's modules that supplies all that the
// member lacks and they can supply, if a library is among that.
func (h hearing) moduleAdvice(library string) string {
	offered := slices.DeleteFunc(slices.Clone(h.site.Modules), func(m Module) bool {
		return len(m.Clusters) > 0 && !slices.ContainsFunc(m.Clusters, func(name string) bool { return strings.EqualFold(name, h.node.Name) })
	})
	slices.SortStableFunc(offered, func(a, b Module) int { return version.Parse(b.Version).Compare(version.Parse(a.Version)) })
	lacking := h.lackingModules()
	var best []Module
	bestScore := 0
	for _, toolkit := range offered {
		cuda := version.Parse(toolkit.Version).Cut(2)
		if !strings.EqualFold(toolkit.Component, "cuda") || !h.suitsCUDA(cuda) {
			continue
		}
		set := []Module{toolkit}
		for _, link := range lacking {
			if i := slices.IndexFunc(offered, func(m Module) bool { return h.supplies(m, link, cuda) }); i >= 0 {
				set = append(set, offered[i])
			}
		}
		// More libraries count most, then the release that it was built with.
		score := 4 * len(set)
		if cuda.Agrees(h.c.CUDA) {
			score += 2
		}
		if !slices.ContainsFunc(set, func(m Module) bool { return m.Note != "" }) {
			score++
		}
		if score > bestScore && slices.ContainsFunc(set, func(m Module) bool { return strings.EqualFold(m.Component, h.moduleOf(library)) }) {
			best, bestScore = set, score
		}
	}
	return describeModules(best)
}

func (h hearing) lackingModules() (lacking []stack.Link) {
	for _, link := range h.user.AllLinks() {
		if link.Copy == nil && h.moduleOf(link.Known.Name) != "cuda" && !slices.ContainsFunc(lacking, func(l stack.Link) bool { return l.Known == link.Known }) {
			lacking = append(lacking, link)
		}
	}
	return lacking
}

// suitsCUDA accepts a later minor release from CUDA 11 on, when sonames stopped
// changing with it.
func (h hearing) suitsCUDA(cuda version.Version) bool {
	built := h.c.CUDA
	return cuda.Agrees(built) || cuda.Part(0) == built.Part(0) && cuda.Part(0) >= 11 && !cuda.Below(built)
}

func (h hearing) supplies(m Module, link stack.Link, cuda version.Version) bool {
	release := version.Parse(m.Version)
	_, major, _ := strings.Cut(link.SOName, ".so.")
	return strings.EqualFold(m.Component, link.Known.Name) && version.Parse(major).Cut(1).Agrees(release) &&
		(!slices.Contains(h.c.Known.RefusesOlder, link.Known.Name) || !release.Below(h.c.CuDNN.Cut(2))) &&
		(len(m.CUDA) == 0 || slices.ContainsFunc(m.CUDA, func(with string) bool { return version.Parse(with).Agrees(cuda) }))
}

func describeModules(set []Module) string {
	if len(set) == 0 {
		return ""
	}
	var before, loads []string
	notes := ""
	for _, m := range set {
		before, loads = append(before, m.After...), append(loads, m.Load)
		if m.Note != "" {
			notes += " " + m.Load + ": " + m.Note
		}
	}
	words := append(before, loads...)
	for i, word := range words {
		words[i] = shellword.Quote(word)
	}
	return "Or take it from the host, with its folders bound into the container: `module load " + strings.Join(words, " ") + "`." + notes
}
