package version

import (
	"fmt"
	"regexp"
	"strings"
)

// Range is bounds that must all hold, such as ">=9.7 <9.11". A bound covers all
// that starts with it: 2.3.1 is ==2.3 and <=2.3. The empty Range holds anything.
type Range struct {
	bounds []bound
	text   string
}

type bound struct {
	operator string
	version  Version
}

var boundPattern = regexp.MustCompile(`^(>=|<=|==|!=|=|<|>|) *(\d{1,9}(?:\.\d{1,9}){0,5})(?:\.\*)?(?:[ ,]+|$)`)

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Range) UnmarshalText(text []byte) error {
	*r = Range{text: strings.TrimSpace(string(text))}

	for rest := r.text; rest != ""; {
		match := boundPattern.FindStringSubmatch(rest)
		if match == nil {
			return fmt.Errorf("%q is not a range such as \">=2.3\" or \">=7.5 <9\"", text)
		}

		r.bounds = append(r.bounds, bound{operator: match[1], version: Parse(match[2])})
		rest = rest[len(match[0]):]
	}
	return nil
}

func (r Range) String() string { return r.text }

// Specifiers is the range as pip spells it, such as ">=9.7,<9.11".
func (r Range) Specifiers() string { return strings.ReplaceAll(r.text, " ", ",") }

// IsZero reports whether the range has no bounds.
func (r Range) IsZero() bool { return len(r.bounds) == 0 }

// Bounds returns the versions that the range is written with.
func (r Range) Bounds() []Version {
	var versions []Version
	for _, b := range r.bounds {
		versions = append(versions, b.version)
	}
	return versions
}

// Contains is false where v is too imprecise to tell: 9 is not >=9.11, nor <9.11.
func (r Range) Contains(v Version) bool {
	for _, b := range r.bounds {
		if v.IsZero() || !b.holds(v) {
			return false
		}
	}
	return true
}

func (b bound) holds(v Version) bool {
	order := v.Cut(len(b.version)).Compare(b.version.Cut(len(v)))

	// v ends before the two differ. Then only this is certain: 2.3 is >=2.3.0.
	if order == 0 && len(v) < len(b.version) {
		return b.operator == ">=" && v.Compare(b.version) == 0
	}
	return Accepts(b.operator, order)
}

// Accepts reports whether an operator such as ">=" holds of the result of a Compare. Any
// operator that it does not know asks for equality.
func Accepts(operator string, order int) bool {
	switch operator {
	case ">=":
		return order >= 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case "<":
		return order < 0
	case "!=":
		return order != 0
	default:
		return order == 0
	}
}

// Requirement is a component's name and a range, such as "pytorch>=2.3".
type Requirement struct {
	Name     string
	Versions Range
}

// ComponentName spells a name as reports do: "Flash_Attn" is "flash-attn". It is shown to
// people, so unlike pep508.Name it keeps the dot of "llama.cpp".
func ComponentName(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }

var requirementPattern = regexp.MustCompile(`^ *([A-Za-z][\w.+-]*) *([<>=!].*)?$`)

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Requirement) UnmarshalText(text []byte) error {
	match := requirementPattern.FindSubmatch(text)
	if match == nil || r.Versions.UnmarshalText(match[2]) != nil {
		return fmt.Errorf("%q is not a requirement such as 'pytorch' or 'pytorch>=2.3'", text)
	}

	r.Name = ComponentName(string(match[1]))
	return nil
}

func (r Requirement) String() string { return r.Name + r.Versions.String() }

// Matches reports whether a component meets the requirement.
func (r Requirement) Matches(name string, v Version) bool {
	return r.Name == name && r.Versions.Contains(v)
}
