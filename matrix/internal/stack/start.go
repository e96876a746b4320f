package stack

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file ties the processes of an image's start to its environments and components.

const libraryPathVariable = "LD_LIBRARY_PATH"

// Program is a binary that the start runs, and that must load whatever else it does.
type Program struct {
	// Member has just that file. Package startup fills in its faults, as Opened.
	*Member
	// In has the variables and the working folder that it starts with.
	In *Environment
}

// Processes returns those of the image's start. An input that starts nothing has none.
func (s *Stack) Processes() []inventory.Process {
	if s.Inventory.Start == nil {
		return nil
	}
	return s.Inventory.Start.Processes
}

// mainProcess gives its variables to the environments that the start does not reach.
func (s *Stack) mainProcess() *inventory.Process {
	if processes := s.Processes(); len(processes) > 0 {
		return &processes[len(processes)-1]
	}
	return &inventory.Process{Role: inventory.Shell, Variables: s.Inventory.Env}
}

// isStarted reports whether the start runs a file.
func (s *Stack) isStarted(file *inventory.File) bool {
	return file.Kind == inventory.Program && slices.ContainsFunc(s.Processes(), func(p inventory.Process) bool {
		return p.Program == file.Path && p.Environment == ""
	})
}

// HasOwnSystem is true once the start runs a program through the image's own loader. Nothing then
// comes from a system outside.
func (s *Stack) HasOwnSystem() bool {
	return slices.ContainsFunc(s.Processes(), func(p inventory.Process) bool {
		file := s.Files.File(p.Program)
		return file != nil && file.Interpreter != ""
	})
}

// startsOf returns an Environment for each way in which the start enters one. Two kernels of one
// Python with different library paths give two. One that it does not enter gives one all the same.
func (s *Stack) startsOf(described inventory.Environment) []*Environment {
	var own, helpers []*Environment
	for i := range s.Processes() {
		p := &s.Processes()[i]
		program := s.gpuProgramOf(p)
		if p.Environment != described.Path && (program == nil || s.places.of(program.Path).home != described.Path) {
			continue
		}

		env := s.newEnvironment(described, p)
		env.Process, env.Program = p, program
		switch {
		case p.Role == inventory.Helper:
			helpers = []*Environment{env}
		case !slices.ContainsFunc(own, env.startsLike):
			own = append(own, env)
		}
	}

	switch {
	case len(own) > 0:
		return own
	case len(helpers) > 0:
		return helpers
	}

	// Whoever uses it starts where the container has arrived, and activates it.
	unreached := *s.mainProcess()
	unreached.Role = inventory.Shell
	return []*Environment{s.newEnvironment(described, &unreached)}
}

func (env *Environment) startsLike(other *Environment) bool {
	same := func(name string) bool { return env.Variables[name] == other.Variables[name] }
	sameSearch := same(libraryPathVariable) && same("LD_PRELOAD") && same("GLIBC_TUNABLES")
	return env.Program == other.Program && env.WorkDir == other.WorkDir && sameSearch
}

// newEnvironment gives an environment what a process starts with. The user of a shell is taken to
// activate it, whereas a program gets only what its start has done.
func (s *Stack) newEnvironment(described inventory.Environment, p *inventory.Process) *Environment {
	env := &Environment{Environment: described, Variables: map[string]string{}, WorkDir: p.WorkDir}
	maps.Copy(env.Variables, p.Variables)

	if p.Role != inventory.Shell {
		env.ActivatedPath, env.OpaqueScript = nil, ""
	}
	if len(env.ActivatedPath) > 0 {
		env.Variables[libraryPathVariable] = strings.Join(env.ActivatedPath, ":")
	}

	for _, gap := range p.Gaps {
		if gap.Variable == libraryPathVariable || gap.Variable == "LD_PRELOAD" {
			env.OpaqueScript = cmp.Or(env.OpaqueScript, PlaceName(gap.Place))
		}
	}

	if s.Launcher.Mount != "" {
		s.startUnderApptainer(env, p)
	}
	return env
}

// PlaceName is such as "/entrypoint.sh, line 7".
func PlaceName(place inventory.Place) string {
	switch {
	case place.Script == "":
		return "the image's command"
	case place.Line == 0:
		return place.Script
	}
	return fmt.Sprintf("%s, line %d", place.Script, place.Line)
}

