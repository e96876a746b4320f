package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

//go:embed catalogue.yaml
var catalogueYAML []byte

const catalogueHeader = "# Written by `corpus catalogue` from cmd/corpus/catalogue.yaml. Do not edit.\n"

// catalogueSources is catalogue.yaml, which explains its rows.
type catalogueSources struct {
	Measured     []releaseSeries     `yaml:"measured"`
	Declared     []declaredBuild     `yaml:"declared"`
	Channel      string              `yaml:"channel"`
	PyTorchIndex string              `yaml:"pytorch_index"`
	OnIndex      []string            `yaml:"on_pytorch_index"`
	Brings       map[string][]string `yaml:"brings"`
}

// catalogueBuild is a row of the catalogue, which matrix/internal/builds reads and explains.
type catalogueBuild struct {
	Package  string    `yaml:"package"`
	Version  string    `yaml:"version"`
	CUDA     string    `yaml:"cuda"`
	CuDNN    string    `yaml:"cudnn,omitempty"`
	Python   string    `yaml:"python,omitempty"`
	Pythons  string    `yaml:"pythons"`
	Glibc    int       `yaml:"glibc,omitempty"`
	Manager  string    `yaml:"manager"`
	Index    string    `yaml:"index,omitempty"`
	Specs    []string  `yaml:"specs,flow"`
	Pins     []string  `yaml:"pins,flow,omitempty"`
	Requires []string  `yaml:"requires,flow,omitempty"`
	Note     string    `yaml:"note,omitempty"`
	Declared bool      `yaml:"declared,omitempty"`
	Source   string    `yaml:"source"`
	Features []string  `yaml:"features,flow"`
	Support  []support `yaml:"support"`

	Companions []companion `yaml:"companions,omitempty"`

	// minors are the Pythons that a channel has it for.
	minors []int
}

// support is a build's verdict on some GPUs, from a driver on.
type support struct {
	CPU     string   `yaml:"cpu"`
	GPUs    []string `yaml:"gpus"`
	Verdict string   `yaml:"verdict"`
	Driver  string   `yaml:"driver"`
}

func (s support) equals(other support) bool { return reflect.DeepEqual(s, other) }

// MarshalYAML puts it on one line.
func (s support) MarshalYAML() (any, error) {
	type plain support

	var node yaml.Node
	err := node.Encode(plain(s))
	node.Style = yaml.FlowStyle
	return &node, err
}

// writeCatalogue measures every build that catalogue.yaml asks for, and writes them to path.
func (c *corpus) writeCatalogue(ctx context.Context, path string) error {
	var sources catalogueSources
	if err := yaml.Unmarshal(catalogueYAML, &sources); err != nil {
		return fmt.Errorf("catalogue.yaml: %w", err)
	}
	m := &measurer{dir: filepath.Join(c.dir, ".catalogue"), requirements: map[string][]string{}}

	var builds []catalogueBuild
	for _, series := range sources.Measured {
		measured, err := m.measureSeries(ctx, series, sources.Channel)
		if err != nil {
			return err
		}
		builds = append(builds, measured...)
	}

	for _, declared := range sources.Declared {
		for _, version := range declared.Versions {
			i := slices.IndexFunc(builds, func(b catalogueBuild) bool { return b.Specs[0] == "torch=="+version })
			if i < 0 {
				return fmt.Errorf("PyTorch %s is declared, but not on PyPI", version)
			}

			build, err := m.judgeDeclared(ctx, declared, builds[i], sources.PyTorchIndex)
			if err != nil {
				return fmt.Errorf("PyTorch %s for CUDA %s: %w", version, declared.CUDA, err)
			}
			build.Companions = declaredCompanions(build, builds[i], builds, sources.OnIndex)
			builds = append(builds, build)
		}
	}

	log.Printf("%d builds", len(builds))
	return writeBuilds(path, sources, builds)
}

// measureSeries returns those of a series' builds that are of use on some GPU.
func (m *measurer) measureSeries(ctx context.Context, series releaseSeries, channel string) ([]catalogueBuild, error) {
	releases, err := m.releasesOf(ctx, series, channel)
	if err != nil {
		return nil, err
	}

	var builds []catalogueBuild
	for _, release := range releases {
		measured, err := m.measureWithPins(ctx, series, release)
		for _, build := range measured {
			if len(build.Support) > 0 && err == nil {
				err = m.addCompanions(ctx, series, &build)
				builds = append(builds, build)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", strings.Join(release.Specs, " "), err)
		}
	}
	return builds, nil
}

func writeBuilds(path string, sources catalogueSources, builds []catalogueBuild) error {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)

	catalogue := struct {
		Date    string              `yaml:"date"`
		Channel string              `yaml:"channel"`
		Brings  map[string][]string `yaml:"brings"`
		Builds  []catalogueBuild    `yaml:"builds"`
	}{Date: time.Now().UTC().Format(time.DateOnly), Channel: sources.Channel, Brings: sources.Brings, Builds: builds}
	if err := encoder.Encode(catalogue); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(catalogueHeader+text.String()), 0o644)
}
