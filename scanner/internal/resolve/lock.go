package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

// lockedFile is a wheel in pylock.toml, which has Hashes, or in uv.lock, which has a Hash.
type lockedFile struct {
	// Name is the file's own, for a URL or a path that does not end with it.
	Name   string            `toml:"name"`
	URL    string            `toml:"url"`
	Path   string            `toml:"path"`
	Size   int64             `toml:"size"`
	Hash   string            `toml:"hash"`
	Hashes map[string]string `toml:"hashes"`

	// isDirect is as in Package.
	isDirect bool
}

var validHash = regexp.MustCompile(`^(sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128}|md5:[0-9a-f]{32})$`)

// toPackage prefers SHA-256 among the listed hashes. A relative path starts at dir.
func (f lockedFile) toPackage(dir string) (Package, error) {
	p, err := packageNamed(f.Name, cmp.Or(f.URL, f.Path), dir)
	if err != nil {
		return Package{}, err
	}

	p.Size, p.Hash, p.isDirect = f.Size, strings.ToLower(f.Hash), f.isDirect
	for _, algorithm := range []string{"sha256", "sha512", "md5"} {
		if sum := f.Hashes[algorithm]; sum != "" && p.Hash == "" {
			p.Hash = algorithm + ":" + strings.ToLower(sum)
		}
	}

	listsHash := p.Hash != "" || len(f.Hashes) > 0
	if listsHash && !validHash.MatchString(p.Hash) {
		return Package{}, fmt.Errorf("the hash of %.200s is no SHA-256, SHA-512 or MD5; lock it again", p.FileName)
	}
	return p, nil
}

func toPackages(files []lockedFile, dir string) ([]Package, error) {
	var packages []Package
	for _, file := range files {
		p, err := file.toPackage(dir)
		if err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// addRelease adds the wheel of a release that the platform gets. If none fits and the release
// has a source, it notes that the release would be built.
func (s *Selection) addRelease(name string, wheels []lockedFile, hasSource bool, dir string) error {
	candidates, err := toPackages(wheels, dir)
	if err != nil {
		return err
	}

	best, found := bestWheel(candidates, s.Platform)
	switch {
	case found && slices.ContainsFunc(s.Packages, func(p Package) bool { return p.Name == best.Name }):
		return fmt.Errorf("it would install two releases of %.100s; check the extras, or lock it again", best.Name)
	case found:
		s.Packages = append(s.Packages, best)
	case hasSource:
		s.NotJudged = append(s.NotJudged, pep508.Name(name))
		s.wheelsElsewhere += min(len(wheels), 1)
	default:
		return unfit(name+" has no wheel", s.Platform)
	}

	if len(s.Packages) > maxPackages {
		return limitError("it has more than %d packages", maxPackages)
	}
	return nil
}

// decodeTOML parses a lock file. Its errors never quote the file, whose lines can hold a login.
func decodeTOML(text string, into any) error {
	err := toml.Unmarshal([]byte(text), into)
	if failure, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := failure.Position()
		return fmt.Errorf("line %d is not valid for a lock file; look for a merge conflict, or lock it again", line)
	}
	if err != nil {
		return errors.New("it is not a valid lock file; look for a merge conflict, or lock it again")
	}
	return nil
}

// checkPlatform holds a platform against those that a lock file is for.
func checkPlatform(platform python.Platform, requiresPython string, environments []string) error {
	if !platform.Meets(requiresPython) {
		return unfit("it is locked for Python "+requiresPython+", and not", platform)
	}

	isSupported := len(environments) == 0
	for _, marker := range environments {
		holds, err := platform.Holds(marker, python.Choice{})
		if err != nil {
			return err
		}
		isSupported = isSupported || holds
	}
	if !isSupported {
		return unfit("it is not locked", platform)
	}
	return nil
}
