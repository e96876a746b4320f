package gate

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/userfile"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Policy says, per tag pattern, what is required and what may fail.
// docs/ci.md describes its file.
type Policy struct{ rules []*rule }

type policyFile struct {
	Version int     `yaml:"version"`
	Rules   []*rule `yaml:"rules"`
}

type rule struct {
	Tags       []string         `yaml:"tags"`
	Require    []Requirement    `yaml:"require"`
	Allow      []matrix.Verdict `yaml:"allow"`
	MayFail    []*exception     `yaml:"may_fail"`
	Exceptions []*exception     `yaml:"exceptions"`
}

// An exception without a component excuses the whole cluster.
type exception struct {
	Component Requirement `yaml:"component"`
	// Capability, and not a name, is what covers a new cluster too.
	Capability version.Range `yaml:"compute_capability"`
	Clusters   []string      `yaml:"clusters"`
	Reason     string        `yaml:"reason"`
}

// ParsePolicy reads a policy file. An error names the line.
func ParsePolicy(data []byte) (*Policy, error) {
	var file policyFile
	document, err := userfile.Decode(data, &file)
	if err != nil {
		return nil, err
	}
	if file.Version > 1 {
		return nil, document.At(errors.New("this gpucompat reads policies of version 1; upgrade it"), "version")
	}
	if len(file.Rules) == 0 {
		return nil, document.At(errors.New("a policy needs `rules`"), "rules")
	}
	for i, r := range file.Rules {
		if r == nil {
			return nil, document.At(errors.New("this rule is empty"), "rules", i)
		}
		for _, pattern := range r.Tags {
			if _, err := path.Match(pattern, ""); err != nil {
				return nil, document.At(fmt.Errorf("%q is not a pattern such as cuda13-*", pattern), "rules", i, "tags")
			}
		}
		for key, list := range [][]*exception{r.MayFail, r.Exceptions} {
			for j, e := range list {
				if err := e.validate(key == 1); err != nil {
					return nil, document.At(err, "rules", i, []string{"may_fail", "exceptions"}[key], j)
				}
			}
		}
	}
	return &Policy{file.Rules}, nil
}

func (e *exception) validate(needsComponent bool) error {
	switch {
	case e == nil || strings.TrimSpace(e.Reason) == "":
		return errors.New("give a `reason`, so that the next reader knows why this may fail")
	case needsComponent && e.Component.parsed.Name == "":
		return errors.New("an exception needs a `component`; for whole clusters, use `may_fail`")
	case e.Component.parsed.Name == "" && e.Capability.IsZero() && len(e.Clusters) == 0:
		return errors.New("say where it may fail, with `compute_capability: \"<7.5\"` or `clusters`")
	}
	return nil
}

// rulesFor returns every rule that matches: they add up.
func (p *Policy) rulesFor(image matrix.Image) (rules []*rule) {
	if p == nil {
		return nil
	}
	names := []string{""}
	for _, tag := range image.Tags {
		names = append(names, tag, repositoryOf(image)+":"+tag)
	}
	for _, r := range p.rules {
		if len(r.Tags) == 0 || slices.ContainsFunc(r.Tags, func(pattern string) bool {
			return slices.ContainsFunc(names, func(name string) bool {
				matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(name))
				return matched && strings.Contains(pattern, ":") == strings.Contains(name, ":")
			})
		}) {
			rules = append(rules, r)
		}
	}
	return rules
}

func (c *checker) exceptions() (all []*exception) {
	for _, r := range c.rules {
		all = slices.Concat(all, r.MayFail, r.Exceptions)
	}
	return all
}

func (e *exception) covers(result matrix.Result) bool {
	return e.Capability.Contains(version.Parse(result.ComputeCapability)) &&
		(len(e.Clusters) == 0 || slices.ContainsFunc(e.Clusters, func(name string) bool { return strings.EqualFold(name, result.Cluster) }))
}

func (e *exception) excuses(image matrix.Image, f matrix.Finding) bool {
	wanted := e.Component.parsed
	return wanted.Name == "" || strings.EqualFold(f.Component, wanted.Name) && (wanted.Versions.IsZero() || slices.ContainsFunc(image.Components, func(c matrix.Component) bool {
		return c.Used && wanted.Matches(c.Name, version.Parse(c.Version))
	}))
}

// excuse returns the worst finding that no exception covers, and the reasons of
// the exceptions that cover the others.
func (c *checker) excuse(result matrix.Result) (remaining *matrix.Finding, reasons string) {
	var given []string
	for i, f := range result.Findings {
		if f.Limit == matrix.Runs {
			continue
		}
		excused := false
		for _, e := range c.exceptions() {
			if e.covers(result) && e.excuses(c.image, f) {
				excused, c.used[e] = true, true
				if !slices.Contains(given, e.Reason) {
					given = append(given, e.Reason)
				}
			}
		}
		if !excused && (remaining == nil || f.Limit.WorseThan(remaining.Limit)) {
			remaining = &result.Findings[i]
		}
	}
	return remaining, strings.Join(given, "; ")
}

// noteRelevant takes the exceptions that cover a judged cluster of this image, or
// that name only clusters which are gone.
func (c *checker) noteRelevant() {
	for _, e := range c.exceptions() {
		if !slices.Contains(c.relevant, e) && (slices.ContainsFunc(c.image.Results, e.covers) || e.namesNoCluster(c.site)) {
			c.relevant = append(c.relevant, e)
		}
	}
}

func (c *checker) reportStale() {
	for _, e := range c.relevant {
		if !c.used[e] {
			what := cmp.Or(e.Component.String(), strings.TrimSpace("may_fail "+e.Capability.String()+" "+strings.Join(e.Clusters, ", ")))
			c.add(matrix.GateReason{
				Code: "stale-exception", Severity: matrix.Warning, Advice: "Remove it from the policy, unless another image needs it.",
				Message: fmt.Sprintf("The exception for %s (%s) no longer applies", what, e.Reason),
			})
		}
	}
}

func (e *exception) namesNoCluster(site matrix.JudgedSite) bool {
	return len(e.Clusters) > 0 && !slices.ContainsFunc(slices.Concat(site.Clusters, site.Others), func(c matrix.Cluster) bool {
		return slices.ContainsFunc(e.Clusters, func(name string) bool { return strings.EqualFold(name, c.Name) })
	})
}
