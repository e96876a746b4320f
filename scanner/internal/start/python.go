package start

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract"
	"github.com/gpucompat/gpucompat/extract/shell"
	"github.com/gpucompat/gpucompat/scanner/internal/tree"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// pythonLaunchers are there to start other programs or kernels, by settings that are not read.
var pythonLaunchers = []string{
	"jupyterhub", "papermill", "voila", "honcho", "circusd", "tox", "nox", "snakemake", "mlflow",
}

// python starts an interpreter. Most of what it runs is the end of the way, but Jupyter and
// supervisord lead on to what their users get.
func (c *Container) python(sh *shell.Shell, executable string, cmd call) shell.Status {
	command := shell.ParsePythonCommand(cmd.args)
	operands := cmd.args[min(command.Operand, len(cmd.args)):]
	if command.IgnoresVariables {
		sh.Unset("PYTHONPATH")
	}
	if command.IgnoresUser {
		sh.Export("PYTHONNOUSERSITE", "1")
	}

	p := Process{Python: executable}
	p.Name, p.StartsOthers = cmd.name, len(operands) == 0
	if node := c.Tree.Stat(executable); binaryOf(node) != nil {
		p.Program = node.Path()
	}
	if len(operands) == 0 {
		p.onlyAsks = slices.Contains(cmd.args, "--version") || slices.Contains(cmd.args, "-V")
		return c.reachProgram(sh, p, cmd.doubt)
	}

	switch what := operands[0]; {
	case command.Option == "-c":
		locate := func(module string) string { return c.moduleFolder(sh, executable, module) }
		if printed, isKnown := shell.PythonOutput(what, locate); isKnown && sh.IsCaptured() {
			sh.Print(printed)
			return shell.Success
		}
	case startsNotebook(operands):
		return c.notebook(sh, p, cmd.doubt)
	case path.Base(what) == "supervisord" || what == "supervisor.supervisord":
		return c.supervisord(sh, path.Dir(path.Dir(what)), operands[1:])
	case command.Option == "-m" && (what == "pip" || what == "venv"):
		return c.install(sh, what, operands[1:])
	case slices.Contains(pythonLaunchers, path.Base(what)):
		p.StartsOthers = true
	case command.Option == "-m":
		p.Module = ifKnown(what)
		module := sh.Abs(strings.ReplaceAll(what, ".", "/"))
		p.StartsOthers = handsOver(sh, cmp.Or(c.Tree.Stat(module+"/__main__.py"), c.Tree.Stat(module+".py")))
	case command.Option == "":
		p.Script = ifKnown(sh.Abs(what))
		p.StartsOthers = handsOver(sh, c.Tree.Stat(sh.Abs(what)))
	}
	return c.reachProgram(sh, p, cmd.doubt)
}

// ifKnown returns "" for a word that only running the start would tell.
func ifKnown(word string) string {
	if !shell.IsKnown(word) {
		return ""
	}
	return word
}

// handsOver reports whether a Python script may start another Python. If it also deals with libraries,
// it may give that one a library path of its own, as scripts do that set it and then call os.execv.
func handsOver(sh *shell.Shell, script *tree.Node) bool {
	code := factsOf(script)
	if code.StartsOthers && code.Preloads {
		sh.MayHaveChanged(libraryPath, sh.Unknown("its Python code may set the library path and start again"))
	}
	return code.StartsOthers
}

// moduleFolder returns where a Python finds a package such as nvidia/cudnn, as far as the Python's own
// place tells, or "".
func (c *Container) moduleFolder(sh *shell.Shell, executable, module string) string {
	prefix := path.Dir(path.Dir(executable))
	if node := c.Tree.Stat(executable); node != nil && !exists(sh, prefix+"/pyvenv.cfg") {
		prefix = path.Dir(node.Parent().Path())
	}

	libs := []string{path.Join(prefix, "lib"), path.Join(prefix, "lib64")}
	if prefix == "/usr" {
		libs = slices.Concat([]string{"/usr/local/lib", "/usr/local/lib64"}, libs)
	}

	isNoPython := func(name string) bool { return !strings.HasPrefix(name, "python3") }
	for _, lib := range libs {
		for _, python := range slices.DeleteFunc(sh.List(lib), isNoPython) {
			for _, name := range []string{"dist-packages", "site-packages"} {
				if site, _ := sh.Stat(path.Join(lib, python, name)); site.IsDir && exists(sh, site.Path+"/"+module) {
					return path.Join(site.Path, module)
				}
			}
		}
	}
	return ""
}

// startsNotebook takes Python's script or module, and its arguments.
func startsNotebook(args []string) bool {
	if path.Base(args[0]) != "jupyter" {
		return shell.IsNotebook(args[0])
	}

	// `jupyter kernelspec` and the like start no kernel. A subcommand that was not kept may.
	others := []string{"kernelspec", "labextension", "nbextension", "serverextension", "trust", "--version", "--paths"}
	return len(args) > 1 && !slices.Contains(others, args[1])
}

// maxKernels is more than any launcher page has room for.
const maxKernels = 64

