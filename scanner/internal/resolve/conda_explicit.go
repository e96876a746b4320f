package resolve

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/python"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// condaPlatforms has conda's name for each CPU.
var condaPlatforms = map[string]string{"amd64": "linux-64", "arm64": "linux-aarch64", "ppc64le": "linux-ppc64le"}

func (r *reader) readExplicit(text string) (*List, error) {
	list := &List{Kind: inventory.ExplicitList, IsNewEnvironment: true}
	var packages []Package
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") || strings.EqualFold(line, "@EXPLICIT") {
			continue
		}
		if len(packages) == maxPackages {
			return nil, limitError("it has more than %d packages", maxPackages)
		}

		line = expand(line)
		r.logins.collect(line)

		p, cpu, err := parseExplicitLine(line, filepath.Dir(r.input.Location))
		if err != nil {
			return nil, &lineError{path: r.input.Location, number: i + 1, cause: err}
		}
		if cpu != "" {
			list.CPUs = []string{cpu}
		}
		packages = append(packages, p)
	}
	if len(packages) == 0 {
		return nil, errors.New("it names no package; write it again with `conda list --explicit --sha256`")
	}

	// conda-lock writes pip's packages as comments, which conda does not install either.
	if strings.Contains(text, "\n# pip ") {
		r.warnf("the `# pip` lines of %s are comments, and are not read", r.input.Location)
	}

	step := func(_ context.Context, target Target) (Selection, error) {
		selection := condaSelection(packages, target)
		if target.Minor != 0 && selection.Platform.Minor != target.Minor {
			return Selection{}, unfit("it is not", target.Platform)
		}
		return selection, nil
	}
	list.Steps = []Step{step}
	return list, nil
}

var otherSystem = regexp.MustCompile(`^(osx|win)-`)

// parseExplicitLine reads URL#HASH, and the CPU that the URL's folder names.
func parseExplicitLine(line, dir string) (p Package, cpu string, err error) {
	location, sum, _ := strings.Cut(line, "#")
	file := lockedFile{URL: strings.TrimSpace(location), Hash: strings.TrimSpace(sum)}

	const md5Digits = 32
	if len(file.Hash) == md5Digits {
		file.Hash = "md5:" + file.Hash
	} else if file.Hash != "" {
		file.Hash = "sha256:" + strings.TrimPrefix(file.Hash, "sha256:")
	}

	folder := path.Base(path.Dir(file.URL))
	if otherSystem.MatchString(folder) {
		return Package{}, "", fmt.Errorf("it is for %.40s; write the list for Linux", folder)
	}
	for name, platform := range condaPlatforms {
		if platform == folder {
			cpu = name
		}
	}

	p, err = file.toPackage(dir)
	return p, cpu, err
}

// condaSelection has the Python that is among the packages.
func condaSelection(packages []Package, target Target) Selection {
	selection := Selection{Platform: target.Platform, Packages: slices.Clone(packages)}
	for _, p := range packages {
		if p.Name == "python" {
			selection.Platform.Minor = python.MinorOf(p.Version)
		}
	}
	return selection
}
