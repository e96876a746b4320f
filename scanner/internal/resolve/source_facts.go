package resolve

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// sourceFacts is what the files of a package without a wheel show.
type sourceFacts struct {
	hasCUDA, hasUnreadDependencies bool
	// isPlainFolder is set for a project on disk that is known to build no CUDA code.
	isPlainFolder bool
}

// addSource notes a package that would be built. A later call can add to what is known of it.
func (s *Selection) addSource(name string, facts sourceFacts) {
	if !slices.Contains(s.NotJudged, name) {
		s.NotJudged = append(s.NotJudged, name)
	}
	if facts.hasCUDA {
		s.WithCUDASources = append(s.WithCUDASources, name)
	}
	if facts.hasUnreadDependencies {
		s.DependenciesUnread = append(s.DependenciesUnread, name)
		s.Projects = without(s.Projects, []string{name})
	} else if facts.isPlainFolder {
		s.Projects = append(s.Projects, name)
	}
}

// buildScripts are the files with which a project can compile anything as it is installed.
var buildScripts = []string{"setup.py", "CMakeLists.txt", "meson.build", "build.py", "hatch_build.py"}

// maxFolderEntries bounds the search for CUDA code in a folder, which can also hold a data set.
const maxFolderEntries = 100_000

func isProjectFolder(dir string) bool { return hasAny(dir, "pyproject.toml", "setup.py") }

func hasAny(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return exists(filepath.Join(dir, name)) })
}

// folderFacts takes a project to build CUDA code if it has a build script and a .cu file. It does
// not look into hidden folders and environments, which are not the project's own. A project that is
// not there, or that cannot be searched to its end, is not known to be plain.
func folderFacts(root string) sourceFacts {
	facts := sourceFacts{isPlainFolder: isProjectFolder(root)}
	if !facts.isPlainFolder || !hasAny(root, buildScripts...) {
		return facts
	}

	entries := 0
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case err != nil:
			facts.isPlainFolder = false
		case name == ".":
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || hasAny(filepath.Join(root, name), "pyvenv.cfg", "conda-meta")):
			return fs.SkipDir
		case filepath.Ext(name) == ".cu" || entries > maxFolderEntries:
			facts = sourceFacts{hasCUDA: filepath.Ext(name) == ".cu"}
			return fs.SkipAll
		}
		return nil
	})
	return facts
}
