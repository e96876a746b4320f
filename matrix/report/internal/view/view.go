// Package view holds the wording and grouping that all report formats share.
package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Plain spells out what a terminal would act on or what reorders text, so that
// names from an image stay visible text on one line.
func Plain(text string) string {
	var out strings.Builder
	for _, r := range strings.ToValidUTF8(text, "\ufffd") {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		}
	}
	return out.String()
}

var marks = map[matrix.Verdict]string{
	matrix.Runs: "✓", matrix.JIT: "~", matrix.Unknown: "?", matrix.Partial: "!", matrix.CPUOnly: "○", matrix.Fails: "✗",
}

// Mark is a verdict with a sign that does not rely on colour.
func Mark(v matrix.Verdict) string { return marks[v] + " " + string(v) }

// ShortDigest is enough to recognise a digest by.
func ShortDigest(digest string) string { return digest[:min(len(digest), len("sha256:")+12)] }

// Facts are an image's platform, digest and size, as far as they are known.
func Facts(image matrix.Image) []string {
	facts := []string{image.Platform, ShortDigest(image.Digest)}
	if image.Size > 0 {
		facts = append(facts, humanize.Bytes(uint64(image.Size)))
	}
	return slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
}

// Repository is a reference without its tag or digest.
func Repository(image matrix.Image) string {
	name, _, _ := strings.Cut(image.Reference, "@")
	if i := strings.LastIndexByte(name, ':'); i >= 0 && slices.Contains(image.Tags, name[i+1:]) {
		return name[:i]
	}
	return name
}

// ShortGPU drops the brand words that no one says.
func ShortGPU(name string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "GeForce "), "Tesla "), " Generation")
}

// Row is the clusters that have the same card and the same outcome.
type Row struct {
	Clusters []string
	matrix.Result
}

// Rows groups results, from the oldest GPU.
func Rows(results []matrix.Result) (rows []Row) {
	for _, r := range results {
		i := slices.IndexFunc(rows, func(row Row) bool {
			return row.GPU == r.GPU && row.Verdict == r.Verdict && row.Summary == r.Summary && row.Driver == r.Driver && row.Launcher == r.Launcher &&
				slices.Equal(row.Findings, r.Findings)
		})
		if i < 0 {
			i, rows = len(rows), append(rows, Row{Result: r})
		}
		rows[i].Clusters = append(rows[i].Clusters, r.Cluster)
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return CompareVersions(a.ComputeCapability, b.ComputeCapability) })
	return rows
}

// CompareVersions orders dotted numbers.
func CompareVersions(a, b string) int { return version.Parse(a).Compare(version.Parse(b)) }

// Point is a finding with the rows that share it.
type Point struct {
	Rows []Row
	matrix.Finding
}

// Where names a point's GPUs, or says that it is all of them.
func (p Point) Where(all []Row) string {
	if len(p.Rows) == len(all) && len(all) > 1 {
		return "all clusters"
	}
	var names []string
	for _, row := range p.Rows {
		if name := ShortGPU(row.GPU); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// Points lists each finding once, errors first.
func Points(rows []Row) (points []Point) {
	index := map[[3]string]int{}
	for _, row := range rows {
		for _, f := range row.Findings {
			key := [3]string{f.Environment, f.Message, f.Advice}
			if _, seen := index[key]; !seen {
				index[key], points = len(points), append(points, Point{Finding: f})
			}
			points[index[key]].Rows = append(points[index[key]].Rows, row)
		}
	}
	order := []matrix.Severity{matrix.Error, matrix.Warning, matrix.Note}
	slices.SortStableFunc(points, func(a, b Point) int {
		return cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity))
	})
	return points
}

