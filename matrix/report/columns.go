package report

import (
	"regexp"
	"slices"
	"strings"
)

const (
	// maxColumn keeps one long name from pushing every row off the screen.
	maxColumn = 60
	// minColumn is as narrow as a column is made to fit a terminal.
	minColumn = 8
	columnGap = 2

	// With less room than this beside a row, its sentence goes under it.
	minSentenceColumn = 40
	sentenceIndent    = "    "
)

// table aligns columns, and leaves out those that are empty throughout. A row's last
// cell is its sentence, which may be long and does not widen its column. A row whose
// cells must all line up ends with an empty one.
//
// On a terminal the widest columns are narrowed until the table fits, and their cells wrap.
func (t terminal) table(indent string, rows [][]cell) {
	widths := columnWidths(rows)
	for !t.fits(len(indent) + tableWidth(widths)) {
		widest := slices.Index(widths, slices.Max(widths))
		if widths[widest] <= minColumn {
			t.list(indent, rows)
			return
		}
		widths[widest]--
	}

	for _, row := range rows {
		t.row(indent, row, widths)
	}
}

// columnWidths does not count the rows' sentences.
func columnWidths(rows [][]cell) []int {
	var widths []int
	for _, row := range rows {
		for i := range len(row) - 1 {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(row[i].width(), maxColumn))
		}
	}
	return widths
}

// tableWidth is that of some columns with the gaps between them.
func tableWidth(widths []int) int {
	total := 0
	for _, width := range widths {
		if width > 0 {
			total += width + columnGap
		}
	}
	return max(total-columnGap, 0)
}

func (t terminal) row(indent string, row []cell, widths []int) {
	cells, sentence := row[:len(row)-1], row[len(row)-1]
	widths = widths[:len(cells)]

	var columns [][][]cell
	for i, c := range cells {
		columns = append(columns, t.cellLines(c, itemsOfList, widths[i]))
	}

	start := len(indent)
	if width := tableWidth(widths); width > 0 {
		start += width + columnGap
	}

	isBeside := t.fitsBeside(start, sentence) || len(cells) == 0
	if isBeside {
		columns = append(columns, t.cellLines(sentence, wordsOfProse, t.width-start))
	}
	t.sideBySide(indent, columns, widths)

	if !isBeside && sentence.text != "" {
		t.paragraph(indent+sentenceIndent, indent+sentenceIndent, sentence)
	}
}

// fitsBeside reports whether a sentence can start at a column, if need be on several lines.
func (t terminal) fitsBeside(start int, sentence cell) bool {
	return t.fits(start+sentence.width()) || t.width-start >= minSentenceColumn
}

func (t terminal) cellLines(c cell, words *regexp.Regexp, width int) [][]cell {
	if t.width == 0 || c.width() <= width {
		return [][]cell{{c}}
	}
	return wrap([]cell{c}, words, width, width)
}

// sideBySide writes the lines of each column. One column more than there are widths is the sentence.
func (t terminal) sideBySide(indent string, columns [][][]cell, widths []int) {
	height := 0
	for _, lines := range columns {
		height = max(height, len(lines))
	}

	for y := range height {
		line := indent
		for x, lines := range columns {
			var cells []cell
			if y < len(lines) {
				cells = lines[y]
			}

			line += t.paintAll(cells)
			if x < len(widths) && widths[x] > 0 {
				line += strings.Repeat(" ", max(widths[x]-widthOf(cells), 0)+columnGap)
			}
		}
		t.out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

// list is for a terminal that is too narrow for columns: each row is a paragraph.
func (t terminal) list(indent string, rows [][]cell) {
	for _, row := range rows {
		var cells []cell
		for _, c := range row {
			if c.text != "" {
				cells = append(cells, c, plainCell("  "))
			}
		}
		t.paragraph(indent, indent+sentenceIndent, cells[:max(len(cells)-1, 0)]...)
	}
}
