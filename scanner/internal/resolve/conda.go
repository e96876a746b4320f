package resolve

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gpucompat/gpucompat/scanner/internal/python"
)

// condaPlatforms has conda's name for each CPU.
var condaPlatforms = map[string]string{"amd64": "linux-64", "arm64": "linux-aarch64", "ppc64le": "linux-ppc64le"}

// anyCUDA lets the solver take a build for any driver. Without a GPU it would take CPU builds.
const anyCUDA = "99.0"

func (r *reader) readExplicit() (*List, error) {
	text, err := r.readText(r.input.Location)
	if err != nil {
		return nil, err
	}

	list := &List{IsNewEnvironment: true}
	var packages []Package
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(r.logins.expand(line))
		if line == "" || strings.HasPrefix(line, "#") || strings.EqualFold(line, "@EXPLICIT") {
			continue
		}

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

// condaEnvironment is an environment.yml.
type condaEnvironment struct {
	channels, specs, pipLines []string
	setsVariables             bool
}

func parseEnvironment(text string) (condaEnvironment, error) {
	var file struct {
		Channels     []string    `yaml:"channels"`
		Dependencies []yaml.Node `yaml:"dependencies"`
		Variables    yaml.Node   `yaml:"variables"`
	}
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		return condaEnvironment{}, fmt.Errorf("it is no valid environment.yml (%.200w); correct it", err)
	}

	env := condaEnvironment{channels: file.Channels, setsVariables: len(file.Variables.Content) > 0}
	for _, item := range file.Dependencies {
		if item.Kind == yaml.ScalarNode && item.Value != "" {
			env.specs = append(env.specs, item.Value)
			continue
		}

		var section map[string][]string
		err := item.Decode(&section)
		if _, isPip := section["pip"]; err != nil || !isPip {
			return condaEnvironment{}, fmt.Errorf("line %d is neither a package nor a pip: list; correct it", item.Line)
		}
		env.pipLines = append(env.pipLines, section["pip"]...)
	}

	if len(env.specs) == 0 {
		return condaEnvironment{}, errors.New("it has no `dependencies:`, so it is no environment.yml; " +
			"a site file goes after --site")
	}
	return env, nil
}

func (r *reader) readEnvironment() (*List, error) {
	text, err := r.readText(r.input.Location)
	if err != nil {
		return nil, err
	}
	env, err := parseEnvironment(text)
	if err != nil {
		return nil, errors.New(r.logins.Mask(err.Error()))
	}
	if env.setsVariables {
		r.warnf("the `variables:` of %s are not applied", r.input.Location)
	}

	step := func(ctx context.Context, target Target) (Selection, error) { return r.withMamba(ctx, env, target) }
	list := &List{Steps: []Step{step}, IsNewEnvironment: true}
	if len(env.pipLines) == 0 {
		return list, nil
	}

	parser := r.newRequirementsParser()
	for _, line := range env.pipLines {
		line = r.logins.expand(comment.ReplaceAllString(line, ""))
		if err := parser.addLine(line, origin{path: r.input.Location}); err != nil {
			return nil, fmt.Errorf("in its pip: list: %w", err)
		}
	}
	list.Steps = append(list.Steps, r.pythonStep(parser.result))
	return list, nil
}

var pythonSpec = regexp.MustCompile(`^(\S+::)?python($|[\s=<>!~])`)

// withMamba gives the solver a file of its own, which has nothing for it to install.
func (r *reader) withMamba(ctx context.Context, env condaEnvironment, target Target) (Selection, error) {
	program := "micromamba"
	if _, err := exec.LookPath(program); err != nil {
		return Selection{}, errors.New("resolving it needs micromamba, which is not on PATH; " +
			"install that, or scan what `conda list --explicit --sha256` writes")
	}

	dir, err := os.MkdirTemp("", "gpucompat-")
	if err != nil {
		return Selection{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	specs := slices.Clone(env.specs)
	if target.Minor != 0 {
		specs = append(specs, "python="+target.Version())
	} else if len(env.pipLines) > 0 && !slices.ContainsFunc(specs, pythonSpec.MatchString) {
		specs = append(specs, "python")
	}

	var channels []string
	for _, channel := range env.channels {
		channels = append(channels, r.logins.expand(channel))
	}

	// JSON is YAML too, and lists of text always encode.
	text, _ := json.Marshal(map[string][]string{"channels": append([]string{}, channels...), "dependencies": specs})
	file := filepath.Join(dir, "environment.yml")
	if err := os.WriteFile(file, text, 0o600); err != nil {
		return Selection{}, err
	}

	cmd := exec.CommandContext(ctx, program, "create", "--dry-run", "--json", "--yes", "--file", file,
		"--prefix", filepath.Join(dir, "prefix"), "--platform", condaPlatforms[target.CPU])

	// Of two settings the later counts, so the user's own stay.
	assumed := []string{"CONDA_OVERRIDE_CUDA=" + anyCUDA, fmt.Sprintf("CONDA_OVERRIDE_GLIBC=2.%d", target.Glibc)}
	cmd.Env = append(assumed, os.Environ()...)

	output, runErr := r.run(cmd, program)
	packages, problems, err := parseMambaReport(output)
	if problems != "" {
		return Selection{}, r.complaint(program, problems)
	}
	if err := cmp.Or(runErr, err); err != nil {
		return Selection{}, err
	}
	return condaSelection(packages, target), nil
}

// parseMambaReport returns the packages, or else the solver's words for why there are none.
func parseMambaReport(text []byte) (packages []Package, problems string, err error) {
	var report struct {
		Success  bool                              `json:"success"`
		Problems []string                          `json:"solver_problems"`
		Log      []struct{ Level, Message string } `json:"log_history"`
		Actions  struct {
			Link []struct {
				URL, SHA256, MD5 string
				Size             int64
			}
		} `json:"actions"`
	}
	if json.Unmarshal(text, &report) != nil {
		return nil, "", errors.New("micromamba wrote no report; upgrade it")
	}

	if !report.Success {
		// Where there is a log, its first error explains the most.
		problems = strings.Join(report.Problems, "; ")
		for _, entry := range slices.Backward(report.Log) {
			if entry.Level == "error" || entry.Level == "critical" {
				problems = entry.Message
			}
		}
		return nil, problems, errors.New("micromamba found no solution")
	}

	for _, link := range report.Actions.Link {
		file := lockedFile{URL: link.URL, Size: link.Size}
		if link.SHA256+link.MD5 != "" {
			file.Hashes = map[string]string{"sha256": link.SHA256, "md5": link.MD5}
		}

		p, err := file.toPackage("")
		if err != nil {
			return nil, "", err
		}
		packages = append(packages, p)
	}
	return packages, "", nil
}
