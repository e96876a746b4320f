package stack

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/ldso"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// ConfiguredLibraryPath is the image's LD_LIBRARY_PATH, before any script has changed it.
func (s *Stack) ConfiguredLibraryPath() []string {
	return splitLibraryPath(s.Inventory.Env["LD_LIBRARY_PATH"])
}

// SearchedFolders returns the folders in which a component's own code looks for any library,
// by the `searches` in its data. If it looks only when the user makes a call, that is returned too.
func (s *Stack) SearchedFolders(env *Environment, c *Component) (folders []string, call string) {
	installed := s.installedAs(env, c)
	search := installed.searchFor("")
	for _, pattern := range search.Folders {
		folders = append(folders, installed.expand(pattern)...)
	}
	return folders, search.Call
}

// SearchesWheels reports whether a component finds the libraries of NVIDIA's wheels by itself. If it does so
// only when the user makes a call, that is returned too.
func (s *Stack) SearchesWheels(env *Environment, c *Component) (searches bool, call string) {
	isOfWheels := func(folder string) bool { return strings.Contains(folder, "nvidia/") }
	if search := s.installedAs(env, c).searchFor(""); slices.ContainsFunc(search.Folders, isOfWheels) {
		return true, search.Call
	}

	return slices.ContainsFunc(c.Files, func(file *inventory.File) bool {
		return slices.ContainsFunc(slices.Concat(file.RPath, file.RunPath), isOfWheels)
	}), ""
}

// searchFor returns the first row of `searches` for a library whose condition holds, or an empty row.
func (in *installation) searchFor(library string) knowledge.Search {
	for _, search := range in.component.Known.Searches {
		if search.Library == library && in.holds(search.Condition) {
			return search
		}
	}
	return knowledge.Search{}
}

// find returns the copy of a library that the component's own code finds, or nil. That
// is the one in the first of its folders that has one, under any of the library's names.
func (in *installation) find(library string) *Component {
	var names []string
	for _, c := range in.stack.CopiesNamed(library) {
		for _, file := range c.Files {
			names = append(names, ldso.SOName(file), path.Base(file.Path))
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)

	process := in.stack.NewProcess(in.env)
	for _, pattern := range in.searchFor(library).Folders {
		folders := in.expand(pattern)
		for _, name := range names {
			copies := process.SearchIn(name, folders)
			if pattern == knowledge.InLoaderPath {
				// The caller is ctypes, which has no search path of its own.
				copies = process.Search(name, ldso.At(&inventory.File{}, nil))
			}
			if len(copies) > 0 {
				return in.stack.ComponentOf(copies[0].File)
			}
		}
	}
	return nil
}

// expand returns the folders that a pattern of `searches` stands for, such as nvidia/*/lib
// or {conda}/nvvm/lib64. It returns none for {loader}, which is no folder.
func (in *installation) expand(pattern string) []string {
	start, rest, _ := strings.Cut(pattern, "/")
	if variable, isVariable := strings.CutPrefix(start, "$"); isVariable {
		return in.env.foldersIn(variable, rest)
	}

	switch start {
	case "":
		return []string{pattern}
	case knowledge.InPythonInclude:
		// A venv has the headers of the Python that it was made with.
		prefix := path.Dir(path.Dir(cmp.Or(in.env.Interpreter, in.env.Path+"/bin/python")))
		return []string{path.Join(prefix, "include/python"+in.env.Python+"*")}
	case knowledge.InToolkitOfNvcc:
		return []string{path.Join(in.env.cudaHome(in.toolkitOnPath()), rest)}
	case knowledge.InLoaderPath:
		return nil
	case knowledge.InCUDAHome:
		return []string{path.Join(in.env.cudaHome(defaultToolkit), rest)}
	case knowledge.InConda:
		if in.env.Kind != inventory.Conda {
			return nil
		}
		return []string{path.Join(in.env.Path, rest)}
	}

	var folders []string
	for _, site := range sitesOf(in.env, in.component) {
		// A plain name may be a symlink, which the list of folders does not have.
		if !strings.Contains(pattern, "*") {
			folders = append(folders, path.Join(site, pattern))
			continue
		}

		for _, folder := range in.stack.foldersBySite[site] {
			if matches, _ := path.Match(pattern, strings.TrimPrefix(folder, site+"/")); matches {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

func (env *Environment) cudaHome(otherwise string) string {
	for _, variable := range knowledge.CUDAHomeVariables {
		if home := env.Variables[variable]; home != "" {
			return home
		}
	}
	return otherwise
}

// toolkitOnPath returns the folder above that of the first nvcc on PATH, or else the default toolkit.
func (in *installation) toolkitOnPath() string {
	for folder := range Metered(in.stack, in.env.foldersIn("PATH", ""), 1) {
		if _, isThere := in.stack.Inventory.Tools[in.stack.Files.RealPath(folder)+"/nvcc"]; isThere {
			return path.Dir(folder)
		}
	}
	return defaultToolkit
}

// pathInValue finds the folders of a list such as PATH, and of flags such as --xla_gpu_cuda_data_dir=/opt/cuda.
var pathInValue = regexp.MustCompile(`/[^\s:"']*`)

// foldersIn returns a subfolder of each folder that a variable names.
func (env *Environment) foldersIn(variable, subfolder string) []string {
	value := env.Variables[variable]
	switch {
	case variable == "PWD":
		value = env.WorkDir
	case variable == "PATH" && (env.Process == nil || env.Process.Role == inventory.Shell):
		// The user of a shell is taken to activate the environment.
		value = path.Join(env.Path, "bin") + ":" + cmp.Or(value, inventory.DefaultPath)
	case variable == "PATH":
		value = cmp.Or(value, inventory.DefaultPath)
	}

	var folders []string
	for _, folder := range pathInValue.FindAllString(value, -1) {
		folders = append(folders, path.Join(folder, subfolder))
	}
	return folders
}