// gpuProgramOf returns the program of a process if that is GPU software, or links to some.
func (s *Stack) gpuProgramOf(p *inventory.Process) *inventory.File {
	program := s.Files.File(p.Program)
	if program == nil || p.Environment != "" {
		return nil
	}

	usesGPU := func(c *Component) bool { return c.HasKernels() || c.Known.Name == knowledge.CUDA }
	if s.componentOf[program] != nil || slices.ContainsFunc(s.linkedBy(program), usesGPU) {
		return program
	}
	return nil
}

// linkedFiles returns a program, and then every file that answers to a name which it links to, directly or not.
func (s *Stack) linkedFiles(program *inventory.File) []*inventory.File {
	files, seen := []*inventory.File{program}, map[string]bool{}
	for next := 0; next < len(files); next++ {
		for _, name := range s.Needed(files[next]) {
			if !seen[name] {
				seen[name] = true
				files = append(files, s.Providers(name)...)
			}
		}
	}
	return files
}

// linkedBy returns a program's own component, and those that it may load through the names that it links to.
func (s *Stack) linkedBy(program *inventory.File) []*Component {
	if linked, isKnown := s.linked[program]; isKnown {
		return linked
	}

	var components []*Component
	for _, file := range s.linkedFiles(program) {
		if c := s.componentOf[file]; c != nil && !slices.Contains(charge(s, components), c) {
			components = append(components, c)
		}
	}

	s.linked[program] = components
	return components
}

// narrowToProgram leaves out what a started program does not use: other programs, Python's packages,
// and a second copy of a library that it loads. Any other library with kernels stays, since the
// program may open it.
func (s *Stack) narrowToProgram(env *Environment, components []*Component) []*Component {
	process := s.NewProcess(env)
	process.OpenFile(env.Program, ldso.Global)

	return slices.DeleteFunc(components, func(c *Component) bool {
		if c.unknown && len(c.Files) == 1 {
			if loaded := process.Loaded(ldso.SOName(c.Files[0])); loaded != nil {
				return loaded.File != c.Files[0]
			}
		}

		isOther := c.IsImported() || c.unknown && c.Known.Role == knowledge.Application
		return isOther && !slices.Contains(s.linkedBy(env.Program), c)
	})
}

// doubtOf returns why a process may run in another environment than it seems to, or nil.
func doubtOf(p *inventory.Process) *inventory.Gap {
	for i, gap := range p.Gaps {
		if gap.Variable == "" || gap.Variable == "PATH" && p.Role == inventory.Shell {
			return &p.Gaps[i]
		}
	}
	return nil
}

// Doubt returns why the start may lead to another environment than it seems to, or nil.
func (s *Stack) Doubt() *inventory.Gap {
	for i, p := range s.Processes() {
		if gap := doubtOf(&s.Processes()[i]); gap != nil && p.Role != inventory.Helper && !s.IsOverruled {
			return gap
		}
	}
	return nil
}

// assignPrograms gives the leading environments the programs that must load for them to work: their
// own Python or program, and the container's command wherever that lies.
func (s *Stack) assignPrograms() {
	isFirst := true
	for _, env := range s.Environments {
		env.Programs = nil
		if !env.Leads || len(s.Processes()) == 0 {
			continue
		}

		if env.Fault == nil {
			env.addProgram(cmp.Or(env.Program, s.Files.File(env.Interpreter)), env)
		}
		for i, p := range s.Processes() {
			if isFirst && p.Role == inventory.Command && !s.IsOverruled && doubtOf(&p) == nil {
				in := s.newEnvironment(inventory.Environment{Path: Root}, &s.Processes()[i])
				env.addProgram(s.Files.File(p.Program), in)
			}
		}
		isFirst = false
	}
}

func (env *Environment) addProgram(file *inventory.File, in *Environment) {
	if file == nil || slices.ContainsFunc(env.Programs, func(p Program) bool { return p.Files[0] == file }) {
		return
	}

	known := &knowledge.Component{Name: path.Base(file.Path), Role: knowledge.Application}
	c := &Component{Known: known, Home: Root, Files: []*inventory.File{file}, unknown: true}

	// It has no members, so that nothing is left for another to report.
	alone := &Environment{Environment: in.Environment, Variables: in.Variables, WorkDir: in.WorkDir, Unread: env.Unread}
	env.Programs = append(env.Programs, Program{Member: newMember(c, nil), In: alone})
}
