package knowledge

import (
	"path"
	"slices"
	"strings"
)

// Search is where a package's own code looks for libraries that the loader would miss.
// For each Library, the first row whose Condition holds is used.
type Search struct {
	Condition `yaml:",inline"`
	// Library is set if the row is for that one, such as a compiler. Otherwise it is for any.
	Library string
	// Folders are patterns for folders of site-packages, or start with one of the constants below.
	Folders []string
	// Call is set if the user has to ask for it, and is the Python that does so.
	Call string
}

// The places outside site-packages with which one of Search.Folders can start.
const (
	// InConda is the environment's prefix, if conda made it.
	InConda = "{conda}"
	// InCUDAHome is the folder that CUDAHomeVariables name, or else the default toolkit.
	InCUDAHome = "{cuda_home}"
	// InToolkitOfNvcc is the same, but the toolkit of the nvcc on PATH comes before the default one.
	InToolkitOfNvcc = "{toolkit}"
	// InPythonInclude is where the environment's Python has its headers.
	InPythonInclude = "{python_include}"
	// InLoaderPath stands alone, for wherever the dynamic loader looks.
	InLoaderPath = "{loader}"
)

// CUDAHomeVariables name the toolkit. The first that is set counts.
var CUDAHomeVariables = []string{"CUDA_HOME", "CUDA_PATH"}

func (v *validator) search(search Search) {
	v.require(len(search.Folders) > 0, "each of searches needs folders")
	if search.Library != "" {
		v.role("library", search.Library, Library)
	}
	v.folders(search.Folders)
}

func (v *validator) folders(folders []string) {
	starts := []string{InConda, InCUDAHome, InToolkitOfNvcc, InPythonInclude, InLoaderPath}
	for _, folder := range folders {
		start, _, _ := strings.Cut(folder, "/")
		_, err := path.Match(folder, "")
		isPlain := err == nil && !placeholder.MatchString(folder)
		v.require(isPlain || slices.Contains(starts, start),
			"the folder %q must be a pattern, or must start with one of %q", folder, starts)
	}
}

func (v *validator) loading(c *Component) {
	for _, name := range c.Imports {
		v.role("imports", name, Framework)
	}

	for _, prefix := range c.Symbols {
		v.require(identifier.MatchString(prefix), "symbols has %q, which is no word or namespace", prefix)
	}
}
