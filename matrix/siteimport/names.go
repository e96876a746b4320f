package siteimport

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

var (
	fillerWords = regexp.MustCompile(`\b(?:nvidia|tesla|geforce|quadro|generation|edition|blackwell)\b`)
	notInName   = regexp.MustCompile(`[^a-z0-9]+`)
)

// assignNames names clusters after their card, and adds what tells namesakes apart.
func assignNames(groups []*group) {
	for _, g := range groups {
		g.cluster.Name = g.baseName()
	}
	for _, suffixOf := range []func(*group) string{
		func(g *group) string { return strings.TrimPrefix(fmt.Sprintf("%dgb", g.memoryGB), "0gb") },
		func(g *group) string { return g.cpu },
		func(g *group) string { branch, _, _ := strings.Cut(g.driver, "."); return branch },
		func(g *group) string { return g.driver[min(len(g.driver), strings.Index(g.driver+".", ".")+1):] },
	} {
		first, differs := map[string]string{}, map[string]bool{}
		for _, g := range groups {
			if suffix, seen := first[g.cluster.Name]; !seen {
				first[g.cluster.Name] = suffixOf(g)
			} else if suffix != suffixOf(g) {
				differs[g.cluster.Name] = true
			}
		}
		for _, g := range groups {
			if differs[g.cluster.Name] && suffixOf(g) != "" {
				g.cluster.Name += "-" + suffixOf(g)
			}
		}
	}
	taken := map[string]bool{}
	for _, g := range groups {
		for base, number := g.cluster.Name, 2; taken[g.cluster.Name]; number++ {
			g.cluster.Name = fmt.Sprintf("%s-%d", base, number)
		}
		taken[g.cluster.Name] = true
	}
}

func (g *group) baseName() string {
	squeezed := func(text string) string { return notInName.ReplaceAllString(text, "") }
	gpu := strings.ToLower(g.gpu)
	name := cmp.Or(squeezed(fillerWords.ReplaceAllString(gpu, "")), squeezed(gpu))
	if name == "" && g.capability != "" {
		name = "sm_" + squeezed(g.capability)
	}
	name = fmt.Sprintf("%.24s", cmp.Or(name, "unknown"))
	if g.profile != "" {
		name += "-" + strings.ReplaceAll(g.profile, "+", ".")
	}
	return name
}
