package gate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gpucompat/gpucompat/matrix"
)

// lastDay is the last day in UTC on which an exception holds. The empty one never comes.
type lastDay string

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *lastDay) UnmarshalText(text []byte) error {
	day, err := time.Parse(time.DateOnly, strings.TrimSpace(string(text)))
	if err != nil {
		return fmt.Errorf("%.40q is no date; write the year, month and day, as in 2027-03-31", text)
	}

	*d = lastDay(day.Format(time.DateOnly))
	return nil
}

// isPast compares text, since dates of this form sort as they follow each other.
func (d lastDay) isPast(now time.Time) bool {
	return d != "" && string(d) < now.UTC().Format(time.DateOnly)
}

// at returns the policy with the exceptions that have expired set apart. The zero time is the present.
func (p *Policy) at(now time.Time) *Policy {
	if p == nil {
		return nil
	}
	if now.IsZero() {
		now = time.Now()
	}

	hasExpired := func(e *exception) bool { return e.Expires.isPast(now) }
	stillHolds := func(e *exception) bool { return !hasExpired(e) }

	current := &Policy{}
	for _, written := range p.rules {
		r := *written
		r.expired = slices.DeleteFunc(slices.Concat(r.MayFail, r.Exceptions), stillHolds)
		r.MayFail = slices.DeleteFunc(slices.Clone(r.MayFail), hasExpired)
		r.Exceptions = slices.DeleteFunc(slices.Clone(r.Exceptions), hasExpired)
		current.rules = append(current.rules, &r)
	}
	return current
}

// checkExpired warns of each expired exception that would have held for an image on a cluster of this run.
func checkExpired(report *matrix.Report, policy *Policy) []matrix.GateReason {
	groups := groupsOf(report.Site)

	var expired []*exception
	for _, image := range report.Images {
		for _, r := range policy.rulesFor(image) {
			for _, result := range resultsOf(image) {
				expired = append(expired, exceptionsOn(groups, result, r.expired)...)
			}
		}
	}

	var reasons []matrix.GateReason
	seen := map[*exception]bool{}
	for _, e := range expired {
		if seen[e] {
			continue
		}
		seen[e] = true

		reasons = append(reasons, matrix.GateReason{
			Code:     codeExpiredException,
			Severity: matrix.Warning,
			Message: fmt.Sprintf("The exception for %s (%s) expired on %s, and excuses nothing",
				e.subject(), e.Reason, e.Expires),
			Advice: "Remove it from the policy, or give it a later date.",
		})
	}
	return reasons
}
