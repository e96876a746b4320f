// Package python has the rules of Python's packaging that say which wheel a
// platform gets: wheel tags and environment markers. It does no I/O.
package python

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	pep440 "github.com/aquasecurity/go-pep440-version"
)

// Platform is CPython on Linux with glibc.
type Platform struct {
	// Minor is that of Python 3, such as 12.
	Minor int
	// Patch is such as "4" for 3.12.4. If it is empty, the newest is meant, which is what nearly all have.
	Patch string
	// CPU is as images name it, such as "amd64".
	CPU string
	// Glibc is the minor of glibc 2, such as 35.
	Glibc int
}

// Version is the Python's, such as "3.12".
func (p Platform) Version() string { return "3." + strconv.Itoa(p.Minor) }

// newestPatch is above every real patch release.
const newestPatch = 99

// FullVersion is such as "3.12.4", and "3.12.99" for the newest patch release.
func (p Platform) FullVersion() string {
	return p.Version() + "." + cmp.Or(p.Patch, strconv.Itoa(newestPatch))
}

var machines = map[string]string{"amd64": "x86_64", "arm64": "aarch64"}

// Machine is the CPU as uname names it.
func (p Platform) Machine() string {
	if machine, differs := machines[p.CPU]; differs {
		return machine
	}
	return p.CPU
}

// Meets reports whether some patch release of the Python meets a requires-python.
func (p Platform) Meets(specifiers string) bool {
	_, meets := p.Within(specifiers)
	return meets
}

// Within keeps the platform's patch release if that meets a requires-python, and otherwise takes
// the newest that does: 3.11.9 for ">=3.11.4,<3.11.10". It returns false if there is none.
func (p Platform) Within(specifiers string) (Platform, bool) {
	if Satisfies(p.FullVersion(), specifiers) {
		return p, true
	}

	other := p
	for patch := newestPatch; patch >= 0; patch-- {
		if other.Patch = strconv.Itoa(patch); Satisfies(other.FullVersion(), specifiers) {
			return other, true
		}
	}
	return p, false
}

var versionPattern = regexp.MustCompile(`^3\.(\d{1,2})(?:\.|$)`)

// MinorOf returns 12 for "3.12" or "3.12.4", and 0 for what is no release of Python 3.
func MinorOf(version string) int {
	match := versionPattern.FindStringSubmatch(version)
	if match == nil {
		return 0
	}

	minor, _ := strconv.Atoi(match[1])
	return minor
}

// IsVersion reports whether an installer would take a text for a version.
func IsVersion(text string) bool {
	_, err := pep440.Parse(text)
	return err == nil
}

// Satisfies holds a version against specifiers such as ">=2,<3". Empty ones allow
// any version, and malformed ones none.
func Satisfies(version, specifiers string) bool {
	if strings.TrimSpace(specifiers) == "" {
		return true
	}

	parsed, err := pep440.Parse(version)
	if err != nil {
		return false
	}
	allowed, err := pep440.NewSpecifiers(specifiers)
	return err == nil && allowed.Check(parsed)
}
