package input

import (
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/testdata/testbed"
)

func TestARecipeGetsTheCommandThatExportsIt(t *testing.T) {
	const condaLock = "version: 1\nmetadata:\n  content_hash:\n"

	for _, test := range []struct{ name, content, want string }{
		{"poetry.lock", "[[package]]", "run `uvx --with poetry-plugin-export poetry export -o exported.txt`, and scan exported.txt"},
		{"Pipfile", "[packages]", "pipenv requirements --hash > exported.txt`"},
		{"Pipfile.lock", `{"_meta": {}}`, "pipenv requirements --hash > exported.txt`"},
		{"pdm.lock", "[metadata]", "pdm export -o exported.txt`"},
		{"conda-lock.yml", condaLock, "run `conda-lock render -k env -p linux-64 conda-lock.yml`, and scan conda-linux-64.lock.yml"},
		{"gpu.yaml", condaLock, "-p linux-64 gpu.yaml`"},
		{"pixi.lock", "version: 6", "--from-lockfile -p linux-64 exported.yml`, and scan exported.yml"},
		{"pixi.toml", "[project]", "pixi workspace export conda-environment"},
		{"setup.cfg", "[options]", "run `uv pip compile setup.cfg -o exported.txt`"},
		{"app/setup.py", "setup()", "run `(cd app && uv pip compile setup.py -o exported.txt)`, and scan app/exported.txt"},
		{"my app/Dockerfile.gpu", "FROM a", "`(cd 'my app' && docker build -t exported -f Dockerfile.gpu .)`, and scan docker:exported"},
		{"Singularity", "Bootstrap: docker", "run `apptainer build exported.sif Singularity`"},
		{"Cargo.lock", "[[package]]", "it is no list that gpucompat reads"},
	} {
		t.Run(test.name, func(t *testing.T) {
			inFolderWith(t, map[string]string{test.name: test.content})

			if in := Classify(test.name); in.Kind != Recipe {
				t.Errorf("got the kind %q", in.Kind)
			}
			testbed.WantError(t, ExportAdvice(test.name), test.want)
		})
	}

	testbed.WantError(t, ExportAdvice("poetry.lock", "gpu"), "export -o exported.txt --extras gpu`")
	testbed.WantError(t, ExportAdvice("pixi.lock", "gpu"), "leave off :gpu")
}

func TestEachRecipeHasASource(t *testing.T) {
	for _, r := range recipes {
		if !strings.HasPrefix(r.source, "https://") {
			t.Errorf("%s has no source", r.command)
		}
	}
}
