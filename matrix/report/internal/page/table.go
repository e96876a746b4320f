package page

import (
	"encoding/json"
	"html/template"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// maxRowTags keeps rows low. The detail and the search have all tags.
const maxRowTags = 3

// breakAtCommas keeps a version on the line of its name.
var breakAtCommas = strings.NewReplacer(", ", ", ", " ", "\u00a0")

type imageTable struct {
	Columns        []matrix.Result
	Rows           []tableRow
	AssumedDrivers string
	// Data is a tableData as JSON.
	Data template.JS
}

type tableRow struct {
	matrix.Image
	// Repository and OwnPlatform are empty where all rows have the same.
	Repository, OwnPlatform string
	Name, Date, Contents    string
	MoreTags                int
	// Verdicts has one per column, empty where another platform answers.
	Verdicts []matrix.Verdict
}

// tableData is what table.js filters by and builds details from. The tags of
// a repository say mostly the same, so each line of markup is stored once.
type tableData struct {
	Lines []string  `json:"lines"`
	Rows  []rowData `json:"rows"`

	lineIndex map[string]int
}

type rowData struct {
	Text string `json:"text"`
	// Software holds pairs of title and version.
	Software [][2]string `json:"software"`
	// Detail holds runs of Lines, each as its start and its length.
	Detail []int `json:"detail"`
}

func newImageTable(r *matrix.Report) (*imageTable, error) {
	table := &imageTable{Columns: view.Columns(r)}
	data := tableData{Lines: []string{}, Rows: []rowData{}, lineIndex: map[string]int{}}
	severalRepositories := len(repositories(r)) > 1
	platforms := map[string]bool{}
	var results []matrix.Result
	for _, image := range r.Images {
		if results = append(results, image.Results...); image.Platform != "" {
			platforms[image.Platform] = true
		}
	}
	for _, image := range r.Images {
		row := newTableRow(image, table.Columns)
		if severalRepositories && len(image.Tags) > 0 {
			row.Repository = view.Repository(image)
		}
		if len(platforms) > 1 {
			row.OwnPlatform = image.Platform
		}
		table.Rows = append(table.Rows, row)
		if err := data.add(image); err != nil {
			return nil, err
		}
	}
	// Marshal escapes "<", so nothing in the data can end its script element.
	encoded, err := json.Marshal(data)
	table.Data, table.AssumedDrivers = template.JS(encoded), view.AssumedDrivers(results)
	return table, err
}

func newTableRow(image matrix.Image, columns []matrix.Result) tableRow {
	row := tableRow{Image: image, Name: image.Reference, Date: createdOn(image), Verdicts: make([]matrix.Verdict, len(columns))}
	row.Contents = breakAtCommas.Replace(view.Headline(image))
	if shown := min(len(image.Tags), maxRowTags); shown > 0 {
		row.Name, row.MoreTags = strings.Join(image.Tags[:shown], ", "), len(image.Tags)-shown
	}
	for i, column := range columns {
		if result := view.ResultFor(image, column.Cluster); result != nil {
			row.Verdicts[i] = result.Verdict
		}
	}
	return row
}

func (d *tableData) add(image matrix.Image) error {
	var markup strings.Builder
	if err := templates().ExecuteTemplate(&markup, "image", newDetail(image)); err != nil {
		return err
	}
	row := rowData{Software: [][2]string{}, Detail: d.runsOf(markup.String())}
	words := slices.Concat(image.Tags, []string{image.Reference, image.Digest, image.Platform, createdOn(image), view.Headline(image), image.Error})
	for _, c := range image.Components {
		switch c.Role {
		case "framework", "application":
			row.Software = append(row.Software, [2]string{view.Plain(c.Title), view.Plain(c.Version)})
		case "extension":
			words = append(words, c.Title, c.Version)
		}
	}
	row.Text = strings.ToLower(view.Plain(strings.Join(words, " ")))
	d.Rows = append(d.Rows, row)
	return nil
}

func (d *tableData) runsOf(markup string) (runs []int) {
	for line := range strings.Lines(markup) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		index, known := d.lineIndex[line]
		if !known {
			// A copy, or one new line would keep all of its image's markup alive.
			line = strings.Clone(line)
			index, d.Lines = len(d.Lines), append(d.Lines, line)
			d.lineIndex[line] = index
		}
		if n := len(runs); n > 0 && runs[n-2]+runs[n-1] == index {
			runs[n-1]++
		} else {
			runs = append(runs, index, 1)
		}
	}
	return runs
}

// WidthAfterName counts the contents and the clusters.
func (t *imageTable) WidthAfterName() int { return len(t.Columns) + 1 }
