package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/app"
	"github.com/gpucompat/gpucompat/matrix"
)

func newGPUs() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "gpus [TEXT]",
		Short: "List the known GPUs, or those that match a name, generation or capability",
		Example: `  gpucompat gpus
  gpucompat gpus "rtx 4000"
  gpucompat gpus 8.6`,
		RunE: func(cmd *cobra.Command, words []string) error {
			return runGPUs(cmd, strings.Join(words, " "), format)
		},
	}

	cmd.Flags().StringVarP(&format, "output", "o", "text", "text or json")
	return cmd
}

func runGPUs(cmd *cobra.Command, text, format string) error {
	gpus, err := app.SearchGPUs(text)
	if err != nil {
		return err
	}

	switch format {
	case "text":
		return consoleOf(cmd).PrintColumns(gpuRows(gpus))
	case "json":
		return consoleOf(cmd).PrintJSON(gpus)
	default:
		return fmt.Errorf("gpus writes text or json, not %q", format)
	}
}

func gpuRows(gpus []matrix.GPU) [][]string {
	rows := [][]string{{"NAME", "ARCHITECTURE", "CC", "MEMORY (GB)", "CLASS"}}
	for _, gpu := range gpus {
		memorySizes := strings.Trim(fmt.Sprint(gpu.MemoryGB), "[]")
		rows = append(rows, []string{gpu.Name, gpu.Architecture, gpu.ComputeCapability, memorySizes, gpu.Class})
	}
	return rows
}
