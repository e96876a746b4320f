// Command corpus builds real GPU images from PyPI and conda-forge, and holds
// gpucompat against them. The images are gigabytes and hold NVIDIA's binaries,
// so they are built on demand and never committed.
//
// It measures the catalogue of builds that `gpucompat suggest` embeds.
//
// It also installs real stacks into root folders, loads each GPU module there with
// the toolkit's stub driver, and compares what happens with what gpucompat says.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/spf13/cobra"
)

func main() {
	log.SetFlags(0)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := newRoot().ExecuteContext(ctx)
	stop()

	if err != nil {
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:          "corpus",
		Short:        "Build real GPU images, and hold gpucompat against them",
		SilenceUsage: true,
	}

	c := &corpus{}
	flags := root.PersistentFlags()
	flags.StringVar(&c.dir, "dir", filepath.Join(os.TempDir(), "gpucompat-corpus"), "where images and stacks are kept")
	flags.StringVar(&c.gpucompat, "gpucompat", "gpucompat", "the binary under test")
	flags.StringVar(&c.registry, "registry", "",
		"a registry on loopback to push to and scan from, such as 127.0.0.1:5000")
	flags.StringVar(&c.cuobjdump, "cuobjdump", "cuobjdump", "cuobjdump 12.9; version 13 aborts on sm_35")

	addCommand := func(name, short string, run step) {
		root.AddCommand(&cobra.Command{
			Use:   name + " [NAME...]",
			Short: short,
			RunE: func(cmd *cobra.Command, names []string) error {
				return c.forEach(cmd.Context(), names, run)
			},
		})
	}

	// Every command builds and pushes first, which leaves build no step of its own.
	noStep := func(context.Context, recipe) error { return nil }
	addCommand("build", "Build the images, and push them if there is a --registry", noStep)
	addCommand("verify", "Compare the verdicts on all built-in sites with the expected ones", c.verify)
	addCommand("cubins", "Compare the cubin counts of every ELF file with cuobjdump's", c.compareCubins)
	addCommand("packages", "Compare the verdicts of each image with those of its list of packages", c.comparePackages)
	addCommand("bench", "Time gpucompat beside igzip, syft, and crane with cuobjdump", c.bench)
	addCommand("bench-network", "Time scans over slow connections, and from attached inventories", c.benchNetwork)

	addStackCommands(root, c)
	addCatalogueCommands(root, c)
	return root
}
