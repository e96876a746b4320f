package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

const (
	// maxFiles is per component, whose files come largest first.
	maxFiles = 25
	// maxStep cuts the build steps that inline a whole script.
	maxStep = 300
)

type evidence struct {
	Used, Unused []component
	Nsight       []string
}

type component struct {
	matrix.Component
	Declared  string
	BuiltWith []string
	Layers    []layerFiles
	MoreFiles int
}

// layerFiles is the files of a component that one layer brought.
type layerFiles struct {
	inventory.Layer
	// Number counts from 1, and is 0 where the source has no layers.
	Number int
	Files  []file
}

type file struct {
	Path string
	// Unserved lists the capabilities that need this file and find no code in it.
	Unserved []string
}

func newEvidence(image matrix.Image) (e evidence) {
	unserved := unservedCapabilities(image.Results)
	for _, c := range image.Components {
		if strings.HasPrefix(c.Name, "nsight-") {
			e.Nsight = append(e.Nsight, strings.TrimSpace(c.Title+" "+c.Version))
		}
		if c.Used || view.IsSoftware(c) {
			e.Used = append(e.Used, newComponent(image, c, unserved))
		} else {
			e.Unused = append(e.Unused, newComponent(image, c, unserved))
		}
	}
	e.Nsight = slices.Compact(e.Nsight)
	return e
}

func newComponent(image matrix.Image, c matrix.Component, unserved map[string][]string) component {
	out := component{Component: c, Declared: view.Targets(c.DeclaredTargets)}
	titles := map[string]string{"cuda": "CUDA", "cudnn": "cuDNN"}
	for _, name := range slices.Sorted(maps.Keys(c.BuiltAgainst)) {
		out.BuiltWith = append(out.BuiltWith, cmp.Or(titles[name], name)+" "+c.BuiltAgainst[name])
	}
	shown := c.Files[:min(len(c.Files), maxFiles)]
	out.MoreFiles = len(c.Files) - len(shown)
	for _, f := range shown {
		i := slices.IndexFunc(out.Layers, func(l layerFiles) bool { return l.Digest == f.Layer })
		if i < 0 {
			i, out.Layers = len(out.Layers), append(out.Layers, layerOf(image, f.Layer))
		}
		out.Layers[i].Files = append(out.Layers[i].Files, file{f.Path, unserved[f.Path]})
	}
	return out
}

func layerOf(image matrix.Image, digest string) layerFiles {
	out := layerFiles{Layer: inventory.Layer{Digest: digest}}
	if image.Inventory == nil || digest == "" {
		return out
	}
	if i := slices.IndexFunc(image.Inventory.Layers, func(l inventory.Layer) bool { return l.Digest == digest }); i >= 0 {
		out.Layer, out.Number = image.Inventory.Layers[i], i+1
	}
	if step := []rune(strings.Join(strings.Fields(out.Step), " ")); len(step) > maxStep {
		out.Step = string(step[:maxStep]) + "…"
	} else {
		out.Step = string(step)
	}
	return out
}

// unservedCapabilities is keyed by path.
func unservedCapabilities(results []matrix.Result) map[string][]string {
	unserved := map[string][]string{}
	for _, r := range results {
		for _, c := range r.Components {
			for _, f := range c.Files {
				if f.Support == matrix.None && !f.Optional && !slices.Contains(unserved[f.Path], r.ComputeCapability) {
					unserved[f.Path] = append(unserved[f.Path], r.ComputeCapability)
				}
			}
		}
	}
	for _, capabilities := range unserved {
		slices.SortFunc(capabilities, view.CompareVersions)
	}
	return unserved
}
