package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
)

// comparison is how gpucompat fares on one stack.
type comparison struct {
	stack   recipe
	modules []moduleComparison

	// unwanted has the warnings and errors on a working stack that its user need not act on.
	unwanted []matrix.Finding
	// mistakes says how the verdict or its reasons differ from the expected ones.
	mistakes []string
}

type moduleComparison struct {
	name    string
	outcome outcome
	claim   claim
}

func (m moduleComparison) agrees() bool { return m.outcome.status() == m.claim.status }

// compare holds an image with one result against the truth and the stack's expectations.
func compare(s recipe, truth map[string]outcome, image matrix.Image) comparison {
	c := comparison{stack: s, mistakes: mistakesIn(s, image)}

	for _, name := range s.Modules {
		c.modules = append(c.modules, moduleComparison{name: name, outcome: truth[name], claim: claimOn(name, image)})

		if s.works() && truth[name].status() == fails {
			c.mistakes = append(c.mistakes, fmt.Sprintf("stacks.yaml calls it %s, but %s does not load", s.Kind, name))
		}
	}

	if s.works() {
		c.unwanted = unwantedIn(s, truth, image.Results[0])
	}
	return c
}

// unwantedIn returns the warnings and errors that are false alarms on a stack that works.
func unwantedIn(s recipe, truth map[string]outcome, result matrix.Result) []matrix.Finding {
	var unwanted []matrix.Finding
	for _, f := range warningsAndErrors(result) {
		// The user does have to mind the order of imports.
		if f.Code == borrowedLibrary && truth[f.Component].status() == borrows {
			continue
		}

		if s.ActOn[f.Code] == "" {
			unwanted = append(unwanted, f)
		}
	}
	return unwanted
}

// mistakesIn says which of the recipe's expectations an image does not meet.
func mistakesIn(s recipe, image matrix.Image) []string {
	result := image.Results[0]
	findings := warningsAndErrors(result)

	var mistakes []string
	if !slices.Contains(s.Verdicts, result.Verdict) {
		mistakes = append(mistakes, fmt.Sprintf("the verdict is %s, not %s", result.Verdict, s.Verdicts))
	}

	for _, code := range s.Codes {
		if !slices.ContainsFunc(findings, func(f matrix.Finding) bool { return f.Code == code }) {
			mistakes = append(mistakes, "no warning or error has the code "+code)
		}
	}

	for _, words := range s.Mentions {
		if !strings.Contains(plainSpelling(reasonsOf(result)), plainSpelling(words)) {
			mistakes = append(mistakes, fmt.Sprintf("no warning or error mentions %q", words))
		}
	}

	for _, name := range s.Lists {
		if !isListed(name, image) {
			mistakes = append(mistakes, name+" is not listed")
		}
	}
	return mistakes
}

// reasonsOf returns the text of the warnings and errors, and of what the stack runs without.
func reasonsOf(result matrix.Result) string {
	reasons := []string{result.Summary}
	for _, f := range result.Findings {
		if f.Severity != matrix.Note || f.Code == "runs-without" || f.Code == "no-torch-compile" {
			reasons = append(reasons, f.Message, f.Advice)
		}
	}
	return strings.Join(reasons, "\n")
}

var withoutSeparators = strings.NewReplacer("_", "", "-", "", " ", "")

// plainSpelling is the same for "ONNX Runtime" and "onnxruntime".
func plainSpelling(text string) string { return withoutSeparators.Replace(strings.ToLower(text)) }

func warningsAndErrors(result matrix.Result) []matrix.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f matrix.Finding) bool {
		return f.Severity == matrix.Note
	})
}