// notebook starts a Jupyter server, and then each kernel that it offers.
func (c *Container) notebook(sh *shell.Shell, server Process, doubt string) shell.Status {
	server.StartsOthers = true
	c.reach(sh, server, doubt)
	sh.Export(extract.ServerPython, server.Python)

	var kernels []int
	startKernel := func(name string, start func(*shell.Shell) shell.Status) {
		sh.Last = shell.Outcome{}
		sh.Child(start)

		for _, i := range sh.Last.Programs {
			kernel := &c.reached[i]
			kernel.Role, kernel.Name = inventory.Kernel, name
			kernel.Gaps = append(kernel.Gaps, slices.Concat(sh.Gaps("", doubt), sh.Gaps("", sh.Last.Doubt))...)
			// A kernel starts in the folder of its notebook.
			kernel.WorkDir = ""
			kernels = append(kernels, i)
		}
	}

	own := sh.Last
	specs := c.kernelSpecs(sh, server.Python)
	for _, spec := range specs[:min(len(specs), maxKernels)] {
		startKernel(path.Base(path.Dir(spec)), func(sh *shell.Shell) shell.Status {
			sh.Dialect = shell.Bash
			return c.runScript(sh, spec)
		})
	}
	if len(specs) > maxKernels {
		startKernel("", func(sh *shell.Shell) shell.Status { return c.loseTrack(sh, sh.Unknown(shell.TooLong)) })
	}

	// ipykernel's own is offered even without a file.
	hasOwnSpec := slices.ContainsFunc(specs, func(spec string) bool { return path.Base(path.Dir(spec)) == "python3" })
	if !hasOwnSpec && c.moduleFolder(sh, server.Python, "ipykernel") != "" {
		startKernel("python3", func(sh *shell.Shell) shell.Status {
			return c.exec(sh, call{args: []string{server.Python, "-m", "ipykernel_launcher"}})
		})
	}

	// nb_conda_kernels offers those of every conda environment, and activates it.
	if c.moduleFolder(sh, server.Python, "nb_conda_kernels") != "" {
		for _, prefix := range c.condaPrefixes(sh) {
			if c.Tree.Stat(prefix+"/share/jupyter/kernels/python3") != nil {
				startKernel("conda-env-"+path.Base(prefix), func(sh *shell.Shell) shell.Status {
					c.activate(sh, prefix)
					return c.exec(sh, call{args: []string{"python", "-m", "ipykernel_launcher"}})
				})
			}
		}
	}

	sh.Last = shell.Outcome{Programs: kernels}
	if len(kernels) == 0 {
		sh.Last = own
	}
	return shell.Unsure
}

// kernelSpecs returns the kernel.json of each name, from the folders of jupyter_core's jupyter_path.
func (c *Container) kernelSpecs(sh *shell.Shell, python string) []string {
	prefix := path.Dir(path.Dir(python))
	system := []string{"/usr/local/share/jupyter", "/usr/share/jupyter"}
	own := []string{cmp.Or(sh.Get("JUPYTER_DATA_DIR"), sh.Get("HOME")+"/.local/share/jupyter")}
	if dir := prefix + "/share/jupyter"; !slices.Contains(system, dir) {
		own = append(own, dir)
	}
	if prefersEnvironment(sh, prefix) {
		slices.Reverse(own)
	}

	var specs []string
	seen := map[string]bool{}
	for _, dir := range slices.Concat(strings.Split(sh.Get("JUPYTER_PATH"), ":"), own, system) {
		for _, name := range sh.List(dir + "/kernels") {
			spec := path.Join(dir, "kernels", name, "kernel.json")
			if path.IsAbs(dir) && !seen[strings.ToLower(name)] && c.scriptAt(spec) != nil {
				seen[strings.ToLower(name)] = true
				specs = append(specs, spec)
			}
		}
	}
	return specs
}

// prefersEnvironment reports whether an environment's kernels come before the user's. They do in a
// venv, and in an active conda environment other than the base.
func prefersEnvironment(sh *shell.Shell, prefix string) bool {
	if setting := sh.Get("JUPYTER_PREFER_ENV_PATH"); setting != "" {
		return !slices.Contains([]string{"0", "no", "n", "false", "off"}, strings.ToLower(setting))
	}

	isActive := prefix == sh.Get("CONDA_PREFIX") && cmp.Or(sh.Get("CONDA_DEFAULT_ENV"), "base") != "base"
	return isActive || exists(sh, prefix+"/pyvenv.cfg")
}

// supervisorConfigs are the files that supervisord tries without -c, after two in its own prefix.
// supervisor/options.py lists them.
var supervisorConfigs = []string{
	"supervisord.conf", "etc/supervisord.conf", "/etc/supervisord.conf", "/etc/supervisor/supervisord.conf",
}

// supervisord starts each program of its configuration.
func (c *Container) supervisord(sh *shell.Shell, prefix string, args []string) shell.Status {
	configs := append([]string{prefix + "/etc/supervisord.conf", prefix + "/supervisord.conf"}, supervisorConfigs...)
	for i, arg := range args {
		if file, isGiven := strings.CutPrefix(arg, "--configuration="); isGiven {
			configs = []string{file}
		} else if (arg == "-c" || arg == "--configuration" || arg == "-nc") && i+1 < len(args) {
			configs = args[i+1 : i+2]
		}
	}

	for _, config := range configs {
		if config = sh.Abs(config); c.scriptAt(config) != nil {
			sh.Dialect, sh.Last = shell.Bash, shell.Outcome{}
			return c.source(sh, []string{config})
		}
	}
	return c.loseTrack(sh, sh.Unknown("the configuration of supervisord is not known"))
}
