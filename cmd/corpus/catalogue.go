package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"
)

//go:embed catalogue.yaml
var catalogueYAML []byte

const catalogueHeader = "# Written by `corpus catalogue` from cmd/corpus/catalogue.yaml. Do not edit.\n"

// catalogueRecipe is catalogue.yaml, which explains its rows.
type catalogueRecipe struct {
	Measured     []releaseSeries `yaml:"measured"`
	Declared     []declaredBuild `yaml:"declared"`
	Channel      string          `yaml:"channel"`
	PyTorchIndex string          `yaml:"pytorch_index"`
}

// catalogueBuild is a row of the catalogue, which matrix/internal/builds reads and explains.
type catalogueBuild struct {
	Package  string    `yaml:"package"`
	Version  string    `yaml:"version"`
	CUDA     string    `yaml:"cuda"`
	CuDNN    string    `yaml:"cudnn,omitempty"`
	Python   string    `yaml:"python,omitempty"`
	Manager  string    `yaml:"manager"`
	Index    string    `yaml:"index,omitempty"`
	Specs    []string  `yaml:"specs,flow"`
	Pins     []string  `yaml:"pins,flow,omitempty"`
	Note     string    `yaml:"note,omitempty"`
	Declared bool      `yaml:"declared,omitempty"`
	Source   string    `yaml:"source"`
	Features []string  `yaml:"features,flow"`
	Support  []support `yaml:"support"`
}

// support is a build's verdict on some GPUs, from a driver on.
type support struct {
	CPU     string   `yaml:"cpu"`
	GPUs    []string `yaml:"gpus"`
	Verdict string   `yaml:"verdict"`
	Driver  string   `yaml:"driver"`
}

// MarshalYAML puts it on one line.
func (s support) MarshalYAML() (any, error) {
	type plain support

	var node yaml.Node
	err := node.Encode(plain(s))
	node.Style = yaml.FlowStyle
	return &node, err
}

func addCatalogueCommands(root *cobra.Command, c *corpus) {
	root.AddCommand(
		&cobra.Command{
			Use:   "catalogue FILE",
			Short: "Scan the frameworks' published builds, and write the catalogue",
			Args:  cobra.ExactArgs(1),
			RunE:  func(cmd *cobra.Command, args []string) error { return c.writeCatalogue(cmd.Context(), args[0]) },
		},
		&cobra.Command{
			Use:   "suggestions",
			Short: "Scan what suggest prints for each built-in site, and compare the verdicts",
			Args:  cobra.NoArgs,
			RunE:  func(cmd *cobra.Command, _ []string) error { return c.verifySuggestions(cmd.Context()) },
		},
		&cobra.Command{
			Use:   "bench-packages SPEC",
			Short: "Time a scan of pypi:SPEC beside its installation with uv",
			Args:  cobra.ExactArgs(1),
			RunE:  func(cmd *cobra.Command, args []string) error { return c.benchPackages(cmd.Context(), args[0]) },
		},
	)
}

func (c *corpus) writeCatalogue(ctx context.Context, path string) error {
	var recipe catalogueRecipe
	if err := yaml.Unmarshal(catalogueYAML, &recipe); err != nil {
		return fmt.Errorf("catalogue.yaml: %w", err)
	}
	m := &measurer{dir: filepath.Join(c.dir, ".catalogue")}

	var builds []catalogueBuild
	for _, series := range recipe.Measured {
		releases, err := series.releases(ctx, recipe.Channel)
		if err != nil {
			return err
		}

		for _, release := range releases {
			measured, err := m.measureWithPins(ctx, series, release)
			if err != nil {
				return fmt.Errorf("%s: %w", strings.Join(release.Specs, " "), err)
			}
			builds = append(builds, measured...)
		}
	}

	for _, declared := range recipe.Declared {
		build, err := m.judgeDeclared(ctx, declared, recipe.PyTorchIndex)
		if err != nil {
			return fmt.Errorf("PyTorch %s for CUDA %s: %w", declared.Version, declared.CUDA, err)
		}
		builds = append(builds, build)
	}

	builds = slices.DeleteFunc(builds, func(b catalogueBuild) bool { return len(b.Support) == 0 })
	log.Printf("%d builds", len(builds))
	return writeBuilds(path, builds)
}

func writeBuilds(path string, builds []catalogueBuild) error {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)

	catalogue := struct {
		Date   string           `yaml:"date"`
		Builds []catalogueBuild `yaml:"builds"`
	}{Date: time.Now().UTC().Format(time.DateOnly), Builds: builds}
	if err := encoder.Encode(catalogue); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(catalogueHeader+text.String()), 0o644)
}
