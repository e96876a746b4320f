package input

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/shell"
)

// recipe is a kind of file that only its own tool can turn into packages or into an image.
type recipe struct {
	// name is a pattern for the file's name in lower case. content, if set, matches it under any name.
	name, content string
	// needs ends the sentence "only … can tell what it installs".
	needs string
	// command is run in the file's folder, with FILE for the file's name. It writes result, which
	// gpucompat reads, under a name that none of a project's own files is likely to have.
	command, result string
	// extra is the command's option that adds one, if it has such an option.
	extra string
	// source documents the command.
	source string
}

var recipes = []recipe{
	{
		name: `^poetry\.lock$`, needs: "Poetry",
		// Since Poetry 2 this command is a plugin. It locks a project that has no lock.
		command: "uvx --with poetry-plugin-export poetry export -o exported.txt", result: "exported.txt",
		extra:  "--extras",
		source: "https://github.com/python-poetry/poetry-plugin-export",
	},
	{
		name: `^pipfile(\.lock)?$`, needs: "Pipenv",
		command: "(test -f Pipfile.lock || pipenv lock) && pipenv requirements --hash > exported.txt",
		result:  "exported.txt",
		source:  "https://pipenv.pypa.io/en/latest/cli.html#requirements",
	},
	{
		name: `^pdm\.lock$`, needs: "PDM",
		command: "(test -f pdm.lock || pdm lock) && pdm export -o exported.txt", result: "exported.txt",
		extra:  "--group",
		source: "https://pdm-project.org/latest/usage/lockfile/",
	},
	{
		name: `conda-lock\.ya?ml$`, content: `(?m)^metadata:\n\s+content_hash:`, needs: "conda-lock",
		// Its default kind, the explicit list, has pip's packages only as comments.
		command: "conda-lock render -k env -p linux-64 FILE", result: "conda-linux-64.lock.yml",
		source: "https://conda.github.io/conda-lock/output/",
	},
	{
		name: `^pixi\.(lock|toml)$`, needs: "pixi",
		command: "pixi lock && pixi workspace export conda-environment --from-lockfile -p linux-64 exported.yml",
		result:  "exported.yml",
		source:  "https://pixi.sh/latest/reference/cli/pixi/workspace/export/conda-environment/",
	},
	{
		// A pyproject.toml comes here only if its dependencies are dynamic.
		name: `^(setup\.py|setup\.cfg|pyproject\.toml)$`, needs: "a build, which runs the project's code,",
		command: "uv pip compile FILE -o exported.txt", result: "exported.txt",
		extra:  "--extra",
		source: "https://docs.astral.sh/uv/pip/compile/",
	},
	{
		name: `\.def$`, content: `(?m)^Boot[sS]trap:`, needs: "a build",
		command: "apptainer build exported.sif FILE", result: "exported.sif",
		source: "https://apptainer.org/docs/user/latest/build_a_container.html",
	},
	{
		name: `(docker|container)file`, content: `(?m)^FROM\s+\S`, needs: "a build",
		command: "docker build -t exported -f FILE .", result: "docker:exported",
		source: "https://docs.docker.com/reference/cli/docker/buildx/build/",
	},
}

func (r recipe) hasName(path string) bool {
	return regexp.MustCompile(r.name).MatchString(strings.ToLower(filepath.Base(path)))
}

func (r recipe) hasContent(file sample) bool { return r.content != "" && textWith(r.content)(file) }

func hasRecipesName(file sample) bool {
	return file.isText && slices.ContainsFunc(recipes, func(r recipe) bool { return r.hasName(file.path) })
}

func hasRecipesContent(file sample) bool {
	return slices.ContainsFunc(recipes, func(r recipe) bool { return r.hasContent(file) })
}

var errUnknownList = errors.New("it is no list that gpucompat reads; export its packages as requirements.txt, " +
	"pylock.toml, environment.yml or conda's explicit list, or scan the image that has them")

// ExportAdvice returns the error for a Recipe, with the command that turns it into an input. The
// file need not exist, as with the poetry.lock of a project that has not been locked yet.
func ExportAdvice(path string, extras ...string) error {
	file := sampleOf(path)
	i := slices.IndexFunc(recipes, func(r recipe) bool { return r.hasName(path) || r.hasContent(file) })
	if i < 0 {
		return errUnknownList
	}

	command := strings.ReplaceAll(recipes[i].command, "FILE", shellWord(filepath.Base(path)))
	for _, name := range extras {
		if recipes[i].extra == "" {
			return fmt.Errorf("it has no extras to choose; leave off :%.80s", name)
		}
		command += " " + recipes[i].extra + " " + shellWord(name)
	}

	result := recipes[i].result
	if dir := filepath.Dir(path); dir != "." {
		command = "(cd " + shellWord(dir) + " && " + command + ")"
		if kind, _ := cutPrefix(result); kind == "" {
			result = filepath.Join(dir, result)
		}
	}
	return fmt.Errorf("only %s can tell what it installs; run `%s`, and scan %s",
		recipes[i].needs, command, shellWord(result))
}

var plainWord = regexp.MustCompile(`^[\w./][\w./:+-]*$`)

// shellWord returns a path in a form that can be pasted into a shell.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if plainWord.MatchString(path) {
		return path
	}
	return shell.Quote(path)
}
