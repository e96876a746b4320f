package app

import (
	"github.com/gpucompat/gpucompat/matrix"
)

// Suggest chooses builds of each package by itself, from the embedded catalogue.
func (t *Target) Suggest(
	packages []string, allow []matrix.Verdict, warnf func(string, ...any),
) ([]matrix.Suggestion, error) {
	t.warn(warnf)

	var suggestions []matrix.Suggestion
	for _, name := range packages {
		suggestion, err := t.judge.Suggest(name, allow...)
		if err != nil {
			return nil, err
		}
		suggestions = append(suggestions, suggestion)
	}
	return suggestions, nil
}
