// Package advise completes the remedies of an image's findings. A check sees one host and no installer. Which
// build to take and which targets to compile for depend on all the clusters, and the words on the installer.
package advise

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/assess"
	"github.com/gpucompat/gpucompat/matrix/internal/builds"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/installer"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Node is one cluster that an image was judged on.
type Node struct {
	Name string
	// Row names the cluster or the group that it is listed for. A job may land on any node of a row.
	Row  string
	Host builds.Host
	GPU  knowledge.Capability

	Stack    *stack.Stack
	Assessed assess.Result
}

// Adviser advises on one image.
type Adviser struct {
	nodes      []Node
	cudaMajors []int
	// isOneOfPlatforms is set for a list that is judged for another processor too.
	isOneOfPlatforms bool
	frameworks       map[frameworkKey]*framework
	targets          map[rebuildKey]string
}

// rebuildKey is the same for the nodes that get the same targets to rebuild a package for.
type rebuildKey struct{ environment, name, gpu, driver, group string }

// New takes all the nodes, those of a row side by side. Where a site names its CUDA majors, only those are advised.
func New(nodes []Node, cudaMajors []int, isOneOfPlatforms bool) *Adviser {
	return &Adviser{
		nodes:            nodes,
		cudaMajors:       cudaMajors,
		isOneOfPlatforms: isOneOfPlatforms,
		frameworks:       map[frameworkKey]*framework{},
		targets:          map[rebuildKey]string{},
	}
}

// For returns the advice on a finding of one of the nodes, all but that on its driver.
func (a *Adviser) For(node int, f finding.Finding) finding.Advice {
	advice := finding.Advice{Explanation: f.Explanation, Remedy: f.Remedy, Notes: f.Notes}
	env := a.environment(node, f.Environment)
	if env == nil {
		return advice
	}
	s := a.nodes[node].Stack

	if fw := a.frameworkOf(node, f); fw != nil {
		advice = fw.advise(node, f, advice)
	}

	remedy := &advice.Remedy
	if remedy.Kind == finding.Rebuild && remedy.Target != "" {
		n := a.nodes[node]
		key := rebuildKey{environment: f.Environment, name: remedy.Package.Name, gpu: remedy.Target, driver: n.Host.Driver.String()}
		if n.Row != n.Name {
			key.group = n.Row
		}
		if a.targets[key] == "" {
			a.targets[key] = a.targetsFor(f.Environment, s.Data.Named(key.name), node)
		}
		remedy.Target = a.targets[key]
	}
	if software := softwareNamed(env.Stack, f.Member); remedy.Step == (finding.Step{}) {
		a.addStep(&advice, node, env.Stack, software)
	}
	if s.Inventory.Plan != nil {
		remedy.Path, remedy.OtherPath = ownersPath(env.Stack, remedy.Path), ownersPath(env.Stack, remedy.OtherPath)
	}
	return advice
}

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

// environment is nil if the node has none at a path.
func (a *Adviser) environment(node int, path string) *assess.Environment {
	for _, env := range a.nodes[node].Assessed.Environments {
		if env.Stack.Path == path {
			return env
		}
	}
	return nil
}

// targetsFor returns those of all the clusters on which a rebuilt package can be of use, so that building it
// for one loses no other. known is nil for a package that the data does not have.
func (a *Adviser) targetsFor(environment string, known *knowledge.Component, failing int) string {
	var gpus []knowledge.Capability
	for i, node := range a.nodes {
		isMadeForIt := known == nil || known.GPUs.Contains(node.GPU.CC)
		isFramework := known != nil && known.Role == knowledge.Framework
		goesAlong := isFramework || a.sharesFramework(environment, failing, i)
		if i == failing || isMadeForIt && goesAlong && sharesToolkit(node.GPU, a.nodes[failing].GPU) {
			gpus = append(gpus, node.GPU)
		}
	}
	return targetList(gpus)
}

// sharesFramework reports whether the frameworks that a node has, or is advised to take, serve another node too.
// An extension is compiled with its framework's toolkit, which may not know any other GPU.
func (a *Adviser) sharesFramework(environment string, node, other int) bool {
	env := a.environment(other, environment)
	if env == nil {
		return false
	}

	for _, member := range env.Members {
		if member.Stack.Known.Role != knowledge.Framework || !member.Stack.Primary {
			continue
		}

		serves := member.Works()
		if fw := a.framework(node, frameworkKey{environment: environment, name: member.Stack.Known.Name}); fw != nil {
			if image := fw.choice.Of(fw.poolOf[node]); image.Option.Build != nil {
				serves = fw.choice.Of(fw.poolOf[other]).Option == image.Option
			}
		}
		if !serves {
			return false
		}
	}
	return true
}

// sharesToolkit reports whether some CUDA release knows both GPUs. None has sm_35 and sm_120.
func sharesToolkit(a, b knowledge.Capability) bool {
	return !a.IsDroppedBy(b.FirstCUDA) && !b.IsDroppedBy(a.FirstCUDA)
}

// targetList is such as "sm_70, sm_80".
func targetList(gpus []knowledge.Capability) string {
	slices.SortFunc(gpus, func(a, b knowledge.Capability) int { return version.Version.Compare(a.CC, b.CC) })

	var targets []string
	for _, gpu := range gpus {
		targets = append(targets, gpu.Target())
	}
	return strings.Join(slices.Compact(targets), ", ")
}

// ownersPath names the paths in a list's new environment as its owner's shell does.
func ownersPath(env *stack.Environment, paths string) string {
	variable := "$VIRTUAL_ENV"
	if env.Kind == inventory.Conda {
		variable = "$CONDA_PREFIX"
	}
	return strings.ReplaceAll(paths, inventory.NewPrefix, variable)
}

// softwareNamed returns a member or a CPU build of an environment, or nil.
func softwareNamed(env *stack.Environment, name string) *stack.Component {
	for _, member := range env.Members {
		if member.Known.Name == name {
			return member.Component
		}
	}
	for _, c := range env.CPUBuilds {
		if c.Known.Name == name {
			return c
		}
	}
	return nil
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
