package advise

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/builds"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/installer"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file writes the checks' own remedies for the installer in use.

// addStep writes a check's remedy for the installer of some software, which may be nil.
func (a *Adviser) addStep(advice *finding.Advice, node int, env *stack.Environment, software *stack.Component) {
	n, remedy := a.nodes[node], &advice.Remedy
	edit := installer.Edit{Manager: managerOf(software), Install: a.withinReach(n.Stack.Data, remedy.Requirement)}

	old, next := variantFor(software, *remedy)
	switch {
	case strings.Contains(remedy.Text, "{step}"):
		// Its libraries are of its own CUDA, and may lack the GPU although its own PTX would do.
		if software != nil && software.CUDA.Below(n.GPU.FirstCUDA) {
			advice.Promise = finding.Unknown
		}
	case next != "":
		edit.Install, edit.Drop, edit.Uninstall = []string{next + extrasOf(n.Stack.Inventory.Plan, old)}, []string{old}, []string{old}
		*remedy = finding.Remedy{Kind: finding.OtherBuild, Package: remedy.Package, CUDA: remedy.CUDA}
		remedy.Other, remedy.Text = software.Known.DisplayName(), "Use the build of {other} for CUDA {cuda}: {step}."
		advice.Promise = finding.Unknown
	default:
		return
	}

	if edit.Manager == installer.Conda {
		edit.Index = builds.Embedded().Channel
	}
	remedy.Step = installerOf(n.Stack, env, software).Write(edit)
}

// extrasOf returns those that a list asks of a package, as "[ctk]", or "". The plan is nil for an image.
func extrasOf(plan *inventory.Plan, name string) string {
	if plan == nil {
		return ""
	}

	for _, line := range plan.Requirements {
		if requirement, _ := pep508.Parse(line.Text); requirement.Name == name && requirement.Extras != "" {
			return "[" + requirement.Extras + "]"
		}
	}
	return ""
}

// cudaInName matches the end of cupy-cuda13x, cudf-cu13 and openmm-cuda-13.
var cudaInName = regexp.MustCompile(`^(.+-cu(?:da)?-?)\d\d(x?)$`)

// variantFor returns the name of a wheel that says which CUDA major it is for, and its name for the major that
// a remedy asks for. Both are "" for any other remedy or software.
func variantFor(software *stack.Component, remedy finding.Remedy) (old, next string) {
	isForOtherCUDA := remedy.Kind == finding.OtherBase || remedy.Kind == finding.OtherBuild
	if software == nil || software.IsFromConda() || !isForOtherCUDA || len(remedy.CUDA) != len("12") {
		return "", ""
	}

	for _, p := range software.Packages {
		old := pep508.Name(p.Name)
		next := cudaInName.ReplaceAllString(old, "${1}"+remedy.CUDA+"${2}")
		if next != old && len(p.BroughtBy) == 0 && software.Known.Role != knowledge.Library {
			return old, next
		}
	}
	return "", ""
}

// withinReach splits a remedy's requirements, and keeps each library to the releases that serve all the clusters.
func (a *Adviser) withinReach(data *knowledge.Data, requirements string) []string {
	var bounded []string
	for text := range strings.FieldsSeq(requirements) {
		name, _ := pep508.CutName(text)
		if library := data.ByPackage(name); library != nil && library.Install.Older.Bound != "" {
			older := library.Install.Older
			isOld := func(node Node) bool { return older.GPUs.Contains(node.GPU.CC) }
			if strings.HasSuffix(text, "*") && slices.ContainsFunc(a.nodes, isOld) {
				text += "," + older.Bound
			}
		}
		bounded = append(bounded, text)
	}
	return bounded
}

// ownersPath names the paths in a list's new environment as its owner's shell does.
func ownersPath(env *stack.Environment, paths string) string {
	variable := "$VIRTUAL_ENV"
	if env.Kind == inventory.Conda {
		variable = "$CONDA_PREFIX"
	}
	return strings.ReplaceAll(paths, inventory.NewPrefix, variable)
}

// managerOf tells who has installed software, which may be nil.
func managerOf(software *stack.Component) installer.Manager {
	if software != nil && software.IsFromConda() {
		return installer.Conda
	}
	return installer.Pip
}

// installerOf returns the installer of some software, which may be nil.
func installerOf(s *stack.Stack, env *stack.Environment, software *stack.Component) installer.Installer {
	inv := s.Inventory
	isFirst := env.OnPath && len(inv.Environments) > 0 && inv.Environments[0].Path == env.Path
	in := installer.Installer{
		Plan:     inv.Plan,
		Prefix:   env.Path,
		IsOnPath: inv.Plan != nil || isFirst && inv.Folder == "" || env.Path == stack.Root,
	}

	if software != nil {
		for _, p := range software.Packages {
			if installer.ManagerOf(p.Manager) == managerOf(software) && in.Program == "" {
				in.Program = p.Installer
			}
		}
	}
	return in
}
