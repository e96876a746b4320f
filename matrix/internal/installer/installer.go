// Package installer writes a change of packages for the tool that installs them: as a command for
// pip, uv or conda, or as the lines to change in a list.
package installer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/shellword"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Manager says whose packages an edit is about.
type Manager string

// The managers. uv installs pip's packages.
const (
	Pip   Manager = "pip"
	Conda Manager = "conda"
)

// ManagerOf takes the manager of an inventory's package or requirement.
func ManagerOf(name string) Manager {
	if name == string(Conda) {
		return Conda
	}
	return Pip
}

// Edit is a change of packages.
type Edit struct {
	Manager Manager
	// Install has requirements, such as "torch==2.8.0". The first is the one that the others go with.
	Install []string
	// Index is where they come from besides PyPI, or conda's channel.
	Index string
	// CUDA is the release that conda's solver must be told of where there is no GPU.
	CUDA string

	// Drop names the lines that a list must lose, and Uninstall the packages that an environment must.
	Drop, Uninstall []string
	// Refresh names the packages that must be taken anew, although their installed release meets all requirements.
	Refresh []string
	// OldVariant is the local part of the version that is replaced, such as "+cu118", if it has one.
	OldVariant string
	// RequiresPython is set if a uv project must give up its oldest Pythons.
	RequiresPython string
	// Python is the one to make a new environment with, if it matters.
	Python string
}

// Installer is the way in which the packages of one environment are changed.
type Installer struct {
	// Plan is nil for packages that are installed.
	Plan *inventory.Plan
	// Program has installed them, if that is "uv" or "conda".
	Program string
	// Prefix is the environment's folder, and IsOnPath is set if a plain `pip` is its own.
	Prefix   string
	IsOnPath bool
}

// Write returns what carries out an edit.
func (in Installer) Write(e Edit) finding.Step {
	var list inventory.ListKind
	if in.Plan != nil {
		list = in.Plan.List
	}

	var step finding.Step
	switch {
	case list == inventory.EnvironmentFile && e.Manager == Conda:
		last := fmt.Sprintf("create it from the channel %s", e.Index)
		if e.CUDA != "" {
			last += fmt.Sprintf(" with `CONDA_OVERRIDE_CUDA=%s`", e.CUDA)
		}
		step = inFile("the environment file", e, last)
	case list == inventory.EnvironmentFile:
		step = inFile("the pip: list of the environment file", e, indexAs("add the line `%s`", e))
	case list == inventory.ExplicitList && e.Manager == Conda:
		step = command(in.condaCommands(e)...)
		step.Text = "in its environment, and before you write the list again, run " + step.Text
	case e.Manager == Conda:
		step = command(in.condaCommands(e)...)
	case list == inventory.RequirementsFile:
		step = in.forRequirementsFile(e)
	case list == inventory.Pyproject:
		step = inFile("pyproject.toml", e, indexAs("install with `%s`", e))
	case list == inventory.UVProject:
		step = in.forUVProject(e)
	default:
		step = command(in.pipCommands(e)...)
	}

	step.Lines = strings.Join(slices.Concat(indexOption(e), e.Install), "\n")
	step.Drop = strings.Join(e.Drop, " ")
	return step
}

func (in Installer) forRequirementsFile(e Edit) finding.Step {
	var included []string
	for _, line := range in.linesFor(slices.Concat(e.Install, e.Drop)) {
		if line.File != "" && !slices.Contains(included, line.File) {
			included = append(included, line.File)
		}
	}

	place := "the requirements file"
	if len(included) > 0 {
		place = fmt.Sprintf("%.200s, or wherever else the list has the line", strings.Join(included, " and "))
	}
	step := inFile(place, e, indexAs("add the line `%s`", e))

	// A pylock.toml has no requirements of its own.
	all := in.Plan.Requirements
	if len(all) == 0 || slices.ContainsFunc(all, func(line inventory.Requirement) bool { return line.HasHashes }) {
		step.Text += ". Since this list has hashes, do so in the file that it is compiled from, and compile it again"
	}
	return step
}

