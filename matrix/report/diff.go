package report

import (
	"bytes"
	"fmt"
	"io"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/changes"
	"github.com/gpucompat/gpucompat/matrix/report/internal/page"
)

// Pair is the same image judged twice, or two images judged alike. Each side
// holds all the platforms of one input.
type Pair struct{ From, To []matrix.Image }

// Diff is pairs of images, with what the totals need to know besides.
type Diff struct {
	Pairs []Pair
	// NotScanned are the images that have an Error on either side.
	NotScanned []matrix.Image
	// OnlyBefore and OnlyAfter name the images that one side lacks.
	OnlyBefore, OnlyAfter []string

	// Site names the first side's, and the others say how the second side's differs.
	Site, ToSite, ToDriver string
	// AddedGPUs are the names of their clusters.
	AddedGPUs []string

	Tool matrix.Tool
}

// WriteDiff writes a Diff that has only these pairs.
func (f Format) WriteDiff(w io.Writer, pairs []Pair, options Options) error {
	return Diff{Pairs: pairs}.Write(w, f, options)
}

// Write writes the clusters gained and lost, and the changes of components behind them, as text, markdown,
// html, csv or json. For many images or a change to the site, the first three start with totals.
func (d Diff) Write(w io.Writer, f Format, options Options) error {
	write, ok := diffFormats[f.Name]
	if !ok {
		return fmt.Errorf("a diff cannot be written as %s; use text, markdown, html, csv or json", f.Name)
	}

	var out bytes.Buffer
	if err := write(&out, d.compare(), options); err != nil {
		return err
	}

	_, err := out.WriteTo(w)
	return err
}

var diffFormats = map[string]func(*bytes.Buffer, changes.Diff, Options) error{
	"text":     writeDiffText,
	"markdown": writeDiffMarkdown,
	"html":     writeDiffHTML,
	"csv":      writeDiffCSV,
	"json":     writeDiffJSON,
}

func (d Diff) compare() changes.Diff {
	comparisons := []changes.Comparison{}
	for _, p := range d.Pairs {
		if len(p.From) > 0 && len(p.To) > 0 {
			comparisons = append(comparisons, changes.Compare(p.From, p.To))
		}
	}

	return changes.Diff{
		Comparisons: comparisons,
		NotScanned:  d.NotScanned,
		OnlyBefore:  d.OnlyBefore,
		OnlyAfter:   d.OnlyAfter,
		Site:        d.Site,
		ToSite:      d.ToSite,
		ToDriver:    d.ToDriver,
		AddedGPUs:   d.AddedGPUs,
		Tool:        d.Tool,
	}
}

type diffDocument struct {
	Comparisons []changes.Comparison `json:"comparisons"`
	Schema      int                  `json:"schema"`
}

func writeDiffJSON(out *bytes.Buffer, d changes.Diff, _ Options) error {
	return encodeJSON(out, diffDocument{Comparisons: d.Comparisons, Schema: 1})
}

func writeDiffHTML(out *bytes.Buffer, d changes.Diff, _ Options) error { return page.WriteDiff(out, d) }
