// Package pep508 reads the names of Python packages, and the lines that require them.
// See https://packaging.python.org/en/latest/specifications/dependency-specifiers/.
package pep508

import (
	"regexp"
	"strings"
)

var separators = regexp.MustCompile(`[-_.]+`)

// Name returns the one spelling by which a package, an extra or a group is compared:
// "Flash_Attn" and "flash.attn" are both "flash-attn".
func Name(name string) string {
	name = strings.ToLower(name)

	// Most names are spelled so already, and the judge compares very many.
	if !strings.ContainsAny(name, "_.") && !strings.Contains(name, "--") {
		return name
	}
	return separators.ReplaceAllString(name, "-")
}

// Requirement is a package's name, with what is asked of it.
type Requirement struct {
	// Name is spelled as the function Name returns it.
	Name string
	// Extras are what stands between its brackets, such as "cuda,cudnn".
	Extras string
	// Specifiers are such as ">=2,<3". URL is set in their place for NAME @ URL.
	Specifiers, URL string
	// Marker is the condition after a semicolon, such as `extra == "cuda"`.
	Marker string
}

const nameAndExtras = `^([A-Za-z0-9][-\w.]*)\s*(?:\[([-\w.,\s]*)\])?\s*`

var (
	byVersion = regexp.MustCompile(nameAndExtras + `\(?((?:[<>=!~][<>=!~,.*+\w\s-]*)?)\)?\s*(?:;(.*))?$`)
	byURL     = regexp.MustCompile(nameAndExtras + `@\s*(\S+?)(?:(?:\s+;|;\s)(.*))?$`)
)

// Parse reads a line such as "jax[cuda12]>=0.6; os_name=='posix'".
// It returns false for anything else, such as a path or a bare URL.
func Parse(text string) (Requirement, bool) {
	text = strings.TrimSpace(text)
	if match := byVersion.FindStringSubmatch(text); match != nil {
		specifiers := strings.TrimSpace(match[3])
		return Requirement{Name: Name(match[1]), Extras: match[2], Specifiers: specifiers, Marker: match[4]}, true
	}
	if match := byURL.FindStringSubmatch(text); match != nil {
		return Requirement{Name: Name(match[1]), Extras: match[2], URL: match[3], Marker: match[4]}, true
	}
	return Requirement{}, false
}

// Plain returns the requirement without its URL, its marker and its spaces, as in "jax[cuda12]>=0.6".
func (r Requirement) Plain() string {
	text := r.Name
	if r.Extras != "" {
		text += "[" + r.Extras + "]"
	}
	return strings.Join(strings.Fields(text+r.Specifiers), "")
}

var leadingName = regexp.MustCompile(`^[-\w.]*`)

// CutName splits a requirement after its name, which it returns as it is written.
// That serves conda's requirements too: "pytorch 2.4.* cuda*" has the name "pytorch".
func CutName(text string) (name, rest string) {
	name = leadingName.FindString(text)
	return name, text[len(name):]
}
