package resolve

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

// A stub is a wheel with only its metadata. It stands for a package that is installed
// already, which may be on no index, so that a resolver can keep it. For pip, it also
// stands for a source release.

var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

// stubInstalled writes a stub for each installed package that can have one. It returns those
// that are to be kept if they can be, which are all but the ones that the list upgrades.
func (r *resolution) stubInstalled(tags string) []Installed {
	var kept []Installed
	for _, p := range r.target.Installed {
		_, hasFileName := python.ParseWheel("a-" + p.Version + "-py3-none-any.whl")
		if !plainName.MatchString(p.Name) || !hasFileName || !python.IsVersion(p.Version) {
			continue
		}

		r.writeStub(".", p, tags)
		if !slices.Contains(r.wanted.upgraded, p.Name) {
			kept = append(kept, p)
		}
	}
	return kept
}

func (r *resolution) isStub(p Package) bool { return filepath.Dir(p.Path) == r.dir }

// stubTags are the best there are, so that a stub wins over the index's own wheel.
func stubTags(platform python.Platform, bestPlatformTag string) string {
	return fmt.Sprintf("cp3%d-cp3%[1]d-%s", platform.Minor, bestPlatformTag)
}

// extraInMarker captures the name in `extra == "cuda"`.
var extraInMarker = regexp.MustCompile(`\bextra\s*==\s*["']([-\w.]+)`)

func (r *resolution) writeStub(folder string, p Installed, tags string) {
	stem := strings.ReplaceAll(p.Name, "-", "_") + "-" + p.Version

	metadata := []string{"Metadata-Version: 2.1", "Name: " + p.Name, "Version: " + p.Version}
	for _, requirement := range p.Requires {
		metadata = append(metadata, "Requires-Dist: "+requirement)

		// pip follows only the extras that are declared.
		if match := extraInMarker.FindStringSubmatch(requirement); match != nil {
			metadata = append(metadata, "Provides-Extra: "+match[1])
		}
	}
	files := map[string]string{
		"METADATA": strings.Join(metadata, "\n") + "\n",
		"WHEEL":    "Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: " + tags + "\n",
		"RECORD":   "",
	}

	// Writing to memory cannot fail.
	var wheel bytes.Buffer
	archive := zip.NewWriter(&wheel)
	for name, content := range files {
		member, _ := archive.Create(stem + ".dist-info/" + name)
		_, _ = member.Write([]byte(content))
	}
	_ = archive.Close()

	r.write(filepath.Join(folder, stem+"-999-"+tags+".whl"), wheel.Bytes())
}
