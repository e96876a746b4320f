package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// Pair is the same image judged twice, or two images judged alike. Each side
// holds all the platforms of one input.
type Pair struct{ From, To []matrix.Image }

type comparison struct {
	From       string            `json:"from"`
	To         string            `json:"to"`
	Clusters   []clusterChange   `json:"clusters"`
	Components []componentChange `json:"components"`
}

type clusterChange struct {
	Cluster string `json:"cluster"`
	GPU     string `json:"gpu"`
	// Change is gained, lost, better, worse, added, removed or driver.
	Change        string         `json:"change"`
	From          matrix.Verdict `json:"from,omitempty"`
	To            matrix.Verdict `json:"to,omitempty"`
	FromMinDriver string         `json:"from_min_driver,omitempty"`
	ToMinDriver   string         `json:"to_min_driver,omitempty"`
	Reason        string         `json:"reason,omitempty"`
}

type componentChange struct {
	Name string `json:"name"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Targets lists those gained with a plus, and those lost with a minus.
	Targets []string `json:"targets,omitempty"`
}

// WriteDiff writes the clusters gained and lost, and the changes of components
// behind them. Only text, markdown and json can.
func (f Format) WriteDiff(w io.Writer, pairs []Pair, options Options) error {
	comparisons := []comparison{}
	for _, p := range pairs {
		if len(p.From) > 0 && len(p.To) > 0 {
			comparisons = append(comparisons, comparison{p.From[0].Reference, p.To[0].Reference, clusterChanges(p), componentChanges(p)})
		}
	}
	var out bytes.Buffer
	switch f.Name {
	case "json":
		if err := encodeJSON(&out, map[string]any{"schema": 1, "comparisons": comparisons}); err != nil {
			return err
		}
	case "text", "markdown":
		for i, c := range comparisons {
			out.WriteString(strings.Repeat("\n", min(i, 1)))
			c.write(&out, f.Name == "markdown", options.Color)
		}
	default:
		return fmt.Errorf("a diff cannot be written as %s; use text, markdown or json", f.Name)
	}
	_, err := out.WriteTo(w)
	return err
}

func clusterChanges(p Pair) []clusterChange {
	changes := []clusterChange{}
	from, to := view.Columns(&matrix.Report{Images: p.From}), view.Columns(&matrix.Report{Images: p.To})
	for _, after := range to {
		before := cmp.Or(view.ResultFor(matrix.Image{Results: from}, after.Cluster), &matrix.Result{})
		change := clusterChange{after.Cluster, after.GPU, "", before.Verdict, after.Verdict, before.MinDriver, after.MinDriver, after.Summary}
		switch {
		case before.Verdict == "":
			change.Change = "added"
		case before.Verdict == after.Verdict && before.MinDriver == after.MinDriver:
			continue
		case before.Verdict == after.Verdict:
			change.Change, change.Reason = "driver", fmt.Sprintf("minimum driver %s → %s", cmp.Or(before.MinDriver, "none"), cmp.Or(after.MinDriver, "none"))
		case before.Verdict == matrix.Runs:
			change.Change = "lost"
		case after.Verdict == matrix.Runs:
			change.Change, change.Reason = "gained", "before: "+before.Summary
		case after.Verdict.WorseThan(before.Verdict):
			change.Change = "worse"
		default:
			change.Change = "better"
		}
		changes = append(changes, change)
	}
	for _, before := range from {
		if view.ResultFor(matrix.Image{Results: to}, before.Cluster) == nil {
			changes = append(changes, clusterChange{Cluster: before.Cluster, GPU: before.GPU, Change: "removed", From: before.Verdict})
		}
	}
	order := []string{"lost", "worse", "gained", "better", "added", "removed", "driver"}
	slices.SortStableFunc(changes, func(a, b clusterChange) int { return slices.Index(order, a.Change) - slices.Index(order, b.Change) })
	return changes
}

// componentChanges compares the first copy of each, which is the one in use.
func componentChanges(p Pair) []componentChange {
	sides := [2]map[string]matrix.Component{{}, {}}
	var names []string
	for side, images := range [][]matrix.Image{p.From, p.To} {
		for _, c := range images[0].Components {
			if _, seen := sides[side][c.Name]; !seen && (c.Used || c.Build != "") {
				sides[side][c.Name] = c
				if !slices.Contains(names, c.Name) {
					names = append(names, c.Name)
				}
			}
		}
	}
	label := func(c matrix.Component) string {
		if c.Name == "" {
			return ""
		}
		return strings.TrimSpace(cmp.Or(c.Version, "present") + " " + c.Build)
	}
	changes := []componentChange{}
	for _, name := range names {
		from, to := sides[0][name], sides[1][name]
		change := componentChange{Name: name, From: label(from), To: label(to)}
		for _, t := range from.Targets {
			if to.Name != "" && !slices.Contains(to.Targets, t) {
				change.Targets = append(change.Targets, "-"+t.String())
			}
		}
		for _, t := range to.Targets {
			if from.Name != "" && !slices.Contains(from.Targets, t) {
				change.Targets = append(change.Targets, "+"+t.String())
			}
		}
		if change.From != change.To || len(change.Targets) > 0 {
			changes = append(changes, change)
		}
	}
	return changes
}

func (c comparison) write(out *bytes.Buffer, asMarkdown, color bool) {
	title := c.From
	if c.To != c.From {
		title += " → " + c.To
	}
	styles := map[string]string{"lost": red, "worse": red, "gained": green, "better": green}
	clusters := [][]cell{cells(faint, "CHANGE", "CLUSTER", "GPU", "VERDICT", "WHY")}
	for _, change := range c.Clusters {
		verdicts := strings.Join(slices.Compact([]string{cmp.Or(string(change.From), "-"), cmp.Or(string(change.To), "-")}), " → ")
		row := append([]cell{{change.Change, styles[change.Change]}}, cells("", change.Cluster, view.ShortGPU(change.GPU), verdicts, change.Reason)...)
		if i := slices.IndexFunc(clusters, func(other []cell) bool { return other[0] == row[0] && slices.Equal(other[2:], row[2:]) }); i >= 0 {
			clusters[i][1].text += ", " + change.Cluster
		} else {
			clusters = append(clusters, row)
		}
	}
	components := [][]cell{cells(faint, "COMPONENT", "FROM", "TO", "TARGETS")}
	for _, change := range c.Components {
		components = append(components, cells("", change.Name, cmp.Or(change.From, "-"), cmp.Or(change.To, "-"), strings.Join(change.Targets, " ")))
	}
	if asMarkdown {
		markdown{out}.printf("## %s\n", title)
	} else {
		terminal{out, color}.line(bold, "%s", title)
	}
	if len(c.Clusters) == 0 {
		out.WriteString("\n  No cluster gained or lost.\n")
	}
	for _, table := range [][][]cell{clusters, components} {
		if len(table) == 1 {
			continue
		}
		if out.WriteByte('\n'); asMarkdown {
			markdown{out}.table(table)
		} else {
			terminal{out, color}.table("  ", table)
		}
	}
}

func (m markdown) table(rows [][]cell) {
	for i, row := range rows {
		var texts []string
		for _, c := range row {
			texts = append(texts, c.text)
		}
		if i == 0 {
			m.header(texts...)
		} else {
			m.row(texts...)
		}
	}
}