// Create returns the command that installs an edit's packages from nothing. With conda, it makes an
// environment of the given name.
func Create(name string, e Edit) string {
	if e.Manager == Pip {
		return Installer{IsOnPath: true}.pipCommands(Edit{Install: e.Install, Index: e.Index})[0]
	}

	create := []string{"micromamba", "create", "-n", name, "-c", e.Index}
	if e.Python != "" {
		create = append(create, "python="+e.Python)
	}
	return words(cudaOverride(e), create, e.Install)
}

// pipCommands are also those of `uv pip`. A venv that uv has made has no pip of its own, so `pip install`
// would change another environment.
func (in Installer) pipCommands(e Edit) []string {
	program, confirm := []string{"pip"}, []string{"-y"}
	var options []string
	switch {
	case in.Program == "uv":
		program, confirm, options = []string{"uv", "pip"}, nil, []string{"--python", in.Prefix}
	case !in.IsOnPath:
		program = []string{in.Prefix + "/bin/python3", "-m", "pip"}
	}

	var commands []string
	if gone := slices.Concat(e.Uninstall, e.Refresh); len(gone) > 0 {
		commands = append(commands, words(program, []string{"uninstall"}, confirm, options, gone))
	}
	if e.Index != "" {
		options = append(options, "--extra-index-url", e.Index)
	}
	if e.Index != "" && in.Program == "uv" {
		// uv would take every package that the index has from there, in whatever old release.
		options = append(options, "--index-strategy", "unsafe-best-match")
	}
	return append(commands, words(program, []string{"install"}, e.Install, options))
}

func (in Installer) condaCommands(e Edit) []string {
	program, where := cmp.Or(in.Program, "micromamba"), []string{"-y"}
	if in.Plan == nil {
		where = append(where, "-p", in.Prefix)
	}

	var commands []string
	if len(e.Uninstall) > 0 {
		commands = append(commands, words([]string{program, "remove", "--force"}, where, e.Uninstall))
	}
	return append(commands, words(cudaOverride(e), []string{program, "install"}, where, []string{"-c", e.Index}, e.Install))
}

func cudaOverride(e Edit) []string {
	if e.CUDA == "" {
		return nil
	}
	return []string{"CONDA_OVERRIDE_CUDA=" + e.CUDA}
}

// indexOption keeps PyPI for all other packages. A version such as 2.7.1+cu128 is only on the other index.
func indexOption(e Edit) []string {
	if e.Index == "" || e.Manager == Conda {
		return nil
	}
	return []string{"--extra-index-url " + e.Index}
}

// indexAs puts the option for an edit's index into a clause. It is "" for PyPI.
func indexAs(format string, e Edit) string {
	for _, option := range indexOption(e) {
		return fmt.Sprintf(format, option)
	}
	return ""
}

// inFile is such as "in the requirements file, set `torch==2.8.0`, and remove the lines for triton".
func inFile(place string, e Edit, last string) finding.Step {
	clauses := []string{"set `" + strings.Join(e.Install, "`, `") + "`"}
	if len(e.Drop) > 0 {
		clauses = append(clauses, "remove the lines for "+strings.Join(e.Drop, ", "))
	}
	if e.OldVariant != "" {
		clauses = append(clauses, "remove the index of the "+e.OldVariant+" builds")
	}
	if last != "" {
		clauses = append(clauses, last)
	}

	if len(clauses) > 1 {
		clauses[len(clauses)-1] = "and " + clauses[len(clauses)-1]
	}
	return finding.Step{Text: "in " + place + ", " + strings.Join(clauses, "; ")}
}

// command joins commands so that each runs only if the one before has worked.
func command(commands ...string) finding.Step {
	line := strings.Join(commands, " && ")
	return finding.Step{Text: "`" + line + "`", Command: line}
}

func words(lists ...[]string) string {
	var quoted []string
	for _, word := range slices.Concat(lists...) {
		quoted = append(quoted, shellword.Quote(word))
	}
	return strings.Join(quoted, " ")
}
