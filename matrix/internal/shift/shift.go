// Package shift names how a cluster's verdict moved, so that diff and the gate mean the same by each word.
package shift

import "github.com/gpucompat/gpucompat/matrix"

// Kind is a move from one verdict to another.
type Kind string

// A cluster is lost or gained only where one side is runs.
const (
	Lost   Kind = "lost"
	Gained Kind = "gained"
	Worse  Kind = "worse"
	Better Kind = "better"
)

// Between takes two verdicts that differ.
func Between(before, after matrix.Verdict) Kind {
	switch {
	case before == matrix.Runs:
		return Lost
	case after == matrix.Runs:
		return Gained
	case after.WorseThan(before):
		return Worse
	default:
		return Better
	}
}
