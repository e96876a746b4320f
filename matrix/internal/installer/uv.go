package installer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// section is a part of a uv project: its dependencies, an extra or a group, of the root or of a member.
type section struct{ member, extra, group string }

func (s section) options() []string {
	var options []string
	for _, option := range [][]string{{"--package", s.member}, {"--optional", s.extra}, {"--group", s.group}} {
		if option[1] != "" {
			options = append(options, option...)
		}
	}
	return options
}

// forUVProject returns the commands that change pyproject.toml and lock it again.
//
// Each old line is removed before the new one is added, since `uv add` alone would keep its extras and its source.
func (in Installer) forUVProject(e Edit) finding.Step {
	var sections []section
	removed := map[section][]string{}
	for _, line := range in.linesFor(slices.Concat(e.Install, e.Drop)) {
		// A constraint has no command. Nor has a line whose source other lines share, as those for other
		// platforms or for the extras cpu and cu126 do: a command would change theirs too.
		place := section{member: line.Member, extra: line.Extra, group: line.Group}
		if line.IsConstraint || line.HasMarker || e.OldVariant != "" && place.extra+place.group != "" {
			return byHand(e)
		}

		if removed[place] == nil {
			sections = append(sections, place)
		}
		removed[place] = slices.Compact(append(removed[place], nameOf(line.Text)))
	}

	var commands []string
	for _, place := range sections {
		commands = append(commands, words([]string{"uv", "remove", "--frozen"}, place.options(), removed[place]))
	}

	// Each new line goes where its old one was. The others follow the first, or go among the root's dependencies.
	if len(sections) == 0 {
		sections = []section{{}}
	}
	for i, place := range sections {
		var added []string
		for _, text := range e.Install {
			if slices.Contains(removed[place], nameOf(text)) || i == 0 && in.linesFor([]string{text}) == nil {
				// The source chooses the variant, and only on Linux.
				release, _, _ := strings.Cut(text, "+")
				added = append(added, release)
			}
		}
		if len(added) > 0 {
			commands = append(commands, words([]string{"uv", "add", "--frozen"}, place.options(), added))
		}
	}
	if tables := indexTables(e); tables != "" {
		commands = append(commands, words([]string{"printf", tables})+" >> pyproject.toml")
	}

	step := command(append(commands, lockCommand(e))...)
	if e.RequiresPython != "" {
		step.Text = fmt.Sprintf("set `requires-python = %q` in pyproject.toml, and run %s", e.RequiresPython, step.Text)
	}
	return step
}

// indexTables returns, as a format for printf, the settings that take the variants from their index. No option of
// `uv add` makes an index explicit, and uv would take every package that it has from there, in whatever old release.
// They have no spaces, at which a terminal would break the line.
func indexTables(e Edit) string {
	name := "torch-" + path.Base(e.Index)

	sources := ""
	for _, requirement := range e.Install {
		if strings.Contains(requirement, "+") {
			sources += fmt.Sprintf(`[tool.uv.sources.%s]\nindex=%q\nmarker="sys_platform==\\"linux\\""\n`, nameOf(requirement), name)
		}
	}
	if sources == "" {
		return ""
	}
	return fmt.Sprintf(`\n[[tool.uv.index]]\nname=%q\nurl=%q\nexplicit=true\n`, name, e.Index) + sources
}

// linesFor returns the project's lines for some packages, in the order of those.
func (in Installer) linesFor(requirements []string) []inventory.Requirement {
	var lines []inventory.Requirement
	for _, text := range requirements {
		for _, line := range in.Plan.Requirements {
			if nameOf(line.Text) == nameOf(text) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func lockCommand(e Edit) string {
	command := []string{"uv", "lock"}
	for _, name := range e.Refresh {
		command = append(command, "--upgrade-package", name)
	}
	return words(command)
}

func byHand(e Edit) finding.Step {
	last := "run `" + lockCommand(e) + "`"
	if e.RequiresPython != "" {
		last = fmt.Sprintf("set `requires-python = %q`, then %s", e.RequiresPython, last)
	}
	if e.Index != "" {
		last = fmt.Sprintf("give those with a + the explicit index %s in tool.uv.sources, then %s", e.Index, last)
	}
	return inFile("pyproject.toml, in the lines for Linux and this Python", e, last)
}

func nameOf(requirement string) string {
	name, _ := pep508.CutName(requirement)
	return pep508.Name(name)
}
