package knowledge

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
)

// KeptNames is what the scanner must keep so that every component can be judged.
// The scanner does not depend on this package, so `go generate` copies the lists.
type KeptNames struct {
	Files, Packages []string
	Variables       []string
	// Tools are the files, such as compilers and headers, of which only the path is kept.
	Tools []string
	// PinnedLibraries are those on which a package's requirement is kept.
	PinnedLibraries []string
	// Settings gives the keys to read, by a pattern for a file and its folder.
	Settings map[string][]string
	// Static tells the kernels of libraries that are linked statically.
	Static []StaticNames
}

// KeptNames collects the names of all components, sorted.
func (d *Data) KeptNames() KeptNames {
	names := KeptNames{Settings: map[string][]string{}}
	for _, component := range d.Components {
		names.add(component)
		names.addStatic(component)
	}

	for _, tool := range d.Tools {
		names.addTool(tool)
	}
	for _, row := range d.AlsoKept {
		names.Files = append(names.Files, row.Files...)
		names.Packages = append(names.Packages, row.Packages...)
		names.Variables = append(names.Variables, row.Variables...)
		names.Tools = append(names.Tools, row.Tools...)
		for pattern, keys := range row.Settings {
			names.Settings[pattern] = append(names.Settings[pattern], keys...)
		}
	}

	lists := []*[]string{&names.Files, &names.Packages, &names.Variables, &names.Tools, &names.PinnedLibraries}
	for _, list := range lists {
		*list = sortedSet(*list)
	}
	for pattern, keys := range names.Settings {
		names.Settings[pattern] = sortedSet(keys)
	}
	return names
}

func (n *KeptNames) add(c *Component) {
	for _, pattern := range c.Recognise.Files {
		n.Files = append(n.Files, path.Base(pattern))
	}

	// A package that owns a kept file is kept anyway. Only a Python module can
	// matter without one, as a CPU build does.
	if c.Recognise.Module != "" {
		n.Packages = append(n.Packages, c.Recognise.Packages...)
	}

	n.Variables = append(n.Variables, c.Claims.Variables...)
	n.Variables = append(n.Variables, c.Advice.ArchVariable)
	for _, rule := range c.Files {
		n.Variables = append(n.Variables, rule.Variable)
	}

	for _, source := range c.Versions {
		n.addSource(source)
	}
	for _, search := range c.Searches {
		n.addCondition(search.Condition)
		if slices.ContainsFunc(search.Folders, func(folder string) bool { return strings.HasPrefix(folder, InCUDAHome) }) {
			n.Variables = append(n.Variables, CUDAHomeVariables...)
		}
	}
	for _, row := range c.Needs {
		n.addPrerequisite(row)
	}
	if c.Compiles != nil {
		n.addCondition(c.Compiles.OptIn)
		for _, linker := range c.Compiles.Linkers {
			n.addCondition(linker.Condition)
		}
	}
}

func (n *KeptNames) addCondition(condition Condition) {
	for _, project := range slices.Concat(condition.With, condition.Without) {
		n.Packages = append(n.Packages, project.Name, project.Name+"-cu*")
	}
	n.Variables = append(n.Variables, condition.Switch.Variable)
}

func (n *KeptNames) addSource(source VersionSource) {
	from := source.From
	n.Variables = append(n.Variables, from.Variables...)

	if from.Function == Pin {
		n.PinnedLibraries = append(n.PinnedLibraries, source.Of)
	}
	if from.File != "" {
		pattern := path.Join(path.Base(path.Dir(from.File)), path.Base(from.File))
		n.Settings[pattern] = append(n.Settings[pattern], from.Key)
	}
	for _, header := range from.Headers {
		n.Settings["*/"+header] = append(n.Settings["*/"+header], from.Keys...)
	}
}

// sortedSet also drops the empty string, which keys that are not set have.
func sortedSet(list []string) []string {
	list = slices.DeleteFunc(list, func(item string) bool { return item == "" })
	slices.Sort(list)
	return slices.Compact(list)
}

// Hash changes whenever a list does.
func (n KeptNames) Hash() string {
	// fmt prints maps in the order of their keys.
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", n))
	return fmt.Sprintf("%x", sum[:6])
}
