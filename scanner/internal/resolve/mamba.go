package resolve

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

var pythonSpec = regexp.MustCompile(`^(\S+::)?python($|[\s=<>!~])`)

// withMamba resolves an environment's conda packages. The solver gets a file with only those,
// and never the user's, whose pip: list it would install.
func (r *reader) withMamba(ctx context.Context, env condaEnvironment, target Target) (Selection, error) {
	program := "micromamba"
	if _, err := exec.LookPath(program); err != nil {
		return Selection{}, errors.New("resolving it needs micromamba, which is not on PATH; " +
			"install that, or scan what `conda list --explicit --sha256` writes")
	}

	box, err := confine(ctx, r.mamba, r.warnf)
	if err != nil {
		return Selection{}, err
	}
	defer box.close()

	specs := slices.Clone(env.specs)
	if target.Minor != 0 {
		specs = append(specs, "python="+target.Version())
	} else if len(env.pipLines) > 0 && !slices.ContainsFunc(specs, pythonSpec.MatchString) {
		specs = append(specs, "python")
	}

	variables := []string{"CONDA_PKGS_DIRS=" + box.path("cache"), "XDG_CACHE_HOME=" + box.path("cache")}
	if _, isSet := os.LookupEnv("CONDA_OVERRIDE_GLIBC"); !isSet {
		variables = append(variables, fmt.Sprintf("CONDA_OVERRIDE_GLIBC=2.%d", target.Glibc))
	}
	channels, userSettings := channelsOf(env, r.mamba)
	if len(channels) > 0 {
		variables = append(variables, "CONDA_CHANNELS="+strings.Join(channels, ","))
	}

	// JSON is YAML too, and lists of text always encode.
	text, _ := json.Marshal(map[string][]string{"dependencies": specs})
	file := box.write("environment.yml", text)
	settingsFile := box.writeSettings("condarc.yml", yaml.Marshal, userSettings)

	solve := func(ctx context.Context, cuda string) ([]condaBuild, error) {
		output, runErr := box.run(ctx, append(variables, overrideCUDA+"="+cuda), program,
			"create", "--dry-run", "--json", "--yes", "--platform", condaPlatforms[target.CPU],
			"--file", file, "--rc-file", settingsFile, "--root-prefix", box.path("root"), "--prefix", box.path("prefix"))

		builds, problems, err := parseMambaReport(output)
		if problems != "" {
			return nil, box.complaint(problems)
		}
		return builds, cmp.Or(runErr, err)
	}

	builds, choices, err := r.solveForDriver(ctx, solve, target.CUDA)
	if err != nil {
		return Selection{}, err
	}
	packages, err := packagesOf(builds)
	if err != nil {
		return Selection{}, err
	}

	selection := condaSelection(packages, target)
	selection.Choices = choices
	for _, spec := range env.specs {
		// A channel or a package's URL can hold a login.
		if text := spec[strings.LastIndex(spec, "::")+1:]; !strings.Contains(text, "/") {
			requirement := inventory.Requirement{Manager: string(Conda), Text: strings.TrimPrefix(text, ":")}
			selection.Requirements = append(selection.Requirements, requirement)
		}
	}
	return selection, nil
}

// channelsOf returns the channels for CONDA_CHANNELS, and the settings that remain for a
// file. They cannot stay in the environment's file: micromamba takes only one that lies
// on disk, and a channel can hold a login. With "nodefaults", the user's own do not count.
func channelsOf(env condaEnvironment, user *settings) (channels []string, rest table) {
	channels = slices.DeleteFunc(slices.Clone(env.channels), func(name string) bool { return name == "nodefaults" })
	rest = maps.Clone(user.fromFiles)

	if len(channels) < len(env.channels) {
		delete(rest, "channels")
		return channels, rest
	}
	for _, variable := range user.variables {
		if own, isSet := strings.CutPrefix(variable, "CONDA_CHANNELS="); isSet && own != "" {
			channels = append(channels, own)
		}
	}
	return channels, rest
}

// condaBuild is a package in micromamba's report.
type condaBuild struct {
	Name, Version       string
	Depends, Constrains []string
	URL, SHA256, MD5    string
	Size                int64
}

// parseMambaReport returns the packages, or else the solver's words for why there are none.
func parseMambaReport(text []byte) (builds []condaBuild, problems string, err error) {
	var report struct {
		Success  bool                              `json:"success"`
		Problems []string                          `json:"solver_problems"`
		Log      []struct{ Level, Message string } `json:"log_history"`
		Actions  struct{ Link []condaBuild }       `json:"actions"`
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
	return report.Actions.Link, "", nil
}

func packagesOf(builds []condaBuild) ([]Package, error) {
	var files []lockedFile
	for _, link := range builds {
		file := lockedFile{URL: link.URL, Size: link.Size}
		if link.SHA256+link.MD5 != "" {
			file.Hashes = map[string]string{"sha256": link.SHA256, "md5": link.MD5}
		}
		files = append(files, file)
	}
	return toPackages(files, "")
}
