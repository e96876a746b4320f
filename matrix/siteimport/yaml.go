package siteimport

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gpucompat/gpucompat/matrix"
)

const commentWidth = 96

// draft is a cluster whose gpu the user has yet to settle.
type draft struct {
	cluster matrix.Cluster
	message string
}

// YAML returns the site file. Unsettled GPUs come last, as clusters that
// matrix.ParseSite refuses until they are edited, so that none goes unjudged.
func (r *Result) YAML() []byte {
	var file bytes.Buffer
	file.WriteString("name: " + flowLine(r.Site.Name))
	if r.Site.Driver != "" {
		file.WriteString("driver: " + flowLine(r.Site.Driver))
	}
	if r.Site.Launcher != "" {
		file.WriteString("launcher: " + flowLine(r.Site.Launcher))
	}
	if r.Site.Slurm != (matrix.SlurmNodes{}) {
		file.WriteString("slurm: " + flowLine(r.Site.Slurm))
	}
	file.WriteString("clusters:\n")

	for _, cluster := range r.Site.Clusters {
		file.WriteString("  - " + flowLine(cluster))
	}

	for _, d := range r.drafts {
		file.WriteString("\n" + wrappedComment("Unsettled: "+d.message))
		file.WriteString("  - " + flowLine(d.cluster))
	}
	return file.Bytes()
}

// flowLine returns a value as one line. Strings and numbers always encode.
func flowLine(value any) string {
	var node yaml.Node
	_ = node.Encode(value)
	node.Style |= yaml.FlowStyle
	text, _ := yaml.Marshal(&node)
	return string(text)
}

func wrappedComment(text string) string {
	const margin = "  #"

	var comment strings.Builder
	line := margin
	for word := range strings.FieldsSeq(text) {
		if line != margin && len(line)+len(word) >= commentWidth {
			comment.WriteString(line + "\n")
			line = margin
		}
		line += " " + word
	}
	comment.WriteString(line + "\n")
	return comment.String()
}
