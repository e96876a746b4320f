package stack

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// Some packages hold a build of one file for each of several releases, such as
// libops_cu118.so and libops_cu121.so, and load the one that suits the environment.

// Variant is what a file's path says that it is built for.
type Variant struct {
	// Stem is the path without its releases. The variants of one file have the same.
	Stem string
	// Releases is keyed by what they are of: "cuda", "python" or a framework's name.
	Releases map[string]NamedRelease
}

// NamedRelease is one release in a path, and how near it is to the one that is installed.
type NamedRelease struct {
	// Digits has no dots: 121 for both cu121 and cuda12.1.
	Digits string
	// Nearness is the number of leading parts that agree, or Installed. Beside CUDA 12.4, it
	// is 0 for cu118, 1 for cu121, and Installed for cu124 and cu12. It is 0 if none is installed.
	Nearness int
}

// Installed is the highest Nearness.
const Installed = 100

var (
	wordAndNumber = regexp.MustCompile(`([a-z]+)[-_]?(\d+(?:[._]\d+)*)`)
	number        = regexp.MustCompile(`\d+(?:[._]\d+)*`)
	separators    = strings.NewReplacer(".", "", "_", "")
)

// VariantOf reads the releases in the path of a member's file. Only a number after one of the
// data's words is a release: the 2 of attn_v2.so and of conv2d.so stays in the Stem.
func (s *Stack) VariantOf(env *Environment, member *Member, file *inventory.File) Variant {
	if variant, known := member.variants[file]; known {
		return variant
	}

	variant := Variant{Releases: map[string]NamedRelease{}}
	variant.Stem = wordAndNumber.ReplaceAllStringFunc(Below(file.Path, member.Site), func(text string) string {
		match := wordAndNumber.FindStringSubmatch(text)
		of := s.Data.ReleaseNamedBy(strings.TrimPrefix(match[1], "lib"))
		if of == "" {
			return text
		}

		digits := separators.Replace(match[2])
		variant.Releases[of] = NamedRelease{Digits: digits, Nearness: nearness(digits, env.releaseFor(member, of))}
		return match[1]
	})
	member.variants[file] = variant
	return variant
}

// nearness compares text, because a name does not say where its parts end: 210 is 2.10 or 2.1.0.
func nearness(digits string, installed version.Version) int {
	agreed := ""
	for i := range installed {
		agreed += strconv.Itoa(installed.Part(i))
		if digits == agreed {
			return Installed
		}
		if !strings.HasPrefix(digits, agreed) {
			return i
		}
	}
	return len(installed)
}

// releaseFor returns the release by which a member would pick its variant, or none.
func (env *Environment) releaseFor(member *Member, of string) version.Version {
	switch {
	case of == knowledge.OfPython:
		return version.Parse(env.Python)
	case of != knowledge.CUDA && env.frameworks[of] != nil:
		return env.frameworks[of].Release
	case of != knowledge.CUDA:
		return nil
	case member.Framework != nil:
		return member.Framework.CUDA
	}

	// A package that opens its file with ctypes links to no framework, and still asks torch.version.cuda.
	if main := env.Members[0]; member.IsImported() && main.Known.Role == knowledge.Framework {
		return main.CUDA
	}
	return nil
}

// nearness is that of the variant's furthest release, or 0 if it names none.
func (v Variant) nearness() int {
	if len(v.Releases) == 0 {
		return 0
	}

	furthest := Installed
	for _, release := range v.Releases {
		furthest = min(furthest, release.Nearness)
	}
	return furthest
}

