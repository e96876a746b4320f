package main

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gpucompat/gpucompat/matrix"
)

//go:embed bases.yaml images.yaml stacks.yaml starts.yaml starts/bases.yaml
var recipeFiles embed.FS

const (
	imagesFile = "images.yaml"
	stacksFile = "stacks.yaml"
	startsFile = "starts.yaml"
	basesFile  = "starts/bases.yaml"
	// stackBasesFile has what a stack may name as its base.
	stackBasesFile = "bases.yaml"

	condaPrefix = "opt/conda"
)

// recipe says what to install, and what gpucompat must say of it.
type recipe struct {
	Name     string   `yaml:"name"`
	Contents contents `yaml:",inline"`
	// Env holds the variables that an image would set with ENV. In them, $SITE is the site-packages folder,
	// and $PATH is the base's.
	Env map[string]string `yaml:"env"`

	// These keys are for an image.

	// Layers is how many layers the new files are spread over. The default is 1.
	Layers int `yaml:"layers"`
	// Expect has the verdicts on the built-in sites, by compute capability, class of cards, or "*".
	Expect map[string]string `yaml:"expect"`
	// Drivers holds further expectations, each with a driver given.
	Drivers map[string]map[string]string `yaml:"drivers"`

	// These keys are for an image that is built from a Dockerfile and started.

	Dockerfile string `yaml:"dockerfile"`
	// Files are in the build's context, beside those of the folder starts/. None is executable.
	Files map[string]string `yaml:"files"`
	// Types is what the user types, for a container that is started with a terminal.
	Types string `yaml:"types"`
	// Client is a shell command that runs beside a server, as with `docker exec`. The container ends with it.
	Client string `yaml:"client"`
	// Reaches has each program or Python environment that the start must arrive at, and no other.
	// The value is "loads", or words of the error with which its GPU software does not.
	Reaches map[string]string `yaml:"reaches"`
	// Prints has words that the container must print, such as the error of one that does not start.
	Prints string `yaml:"prints"`

	// These keys are for a stack, and for a started image too.

	Kind kind `yaml:"kind"`
	// Field marks a failure that users met, rebuilt from its report.
	Field bool `yaml:"field"`
	// Source is the report or document behind an expectation that loading cannot show.
	Source string `yaml:"source"`
	// Modules names the components to load. Each has a file in probe/.
	Modules []string `yaml:"modules"`
	// First is Python that the user is to run before a module that does not load alone.
	// Beside PyTorch the default is to import that.
	First string `yaml:"first"`
	// Check is a shell command that shows the truth of a stack without Modules, or a part of it.
	Check string `yaml:"check"`
	// Why says in a sentence why the verdict is right.
	Why string `yaml:"why"`
	// KnownMiss says why gpucompat is still wrong on the stack.
	KnownMiss string `yaml:"known_miss"`

	// GPU is an A100 unless given, and Driver the newest for it.
	GPU    string `yaml:"gpu"`
	Driver string `yaml:"driver"`
	// Verdicts lists the right ones. The default is runs.
	Verdicts []matrix.Verdict `yaml:"verdicts"`
	// Codes must each be that of a warning or an error.
	Codes []string `yaml:"codes"`
	// Mentions must each appear in the message or advice of a warning or an error, or in what the
	// stack runs without. Case, spaces, hyphens and underscores do not count.
	Mentions []string `yaml:"mentions"`
	// Lists names components that must be listed, although they have no GPU code to load.
	Lists []string `yaml:"lists"`
	// ActOn has the codes of warnings that the user of a working stack has to act on, each with the reason.
	ActOn map[string]string `yaml:"act_on"`
}

