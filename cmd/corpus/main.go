// Command corpus holds gpucompat against real GPU software from PyPI and conda-forge. That is
// gigabytes and has NVIDIA's binaries in it, so it is installed on demand and never committed.
//
// A recipe says what to install into a root folder, and what gpucompat must say of it.
// Those of images.yaml are packed into images, whose verdicts and cubins are compared. Those of
// stacks.yaml stay folders, in which each GPU module is really loaded, with a stub for the driver.
// Those of rounds/ are stacks that no rule was written for, on which gpucompat is scored at first try.
// Those of starts.yaml are Dockerfiles, whose images are really started by their own command.
//
// It also measures the catalogue of builds that `gpucompat suggest` embeds. bench.sh has the benchmarks.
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
	c := &corpus{}
	root := &cobra.Command{
		Use:          "corpus",
		Short:        "Install real GPU software, and hold gpucompat against it",
		SilenceUsage: true,
		// The installers and the sandbox do not all run in the working folder.
		PersistentPreRunE: func(*cobra.Command, []string) (err error) {
			c.dir, err = filepath.Abs(c.dir)
			return err
		},
	}

	flags := root.PersistentFlags()
	flags.StringVar(&c.dir, "dir", filepath.Join(os.TempDir(), "gpucompat-corpus"), "where images and stacks are kept")
	flags.StringVar(&c.stacks, "stacks", stacksFile, "the stacks' recipes, such as cmd/corpus/rounds/1.yaml")
	flags.StringVar(&c.gpucompat, "gpucompat", "gpucompat", "the binary under test")
	flags.StringVar(&c.registry, "registry", "",
		"a registry on loopback to push to and scan from, such as 127.0.0.1:5000")
	flags.StringVar(&c.cuobjdump, "cuobjdump", "cuobjdump", "cuobjdump 12.9; version 13 aborts on sm_35")

	onImages := func(name, short string, steps ...step) *cobra.Command {
		return recipeCommand(name, short, func() string { return imagesFile }, append([]step{c.publish}, steps...))
	}
	onStacks := func(name, short string, steps ...step) *cobra.Command {
		return recipeCommand(name, short, func() string { return c.stacks }, append([]step{c.installStack}, steps...))
	}

	root.AddCommand(
		onImages("build", "Build the images, and push them if there is a --registry; needs uv and micromamba"),
		onImages("verify", "Compare the verdicts on all built-in sites with the expected ones", c.verify),
		onImages("cubins", "Compare the cubin counts of every ELF file with cuobjdump's", c.compareCubins),
		onImages("packages", "Compare the verdicts of each image with those of its list of packages", c.comparePackages),

		onStacks("install", "Install the stacks; needs debootstrap, uv and micromamba"),
		onStacks("truth", "Really load each GPU module of the stacks; needs bubblewrap", c.printTruth),
		onStacks("check", "Run each stack's own check; needs bubblewrap", c.printCheck),
		onStacks("scan", "Save gpucompat's report on each stack, for score and load --rejudge", c.saveReport),
		c.loadCommand(),
		c.scoreCommand(),

		c.startCommand(),
		&cobra.Command{
			Use:    "enter",
			Hidden: true,
			RunE:   func(cmd *cobra.Command, _ []string) error { return enterContainer(cmd.Context()) },
		},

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
			Use:   "throttle",
			Short: "Relay the --registry at 20 MB/s per connection, and print the relay's address",
			Args:  cobra.NoArgs,
			RunE:  func(cmd *cobra.Command, _ []string) error { return throttle(cmd.Context(), c.registry) },
		},
	)
	return root
}

// recipeCommand runs the steps on the recipes of a file that its arguments name, or on all.
func recipeCommand(name, short string, file func() string, steps []step) *cobra.Command {
	return &cobra.Command{
		Use:   name + " [NAME...]",
		Short: short,
		RunE: func(cmd *cobra.Command, names []string) error {
			return forEach(cmd.Context(), file(), names, steps...)
		},
	}
}
