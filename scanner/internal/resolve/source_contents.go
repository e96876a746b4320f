package resolve

import (
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/extract/textfile"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

// This file reads what the files of a source release say of it, without running any of them.

// maxMetadataSize is the most that is read of one file. Most of a PKG-INFO is its description.
const maxMetadataSize = 4 << 20

// sourceContents is what has been seen of one source release.
type sourceContents struct {
	// name is the package's.
	name string
	// hasCUDA is set if it has a .cu file.
	hasCUDA bool

	// These are the texts of its PKG-INFO, its pyproject.toml and its egg-info's requires.txt.
	pkgInfo, pyproject, eggRequires string
	hasEggInfo                      bool
}

// add looks at one file of the archive, whose paths all start with a folder such as docopt-0.6.2.
func (c *sourceContents) add(name string, content io.Reader) error {
	_, name, _ = strings.Cut(path.Clean(name), "/")
	c.hasCUDA = c.hasCUDA || path.Ext(name) == ".cu"

	// The egg-info can lie at any depth, as in src/. One of another name belongs to a vendored package.
	owner, isEggInfo := strings.CutSuffix(path.Base(path.Dir(name)), ".egg-info")
	isEggInfo = isEggInfo && pep508.Name(owner) == c.name
	c.hasEggInfo = c.hasEggInfo || isEggInfo

	var text *string
	switch {
	case name == "PKG-INFO":
		text = &c.pkgInfo
	case name == "pyproject.toml":
		text = &c.pyproject
	case isEggInfo && path.Base(name) == "requires.txt":
		text = &c.eggRequires
	default:
		return nil
	}

	data, err := io.ReadAll(io.LimitReader(content, maxMetadataSize))
	*text = textfile.Normalize(data)
	return err
}

var (
	requiresDist = regexp.MustCompile(`(?im)^Requires-Dist:[ \t]*(.*\S)`)
	// From Metadata 2.2 on, a field is final unless it is named as dynamic.
	finalMetadata   = regexp.MustCompile(`(?im)^Metadata-Version:[ \t]*2\.([2-9]|\d\d)`)
	dynamicRequires = regexp.MustCompile(`(?im)^Dynamic:[ \t]*Requires-Dist`)
)

// listed returns the dependencies as a wheel's metadata would have them. It returns
// false if only a build would tell.
func (c *sourceContents) listed() ([]string, bool) {
	header, _, _ := strings.Cut(c.pkgInfo, "\n\n")

	var requires []string
	for _, match := range requiresDist.FindAllStringSubmatch(header, -1) {
		requires = append(requires, match[1])
	}
	if requires != nil || finalMetadata.MatchString(header) && !dynamicRequires.MatchString(header) {
		return requires, true
	}

	isOfDependencies := func(field string) bool { return strings.HasSuffix(field, "dependencies") }
	if p, err := parseProject(c.pyproject, ""); err == nil && p.name != "" && !slices.ContainsFunc(p.Project.Dynamic, isOfDependencies) {
		requires = p.Project.Dependencies
		for _, extra := range slices.Sorted(maps.Keys(p.Project.Extras)) {
			for _, line := range p.Project.Extras[extra] {
				requires = appendBounded(requires, line, extra, "")
			}
		}
		return requires, true
	}

	// setuptools writes no requires.txt for a package without dependencies.
	return parseEggRequires(c.eggRequires), c.hasEggInfo
}

// requires returns the dependencies that a resolver can follow, and whether those are all. It
// cannot follow one that is malformed, or one that is given by its URL, which would be built.
func (c *sourceContents) requires() (lines []string, isComplete bool) {
	listed, isKnown := c.listed()
	if len(listed) > maxLines {
		return nil, false
	}

	lines = slices.DeleteFunc(slices.Clone(listed), func(line string) bool {
		requirement, isValid := pep508.Parse(line)
		_, err := python.Platform{Minor: DefaultMinor}.Holds(requirement.Marker, python.Choice{})
		return !isValid || err != nil || requirement.URL != "" || strings.ContainsAny(line, lineBreaks)
	})
	return lines, isKnown && len(lines) == len(listed)
}

// parseEggRequires reads a requires.txt, in which a heading such as [cuda:sys_platform=="linux"]
// gives the extra and the marker of the lines below it.
func parseEggRequires(text string) []string {
	var requires []string
	var extra, marker string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if heading, isHeading := strings.CutPrefix(line, "["); isHeading {
			extra, marker, _ = strings.Cut(strings.TrimSuffix(heading, "]"), ":")
		} else if line != "" && line[0] != '#' {
			requires = appendBounded(requires, line, extra, marker)
		}
	}
	return requires
}

// appendBounded appends a requirement that depends on an extra and on a marker, each of which may be empty.
// With the extra "cuda", `triton` becomes `triton ; (extra == "cuda")`. It stops at one more than a package may have.
func appendBounded(requires []string, line, extra, marker string) []string {
	if len(requires) > maxLines {
		return requires
	}

	if extra != "" {
		extra = fmt.Sprintf("extra == %q", pep508.Name(extra[:min(len(extra), maxMarkerLength)]))
	}
	requirement, own, _ := strings.Cut(line, ";")
	return append(requires, withMarkers(requirement, own, marker[:min(len(marker), maxMarkerLength)], extra))
}