// contents says what goes into a root, in the order of installation.
type contents struct {
	// From names the image whose layers come first. The root then has only what is added.
	From string `yaml:"from,omitempty"`
	// Bare leaves Debian out, as From does. A bare stack brings its own C library.
	Bare bool `yaml:"bare"`
	// Base names a recipe of bases.yaml, whose files and variables replace the minimal Debian with Python.
	Base string `yaml:"base,omitempty"`
	// Debian names further packages of the system.
	Debian []string `yaml:"debian,omitempty"`
	// Conda goes into /opt/conda, whose Python is then the recipe's.
	Conda []string `yaml:"conda"`
	// CUDA is the driver level that the conda solver is told to assume.
	CUDA string `yaml:"cuda"`
	// Python is the version that Conda names, if that is not 3.11. Without Conda, that version goes
	// into /usr/local with its headers, as in Docker's python images.
	Python string `yaml:"python,omitempty"`

	Pip []string `yaml:"pip"`
	// AsOf is a date, after which the index's releases are ignored.
	AsOf string `yaml:"as_of,omitempty"`
	// Sdists lets packages without a wheel be built, as long as that takes no compiler.
	Sdists bool `yaml:"sdists,omitempty"`
	// Constraints choose among the releases that Pip allows, so that stacks share their largest files.
	Constraints []string `yaml:"constraints"`
	// OnTop is installed afterwards, without dependencies.
	OnTop []string `yaml:"on_top"`

	// Script runs last, in the root, with $SITE as the site-packages folder there.
	// Files are hard links into shared caches: it may add, move and remove them, but never edit one.
	Script string `yaml:"script"`
	// Command is what the stack starts. A folder has no config, so it becomes an Apptainer runscript.
	Command string `yaml:"command,omitempty"`
}

// A kind says whether a stack works, and whether that took any effort.
type kind string

const (
	// plain is an install as its makers describe it, which works.
	plain kind = "plain"
	// mended is a broken stack after the remedy, or one that works against appearances.
	mended kind = "mended"
	// broken cannot use the GPU in full, for whatever reason.
	broken kind = "broken"
)

func (r recipe) works() bool { return r.Kind != broken }

// firstFor returns the Python that may help a module to load, or nothing.
func (r recipe) firstFor(module string) string {
	// PyTorch opens NVIDIA's wheels by their paths, and later modules may find them open.
	if r.First == "" && module != "pytorch" && slices.Contains(r.Modules, "pytorch") {
		return "import torch"
	}
	return r.First
}

// imageEnv returns the variables of an image with this root.
func (r recipe) imageEnv() map[string]string {
	env := map[string]string{"PATH": "/usr/local/bin:/usr/bin:/bin"}
	if bases, err := recipesNamed(stackBasesFile, r.Contents.Base); err == nil {
		maps.Copy(env, bases[0].imageEnv())
	}
	if r.Contents.usesConda() {
		env["PATH"] = "/" + condaPrefix + "/bin:" + env["PATH"]
	}

	expand := strings.NewReplacer("$SITE", "/"+r.Contents.sitePackages(), "$PATH", env["PATH"])
	for name, value := range r.Env {
		env[name] = expand.Replace(value)
	}
	return env
}

func (c contents) hasDebian() bool { return !c.Bare && c.From == "" }

func (c contents) usesConda() bool { return !c.hasDebian() || len(c.Conda) > 0 }

func (c contents) python() string { return cmp.Or(c.Python, "3.11") }

// sitePackages returns where wheels are installed, relative to the root.
func (c contents) sitePackages() string {
	switch {
	case c.usesConda():
		return condaPrefix + "/lib/python" + c.python() + "/site-packages"
	case c.Python != "":
		return "usr/local/lib/python" + c.Python + "/site-packages"
	}
	return "usr/local/lib/python3.11/dist-packages"
}

// recipesNamed returns every recipe of the file when no name is given. The file is a built-in one, or a path.
func recipesNamed(file string, names ...string) ([]recipe, error) {
	text, err := recipeFiles.ReadFile(file)
	if err != nil {
		text, err = os.ReadFile(file)
	}
	if err != nil {
		return nil, err
	}
	all, err := parseRecipes(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if len(names) == 0 {
		return all, nil
	}

	var chosen []recipe
	for _, name := range names {
		i := slices.IndexFunc(all, func(r recipe) bool { return r.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("no recipe %q in %s", name, file)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func parseRecipes(text []byte) ([]recipe, error) {
	var file struct {
		// Shared only holds the anchors that the recipes refer to.
		Shared  []any    `yaml:"shared"`
		Recipes []recipe `yaml:"recipes"`
	}

	// A misspelt key would silently drop an expectation.
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil {
		return nil, err
	}

	for i := range file.Recipes {
		r := &file.Recipes[i]
		r.GPU = cmp.Or(r.GPU, "A100")
		if len(r.Verdicts) == 0 {
			r.Verdicts = []matrix.Verdict{matrix.Runs}
		}
	}
	return file.Recipes, nil
}
