package resolve

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
)

// perPackage is what a pair of pip's options says, such as --no-binary and --only-binary. Its
// keys are names, or allPackages.
type perPackage map[string]bool

// allPackages is the value in "--no-binary :all:".
const allPackages = ":all:"

// set takes a value such as "numpy,scipy" for one option of the pair. As in pip, ":all:"
// replaces all that came before it, and ":none:" takes back what this option has said.
func (p perPackage) set(value string, to bool) error {
	for name := range strings.SplitSeq(value, ",") {
		switch name = pep508.Name(name); {
		case name == ":none:":
			maps.DeleteFunc(p, func(_ string, was bool) bool { return was == to })
		case name == allPackages:
			clear(p)
			p[name] = to
		case plainName.MatchString(name):
			p[name] = to
		case name != "":
			return errors.New("its option takes names of packages, :all: or :none:; correct it")
		}
	}

	if len(p) > maxPackages {
		return limitError("its options name more than %d packages", maxPackages)
	}
	return nil
}

// of returns what holds for one package.
func (p perPackage) of(name string) bool {
	if value, isNamed := p[name]; isNamed {
		return value
	}
	return p[allPackages]
}

// flags returns a resolver's flag for each entry. That for allPackages comes first, so that the names outweigh it.
func (p perPackage) flags(flagFor func(name string, value bool) string) []string {
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if name == allPackages {
			flags = slices.Insert(flags, 0, flagFor(name, p[name]))
		} else {
			flags = append(flags, flagFor(name, p[name]))
		}
	}
	return flags
}

// binaryFlag is the same for uv and for pip.
func binaryFlag(name string, isBuilt bool) string {
	if isBuilt {
		return "--no-binary=" + name
	}
	return "--only-binary=" + name
}

// pipFlags tell pip which kinds of release the list takes.
func (wanted *requirements) pipFlags() []string {
	flags := wanted.takesPrereleases.flags(func(name string, takes bool) string {
		switch {
		case !takes:
			return "--only-final=" + name
		case len(wanted.takesPrereleases) == 1 && name == allPackages:
			// Any pip has this, and only pip 26 the others.
			return "--pre"
		default:
			return "--all-releases=" + name
		}
	})

	if wanted.prefersWheels {
		flags = append(flags, "--prefer-binary")
	}
	return append(flags, wanted.isBuilt.flags(binaryFlag)...)
}

// uvFlags tell uv which kinds of release the list takes.
func (wanted *requirements) uvFlags() []string {
	flags := wanted.takesPrereleases.flags(func(name string, takes bool) string {
		mode := "disallow"
		if takes {
			mode = "allow"
		}
		if name == allPackages {
			return "--prerelease=" + mode
		}
		return "--prerelease-package=" + name + "=" + mode
	})
	return append(flags, wanted.isBuilt.flags(binaryFlag)...)
}
