// Package shell works out what a script assigns to variables without running
// it. It knows the idioms by which images put pip's NVIDIA libraries on the
// search path, and marks everything else as opaque.
package shell

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Markers in the values that Assignments returns. A variable that the script
// does not set stays as ${NAME}, and a glob stays a glob.
const (
	SitePackages = "${SITE_PACKAGES}"
	Opaque       = "${OPAQUE}"
)

const (
	maxValue = 16 << 10
	// maxWork bounds the text that expansions may produce in all.
	maxWork = 4 << 20
	// maxOpeners bounds the parser's recursion, which has no limit of its own.
	maxOpeners = 20_000
)

type script struct {
	variables map[string]string
	work      int
}

// Assignments returns the final value of each wanted variable. Every branch is
// taken, in order, since such scripts test only whether a folder exists or a
// variable is empty.
func Assignments(text []byte, wanted func(name string) bool) map[string]string {
	file, err := parse(text)
	if file == nil || err != nil {
		if bytes.Contains(text, []byte("LD_LIBRARY_PATH=")) {
			return map[string]string{"LD_LIBRARY_PATH": Opaque + ":${LD_LIBRARY_PATH}"}
		}
		return nil
	}
	s := &script{variables: map[string]string{}}
	syntax.Walk(file, s.visit)
	values := map[string]string{}
	for name, value := range s.variables {
		if wanted(name) {
			values[name] = value
		}
	}
	return values
}

func parse(text []byte) (*syntax.File, error) {
	openers := 0
	for _, opener := range []string{"(", "{", "[", "!"} {
		openers += bytes.Count(text, []byte(opener))
	}
	if openers > maxOpeners {
		return nil, nil
	}
	return syntax.NewParser().Parse(bytes.NewReader(text), "")
}

func (s *script) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.IfClause:
		// "if it is empty, set it; else prepend" must not lose the old value, so
		// a branch for an empty variable gives way to its alternative.
		if n.Else != nil && testsEmptiness(n) {
			syntax.Walk(n.Else, s.visit)
			return false
		}
		if n.Else != nil && len(n.Else.Cond) == 0 {
			for _, statement := range n.Then {
				syntax.Walk(statement, s.visit)
			}
			return false
		}
	case *syntax.Assign:
		if n.Name != nil && !n.Naked {
			value := s.word(n.Value)
			if n.Append {
				value = s.lookup(n.Name.Value) + value
			}
			s.set(n.Name.Value, value)
		}
		return false
	case *syntax.ForClause:
		if loop, ok := n.Loop.(*syntax.WordIter); ok {
			for _, item := range loop.Items {
				s.set(loop.Name.Value, s.word(item))
				for _, statement := range n.Do {
					if s.work += 64; s.work < maxWork {
						syntax.Walk(statement, s.visit)
					}
				}
			}
		}
		return false
	}
	s.work++
	return true
}

func testsEmptiness(clause *syntax.IfClause) (found bool) {
	for _, condition := range clause.Cond {
		syntax.Walk(condition, func(node syntax.Node) bool {
			switch n := node.(type) {
			case *syntax.Lit:
				found = found || n.Value == "-z"
			case *syntax.UnaryTest:
				found = found || n.Op == syntax.TsEmpStr
			}
			return !found
		})
	}
	return found
}

func (s *script) set(name, value string) {
	if len(value) > maxValue {
		value = Opaque
	}
	s.variables[name] = value
}

func (s *script) lookup(name string) string {
	if value, ok := s.variables[name]; ok {
		return value
	}
	return "${" + name + "}"
}

func (s *script) word(w *syntax.Word) string {
	if w == nil {
		return ""
	}
	return s.parts(w.Parts)
}

func (s *script) parts(parts []syntax.WordPart) string {
	var out strings.Builder
	for _, part := range parts {
		text := Opaque
		switch p := part.(type) {
		case *syntax.Lit:
			text = p.Value
		case *syntax.SglQuoted:
			text = p.Value
		case *syntax.DblQuoted:
			text = s.parts(p.Parts)
		case *syntax.ParamExp:
			text = s.parameter(p)
		case *syntax.CmdSubst:
			if len(p.Stmts) == 1 {
				text = s.output(p.Stmts[0].Cmd)
			}
		}
		if s.work += len(text) + 1; s.work > maxWork {
			return Opaque
		}
		out.WriteString(text)
	}
	return out.String()
}

func (s *script) parameter(p *syntax.ParamExp) string {
	if p.Param == nil || p.Repl != nil || p.Slice != nil || p.Index != nil || p.Length || p.Excl {
		return Opaque
	}
	name := p.Param.Value
	if p.Exp == nil {
		return s.lookup(name)
	}
	switch p.Exp.Op {
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return s.word(p.Exp.Word)
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		if fallback := s.word(p.Exp.Word); s.variables[name] == "" && fallback != "" && name != "CONDA_PREFIX" {
			return fallback
		}
		return s.lookup(name)
	}
	return Opaque
}

var (
	moduleLocation = regexp.MustCompile(`(dirname\(\s*)?\b([a-z_][\w.]*)\.(__file__|__path__)`)
	siteLocation   = regexp.MustCompile(`getsitepackages|purelib|platlib`)
	// joiners only turn a list into one string with colons.
	joiners = []string{"sed", "tr", "paste", "xargs", "sort"}
)

// output returns what a command would print, with lists joined by colons.
func (s *script) output(command syntax.Command) string {
	if pipe, ok := command.(*syntax.BinaryCmd); ok && pipe.Op == syntax.Pipe {
		if last, ok := pipe.Y.Cmd.(*syntax.CallExpr); ok && len(last.Args) > 0 && slices.Contains(joiners, last.Args[0].Lit()) {
			return s.output(pipe.X.Cmd)
		}
	}
	call, ok := command.(*syntax.CallExpr)
	if !ok || len(call.Args) < 2 {
		return Opaque
	}
	program := path.Base(s.word(call.Args[0]))
	var operands []string
	for _, arg := range call.Args[1:] {
		if text := s.word(arg); !strings.HasPrefix(text, "-") {
			operands = append(operands, text)
		}
	}
	switch {
	case len(operands) == 0:
		return Opaque
	case program == "dirname" && strings.Contains(operands[0], "/"):
		return path.Dir(path.Clean(operands[0]))
	case slices.Contains([]string{"echo", "ls", "realpath", "readlink"}, program):
		return strings.Join(operands, ":")
	case strings.HasPrefix(program, "python"):
		return pythonOutput(operands[0])
	}
	return Opaque
}

func pythonOutput(code string) string {
	var printed []string
	for _, match := range moduleLocation.FindAllStringSubmatch(code, 32) {
		location := SitePackages + "/" + strings.ReplaceAll(match[2], ".", "/")
		if match[3] == "__file__" && match[1] == "" {
			location += "/__init__.py"
		}
		printed = append(printed, location)
	}
	switch {
	case len(printed) > 0:
		return strings.Join(printed, ":")
	case siteLocation.MatchString(code):
		return SitePackages
	}
	return Opaque
}
