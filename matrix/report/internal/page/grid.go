package page

import (
	"cmp"
	"slices"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

// grid sets the components that count against the site's GPU generations.
type grid struct {
	Columns      []generation
	Environments []gridEnvironment
}

// generation is the clusters of one compute capability.
type generation struct {
	Capability, Architecture string
	Clusters                 []string
	// Verdict is the worst of the clusters', and Varies says that they differ.
	Verdict matrix.Verdict
	Varies  bool
}

type gridEnvironment struct {
	Path  string
	Leads bool
	Rows  []gridRow
}

type gridRow struct {
	matrix.Component
	Cells []gridCell
	index int
}

// gridCell has no Support where the component is not loaded.
type gridCell struct {
	Support matrix.Support
	Target  string
	// Varies says that another cluster of this generation does better, as one
	// with a newer driver may.
	Varies bool
	// Harmless marks a shortfall that the verdict does not share.
	Harmless bool
}

var supportsFromWorst = []matrix.Support{matrix.None, matrix.Unreadable, matrix.ThroughPTX, matrix.Native}

func newGrid(image matrix.Image) (g grid) {
	results := slices.Clone(image.Results)
	slices.SortStableFunc(results, func(a, b matrix.Result) int { return view.CompareVersions(a.ComputeCapability, b.ComputeCapability) })
	columnOf := make([]int, len(results))
	for i, r := range results {
		if i == 0 || r.ComputeCapability != results[i-1].ComputeCapability {
			g.Columns = append(g.Columns, generation{Capability: r.ComputeCapability, Architecture: r.Architecture, Verdict: r.Verdict})
		}
		columnOf[i] = len(g.Columns) - 1
		g.Columns[columnOf[i]].add(r)
	}
	for i, r := range results {
		for _, s := range r.Components {
			if s.Index >= 0 && s.Index < len(image.Components) {
				g.environment(r, s.Environment).row(image, s.Index, len(g.Columns)).Cells[columnOf[i]].add(s, r.Verdict)
			}
		}
	}
	var leading, others []gridEnvironment
	for _, env := range g.Environments {
		slices.SortFunc(env.Rows, func(a, b gridRow) int { return cmp.Compare(a.index, b.index) })
		if env.Leads {
			leading = append(leading, env)
		} else {
			others = append(others, env)
		}
	}
	g.Environments = append(leading, others...)
	return g
}

// Width counts the column of names too.
func (g grid) Width() int { return len(g.Columns) + 1 }

// HasHarmless says whether the grid needs its footnote.
func (g grid) HasHarmless() bool {
	for _, env := range g.Environments {
		for _, row := range env.Rows {
			if slices.ContainsFunc(row.Cells, func(c gridCell) bool { return c.Harmless }) {
				return true
			}
		}
	}
	return false
}

func (g *grid) environment(r matrix.Result, path string) *gridEnvironment {
	i := slices.IndexFunc(g.Environments, func(env gridEnvironment) bool { return env.Path == path })
	if i < 0 {
		leads := slices.ContainsFunc(r.Environments, func(env matrix.EnvironmentVerdict) bool { return env.Path == path && env.Leads })
		i, g.Environments = len(g.Environments), append(g.Environments, gridEnvironment{Path: path, Leads: leads})
	}
	return &g.Environments[i]
}

func (env *gridEnvironment) row(image matrix.Image, index, columns int) *gridRow {
	i := slices.IndexFunc(env.Rows, func(row gridRow) bool { return row.index == index })
	if i < 0 {
		i, env.Rows = len(env.Rows), append(env.Rows, gridRow{image.Components[index], make([]gridCell, columns), index})
	}
	return &env.Rows[i]
}

func (g *generation) add(r matrix.Result) {
	g.Clusters, g.Varies = append(g.Clusters, r.Cluster), g.Varies || r.Verdict != g.Verdict
	if r.Verdict.WorseThan(g.Verdict) {
		g.Verdict = r.Verdict
	}
}

func (c *gridCell) add(s matrix.ComponentSupport, verdict matrix.Verdict) {
	c.Varies = c.Varies || c.Support != "" && c.Support != s.Support
	if c.Support == "" || slices.Index(supportsFromWorst, s.Support) < slices.Index(supportsFromWorst, c.Support) {
		c.Support, c.Target, c.Harmless = s.Support, s.Target, true
	}
	if s.Support == c.Support {
		c.Harmless = c.Harmless && s.Support != matrix.Native &&
			(s.Optional || verdict == matrix.Runs || verdict == matrix.JIT && s.Support != matrix.ThroughPTX)
	}
}