// Targets writes a list compactly, as in "sm_80 86 90 + PTX 90".
func Targets(targets []inventory.Target) string {
	var cubins, ptx []string
	for _, t := range targets {
		if _, number, _ := strings.Cut(t.String(), "_"); t.PTX {
			ptx = append(ptx, number)
		} else {
			cubins = append(cubins, number)
		}
	}
	var parts []string
	if len(cubins) > 0 {
		parts = append(parts, "sm_"+strings.Join(cubins, " "))
	}
	if len(ptx) > 0 {
		parts = append(parts, "compute_"+strings.Join(ptx, " "))
	}
	return strings.Join(parts, ", ")
}

// Contents is a component's targets, or what it is instead.
func Contents(c matrix.Component) string {
	builds := map[string]string{"cpu": "CPU build", "amd": "built for AMD GPUs", "intel": "built for Intel GPUs"}
	return cmp.Or(builds[c.Build], Targets(c.Targets))
}

// IsSoftware is true of frameworks, applications and extensions.
func IsSoftware(c matrix.Component) bool {
	return c.Role == "framework" || c.Role == "application" || c.Role == "extension"
}

// Headline names what an image is for, as in "PyTorch 2.4.0, CUDA 12.1".
func Headline(image matrix.Image) string {
	var parts []string
	cuda := ""
	for _, c := range image.Components {
		if c.Role == "framework" || c.Role == "application" && len(parts) == 0 {
			title := strings.TrimSpace(c.Title + " " + c.Version)
			if c.Build != "" {
				title += " (" + c.Build + ")"
			}
			parts = append(parts, title)
		}
		if c.Used && c.Name == "cuda" {
			cuda = cmp.Or(cuda, version.Parse(c.Version).Cut(2).String())
		} else if c.Used && IsSoftware(c) {
			cuda = cmp.Or(cuda, c.BuiltAgainst["cuda"])
		}
	}
	if parts = slices.Compact(parts); cuda != "" {
		parts = append(parts[:min(len(parts), 4)], "CUDA "+cuda)
	}
	return strings.Join(parts, ", ")
}

// AssumedDrivers words what was assumed, or is empty.
func AssumedDrivers(results []matrix.Result) string {
	newest, lastBranches := "", map[string][]string{}
	for _, r := range results {
		if r.DriverAssumed && !slices.Contains(lastBranches[r.Driver], r.Architecture) {
			newest, lastBranches[r.Driver] = max(newest, r.Driver), append(lastBranches[r.Driver], r.Architecture)
		}
	}
	if newest == "" {
		return ""
	}
	text := "Assumed driver: the newest for each GPU, branch " + newest
	for _, branch := range slices.Sorted(maps.Keys(lastBranches)) {
		if branch != newest {
			text += fmt.Sprintf(" (%s for %s)", branch, strings.Join(slices.Sorted(slices.Values(lastBranches[branch])), ", "))
		}
	}
	return text + ". Give yours with --driver."
}

// MergeReasons joins the clusters that a gate names for the same reason.
func MergeReasons(reasons []matrix.GateReason) (merged []matrix.GateReason) {
	index := map[matrix.GateReason]int{}
	for _, reason := range reasons {
		key := reason
		key.Cluster = ""
		if i, seen := index[key]; seen && reason.Cluster != "" {
			merged[i].Cluster += ", " + reason.Cluster
			continue
		}
		index[key], merged = len(merged), append(merged, reason)
	}
	return merged
}

// Columns are the clusters of a report, in the site's order.
func Columns(report *matrix.Report) (columns []matrix.Result) {
	seen := map[string]bool{}
	for _, image := range report.Images {
		for _, r := range image.Results {
			if !seen[r.Cluster] {
				seen[r.Cluster], columns = true, append(columns, r)
			}
		}
	}
	return columns
}

// ResultFor returns nil where another platform answers for the cluster.
func ResultFor(image matrix.Image, cluster string) *matrix.Result {
	if i := slices.IndexFunc(image.Results, func(r matrix.Result) bool { return r.Cluster == cluster }); i >= 0 {
		return &image.Results[i]
	}
	return nil
}
