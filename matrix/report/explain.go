package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

var supportStyles = map[matrix.Support]string{matrix.Native: green, matrix.ThroughPTX: yellow, matrix.Unreadable: yellow, matrix.None: red}

func supportCell(support matrix.Support, target string) cell {
	return cell{strings.TrimSpace(string(support) + " " + target), supportStyles[support]}
}

func (t terminal) explain(image matrix.Image, rows []view.Row) {
	for i, row := range rows {
		if i > 0 {
			t.blank()
		}
		t.out.WriteString(t.paint(cell{fmt.Sprintf("Cluster %s: %s (%s)  ", strings.Join(row.Clusters, ", "), row.GPU, row.ComputeCapability), bold}))
		t.out.WriteString(t.paint(verdictCell(row.Verdict)) + "\n")
		driver := row.Driver
		if row.DriverAssumed {
			driver += " (assumed)"
		}
		t.line("", "  driver %s, minimum %s; launcher %s", driver, cmp.Or(row.MinDriver, "none that helps"), row.Launcher)
		t.line("", "  usable features: %s", cmp.Or(strings.Join(row.Features, ", "), "none"))
		for _, f := range row.Findings {
			t.finding(f)
		}
		for _, env := range row.Environments {
			t.environment(image, row, env)
		}
	}
	t.layers(image, rows)
}

func (t terminal) finding(f matrix.Finding) {
	t.blank()
	t.line(map[matrix.Severity]string{matrix.Error: red, matrix.Warning: yellow}[f.Severity], "  %s %s: %s", f.Severity, f.Code, f.Message)
	var details [][]cell
	for _, detail := range [][2]string{{"in", f.Environment}, {"file", f.Path}, {"you would see", f.Symptom}, {"what to do", f.Advice}, {"source", f.Source}} {
		if detail[1] != "" {
			details = append(details, []cell{{detail[0], faint}, {text: detail[1]}})
		}
	}
	t.table("    ", details)
}

func (t terminal) environment(image matrix.Image, row view.Row, env matrix.EnvironmentVerdict) {
	role := "does not decide"
	if env.Leads {
		role = "decides"
	}
	t.blank()
	t.line(bold, "  Environment %s: %s (%s)", env.Path, env.Verdict, role)
	var table [][]cell
	for _, support := range row.Components {
		if support.Environment != env.Path || support.Index < 0 || support.Index >= len(image.Components) {
			continue
		}
		c := image.Components[support.Index]
		title := strings.TrimSpace(c.Title + " " + c.Version)
		if support.LoadedBy != "" {
			title += ", loaded by " + support.LoadedBy
		}
		if declared := declaration(c); declared != "" {
			title += "; " + declared
		}
		table = append(table, []cell{supportCell(support.Support, support.Target), {}, {title, bold}})
		for _, f := range support.Files {
			file := cell{text: "  " + f.Path}
			state := supportCell(f.Support, f.Target)
			if state.text = "  " + state.text; f.Optional {
				file.text, state.style = file.text+" (does not count here)", faint
			}
			table = append(table, []cell{state, {layerName(image, f.Layer), faint}, file})
		}
	}
	t.table("    ", table)
}

func layerName(image matrix.Image, l inventory.Layer) string {
	if i := slices.Index(image.Inventory.Layers, l); i >= 0 && l.Digest != "" {
		return fmt.Sprintf("layer %d", i+1)
	}
	return ""
}

// layers lists the ones that the evidence came from.
func (t terminal) layers(image matrix.Image, rows []view.Row) {
	cited := map[inventory.Layer]bool{}
	for _, row := range rows {
		for _, c := range row.Components {
			for _, f := range c.Files {
				cited[f.Layer] = true
			}
		}
	}
	var table [][]cell
	for _, l := range image.Inventory.Layers {
		if cited[l] && l.Digest != "" {
			table = append(table, []cell{{text: layerName(image, l)}, {view.ShortDigest(l.Digest), faint}, {text: l.Step}})
		}
	}
	if len(table) > 0 {
		t.blank()
		t.table("", table)
	}
}
