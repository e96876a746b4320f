// Package page writes a report as one self-contained HTML file.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed table.css
	tableStyle string
	//go:embed table.js
	tableScript string
)

type document struct {
	*matrix.Report
	Title       string
	Policy      string
	Style       template.CSS
	Script      template.JS
	GateReasons []matrix.GateReason
	Details     []detail
	Table       *imageTable
}

// Write leads with each image's verdicts or, with table, a row per image.
func Write(w io.Writer, r *matrix.Report, table bool) error {
	doc := document{Report: r, Title: title(r, table), GateReasons: gateReasons(r.Gate)}
	style, script := pageStyle, ""
	if table {
		var err error
		if doc.Table, err = newImageTable(r); err != nil {
			return err
		}
		style, script = pageStyle+tableStyle, tableScript
	} else {
		for _, image := range r.Images {
			doc.Details = append(doc.Details, newDetail(image))
		}
	}
	doc.Style, doc.Script = template.CSS(style), template.JS(script)
	doc.Policy = fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; img-src data:; base-uri 'none'; form-action 'none'",
		policySource(style), policySource(script))
	return templates().ExecuteTemplate(w, "page.html", doc)
}

// policySource allows exactly this inline text.
func policySource(inline string) string {
	if inline == "" {
		return "'none'"
	}
	// A checkout on Windows may embed CRLF, which a browser hashes as LF.
	sum := sha256.Sum256([]byte(strings.ReplaceAll(inline, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func title(r *matrix.Report, table bool) string {
	subject := count(len(r.Images), "image")
	if names := repositories(r); table && len(names) == 1 {
		subject = names[0]
	} else if len(r.Images) == 1 {
		subject = r.Images[0].Reference
	}
	if r.Site.Name != "" {
		subject += " on " + r.Site.Name
	}
	return subject
}

func repositories(r *matrix.Report) (names []string) {
	for _, image := range r.Images {
		names = append(names, view.Repository(image))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// gateReasons puts the failures first, and joins clusters that share a reason.
func gateReasons(gate *matrix.Gate) []matrix.GateReason {
	if gate == nil {
		return nil
	}
	reasons := view.MergeReasons(gate.Reasons)
	passes := func(r matrix.GateReason) bool { return r.Severity != matrix.Error }
	failures := slices.DeleteFunc(slices.Clone(reasons), passes)
	others := slices.DeleteFunc(reasons, func(r matrix.GateReason) bool { return !passes(r) })
	return append(failures, others...)
}
