package report

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

const (
	// maxSoftwareRows and maxAdvice keep an image on a screen. explain has the rest.
	maxSoftwareRows = 20
	maxAdvice       = 12
	// maxRowTags is per row of the table of images.
	maxRowTags = 3
)

func writeText(out *bytes.Buffer, r *matrix.Report, options Options) error {
	t := terminal{out: out, color: options.Color}
	if options.Table {
		t.imageTable(r)
	} else {
		for i, image := range r.Images {
			if i > 0 {
				t.blank()
			}
			t.image(image, options.Explain)
		}
	}

	if assumed := view.AssumedDrivers(view.AllResults(r)); assumed != "" {
		t.blank()
		t.line(faintCell(assumed + " Give yours with --driver."))
	}

	if r.Gate != nil {
		t.gate(r.Gate)
	}
	return nil
}

func (t terminal) image(image matrix.Image, explain bool) {
	heading := []cell{boldCell(image.Reference)}
	for _, fact := range view.Facts(image) {
		heading = append(heading, plainCell("   "+fact))
	}
	t.line(heading...)
	t.blank()

	if image.Error != "" {
		t.styledf(red, "  Not scanned: %s", image.Error)
		return
	}

	if facts := view.PlanFacts(image); len(facts) > 0 {
		for _, fact := range facts {
			t.linef("  %s: %s", fact.Label, fact.Text)
		}
		t.blank()
	}

	rows := view.Rows(image.Results)
	if explain {
		t.explain(image, rows)
		return
	}
	t.components(image.Components)
	t.verdicts(rows)
	t.advice(rows)
}

// components writes a table of the software, and a line of the main libraries.
func (t terminal) components(components []matrix.Component) {
	showEnvironment := softwareEnvironments(components) > 1

	var table [][]cell
	var libraries []string
	for _, c := range components {
		switch {
		case isGPUSoftware(c) && len(table) < maxSoftwareRows:
			table = append(table, softwareRows(c, showEnvironment)...)
		case isMainLibrary(c):
			libraries = append(libraries, libraryTitle(c))
		}
	}

	t.table("  ", table)
	if len(libraries) > 0 {
		t.linef("  %s", strings.Join(slices.Compact(libraries), "   "))
	}
	if len(table) > 0 || len(libraries) > 0 {
		t.blank()
	}
}

// softwareEnvironments counts the environments that hold software.
func softwareEnvironments(components []matrix.Component) int {
	environments := map[string]bool{}
	for _, c := range components {
		if view.IsSoftware(c) {
			environments[c.Environment] = true
		}
	}
	return len(environments)
}

// isGPUSoftware is true of software for which we can say what it was built for.
func isGPUSoftware(c matrix.Component) bool {
	return view.IsSoftware(c) && (view.Contents(c) != "" || c.BuiltAgainst["cuda"] != "")
}

func softwareRows(c matrix.Component, showEnvironment bool) [][]cell {
	environment := ""
	if showEnvironment {
		environment = c.Environment
	}

	rows := [][]cell{{boldCell(c.Title), plainCell(c.Version), faintCell(environment), plainCell(view.Contents(c))}}
	if declared := declaration(c); declared != "" {
		rows = append(rows, []cell{{}, {}, {}, faintCell(declared)})
	}
	return rows
}

var mainLibraries = []string{
	"cuda", "cudnn", "nccl", "cublas", "tensorrt", "triton", "cuda-compat", "nsight-systems", "nsight-compute",
}

func isMainLibrary(c matrix.Component) bool {
	// An unused copy without a full version is one that some wheel bundles.
	if isUnusedLibrary(c) && !strings.Contains(c.Version, ".") {
		return false
	}
	return slices.Contains(mainLibraries, c.Name)
}

func isUnusedLibrary(c matrix.Component) bool { return !c.Used && c.Role == "library" }

func libraryTitle(c matrix.Component) string {
	if isUnusedLibrary(c) {
		return view.Title(c) + " (unused)"
	}
	return view.Title(c)
}

// declaration is what the framework would say of itself in Python.
func declaration(c matrix.Component) string {
	if c.Role != "framework" {
		return ""
	}

	var targets []string
	for _, target := range c.DeclaredTargets {
		targets = append(targets, target.String())
	}

	var parts []string
	if len(targets) > 0 {
		parts = append(parts, "declares "+strings.Join(targets, " "))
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
	table := [][]cell{headerRow("CLUSTER", "GPU", "CC", "MIN DRIVER", "VERDICT", "")}
	for _, row := range rows {
		table = append(table, []cell{
			plainCell(strings.Join(row.Clusters, ", ")),
			plainCell(view.ShortGPU(row.GPU)),
			plainCell(row.ComputeCapability),
			plainCell(cmp.Or(row.MinDriver, "-")),
			verdictCell(row.Verdict),
			plainCell(row.Summary),
		})
	}
	t.table("  ", table)
}

// imageTable has a row per image and a column per cluster.
func (t terminal) imageTable(r *matrix.Report) {
	columns := view.Columns(r.Images)
	names, capabilities := headerRow("TAGS", "CONTENTS"), headerRow("", "")
	for _, c := range columns {
		names = append(names, faintCell(c.Cluster))
		capabilities = append(capabilities, faintCell(c.ComputeCapability))
	}
	table := [][]cell{append(names, cell{}), append(capabilities, cell{})}

	heading := ""
	for _, image := range r.Images {
		// An image without tags has its whole reference in its row.
		repository := view.Repository(image)
		if repository != heading && len(image.Tags) > 0 {
			heading = repository
			table = append(table, []cell{boldCell(heading)})
		}
		table = append(table, imageRow(rowName(r, image, maxRowTags), image, columns))
	}
	t.table("", table)
}

func imageRow(name string, image matrix.Image, columns []matrix.Result) []cell {
	if image.Error != "" {
		return []cell{plainCell(name), {text: "not scanned: " + image.Error, style: red}}
	}

	row := []cell{plainCell(name), plainCell(view.Headline(image))}
	for _, verdict := range view.Verdicts(image, columns) {
		row = append(row, cell{text: cmp.Or(string(verdict), "-"), style: verdictStyles[verdict]})
	}
	return append(row, cell{})
}

// gate ends the log, with the failures last: that is what a CI page shows.
func (t terminal) gate(gate *matrix.Gate) {
	failures, others := view.SplitReasons(gate)

	t.blank()
	for _, reason := range others {
		t.linef("%s: %s", reason.Severity, withAdvice(reasonText(reason), reason.Advice))
	}
	if gate.Passed {
		t.styledf(green, "Gate passed.")
		return
	}

	t.styledf(red, "Gate failed:")
	for _, reason := range failures {
		t.linef("  ✗ %s", reasonText(reason))
		if reason.Advice != "" {
			t.linef("    %s", reason.Advice)
		}
	}
}
