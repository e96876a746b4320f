package report

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// Beyond these, the text points to explain.
const (
	maxSoftware = 20
	maxPoints   = 12
)

func writeText(out *bytes.Buffer, r *matrix.Report, options Options) error {
	t := terminal{out, options.Color}
	var results []matrix.Result
	for i, image := range r.Images {
		results = append(results, image.Results...)
		if options.Table {
			continue
		}
		if i > 0 {
			t.blank()
		}
		t.image(image, options.Explain)
	}
	if options.Table {
		t.matrix(r)
	}
	if assumed := view.AssumedDrivers(results); assumed != "" {
		t.blank()
		t.line(faint, "%s", assumed)
	}
	if r.Gate != nil {
		t.gate(r.Gate)
	}
	return nil
}

func (t terminal) image(image matrix.Image, explain bool) {
	t.out.WriteString(t.paint(cell{image.Reference, bold}))
	t.line("", "%s", strings.Join(append([]string{""}, view.Facts(image)...), "   "))
	t.blank()
	if image.Error != "" {
		t.line(red, "  Not scanned: %s", image.Error)
		return
	}
	rows := view.Rows(image.Results)
	if explain {
		t.explain(image, rows)
		return
	}
	t.components(image)
	t.verdicts(rows)
	t.points(rows)
}

var headlineLibraries = []string{"cuda", "cudnn", "nccl", "cublas", "tensorrt", "triton", "cuda-compat", "nsight-systems", "nsight-compute"}

func (t terminal) components(image matrix.Image) {
	var rows [][]cell
	var libraries []string
	homes := map[string]bool{}
	for _, c := range image.Components {
		homes[c.Environment] = homes[c.Environment] || view.IsSoftware(c)
	}
	maps.DeleteFunc(homes, func(_ string, has bool) bool { return !has })
	for _, c := range image.Components {
		switch {
		case view.IsSoftware(c) && view.Contents(c)+c.BuiltAgainst["cuda"] != "" && len(rows) < maxSoftware:
			home := ""
			if len(homes) > 1 {
				home = c.Environment
			}
			rows = append(rows, []cell{{c.Title, bold}, {text: c.Version}, {home, faint}, {text: view.Contents(c)}})
			if declared := declaration(c); declared != "" {
				rows = append(rows, []cell{{}, {}, {}, {declared, faint}})
			}
		case !c.Used && c.Role == "library" && !strings.Contains(c.Version, "."):
			// A copy that some wheel bundles, of which little is known.
		case slices.Contains(headlineLibraries, c.Name):
			title := strings.TrimSpace(c.Title + " " + c.Version)
			if !c.Used && c.Role == "library" {
				title += " (unused)"
			}
			libraries = append(libraries, title)
		}
	}
	t.table("  ", rows)
	if libraries = slices.Compact(libraries); len(libraries) > 0 {
		t.line("", "  %s", strings.Join(libraries, "   "))
	}
	if len(rows)+len(libraries) > 0 {
		t.blank()
	}
}

// declaration is what the framework would say of itself in Python.
func declaration(c matrix.Component) string {
	if c.Role != "framework" {
		return ""
	}
	var names, parts []string
	for _, target := range c.DeclaredTargets {
		names = append(names, target.String())
	}
	if len(names) > 0 {
		parts = append(parts, "declares "+strings.Join(names, " "))
	}
	if cuda := c.BuiltAgainst["cuda"]; cuda != "" {
		parts = append(parts, "built for CUDA "+cuda)
	}
	if cudnn := c.BuiltAgainst["cudnn"]; cudnn != "" {
		parts = append(parts, "cuDNN "+cudnn)
	}
	return strings.Join(parts, ", ")
}

func (t terminal) verdicts(rows []view.Row) {
	table := [][]cell{cells(faint, "CLUSTER", "GPU", "CC", "MIN DRIVER", "VERDICT", "")}
	for _, row := range rows {
		line := cells("", strings.Join(row.Clusters, ", "), view.ShortGPU(row.GPU), row.ComputeCapability, cmp.Or(row.MinDriver, "-"))
		table = append(table, append(line, verdictCell(row.Verdict), cell{text: row.Summary}))
	}
	t.table("  ", table)
}

