// Package redact takes secrets out of text that is about to be shown or stored.
package redact

import (
	"regexp"
	"strings"
)

const (
	mask    = "***"
	word    = `(?:"[^"]*"|'[^']*'|\S+)`
	maxStep = 400
)

type rule struct {
	pattern     *regexp.Regexp
	replacement string
}

var urlRules = []rule{
	{regexp.MustCompile(`(://)[^/\s]+@`), "${1}" + mask + "@"},
	{regexp.MustCompile(`(://[^\s?"']+\?)[^\s"']+`), "${1}" + mask},
	// Anaconda puts its tokens in the path.
	{regexp.MustCompile(`(://[^/\s]+/t/)[^/\s]+`), "${1}" + mask},
}

var stepRules = []rule{
	// Any variable may be a secret, whatever its name.
	{regexp.MustCompile(`(^|[\s;&(])([A-Z_][A-Z0-9_]*=)((?:"[^"]*"|'[^']*'|[^\s=])(?:"[^"]*"|'[^']*'|\S)*)`), "${1}${2}" + mask},
	{regexp.MustCompile(`(?i)((?:token|secret|passw(?:or)?d|pass|key|credential|auth)s?["']?[=:] *(?:bearer +|basic +)?)` + word), "${1}" + mask},
	{regexp.MustCompile(`(?i)((?:\s--?[\w-]*(?:token|secret|passw(?:or)?d|key|user)|\s-u|login\s.*-p|\bbearer|\bbasic|authorization:\s*token|\becho|\bprintf) +)` + word), "${1}" + mask},
	{regexp.MustCompile(`\b(?:gh[pousr]_|github_pat_|gl[a-z]{2,3}-|hf_|nvapi-|sk-|xox[a-z]-|AKIA|pypi-|eyJ)[\w.-]{12,}`), mask},
}

func apply(rules []rule, text string) string {
	for _, r := range rules {
		text = r.pattern.ReplaceAllString(text, r.replacement)
	}
	return text
}

// URLs removes logins and query strings, which carry signatures.
func URLs(text string) string { return apply(urlRules, text) }

var buildArguments = regexp.MustCompile(`^(?:RUN )?\|\d+ .*?(/bin/(?:ba)?sh (?:-\w+ |pipefail )*-c )`)

var shellPrefix = regexp.MustCompile(`^(?:RUN )?/bin/(?:ba)?sh (?:-\w+ |pipefail )*-c `)

// Step turns a line of an image's history into a short Dockerfile step.
func Step(createdBy string) string {
	step := strings.Join(strings.Fields(createdBy[:min(len(createdBy), 16<<10)]), " ")
	step = buildArguments.ReplaceAllString(step, "$1")
	step = strings.TrimSuffix(shellPrefix.ReplaceAllString(step, "RUN "), " # buildkit")
	step = apply(stepRules, URLs(strings.TrimPrefix(step, "RUN #(nop) ")))
	if len(step) > maxStep {
		step = strings.ToValidUTF8(step[:maxStep], "") + "…"
	}
	return step
}

var loginInReference = regexp.MustCompile(`^(docker://|registry:)?[^/@\s]+:[^@\s]+@([^@\s]+/)`)

// Reference removes a login that a user wrote into an image's name.
func Reference(input string) string {
	return loginInReference.ReplaceAllString(URLs(input), "${1}"+mask+"@${2}")
}
