package gate

import (
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// exception is an item of a rule's may_fail or exceptions. Without a component,
// it excuses the whole cluster. Each key narrows it, so none may be left empty.
type exception struct {
	Component Requirement `yaml:"component" userfile:"nonempty"`
	// Capability, unlike a list of names, also covers a cluster that is added later.
	Capability capabilityRange `yaml:"compute_capability" userfile:"nonempty"`
	Clusters   []string        `yaml:"clusters" userfile:"nonempty"`
	Reason     string          `yaml:"reason"`
	Expires    lastDay         `yaml:"expires" userfile:"nonempty"`
}

func exceptionsOf(rules []*rule) []*exception {
	var all []*exception
	for _, r := range rules {
		all = slices.Concat(all, r.MayFail, r.Exceptions)
	}
	return all
}

// hasReason accepts nil, which is what an empty item of a list decodes to.
func (e *exception) hasReason() bool { return e != nil && strings.TrimSpace(e.Reason) != "" }

func (e *exception) hasComponent() bool { return e.Component.parsed.Name != "" }

// exceptionsOn returns those that hold on a cluster.
func exceptionsOn(groups siteGroups, result matrix.Result, exceptions []*exception) []*exception {
	namesCluster := func(name string) bool {
		return strings.EqualFold(name, result.Cluster) || containsFold(groups[strings.ToLower(name)], result.Cluster)
	}

	var holding []*exception
	for _, e := range exceptions {
		isNamed := len(e.Clusters) == 0 || slices.ContainsFunc(e.Clusters, namesCluster)
		if isNamed && e.Capability.Contains(version.Parse(result.ComputeCapability)) {
			holding = append(holding, e)
		}
	}
	return holding
}

// siteGroups has the members of each of a site's groups, by its name in lower case.
type siteGroups map[string][]string

func groupsOf(site matrix.JudgedSite) siteGroups {
	groups := siteGroups{}
	for _, some := range []map[string][]string{site.Groups, site.OtherGroups} {
		for name, members := range some {
			groups[strings.ToLower(name)] = members
		}
	}
	return groups
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

func (e *exception) coversFinding(image matrix.Image, f matrix.Finding) bool {
	if !e.hasComponent() {
		return true
	}

	wanted := e.Component.parsed
	if !strings.EqualFold(f.Component, wanted.Name) {
		return false
	}
	if wanted.Versions.IsZero() {
		return true
	}

	copies := copiesBehind(image, f)
	isOutOfRange := func(c matrix.Component) bool { return !e.Component.Names(c) }
	return len(copies) > 0 && !slices.ContainsFunc(copies, isOutOfRange)
}

// copiesBehind returns the copies of a component that a finding may be about. A
// library need not lie in the environment that loads it.
func copiesBehind(image matrix.Image, f matrix.Finding) []matrix.Component {
	var inside, outside []matrix.Component
	for _, c := range image.Components {
		if !c.Used || c.Name != f.Component {
			continue
		}

		if c.Environment == f.Environment {
			inside = append(inside, c)
		} else {
			outside = append(outside, c)
		}
	}

	if len(inside) > 0 {
		return inside
	}
	return outside
}

// excuse is what the exceptions make of one cluster's findings.
type excuse struct {
	// holding are the exceptions for the cluster.
	holding []*exception
	// used are those that cover a finding, and reasons is what they say.
	used    []*exception
	reasons string
	// remaining are the findings that lower the verdict and that none covers, from the worst.
	remaining []matrix.Finding
}

func applyExceptions(holding []*exception, image matrix.Image, result matrix.Result) excuse {
	excused := excuse{holding: holding}
	for _, f := range limitingFindings(result) {
		isCovered := false
		for _, e := range holding {
			if !e.coversFinding(image, f) {
				continue
			}

			isCovered = true
			if !slices.Contains(excused.used, e) {
				excused.used = append(excused.used, e)
			}
		}

		if !isCovered {
			excused.remaining = append(excused.remaining, f)
		}
	}

	excused.reasons = joinReasons(excused.used)
	return excused
}

// limitingFindings returns those that lower the verdict. A program may hand the gate
// a result that has none for its verdict, which then stands in for one.
func limitingFindings(result matrix.Result) []matrix.Finding {
	findings := result.Findings
	if !slices.ContainsFunc(findings, func(f matrix.Finding) bool { return f.Limit == result.Verdict }) {
		findings = slices.Concat([]matrix.Finding{{Limit: result.Verdict, Message: result.Summary}}, findings)
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f matrix.Finding) bool { return f.Limit == matrix.Runs })
}

// coversCluster reports whether the cluster may have any verdict.
func (x excuse) coversCluster() bool {
	return slices.ContainsFunc(x.holding, func(e *exception) bool { return !e.hasComponent() })
}

func joinReasons(exceptions []*exception) string {
	var reasons []string
	for _, e := range exceptions {
		reason := e.Reason
		if e.Expires != "" {
			reason += " (until " + string(e.Expires) + ")"
		}
		if !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return strings.Join(reasons, "; ")
}