// points gives the advice, and the reasons that the table had no room for.
func (t terminal) points(rows []view.Row) {
	points := slices.DeleteFunc(view.Points(rows), func(p view.Point) bool { return p.Severity == matrix.Note })
	for i := range points {
		points[i].Rows = slices.DeleteFunc(points[i].Rows, func(row view.Row) bool {
			return row.Summary != points[i].Message && isBesideThePoint(points[i].Finding, row)
		})
	}
	points = slices.DeleteFunc(points, func(p view.Point) bool { return len(p.Rows) == 0 })
	var merged []view.Point
	for _, p := range points {
		if !slices.ContainsFunc(p.Rows, func(row view.Row) bool { return row.Summary != p.Message }) {
			p.Message = ""
		}
		if i := slices.IndexFunc(merged, func(m view.Point) bool { return m.Message == p.Message && m.Advice == p.Advice }); i >= 0 {
			merged[i].Rows = append(merged[i].Rows, p.Rows...)
		} else {
			merged = append(merged, p)
		}
	}
	if len(merged) > 0 {
		t.blank()
	}
	for _, p := range merged[:min(len(merged), maxPoints)] {
		if p.Message != "" {
			p.Message += ". "
		}
		t.line("", "  For %s: %s%s", p.Where(rows), p.Message, p.Advice)
	}
	if len(merged) > maxPoints {
		t.line(faint, "  `gpucompat explain` has %d more.", len(merged)-maxPoints)
	}
}

// isBesideThePoint is true of a finding that repeats the main advice, and, where
// nothing runs, of what else would not.
func isBesideThePoint(f matrix.Finding, row view.Row) bool {
	return f.Advice == firstAdvice(row.Result) && f.Component == row.Findings[0].Component ||
		row.Verdict.WorseThan(matrix.Partial) && f.Code != "claim-mismatch" && f.Code != "other-environment"
}

func (t terminal) matrix(r *matrix.Report) {
	columns := view.Columns(r)
	header, cards := cells(faint, "TAGS", "CONTENTS"), cells(faint, "", "")
	for _, c := range columns {
		header, cards = append(header, cell{c.Cluster, faint}), append(cards, cell{c.ComputeCapability, faint})
	}
	table := [][]cell{append(header, cell{}), append(cards, cell{})}
	repository := ""
	for _, image := range r.Images {
		if name := view.Repository(image); name != repository && len(image.Tags) > 0 {
			repository, table = name, append(table, []cell{{name, bold}})
		}
		row := []cell{{text: rowName(r, image, 3)}}
		if image.Error != "" {
			table = append(table, append(row, cell{"not scanned: " + image.Error, red}))
			continue
		}
		row = append(row, cell{text: view.Headline(image)})
		for _, c := range columns {
			if result := view.ResultFor(image, c.Cluster); result != nil {
				row = append(row, cell{string(result.Verdict), verdictStyles[result.Verdict]})
			} else {
				row = append(row, cell{text: "-"})
			}
		}
		table = append(table, append(row, cell{}))
	}
	t.table("", table)
}

// rowName lists an image's first tags, and its platform if the report has several.
func rowName(r *matrix.Report, image matrix.Image, maxTags int) string {
	name := cmp.Or(strings.Join(image.Tags[:min(len(image.Tags), maxTags)], ", "), image.Reference)
	if more := len(image.Tags) - maxTags; more > 0 {
		name += fmt.Sprintf(" (+%d)", more)
	}
	if image.Platform != "" && slices.ContainsFunc(r.Images, func(other matrix.Image) bool { return other.Platform != image.Platform && other.Platform != "" }) {
		name += " " + image.Platform
	}
	return name
}

func reasonText(reason matrix.GateReason) string {
	where := reason.Image
	if reason.Cluster != "" {
		where += ", cluster " + reason.Cluster
	}
	return strings.TrimPrefix(where+": "+reason.Message, ": ")
}

// gate ends the log, with the failures last: that is what a CI page shows.
func (t terminal) gate(gate *matrix.Gate) {
	reasons := view.MergeReasons(gate.Reasons)
	t.blank()
	for _, reason := range reasons {
		if reason.Severity != matrix.Error {
			t.line("", "%s: %s", reason.Severity, strings.TrimSpace(reasonText(reason)+". "+reason.Advice))
		}
	}
	if gate.Passed {
		t.line(green, "Gate passed.")
		return
	}
	t.line(red, "Gate failed:")
	for _, reason := range reasons {
		if reason.Severity == matrix.Error {
			t.line("", "  ✗ %s", reasonText(reason))
			if reason.Advice != "" {
				t.line("", "    %s", reason.Advice)
			}
		}
	}
}
