package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/userfile"
)

// findingCode is an item of a rule's fail_on.
type findingCode string

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *findingCode) UnmarshalText(text []byte) error {
	name := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(string(text))), "_", "-")
	if slices.Contains(finding.Codes, finding.Code(name)) {
		*c = findingCode(name)
		return nil
	}

	var codes []string
	for _, code := range finding.Codes {
		codes = append(codes, string(code))
	}

	advice := "list codes such as claim-mismatch, which docs/verdicts.md explains"
	if similar := userfile.Similar(name, codes); similar != "" && !strings.ContainsAny(name, ", ") {
		advice = fmt.Sprintf("did you mean %q?", similar)
	}
	return fmt.Errorf("no finding has the code %.40q; %s", text, advice)
}

// forbiddenFindings are a cluster's findings with a code of fail_on.
func forbiddenFindings(now cluster, wanted criteria) []matrix.Finding {
	return slices.DeleteFunc(slices.Clone(now.Findings), func(f matrix.Finding) bool {
		return !slices.Contains(wanted.failOn, findingCode(f.Code))
	})
}

// excusing returns the exceptions that cover a forbidden finding. That a cluster may fail
// says nothing of a warning, which is mostly about the image as a whole.
func excusing(image matrix.Image, now cluster, f matrix.Finding) []*exception {
	return slices.DeleteFunc(slices.Clone(now.excuse.holding), func(e *exception) bool {
		return !e.coversFinding(image, f) || !e.hasComponent() && f.Limit == matrix.Runs
	})
}

// checkFindings fails a cluster for each forbidden finding, whatever is allowed or was so in the baseline.
func checkFindings(image matrix.Image, now cluster, wanted criteria) []matrix.GateReason {
	var reasons []matrix.GateReason
	for _, f := range forbiddenFindings(now, wanted) {
		exceptions := excusing(image, now, f)

		switch {
		case len(exceptions) == 0:
			reasons = append(reasons, matrix.GateReason{
				Code:     codeFinding,
				Severity: matrix.Error,
				Message:  fmt.Sprintf("the policy fails %s: %s", f.Code, f.Message),
				Advice:   f.Advice,
			})
		case f.Limit == matrix.Runs:
			// checkVerdict notes the others that are excused.
			reasons = append(reasons, matrix.GateReason{
				Code:     codeExcepted,
				Severity: matrix.Note,
				Message:  fmt.Sprintf("%s: %s; the policy allows it: %s", f.Code, f.Message, joinReasons(exceptions)),
			})
		}
	}
	return reasons
}
