package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// Pair is the same image judged twice, or two images judged alike. Each side
// holds all the platforms of one input.
type Pair struct{ From, To []matrix.Image }

type diffDocument struct {
	Comparisons []comparison `json:"comparisons"`
	Schema      int          `json:"schema"`
}

// WriteDiff writes the clusters gained and lost, and the changes of components
// behind them. Only text, markdown and json can.
func (f Format) WriteDiff(w io.Writer, pairs []Pair, options Options) error {
	comparisons := []comparison{}
	for _, p := range pairs {
		if len(p.From) > 0 && len(p.To) > 0 {
			comparisons = append(comparisons, compare(p))
		}
	}

	var out bytes.Buffer
	switch f.Name {
	case "json":
		if err := encodeJSON(&out, diffDocument{Comparisons: comparisons, Schema: 1}); err != nil {
			return err
		}
	case "text":
		writeComparisons(&out, comparisons, newTerminal(&out, options))
	case "markdown":
		writeComparisons(&out, comparisons, markdown{out: &out})
	default:
		return fmt.Errorf("a diff cannot be written as %s; use text, markdown or json", f.Name)
	}

	_, err := out.WriteTo(w)
	return err
}

// diffWriter is the part of a diff that text and Markdown write differently.
type diffWriter interface {
	diffTitle(title string)
	diffTable(rows [][]cell)
}

func (t terminal) diffTitle(title string)  { t.line(boldCell(title)) }
func (t terminal) diffTable(rows [][]cell) { t.table("  ", rows) }

func (m markdown) diffTitle(title string)  { m.printf("## %s\n", title) }
func (m markdown) diffTable(rows [][]cell) { m.table(rows) }

func writeComparisons(out *bytes.Buffer, comparisons []comparison, w diffWriter) {
	for i, c := range comparisons {
		if i > 0 {
			out.WriteByte('\n')
		}

		title := c.From
		if c.To != c.From {
			title += " → " + c.To
		}
		w.diffTitle(title)

		out.WriteByte('\n')
		if len(c.Clusters) == 0 {
			out.WriteString("  No cluster gained or lost.\n")
		} else {
			w.diffTable(clusterChangeTable(c.Clusters))
		}

		if len(c.Components) > 0 {
			out.WriteByte('\n')
			w.diffTable(componentChangeTable(c.Components))
		}
	}
}

var changeStyles = map[string]string{changeLost: red, changeWorse: red, changeGained: green, changeBetter: green}

// clusterChangeTable gives one row to the clusters that would read the same.
func clusterChangeTable(changes []clusterChange) [][]cell {
	type row struct{ change, gpu, verdicts, reason string }

	var rows []row
	clustersIn := map[row][]string{}
	for _, c := range changes {
		r := row{change: c.Change, gpu: view.ShortGPU(c.GPU), verdicts: c.verdicts(), reason: c.Reason}
		if clustersIn[r] == nil {
			rows = append(rows, r)
		}
		clustersIn[r] = append(clustersIn[r], c.Cluster)
	}

	table := [][]cell{headerRow("CHANGE", "CLUSTER", "GPU", "VERDICT", "WHY")}
	for _, r := range rows {
		table = append(table, []cell{
			{text: r.change, style: changeStyles[r.change]},
			plainCell(strings.Join(clustersIn[r], ", ")),
			plainCell(r.gpu),
			plainCell(r.verdicts),
			plainCell(r.reason),
		})
	}
	return table
}

func (c clusterChange) verdicts() string {
	from, to := cmp.Or(string(c.From), "-"), cmp.Or(string(c.To), "-")
	if from == to {
		return from
	}
	return from + " → " + to
}

func componentChangeTable(changes []componentChange) [][]cell {
	table := [][]cell{headerRow("COMPONENT", "FROM", "TO", "TARGETS")}
	for _, c := range changes {
		table = append(table, []cell{
			plainCell(c.Name),
			plainCell(cmp.Or(c.From, "-")),
			plainCell(cmp.Or(c.To, "-")),
			plainCell(strings.Join(c.Targets, " ")),
		})
	}
	return table
}