// pickVariants narrows each part of a Python package to the variants that are nearest to what
// is installed. Beside a PyTorch for CUDA 12.1 or 12.4, a sound cu118/libops.so then cannot
// stand in for a broken cu121/libops.so.
func (s *Stack) pickVariants(env *Environment, member *Member) {
	if !member.IsImported() {
		return
	}

	member.Parts = slices.Clone(member.Parts)
	for i, part := range member.Parts {
		if len(part.Files) < 2 {
			continue
		}

		nearest := map[string]int{}
		for _, file := range part.Files {
			variant := s.VariantOf(env, member, file)
			nearest[variant.Stem] = max(nearest[variant.Stem], variant.nearness())
		}

		member.Parts[i].Files = slices.DeleteFunc(slices.Clone(part.Files), func(file *inventory.File) bool {
			variant := s.VariantOf(env, member, file)
			return variant.nearness() < nearest[variant.Stem]
		})
	}
}

// twinsOf returns a component's files whose paths are a file's own but for their numbers.
func (c *Component) twinsOf(file *inventory.File) []*inventory.File {
	// Only a file with a fault is asked about, so most components never need the table.
	if c.twins != nil {
		return c.twins[file]
	}

	alike := map[string][]*inventory.File{}
	for _, other := range c.Files {
		withoutNumbers := number.ReplaceAllString(other.Path, "0")
		alike[withoutNumbers] = append(alike[withoutNumbers], other)
	}

	c.twins = map[*inventory.File][]*inventory.File{}
	for _, files := range alike {
		for _, twin := range files {
			c.twins[twin] = files
		}
	}
	return c.twins[file]
}

// MissingFile is the name that a rule picks, where no file has it.
type MissingFile struct {
	Name string
	Rule knowledge.FileRule
}

// pickByCUDA narrows a member whose data has a `pick` by CUDA to the file that it will ask
// for. Beside a PyTorch for CUDA 12.8, that is libbitsandbytes_cuda128.so.
func (m *Member) pickByCUDA(variables map[string]string) {
	if m.Framework == nil {
		return
	}

	switch file, missing := m.FileFor(m.Framework.CUDA, variables); {
	case file != nil:
		m.Parts = []Part{partOf(knowledge.Required, file)}
		m.picked = m.Parts
	case missing != nil:
		m.Parts, m.MissingFile = nil, missing
	}
}

// FileFor returns the file that a member asks for beside a framework for some CUDA release, or else the name
// that it misses. Both are nil if it does not pick by CUDA.
func (m *Member) FileFor(cuda version.Version, variables map[string]string) (*inventory.File, *MissingFile) {
	i := slices.IndexFunc(m.Known.Files, func(rule knowledge.FileRule) bool {
		byCUDA := rule.Pick == knowledge.PickCUDA || rule.Pick == knowledge.PickNearestCUDA
		return byCUDA && rule.Versions.Contains(m.Release)
	})
	if i < 0 {
		return nil, nil
	}

	rule := m.Known.Files[i]
	releases := releasesToTry(rule, cuda, variables[rule.Variable])
	if len(releases) == 0 {
		return nil, nil
	}

	for _, release := range releases {
		name := knowledge.FillCUDA(rule.Name, release)
		for _, file := range m.Files {
			if path.Base(file.Path) == name {
				return file, nil
			}
		}
	}
	return nil, &MissingFile{Name: knowledge.FillCUDA(rule.Name, releases[0]), Rule: rule}
}

// releasesToTry returns the framework's CUDA release or the override, and for the nearest
// pick then the others of that major. It is empty if the release is not known to its minor.
func releasesToTry(rule knowledge.FileRule, cuda version.Version, override string) []version.Version {
	// File names and the override, such as 128, have one digit for the minor.
	const lastMinor = 9

	if last := len(override) - 1; last > 0 {
		cuda = version.Parse(override[:last] + "." + override[last:])
	}
	if len(cuda) < 2 {
		return nil
	}

	releases := []version.Version{cuda}
	if rule.Pick != knowledge.PickNearestCUDA || override != "" {
		return releases
	}

	for minor := min(cuda.Part(1)-1, lastMinor); minor >= 0; minor-- {
		releases = append(releases, version.Of(cuda.Part(0), minor))
	}
	for minor := cuda.Part(1) + 1; minor <= lastMinor; minor++ {
		releases = append(releases, version.Of(cuda.Part(0), minor))
	}
	return releases
}
