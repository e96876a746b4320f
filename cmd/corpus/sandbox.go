package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Where the sandbox has what comes from outside the root.
const (
	driverMount   = "/run/driver"
	probeMount    = "/run/corpus"
	bytecodeMount = "/run/bytecode"
)

// sandbox runs probes inside a stack's root, as a launcher runs a container:
// read-only, without a network, and with the driver's libraries added.
type sandbox struct {
	stack recipe

	// These are folders of the host.
	root, driver, probes, bytecode string
}

func (c *corpus) newSandbox(ctx context.Context, s recipe) (*sandbox, error) {
	driver, err := c.stubDriver(ctx)
	if err != nil {
		return nil, fmt.Errorf("the stub driver: %w", err)
	}

	// Compiling the same Python files for each stack would take most of the time.
	bytecode, err := c.shared(".bytecode", func(dir string) error { return os.MkdirAll(dir, 0o755) })
	if err != nil {
		return nil, err
	}

	probes, err := os.MkdirTemp("", "corpus-probes")
	if err != nil {
		return nil, err
	}

	box := &sandbox{stack: s, root: c.stackFile(s, "root"), driver: driver, probes: probes, bytecode: bytecode}
	if err := os.CopyFS(probes, probeFiles); err != nil {
		box.close()
		return nil, err
	}
	return box, nil
}

func (b *sandbox) close() { _ = os.RemoveAll(b.probes) }

// stubDriver returns the folder of the libraries that stand in for the host's driver.
func (c *corpus) stubDriver(ctx context.Context) (string, error) {
	return c.shared(".driver", func(dir string) error { return installStubDriver(ctx, dir) })
}

// installStubDriver puts the toolkit's stubs into dir, under the names of the real libraries.
// They export the driver's symbols, and answer every call with an error.
func installStubDriver(ctx context.Context, dir string) error {
	toolkit := filepath.Join(dir, "toolkit")
	err := run(condaCreate(ctx, toolkit, "--no-deps", "cuda-driver-dev_linux-64=12.9", "cuda-nvml-dev=12.9"))
	if err != nil {
		return err
	}

	for _, library := range []string{"libcuda.so", "libnvidia-ml.so"} {
		stub := filepath.Join(toolkit, "targets/x86_64-linux/lib/stubs", library)
		if err := os.Link(stub, filepath.Join(dir, library+".1")); err != nil {
			return err
		}
	}

	// Launchers add this link too, and some packages open the driver by it.
	if err := os.Symlink("libcuda.so.1", filepath.Join(dir, "libcuda.so")); err != nil {
		return err
	}
	return os.RemoveAll(toolkit)
}

// command runs one of the stack's own programs.
func (b *sandbox) command(ctx context.Context, words ...string) *exec.Cmd {
	args := []string{
		"--unshare-net", "--unshare-pid", "--die-with-parent", "--clearenv", "--chdir", "/",
		"--ro-bind", b.root, "/",
		"--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--tmpfs", "/run",
		// Some packages count the processors there, and abort without it.
		"--ro-bind", "/sys", "/sys",
		"--ro-bind", b.driver, driverMount,
		"--ro-bind", b.probes, probeMount,
		"--bind", b.bytecode, bytecodeMount,
	}

	for name, value := range b.env() {
		args = append(args, "--setenv", name, value)
	}

	return exec.CommandContext(ctx, "bwrap", append(args, words...)...)
}

func (b *sandbox) env() map[string]string {
	env := b.stack.imageEnv()
	env["HOME"] = "/tmp"
	env["PYTHONPYCACHEPREFIX"] = bytecodeMount

	// Apptainer, too, puts the driver's folder last.
	if env["LD_LIBRARY_PATH"] != "" {
		env["LD_LIBRARY_PATH"] += ":"
	}
	env["LD_LIBRARY_PATH"] += driverMount
	return env
}
