package resolve

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/input"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// readPyproject returns what `uv sync` would install for a project that uses uv, and what
// `pip install .` would for any other.
func (r *reader) readPyproject(text string) (*List, error) {
	dir, _ := filepath.Abs(filepath.Dir(r.input.Location))
	scanned, err := r.loadProject(text, dir)
	if err != nil {
		return nil, err
	}
	w, err := r.readWorkspace(scanned)
	if err != nil {
		return nil, err
	}

	// The uv.lock beside a copy such as before.toml is of another commit.
	lockPath := filepath.Join(w.root.dir, "uv.lock")
	isLocked := exists(lockPath) && filepath.Base(r.input.Location) == "pyproject.toml"
	if !isLocked {
		if err := r.checkReadable(scanned); err != nil {
			return nil, err
		}
	}

	list := &List{Kind: inventory.Pyproject, RequiresPython: w.requiresPython()}
	var unasked []string
	if isLocked || scanned.Tool.UV != nil || w.root != scanned {
		list.Kind, unasked = inventory.UVProject, defaultGroups(scanned.uv.DefaultGroups, w.offered().Groups)
	}
	if isLocked {
		return r.readLockOf(w, lockPath, unasked)
	}

	choice, err := r.chooseParts(w.offered(), unasked)
	if err != nil {
		return nil, err
	}
	if list.Kind == inventory.UVProject {
		list.Steps = []Step{r.lockingStep(w, choice)}
		return list, nil
	}

	flat, err := scanned.linesFor(choice.named)
	list.Steps, list.needsResolver = []Step{r.pipProjectStep(w, flat)}, true
	return list, err
}

// pipProjectStep resolves a project's lines as those of a requirements file.
func (r *reader) pipProjectStep(w *workspace, flat *projectLines) Step {
	return func(ctx context.Context, target Target) (Selection, error) {
		if err := w.checkPython(target.Platform); err != nil {
			return Selection{}, err
		}
		lines, err := flat.on(target.Platform)
		if err != nil {
			return Selection{}, err
		}
		if len(lines) == 0 {
			return Selection{}, unfit("without an extra or a group, it needs no package", target.Platform)
		}

		parser := r.newRequirementsParser()
		var requirements []inventory.Requirement
		for _, line := range lines {
			requirements = append(requirements, inventory.Requirement{
				Manager: string(Pip), Text: line.Plain(), Extra: line.place.Extra, Group: line.place.Group,
			})
			if err := parser.addLine(line.text(), origin{path: r.input.Location}); err != nil {
				return Selection{}, fmt.Errorf("its line for %.80s: %w", line.Name, err)
			}
		}
		selection, err := r.pythonStep(parser.result)(ctx, target)
		if err != nil {
			return Selection{}, err
		}

		selection.Requirements = requirements
		if own := w.input.name; own != "" {
			// A package can need the project in turn, as peft needs transformers. pip then takes the one on disk.
			selection.Packages = slices.DeleteFunc(selection.Packages, func(p Package) bool { return p.Name == own })
			selection.addSource(own, folderFacts(w.input.dir))
		}
		return selection, nil
	}
}

func (w *workspace) checkPython(platform python.Platform) error {
	if allowed := w.requiresPython(); !platform.Meets(allowed) {
		return unfit("it requires Python "+allowed+", and is not", platform)
	}
	return nil
}

// checkReadable refuses a project whose packages only another tool, or its own code, would tell.
func (r *reader) checkReadable(p *project) error {
	owner := p.otherOwner()
	if owner == "" && p.extrasNeedCode && len(r.input.Extras) > 0 {
		owner = "pyproject.toml"
	}
	if owner != "" {
		return input.ExportAdvice(filepath.Join(filepath.Dir(r.input.Location), owner), r.input.Extras...)
	}

	if p.name == "" && len(p.Groups) == 0 && p.uv.Workspace == nil {
		return errors.New("it has no [project] with a name, so it lists no packages; scan the project's requirements file")
	}
	return nil
}

// requiresPython is the range that all the workspace's members allow, which is what uv locks for.
func (w *workspace) requiresPython() string {
	ranges := []string{w.input.Project.RequiresPython}
	for _, member := range w.members {
		ranges = append(ranges, member.Project.RequiresPython)
	}
	return strings.Join(without(slices.Compact(slices.Sorted(slices.Values(ranges))), []string{""}), ",")
}
