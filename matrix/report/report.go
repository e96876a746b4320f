// Package report writes a matrix.Report for people, CI systems and schedulers.
// Text from an image stays text in every format.
package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/userfile"
	"github.com/gpucompat/gpucompat/matrix/report/internal/page"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// ErrNothingFits comes from a scheduler's format when there is no cluster to name.
var ErrNothingFits = errors.New("nothing fits")

// Options adjust a format. The zero value gives plain output per image.
type Options struct {
	// Color adds a terminal's colours to text.
	Color bool
	// Table writes one row per image, for many images.
	Table bool
	// Explain adds the evidence behind each verdict to text.
	Explain bool
	// Allow lists the verdicts besides runs that count as fitting.
	Allow []matrix.Verdict
}

func (o Options) fits(v matrix.Verdict) bool { return v == matrix.Runs || slices.Contains(o.Allow, v) }

// Format is a way to write a report.
type Format struct {
	// Name is as -o takes it, and Extension is for a file, with its dot.
	Name, Extension string

	write func(*bytes.Buffer, *matrix.Report, Options) error
}

var formats = []Format{
	{"text", ".txt", writeText},
	{"json", ".json", writeJSON},
	{"markdown", ".md", writeMarkdown},
	{"html", ".html", func(out *bytes.Buffer, r *matrix.Report, o Options) error { return page.Write(out, r, o.Table) }},
	{"csv", ".csv", writeCSV},
	{"junit", ".xml", writeJUnit},
	{"github", ".github.txt", writeAnnotations},
	{"slurm", ".slurm.txt", writeSlurm},
	{"kubernetes", ".kubernetes.yaml", writeKubernetes},
	{"jupyterhub", ".jupyterhub.json", writeJupyterHub},
}

// Formats returns all of them.
func Formats() []Format { return slices.Clone(formats) }

// FormatNamed takes a name in any letter case.
func FormatNamed(name string) (Format, error) {
	var names []string
	for _, f := range formats {
		if strings.EqualFold(f.Name, name) || strings.EqualFold(f.Extension, "."+name) {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return Format{}, fmt.Errorf("unknown format %q; %s", name, userfile.Choices(name, names))
}

// Write writes all of a report or, on an error, none of it.
func (f Format) Write(w io.Writer, r *matrix.Report, options Options) error {
	if f.write == nil {
		return errors.New("no format; get one from FormatNamed")
	}
	var out bytes.Buffer
	if err := f.write(&out, r, options); err != nil {
		return err
	}
	_, err := out.WriteTo(w)
	return err
}

// Plain makes untrusted text safe to print on a terminal, as one line.
func Plain(text string) string { return view.Plain(text) }

func writeJSON(out *bytes.Buffer, r *matrix.Report, _ Options) error { return encodeJSON(out, r) }

// encodeJSON also escapes the controls that encoding/json lets through.
func encodeJSON(out *bytes.Buffer, value any) error {
	var raw bytes.Buffer
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	data := raw.Bytes()
	for {
		i := bytes.IndexFunc(data, func(r rune) bool { return r >= 0x7f && r <= 0xffff && !unicode.IsGraphic(r) })
		if i < 0 {
			out.Write(data)
			return nil
		}
		r, size := utf8.DecodeRune(data[i:])
		fmt.Fprintf(out, `%s\u%04x`, data[:i], r)
		data = data[i+size:]
	}
}
