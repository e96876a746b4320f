package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/siteimport"
)

func newSite(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use: "site", Short: "List, show and import sites",
		Args: takes(0, 0, "list, show or import"), RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use: "list", Short: "List the built-in sites",
		Args: takes(0, 0, "no arguments"), RunE: func(*cobra.Command, []string) error { return listSites(s.out) },
	}, &cobra.Command{
		Use: "show NAME|FILE", Short: "Check a site, and print it as a site file with each card's compute capability",
		ValidArgs: matrix.Presets(),
		Args:      takes(1, 1, "a site's name or file"), RunE: func(_ *cobra.Command, args []string) error { return showSite(s.out, args[0]) },
	}, &cobra.Command{
		Use: "import FILE...|-", Short: "Make a site file from Slurm's, Kubernetes' or nvidia-smi's output",
		Example: `  sinfo -N -o "%N %P %G %f" | gpucompat site import - > site.yaml
  kubectl get nodes -o json | gpucompat site import - > site.yaml
  gpucompat site import /etc/slurm/slurm.conf /etc/slurm/gres.conf`,
		Args: takes(1, -1, "one or more files, or - for stdin"), RunE: func(_ *cobra.Command, args []string) error { return importSite(s, args) },
	})
	return cmd
}

func listSites(w io.Writer) error {
	rows := [][]string{{"NAME", "CLUSTERS", "DESCRIPTION"}}
	for _, name := range matrix.Presets() {
		site, err := matrix.Preset(name)
		if err != nil {
			return err
		}
		rows = append(rows, []string{name, strconv.Itoa(len(site.Clusters)), site.Description})
	}
	return printTable(w, rows)
}

func showSite(w io.Writer, name string) error {
	site, err := loadSite(name)
	if err != nil {
		return err
	}
	for i, c := range site.Clusters {
		if gpu, err := matrix.FindGPU(c.GPU); err == nil {
			site.Clusters[i].ComputeCapability = gpu.ComputeCapability
		}
	}
	var document yaml.Node
	if err := document.Encode(site); err != nil {
		return err
	}
	for _, list := range document.Content {
		for _, item := range list.Content {
			if item.Kind == yaml.MappingNode {
				item.Style = yaml.FlowStyle
			}
		}
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	return cmp.Or(encoder.Encode(&document), encoder.Close())
}

func importSite(s streams, names []string) (err error) {
	inputs := make([][]byte, len(names))
	for i, name := range names {
		if name == "-" {
			inputs[i], err = io.ReadAll(io.LimitReader(s.in, maxUserFile))
		} else {
			inputs[i], err = readUserFile(name, "file")
		}
		if err != nil {
			return err
		}
	}
	imported, err := siteimport.Import(inputs...)
	if err != nil {
		return fmt.Errorf("cannot import: %w", err)
	}
	for _, message := range imported.Unsettled {
		s.say("%s", message)
	}
	_, err = s.out.Write(imported.YAML())
	return err
}
