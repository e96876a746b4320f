package facts

import (
	"path"
	"strings"
)

// Package is an installed Python, conda or Debian package.
type Package struct {
	// Manager is "python", "conda" or "dpkg".
	Manager string `json:"manager"`
	Name    string `json:"name"`
	Version string `json:"version"`
	Build   string `json:"build,omitempty"`
	// Requires holds the package's requirements on libraries such as cuDNN and
	// on the inventory's other packages, as it spells them.
	Requires []string `json:"requires,omitempty"`
	// Path is the package's metadata file.
	Path string `json:"path"`
	// Layer indexes the layers of the inventory that has the package.
	Layer int `json:"layer"`
	// Files lists those of the inventory's Files that the package owns.
	Files []string `json:"files,omitempty"`
	// Replaced lists those of Files where another package's file has taken the place of its own.
	Replaced []string `json:"replaced,omitempty"`

	// BroughtBy names those of the inventory's packages that require it, directly or through packages that the
	// inventory leaves out. It is empty if the user asked for it, or if software that is left out brought it too.
	BroughtBy []string `json:"brought_by,omitempty"`
	// Imports names those of the inventory's packages that importing it always loads.
	Imports []string `json:"imports,omitempty"`
	// Started is set if the image's command runs it, as `vllm serve` and `python -m vllm` do.
	Started bool `json:"started,omitempty"`

	// Bounds are what the installed packages that the inventory leaves out require of its version.
	Bounds []Bound `json:"bounds,omitempty"`
	// Installer is the program to change it with, if that is "uv" and not pip, or "conda" and not micromamba.
	Installer string `json:"installer,omitempty"`
}

// Bound is a requirement, such as "torch<2.4". By is the package that has it, with its version.
type Bound struct {
	By          string `json:"by"`
	Requirement string `json:"requirement"`
}

// Site is the folder that a Python package is installed in.
func (p *Package) Site() string {
	if strings.HasSuffix(p.Path, ".egg-info") {
		return path.Dir(p.Path)
	}
	return path.Dir(path.Dir(p.Path))
}
