package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// writeStart makes $0 the root's runscript, and puts the wheels' programs where pip would have.
const writeStart = `
mkdir -p .singularity.d/env
echo 'export LC_ALL=C.UTF-8' >.singularity.d/env/90-environment.sh
printf '#!/bin/sh\n%s\n' "$0" >.singularity.d/runscript
chmod +x .singularity.d/runscript
bin=${SITE%/lib/*}/bin
python=$bin/python3
[ -e $python ] || python=usr/bin/python3
for program in $SITE/bin/*; do
	[ -f "$program" ] || continue
	cp --remove-destination "$program" $bin
	sed -i "1s|^#!.*python.*|#!/$python|" "$bin/${program##*/}"
done`

// stackFile returns the path of one of a stack's files, such as "root" or "truth.json".
func (c *corpus) stackFile(r recipe, name string) string { return filepath.Join(c.dir, r.Name, name) }

// installStack makes the stack's root, unless an earlier run made it with the same contents.
func (c *corpus) installStack(ctx context.Context, r recipe) error {
	wanted, err := yaml.Marshal(r.Contents)
	if err != nil {
		return err
	}

	record := c.stackFile(r, "contents.yaml")
	if installed, err := os.ReadFile(record); err == nil && bytes.Equal(installed, wanted) {
		return nil
	}

	// The saved truth and report go too, since they describe the old root.
	log.Printf("%s: installing", r.Name)
	if err := os.RemoveAll(filepath.Dir(record)); err != nil {
		return err
	}

	// The root is read-only in the sandbox, so it needs the folders on which that mounts things.
	root := c.stackFile(r, "root")
	for _, dir := range []string{"dev", "proc", "run", "sys", "tmp"} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o755); err != nil {
			return err
		}
	}

	if err := c.install(ctx, r.Contents, root); err != nil {
		return err
	}
	return writeWhole(record, wanted)
}

// install puts the contents into root. Files are hard links into the caches of
// uv and micromamba, which are the user's own unless the variables name others.
func (c *corpus) install(ctx context.Context, what contents, root string, variables ...string) error {
	if err := os.MkdirAll(root, 0o755); err != nil {
		return err
	}

	var commands []*exec.Cmd
	if what.hasDebian() {
		if err := c.linkSystem(ctx, what, root); err != nil {
			return err
		}
	}
	if len(what.Debian) > 0 {
		// The locks are hard links, which every stack of this base would share.
		unlock := exec.CommandContext(ctx, "sh", "-c", "rm -f var/lib/dpkg/lock* var/lib/dpkg/triggers/Lock")
		commands = append(commands, unlock, aptInstall(ctx, root, what.Debian))
	}
	if len(what.Conda) > 0 {
		args := append([]string{"--relocate-prefix", "/" + condaPrefix}, what.Conda...)
		commands = append(commands, condaCreate(ctx, filepath.Join(root, condaPrefix), args...))
	}
	if len(what.Pip) > 0 {
		uv := what.uvInstall(ctx, root, append([]string{"--constraints", "/dev/stdin"}, what.Pip...))
		uv.Stdin = strings.NewReader(strings.Join(what.Constraints, "\n"))
		commands = append(commands, uv)
	}
	if len(what.OnTop) > 0 {
		commands = append(commands, what.uvInstall(ctx, root, append([]string{"--no-deps"}, what.OnTop...)))
	}

	commands = append(commands, exec.CommandContext(ctx, "sh", "-ec", what.Script))
	if what.Command != "" {
		commands = append(commands, exec.CommandContext(ctx, "sh", "-ec", writeStart, what.Command))
	}

	env := slices.Concat(os.Environ(), variables, []string{"CONDA_OVERRIDE_CUDA=" + what.CUDA, "SITE=" + what.sitePackages()})
	for _, cmd := range commands {
		cmd.Env, cmd.Dir = append(cmd.Env, env...), root
		if err := run(cmd); err != nil {
			return err
		}
	}
	return nil
}

