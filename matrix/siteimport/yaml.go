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
	file.WriteString("name: " + flow(r.Site.Name) + "clusters:\n")
	for _, cluster := range r.Site.Clusters {
		file.WriteString("  - " + flow(cluster))
	}
	for _, d := range r.drafts {
		file.WriteString("\n" + comment("Unsettled: "+d.message) + "  - " + flow(d.cluster))
	}
	return file.Bytes()
}

// flow returns a value as one line. Strings and numbers always encode.
func flow(value any) string {
	var node yaml.Node
	_ = node.Encode(value)
	node.Style |= yaml.FlowStyle
	text, _ := yaml.Marshal(&node)
	return string(text)
}

func comment(text string) string {
	const margin = "  #"
	done, current := "", margin
	for word := range strings.FieldsSeq(text) {
		if current != margin && len(current)+len(word) >= commentWidth {
			done, current = done+current+"\n", margin
		}
		current += " " + word
	}
	return done + current + "\n"
}
