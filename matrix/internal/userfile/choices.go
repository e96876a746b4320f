package userfile

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
)

const (
	// minTyped is the shortest name to guess from: a shorter one resembles too many.
	minTyped = 4
	// maxTyped bounds the cost of a comparison.
	maxTyped      = 80
	minSimilarity = 0.7
	// maxListed is in characters.
	maxListed = 400
)

// Choices words the alternatives to a name that was not found.
func Choices(typed string, names []string) string {
	if similar := Similar(typed, names); similar != "" {
		return fmt.Sprintf("did you mean %q?", similar)
	}
	return "the choices are " + Listed(names)
}

// Listed joins names, and cuts a list that is too long to read.
func Listed(names []string) string { return fmt.Sprintf("%.*s", maxListed, strings.Join(names, ", ")) }

// Similar returns the name that is most like a misspelt one, or "" if none is close.
func Similar(typed string, names []string) string {
	typed = strings.ToLower(typed[:min(len(typed), maxTyped)])
	if len(typed) < minTyped {
		return ""
	}

	best, bestSimilarity := "", 0.0
	for _, name := range names {
		similarity := levenshtein.Similarity(typed, strings.ToLower(name), nil)
		if similarity >= minSimilarity && similarity > bestSimilarity {
			best, bestSimilarity = name, similarity
		}
	}
	return best
}
