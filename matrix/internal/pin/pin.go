// Package pin reads what one package requires of another, as pip and conda spell it.
package pin

import (
	"regexp"
	"strings"

	pep440 "github.com/aquasecurity/go-pep440-version"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Pin is one requirement.
type Pin struct {
	// Name is spelled as pep508.Name returns it.
	Name string
	// Versions is in pip's spelling, such as ">=2.4,<2.5". It is "" for any.
	Versions string
	// IsConditional is set if it holds only with an extra, or on some platforms.
	IsConditional bool
	// IsOptional is set if it holds only with an extra.
	IsOptional bool
}

// maxLength is more than the scanner keeps. A saved report can hold any text.
const maxLength = 1024

// All returns those of a package's requirements that can be read.
func All(p *inventory.Package) []Pin {
	var pins []Pin
	for _, text := range p.Requires {
		if pin, ok := Parse(p.Manager, text); ok {
			pins = append(pins, pin)
		}
	}
	return pins
}

// Parse reads a requirement as conda spells it if the manager is "conda", and otherwise as pip does.
func Parse(manager, text string) (Pin, bool) {
	text = text[:min(len(text), maxLength)]
	if manager == "conda" {
		return parseConda(text)
	}

	requirement, ok := pep508.Parse(text)
	return Pin{
		Name:          requirement.Name,
		Versions:      strings.Join(strings.Fields(requirement.Specifiers), ""),
		IsConditional: requirement.Marker != "",
		IsOptional:    strings.Contains(requirement.Marker, "extra"),
	}, ok
}

// condaBuild is the end of "=2.4=cuda*".
var condaBuild = regexp.MustCompile(`([\w*])=.*$`)

// parseConda reads the name and the versions of "pytorch 2.4.* cuda*", and skips the build.
func parseConda(text string) (Pin, bool) {
	name, rest := pep508.CutName(strings.TrimSpace(text))
	versions, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	versions = condaBuild.ReplaceAllString(versions, "$1")
	if versions == "" || versions == "*" {
		return Pin{Name: pep508.Name(name)}, name != ""
	}

	alternatives := strings.Split(versions, "|")
	for i, alternative := range alternatives {
		clauses := strings.Split(alternative, ",")
		for j, clause := range clauses {
			clauses[j] = pipClause(clause)
		}
		alternatives[i] = strings.Join(clauses, ",")
	}
	return Pin{Name: pep508.Name(name), Versions: strings.Join(alternatives, "||")}, name != ""
}

// pipClause respells conda's 2.4.*, 2.4* and =2.4, which all mean any 2.4, and its bare 2.4.0.
func pipClause(clause string) string {
	version := strings.TrimLeft(clause, "<>=!~")
	operator := strings.TrimSuffix(clause, version)

	switch isPrefix := strings.HasSuffix(version, "*"); {
	case operator == "=" || operator == "" && isPrefix:
		return "==" + strings.TrimRight(version, ".*") + ".*"
	case operator == "":
		return "==" + version
	}
	return clause
}

var localPart = regexp.MustCompile(`\+[\w.]*`)

// Refuses reports whether a version is outside the pin. It is false if either cannot be read.
func (p Pin) Refuses(version string) bool {
	// A version may have come from a file that leaves its local part out, such as +cu121.
	versions := localPart.ReplaceAllString(p.Versions, "")

	specifiers, specifierErr := pep440.NewSpecifiers(versions, pep440.WithPreRelease(true))
	installed, versionErr := pep440.Parse(version[:min(len(version), maxLength)])
	if p.Versions == "" || specifierErr != nil || versionErr != nil {
		return false
	}

	// Builds from source call themselves 2.8.0a0, and serve those who ask for 2.8.0.
	release, err := pep440.Parse(installed.BaseVersion())
	return !specifiers.Check(installed) && (err != nil || !specifiers.Check(release))
}

var versionInPin = regexp.MustCompile(`\d+(?:\.\d+)*`)

// ConflictsWith reports whether no version meets both pins. If one does, so does one of their bounds, or a
// version just above it, or 0.
func (p Pin) ConflictsWith(other Pin) bool {
	for _, bound := range append(versionInPin.FindAllString(p.Versions+" "+other.Versions, -1), "0") {
		for _, version := range []string{bound, bound + ".0.0.1"} {
			if !p.Refuses(version) && !other.Refuses(version) {
				return false
			}
		}
	}
	return true
}

// IsExact is true of a pin on one release or series, such as ==2.4.0 or ==2.4.*.
func (p Pin) IsExact() bool { return strings.HasPrefix(p.Versions, "==") }

// String is the pin as pip takes it.
func (p Pin) String() string { return p.Name + p.Versions }
