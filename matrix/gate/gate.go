// Package gate decides whether judged images may be published.
package gate

import (
	"slices"
	"time"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/wording"
)

// NotScanned is the code of a reason that says nothing about an image's content.
const NotScanned = "not-scanned"

// The other codes of reasons.
const (
	codeVerdict         = "verdict"
	codeRegression      = "regression"
	codeRequirement     = "requirement"
	codeDriverRaised    = "driver-raised"
	codeExcepted        = "excepted"
	codeTolerated       = "tolerated"
	codeFailsEverywhere = "fails-everywhere"
	codeNoBaseline      = "no-baseline"
	codeNoRule          = "no-rule"
	codeStaleException  = "stale-exception"

	codeFinding          = "finding"
	codeUncertainRule    = "uncertain-rule"
	codeExpiredException = "expired-exception"
)

// Options say what passes. With the zero value, every cluster must be runs.
type Options struct {
	Allow   []matrix.Verdict
	Require []Requirement
	Policy  *Policy
	// Now decides which of the policy's exceptions have expired. The zero value is the present.
	Now time.Time
	// Baseline, judged for the same site, makes only regressions fail.
	Baseline *matrix.Report
	// BaselineAbsent says that there is nothing published yet to regress from.
	BaselineAbsent bool
	// BaselineName is what the warning about an absent baseline calls it.
	BaselineName string
}

// Check returns the outcome, to be stored in the report's Gate. An image that
// could not be scanned does not pass.
func Check(report *matrix.Report, options Options) *matrix.Gate {
	options.Policy = options.Policy.at(options.Now)

	state, ofBaseline := checkBaseline(options)
	reasons := append([]matrix.GateReason{}, ofBaseline...)

	var comparison []matrix.GateReason
	for _, image := range report.Images {
		ofImage := forImage(image, checkImage(report, image, state, options)...)
		reasons = append(reasons, ofImage...)

		if state == baselineRead && image.Error == "" && slices.ContainsFunc(ofImage, isError) {
			notes := compareWithBaseline(image, counterpart(options.Baseline, image))
			comparison = append(comparison, forImage(image, notes...)...)
		}
	}
	reasons = append(reasons, checkPolicy(report, options.Policy)...)

	return &matrix.Gate{Passed: !slices.ContainsFunc(reasons, isError), Reasons: reasons, Comparison: comparison}
}

func checkImage(report *matrix.Report, image matrix.Image, state baselineState, options Options) []matrix.GateReason {
	if image.Error != "" {
		return []matrix.GateReason{{Code: NotScanned, Severity: matrix.Error, Message: image.Error}}
	}

	var reasons []matrix.GateReason
	rules := options.Policy.rulesFor(image)
	if options.Policy != nil && len(rules) == 0 {
		reasons = append(reasons, noRuleMatches)
	}
	reasons = append(reasons, checkDoubts(rules)...)
	wanted := criteriaOf(options, rules)

	if state == baselineAbsent && failsEverywhere(platformsOf(report, image)) {
		reasons = append(reasons, brokenFirstRelease)
		state = noBaseline
	}

	var earlier []cluster
	if state == baselineRead {
		earlier = clustersOf(report.Site, wanted.exceptions, counterpart(options.Baseline, image)...)
		if len(earlier) == 0 {
			reasons = append(reasons, noCounterpart)
		}
	}

	groups := groupsOf(report.Site)
	for _, now := range clustersOf(report.Site, wanted.exceptions, image) {
		before := past{state: state}
		if i := slices.IndexFunc(earlier, func(c cluster) bool { return c.Cluster == now.Cluster }); i >= 0 {
			before.cluster = &earlier[i]
		}
		expired := applyExceptions(exceptionsOn(groups, now.Result, wanted.expired), image, now.Result)

		reasons = append(reasons, forCluster(now, slices.Concat(
			checkVerdict(now, before, wanted, expired),
			checkDriver(now, before.cluster),
			checkRequirements(image, now, before, wanted),
			checkFindings(image, now, wanted),
		))...)
	}

	if image.Inventory != nil && image.Inventory.Plan != nil {
		for i := range reasons {
			reasons[i].Message = wording.ForEnvironment(reasons[i].Message)
		}
	}
	return reasons
}

// What the gate says of an image as a whole.
var (
	noRuleMatches = matrix.GateReason{
		Code:     codeNoRule,
		Severity: matrix.Note,
		Message:  "No rule of the policy matches it, so the defaults hold",
		Advice:   "A local image gets a tag from --name.",
	}
	brokenFirstRelease = matrix.GateReason{
		Code:     codeFailsEverywhere,
		Severity: matrix.Warning,
		Message:  "It fails on every cluster, which the lack of a baseline does not excuse",
	}
	noCounterpart = matrix.GateReason{
		Code:     codeNoBaseline,
		Severity: matrix.Warning,
		Message:  "The baseline has no image of its repository, so it excuses nothing",
		Advice:   "A local image gets a repository from --name.",
	}
)

func failsEverywhere(platforms []matrix.Image) bool {
	for _, c := range clustersOf(matrix.JudgedSite{}, nil, platforms...) {
		if c.Verdict != matrix.Fails {
			return false
		}
	}
	return true
}

// criteria are the options and the policy's rules for one image, added up.
type criteria struct {
	allow      []matrix.Verdict
	require    []Requirement
	failOn     []findingCode
	exceptions []*exception
	expired    []*exception
}

func criteriaOf(options Options, rules []*rule) criteria {
	c := criteria{
		allow:      slices.Clone(options.Allow),
		require:    slices.Clone(options.Require),
		exceptions: exceptionsOf(rules),
	}
	for _, r := range rules {
		c.allow = append(c.allow, r.Allow...)
		c.require = append(c.require, r.Require...)
		c.failOn = append(c.failOn, r.FailOn...)
		c.expired = append(c.expired, r.expired...)
	}
	return c
}

func (c criteria) allows(v matrix.Verdict) bool {
	return v == matrix.Runs || slices.Contains(c.allow, v)
}

// forImage fills in which image the reasons are about.
func forImage(image matrix.Image, reasons ...matrix.GateReason) []matrix.GateReason {
	for i := range reasons {
		reasons[i].Image = image.Reference
		reasons[i].Platform = image.Platform
	}
	return reasons
}

func isError(reason matrix.GateReason) bool { return reason.Severity == matrix.Error }
