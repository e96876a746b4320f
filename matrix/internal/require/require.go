// Package require evaluates NVIDIA_REQUIRE_* as libnvidia-container does.
package require

import (
	"fmt"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Host is what an expression is held against.
type Host struct {
	CUDA, Driver, Arch version.Version
	Brand              string
	// Jetson's launcher knows only cuda and arch, and skips other keys.
	Jetson bool
}

// Check returns nil if the expression holds. Spaces separate alternatives, and
// commas the terms that must all hold. A bad term fails only once it is reached.
func Check(expression string, host Host) error {
	var first error
	for alternative := range strings.SplitSeq(expression, " ") {
		if alternative == "" {
			continue
		}
		failed, err := firstFailure(alternative, host)
		if err != nil || failed == "" {
			return err
		}
		if first == nil {
			first = fmt.Errorf("unsatisfied condition: %.80s", failed)
		}
	}
	return first
}

func firstFailure(alternative string, host Host) (string, error) {
	for term := range strings.SplitSeq(alternative, ",") {
		if term == "" {
			continue
		}
		holds, valid := evaluate(term, host)
		if !valid {
			return term, fmt.Errorf("invalid expression: %.80s", term)
		}
		if !holds {
			return term, nil
		}
	}
	return "", nil
}

var orders = map[string]func(int) bool{
	"=": func(c int) bool { return c == 0 }, "!=": func(c int) bool { return c != 0 },
	"<": func(c int) bool { return c < 0 }, "<=": func(c int) bool { return c <= 0 },
	">": func(c int) bool { return c > 0 }, ">=": func(c int) bool { return c >= 0 },
}

func evaluate(term string, host Host) (holds, valid bool) {
	const operatorBytes = "<>=!"
	start := strings.IndexAny(term, operatorBytes)
	if start <= 0 {
		return false, false
	}
	key, value := strings.ToLower(term[:start]), strings.TrimLeft(term[start:], operatorBytes)
	operator := term[start : len(term)-len(value)]
	accepts := orders[operator]
	switch {
	case accepts == nil || value == "":
		return false, false
	case host.Jetson && key != "cuda" && key != "arch":
		return true, true
	case key == "brand":
		return strings.EqualFold(value, host.Brand) == (operator == "="), operator == "=" || operator == "!="
	}
	actual, known := map[string]version.Version{"cuda": host.CUDA, "driver": host.Driver, "arch": host.Arch}[key]
	wanted, isVersion := version.Exact(strings.TrimRight(value, "."))
	return accepts(actual.Compare(wanted)), known && isVersion
}
