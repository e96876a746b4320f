package output

import (
	"fmt"
	"io"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report"
)

// PrintSuggestions writes all but the commands as comments, so that any part can be pasted.
func (c Console) PrintSuggestions(suggestions []matrix.Suggestion) error {
	var paragraphs []string
	for _, s := range suggestions {
		paragraphs = append(paragraphs, suggestionParagraphs(s)...)
	}

	last := suggestions[len(suggestions)-1]
	closing := comment("From the catalogue of %s.", last.CatalogueDate)
	if last.DriverAssumed {
		closing += comment("Where no driver is given, the newest is assumed. Give yours with --driver.")
	}
	if len(suggestions) > 1 {
		closing += comment("Each package is chosen by itself. To see whether they work together, scan them.")
	}

	_, err := io.WriteString(c.Out, strings.Join(append(paragraphs, closing), "\n"))
	return err
}

func suggestionParagraphs(s matrix.Suggestion) []string {
	var paragraphs []string
	if len(s.Builds) > 1 {
		paragraphs = append(paragraphs, comment(
			"No one build of %s covers these clusters, so use %d environments.",
			s.Title, len(s.Builds)))
	}
	for _, build := range s.Builds {
		paragraphs = append(paragraphs, buildParagraph(s.Title, build))
	}

	if len(s.Measured) > 0 {
		paragraphs = append(paragraphs, comment("Or, with only builds that were measured:"))
	}
	for _, build := range s.Measured {
		paragraphs = append(paragraphs, buildParagraph(s.Title, build))
	}

	var reasons []string
	clustersByReason := map[string][]string{}
	for _, uncovered := range s.Uncovered {
		if clustersByReason[uncovered.Reason] == nil {
			reasons = append(reasons, uncovered.Reason)
		}
		clustersByReason[uncovered.Reason] = append(clustersByReason[uncovered.Reason], uncovered.Cluster)
	}
	for _, reason := range reasons {
		clusters := strings.Join(clustersByReason[reason], ", ")
		paragraphs = append(paragraphs, comment("No %s for %s: %s.", s.Title, clusters, reason))
	}
	return paragraphs
}

func buildParagraph(title string, build matrix.SuggestedBuild) string {
	verdict := "runs"
	if build.Verdict != matrix.Runs {
		verdict = "is " + string(build.Verdict) + " or better"
	}
	text := comment("%s %s for CUDA %s %s on %s.",
		title, build.Version, build.CUDA, verdict, strings.Join(build.Clusters, ", "))

	if build.Declared {
		text += comment("Its targets are declared, not measured.")
	} else {
		text += comment("Measured with Python %s.", build.Python)
	}
	if build.Note != "" {
		text += comment("%s", build.Note)
	}
	return text + build.Command + "\n"
}

// comment is one line, whatever a site file calls its clusters.
func comment(format string, args ...any) string {
	return "# " + report.Plain(fmt.Sprintf(format, args...)) + "\n"
}
