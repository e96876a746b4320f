package matrix

import (
	"fmt"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
)

// finding makes one that limits the verdict to effect. With Runs it is a note.
func finding(code string, effect Verdict, format string, args ...any) Finding {
	return Finding{Code: code, Message: fmt.Sprintf(format, args...)}.limitedTo(effect)
}

// warning makes a finding that leaves the verdict as it is.
func warning(code, format string, args ...any) Finding {
	f := finding(code, Runs, format, args...)
	f.Severity = Warning
	return f
}

func (f Finding) limitedTo(effect Verdict) Finding {
	f.Limit, f.Severity = effect, Note
	if effect.WorseThan(Unknown) {
		f.Severity = Error
	} else if effect != Runs {
		f.Severity = Warning
	}
	return f
}

func (f Finding) advise(format string, args ...any) Finding {
	f.Advice = fmt.Sprintf(format, args...)
	return f
}

func (f Finding) shows(symptom string) Finding {
	f.Symptom = symptom
	return f
}

func (f Finding) from(source string) Finding {
	f.Source = source
	return f
}

func (f Finding) about(c *stack.Component, path string) Finding {
	f.Component, f.Path = c.Known.Name, path
	return f
}

// findings are the reasons behind one outcome, which is the worst of them.
type findings []Finding

func (all findings) verdict() Verdict {
	verdict := Runs
	for _, f := range all {
		verdict = worst(verdict, f.Limit)
	}
	return verdict
}

// under turns the findings about a dependency into ones about its user.
func (all findings) under(need knowledge.Need, serves string) (lowered findings) {
	for _, f := range all {
		switch {
		case need == knowledge.Peripheral && f.Limit != JIT:
			f.Message += "; it does not count"
			lowered = append(lowered, f.limitedTo(Runs))
		case need == knowledge.Peripheral:
		case need == knowledge.ForFeature && !f.Limit.usesGPU():
			if serves != "" {
				f.Message += "; this affects " + serves
			}
			lowered = append(lowered, f.limitedTo(Partial))
		default:
			lowered = append(lowered, f)
		}
	}
	return lowered
}
