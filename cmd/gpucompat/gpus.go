package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/matrix"
)

func newGPUs(s streams) *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:     "gpus [TEXT]",
		Short:   "List the known GPUs, or those that match a name, generation or capability",
		Example: "  gpucompat gpus\n  gpucompat gpus \"rtx 4000\"\n  gpucompat gpus 8.6",
		RunE:    func(_ *cobra.Command, words []string) error { return listGPUs(s.out, strings.Join(words, " "), format) },
	}
	cmd.Flags().StringVarP(&format, "output", "o", "text", "text or json")
	return cmd
}

func listGPUs(w io.Writer, text, format string) error {
	exact, unknown := matrix.FindGPU(text)
	gpus := slices.DeleteFunc(matrix.GPUs(), func(g matrix.GPU) bool {
		words := strings.ToLower(strings.Join(append(g.Aliases, g.Name, g.Architecture, g.ComputeCapability), "\n"))
		return !strings.Contains(words, strings.ToLower(text)) && g.Name != exact.Name && (exact.Source != "" || g.ComputeCapability != exact.ComputeCapability)
	})
	if len(gpus) == 0 && unknown != nil {
		return unknown
	}
	switch format {
	case "json":
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(gpus)
	case "text":
		rows := [][]string{{"NAME", "ARCHITECTURE", "CC", "MEMORY (GB)", "CLASS"}}
		for _, g := range gpus {
			rows = append(rows, []string{g.Name, g.Architecture, g.ComputeCapability, strings.Trim(fmt.Sprint(g.MemoryGB), "[]"), g.Class})
		}
		return printTable(w, rows)
	}
	return fmt.Errorf("gpus writes text or json, not %q", format)
}

// printTable is for the built-in data, which needs no escaping.
func printTable(w io.Writer, rows [][]string) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}
