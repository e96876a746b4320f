package report

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

var (
	markdownSigns = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`, "!", `\!`, "{", `\{`,
		"&", "&amp;", "<", "&lt;", ">", "&gt;",
		// A word joiner keeps a forge from making a mention or a link.
		"@", "@&#8288;", "://", ":&#8288;//", "www.", "www&#8288;.",
	)
	// An underscore inside a word, as in sm_80, starts no emphasis.
	looseUnderscore = regexp.MustCompile(`(^|[^\pL\pN_])_+|_+($|[^\pL\pN_])`)
)

func markdownText(text string) string {
	return looseUnderscore.ReplaceAllStringFunc(markdownSigns.Replace(view.Plain(text)), func(match string) string {
		return strings.ReplaceAll(match, "_", `\_`)
	})
}

type markdown struct{ out *bytes.Buffer }

// printf escapes its arguments, and not its format.
func (m markdown) printf(format string, args ...string) {
	escaped := make([]any, len(args))
	for i, arg := range args {
		escaped[i] = markdownText(arg)
	}
	fmt.Fprintf(m.out, format, escaped...)
}

func (m markdown) row(texts ...string) { m.printf(strings.Repeat("| %s ", len(texts))+"|\n", texts...) }

func (m markdown) header(texts ...string) {
	m.row(texts...)
	m.out.WriteString(strings.Repeat("|---", len(texts)) + "|\n")
}

func writeMarkdown(out *bytes.Buffer, r *matrix.Report, options Options) error {
	m := markdown{out}
	if r.Gate != nil {
		m.gate(r.Gate)
	}
	var results []matrix.Result
	for _, image := range r.Images {
		if results = append(results, image.Results...); !options.Table {
			m.image(image)
		}
	}
	if options.Table {
		m.matrix(r)
	}
	m.printf("%s\n", strings.TrimSpace(fmt.Sprintf("%s Judged by gpucompat %s with data of %s.", view.AssumedDrivers(results), r.Tool.Version, r.Tool.DataVersion)))
	return nil
}

func (m markdown) gate(gate *matrix.Gate) {
	m.printf("## GPU compatibility gate: %s\n\n", map[bool]string{true: "passed", false: "failed"}[gate.Passed])
	for _, reason := range view.MergeReasons(gate.Reasons) {
		m.printf("- **%s** %s\n", string(reason.Severity), strings.TrimSpace(reasonText(reason)+". "+reason.Advice))
	}
	m.printf("\n")
}

func (m markdown) image(image matrix.Image) {
	m.printf("## %s\n\n", image.Reference)
	if image.Error != "" {
		m.printf("**Not scanned:** %s\n\n", image.Error)
		return
	}
	m.printf("Platform %s\n\n", strings.TrimSuffix(strings.Join(append(view.Facts(image), view.Headline(image)), " · "), " · "))
	rows := view.Rows(image.Results)
	m.header("Cluster", "GPU", "CC", "Min. driver", "Verdict", "Why", "Features")
	for _, row := range rows {
		m.row(strings.Join(row.Clusters, ", "), view.ShortGPU(row.GPU), row.ComputeCapability, row.MinDriver, view.Mark(row.Verdict), row.Summary, strings.Join(row.Features, ", "))
	}
	m.printf("\n")
	if points := view.Points(rows); len(points) > 0 {
		for _, p := range points {
			m.printf("- **%s** (%s): %s\n", string(p.Severity), p.Where(rows), strings.TrimSpace(p.Message+". "+p.Advice))
		}
		m.printf("\n")
	}
	if len(image.Components) == 0 {
		return
	}
	m.header("Component", "Version", "Environment", "Built for", "Counts")
	for _, c := range image.Components {
		m.row(c.Title, c.Version, c.Environment, view.Contents(c), map[bool]string{true: "yes", false: "no"}[c.Used])
	}
	m.printf("\n")
}

func (m markdown) matrix(r *matrix.Report) {
	columns := view.Columns(r)
	header := []string{"Tags", "Digest", "Contents"}
	for _, c := range columns {
		header = append(header, fmt.Sprintf("%s (%s)", c.Cluster, view.ShortGPU(c.GPU)))
	}
	for i, image := range r.Images {
		if name := view.Repository(image); i == 0 || name != view.Repository(r.Images[i-1]) {
			m.printf(strings.Repeat("\n", min(i, 1))+"## %s\n\n", name)
			m.header(header...)
		}
		row := []string{rowName(r, image, len(image.Tags)), view.ShortDigest(image.Digest), view.Headline(image)}
		if image.Error != "" {
			row[2] = "not scanned: " + image.Error
		}
		for _, c := range columns {
			verdict := ""
			if result := view.ResultFor(image, c.Cluster); result != nil {
				verdict = view.Mark(result.Verdict)
			}
			row = append(row, cmp.Or(verdict, "-"))
		}
		m.row(row...)
	}
	m.printf("\n")
}
