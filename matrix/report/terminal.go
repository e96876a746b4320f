package report

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// Styles, as parameters of the SGR escape sequence.
const (
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
)

var verdictStyles = map[matrix.Verdict]string{
	matrix.Runs: green, matrix.JIT: yellow, matrix.Unknown: yellow, matrix.Partial: yellow, matrix.CPUOnly: red, matrix.Fails: red,
}

// terminal is the only way text reaches the text format, so it is the one place
// that makes it plain.
type terminal struct {
	out   *bytes.Buffer
	color bool
}

type cell struct{ text, style string }

func cells(style string, texts ...string) (row []cell) {
	for _, text := range texts {
		row = append(row, cell{text, style})
	}
	return row
}

func verdictCell(v matrix.Verdict) cell { return cell{view.Mark(v), verdictStyles[v]} }

func (t terminal) paint(c cell) string {
	if t.color && c.style != "" && c.text != "" {
		return "\x1b[" + c.style + "m" + view.Plain(c.text) + "\x1b[0m"
	}
	return view.Plain(c.text)
}

func (t terminal) line(style, format string, args ...any) {
	t.out.WriteString(t.paint(cell{fmt.Sprintf(format, args...), style}) + "\n")
}

func (t terminal) blank() { t.out.WriteByte('\n') }

// maxColumn keeps one long name from pushing every row off the screen.
const maxColumn = 60

// table aligns columns. A row's last cell does not widen its column.
func (t terminal) table(indent string, rows [][]cell) {
	widths := map[int]int{}
	width := func(c cell) int { return runewidth.StringWidth(view.Plain(c.text)) }
	for _, row := range rows {
		for i, c := range row[:max(len(row)-1, 0)] {
			widths[i] = max(widths[i], min(width(c), maxColumn))
		}
	}
	for _, row := range rows {
		line := indent
		for i, c := range row {
			if widths[i] > 0 || i == len(row)-1 {
				line += t.paint(c) + strings.Repeat(" ", max(widths[i]-width(c), 0)+2)
			}
		}
		t.out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}
