package check

import (
	"fmt"
	"path"
	"slices"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// frameworkPin warns of a member that requires another release of its framework, as torchvision 0.19
// requires torch==2.4.0.
func frameworkPin(in ComponentInput) finding.List {
	if !in.IsMember() || in.Member.BrokenPin == nil {
		return nil
	}

	f := brokenPin(in, in.Member.BrokenPin)
	f.Warns, f.Remedy = true, buildForFramework(in.Component, in.Member.Framework)
	return finding.List{f}
}

func brokenPin(in ComponentInput, broken *stack.BrokenPin) finding.Finding {
	f := finding.Finding{Code: finding.BrokenPin, Component: in.Component.Known.Name}

	who := in.Component.Title() + " needs"
	if of := broken.Of; of != nil {
		f.Path, who = of.Path, of.Name+" "+of.Version+" requires"
	}
	f.Message = fmt.Sprintf("%s %s, but the %s has %s", who, broken.Pin, in.Subject, broken.Installed)
	return f
}

// wrongPython fails a member whose modules are all named for another Python. Python 3.12 does not
// even see _C.cpython-310-x86_64-linux-gnu.so.
func wrongPython(in ComponentInput) finding.List {
	if !in.IsMember() {
		return nil
	}
	other := in.Environment.OtherPython(in.Member)
	if other == "" {
		return nil
	}

	return finding.List{{
		Code:      finding.WrongPython,
		Limit:     finding.Fails,
		Component: in.Component.Known.Name,
		Message: fmt.Sprintf("%s is built for Python %s, and the environment has %s",
			in.Component.Title(), other, in.Environment.Python),
		Remedy:  in.remedy(finding.Reinstall, "Install {package} again with the environment's own Python."),
		Symptom: "ModuleNotFoundError",
	}}
}

// sharedFiles reports two wheels of a library that install the same file, as
// NVIDIA's do for CUDA 11 and 12.
func sharedFiles(in ComponentInput) finding.List {
	c := in.Component
	if c.Known.Role != knowledge.Library || len(c.Packages) < 2 {
		return nil
	}

	// The first package is the one that describes the files.
	inUse := c.Packages[0]
	for _, other := range c.Packages[1:] {
		shared := slices.IndexFunc(other.Files, func(name string) bool { return slices.Contains(inUse.Files, name) })
		isSameProject := pep508.Name(other.Name) == pep508.Name(inUse.Name)
		if other.Manager == inUse.Manager && !isSameProject && shared >= 0 {
			return finding.List{sharedFile(in, inUse, other, other.Files[shared])}
		}
	}
	return nil
}

func sharedFile(in ComponentInput, inUse, other *inventory.Package, name string) finding.Finding {
	f := finding.Finding{
		Code:      finding.SharedFile,
		Warns:     true,
		Component: in.Component.Known.Name,
		Path:      name,
		Message: fmt.Sprintf("%s and %s both install %s, and whichever was installed last is in use",
			inUse.Name, other.Name, path.Base(name)),
		Remedy: finding.Remedy{
			Kind:    finding.Reinstall,
			Package: named(in.Component.Known),
			Other:   in.Member.Known.DisplayName(),
			Text:    "Uninstall both, then install only the one that {other} needs.",
		},
	}

	if slices.Contains(other.Replaced, name) || other.Layer < inUse.Layer {
		f.Message = fmt.Sprintf("%s %s was installed over %s %s", inUse.Name, inUse.Version, other.Name, other.Version)
		// Where the right one has won, nothing is wrong yet.
		f.Warns = !in.Component.CUDA.Cut(1).Agrees(in.Member.CUDA)
	}
	return f
}
