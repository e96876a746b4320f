package report

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// spreadsheetText keeps a cell from being taken for a formula. Some locales
// split at semicolons, so what follows one must be harmless too.
func spreadsheetText(text string) string {
	pieces := strings.Split(view.Plain(text), ";")
	for i, piece := range pieces {
		if start := strings.TrimLeft(piece, ` "`); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
			pieces[i] = "'" + piece
		}
	}
	return strings.Join(pieces, ";")
}

// writeCSV has a row per image and cluster or, as a table, a column per cluster.
func writeCSV(out *bytes.Buffer, r *matrix.Report, options Options) error {
	columns := view.Columns(r)
	header := []string{"reference", "tags", "digest", "platform", "created", "size_bytes", "contents", "error"}
	perResult := []string{"cluster", "gpu", "compute_capability", "driver", "driver_assumed", "min_driver", "verdict", "reason", "advice", "features"}
	if options.Table {
		perResult = nil
		for _, c := range columns {
			perResult = append(perResult, c.Cluster)
		}
	}
	rows := [][]string{slices.Concat(header, perResult)}
	for _, image := range r.Images {
		created := ""
		if !image.Created.IsZero() {
			created = image.Created.Format(time.RFC3339)
		}
		start := []string{image.Reference, strings.Join(image.Tags, " "), image.Digest, image.Platform, created, strconv.FormatInt(image.Size, 10), view.Headline(image), image.Error}
		if options.Table || image.Error != "" {
			verdicts := make([]string, len(perResult))
			for i := range min(len(columns), len(verdicts)) {
				if result := view.ResultFor(image, columns[i].Cluster); result != nil {
					verdicts[i] = string(result.Verdict)
				}
			}
			rows = append(rows, slices.Concat(start, verdicts))
			continue
		}
		for _, result := range image.Results {
			rows = append(rows, slices.Concat(start, []string{
				result.Cluster, result.GPU, result.ComputeCapability, result.Driver, strconv.FormatBool(result.DriverAssumed), result.MinDriver,
				string(result.Verdict), result.Summary, firstAdvice(result), strings.Join(result.Features, " "),
			}))
		}
	}
	for _, row := range rows {
		for i := range row {
			row[i] = spreadsheetText(row[i])
		}
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func firstAdvice(result matrix.Result) string {
	if len(result.Findings) == 0 || result.Findings[0].Severity == matrix.Note {
		return ""
	}
	return result.Findings[0].Advice
}