// linkSystem gives root hard links to the files of its base, and of its Python if that is not Debian's.
func (c *corpus) linkSystem(ctx context.Context, what contents, root string) error {
	link := func(name string, fill func(dir string) error) error {
		dir, err := c.shared(name, fill)
		if err != nil {
			return err
		}
		return run(exec.CommandContext(ctx, "cp", "--archive", "--link", "--force", dir+"/.", root))
	}

	err := link("."+cmp.Or(what.Base, "debian"), func(dir string) error {
		if what.Base == "" {
			// Nearly every real image has libgomp1, through gcc, and setuptools, through pip.
			const include = "--include=python3,libpython3.11,python3-setuptools,libgomp1"
			return run(exec.CommandContext(ctx, "debootstrap", "--variant=minbase", include, "bookworm", dir))
		}

		bases, err := recipesNamed(stackBasesFile, what.Base)
		if err != nil {
			return err
		}
		return c.install(ctx, bases[0].Contents, dir)
	})
	if err != nil || what.Python == "" || what.usesConda() {
		return err
	}

	return link(".python"+what.Python, func(dir string) error {
		prefix := dir + "/usr/local"
		create := condaCreate(ctx, prefix, "--relocate-prefix", "/usr/local", "python="+what.Python, "pip")
		// Debian has /usr/local/man as a link.
		return errors.Join(run(create), os.RemoveAll(prefix+"/conda-meta"), os.RemoveAll(prefix+"/man"))
	})
}

// aptInstall keeps apt from its log and its cache, which it would edit in place.
func aptInstall(ctx context.Context, root string, packages []string) *exec.Cmd {
	args := []string{
		"--bind", root, "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/var/log", "--tmpfs", "/var/cache/apt",
		"--dir", "/var/log/apt", "--setenv", "DEBIAN_FRONTEND", "noninteractive",
		"--setenv", "PATH", "/usr/sbin:/usr/bin", "apt-get", "install", "-qq", "--no-install-recommends",
		"-o", "Dpkg::Options::=--force-unsafe-io", "-o", "Dpkg::Use-Pty=0",
	}
	return exec.CommandContext(ctx, "bwrap", append(args, packages...)...)
}

// shared returns a folder that all recipes use, and has fill make it the first time.
func (c *corpus) shared(name string, fill func(dir string) error) (string, error) {
	dir := filepath.Join(c.dir, name)
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}

	// An interrupted run must not leave a folder that looks complete, and another may be making it too.
	partial := fmt.Sprintf("%s.partial%d", dir, os.Getpid())
	defer func() { _ = os.RemoveAll(partial) }()
	if err := fill(partial); err != nil {
		return "", err
	}
	if err := os.Rename(partial, dir); !errors.Is(err, os.ErrExist) {
		return dir, err
	}
	return dir, nil
}

func condaCreate(ctx context.Context, prefix string, args ...string) *exec.Cmd {
	create := []string{"create", "-y", "-q", "--no-pyc", "--override-channels", "-c", "conda-forge", "-p", prefix}
	return exec.CommandContext(ctx, "micromamba", append(create, args...)...)
}

// uvInstall takes the wheels for Debian 12 on x86-64, whatever this machine is.
func (c contents) uvInstall(ctx context.Context, root string, args []string) *exec.Cmd {
	install := []string{
		"pip", "install", "-q", "--link-mode", "hardlink",
		"--python-version", c.python(), "--python-platform", "x86_64-manylinux_2_36",
		"--target", filepath.Join(root, c.sitePackages()),
	}
	if !c.Sdists {
		install = append(install, "--only-binary", ":all:")
	}

	uv := exec.CommandContext(ctx, "uv", slices.Concat(install, withValues([]string{"--exclude-newer", c.AsOf}), args)...)
	uv.Env = []string{"CC=false", "CXX=false"}
	return uv
}
