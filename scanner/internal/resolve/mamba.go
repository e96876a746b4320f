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

// anyCUDA lets the solver take a build for any driver. Without a GPU it would take CPU builds.
const anyCUDA = "99.0"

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

	variables := append(machineVariables(target), "CONDA_PKGS_DIRS="+box.path("cache"), "XDG_CACHE_HOME="+box.path("cache"))
	channels, userSettings := channelsOf(env, r.mamba)
	if len(channels) > 0 {
		variables = append(variables, "CONDA_CHANNELS="+strings.Join(channels, ","))
	}

	// JSON is YAML too, and lists of text always encode.
	text, _ := json.Marshal(map[string][]string{"dependencies": specs})
	file := box.write("environment.yml", text)
	settingsFile := box.writeSettings("condarc.yml", yaml.Marshal, userSettings)

	output, runErr := box.run(ctx, variables, program, "create", "--dry-run", "--json", "--yes",
		"--file", file, "--rc-file", settingsFile, "--root-prefix", box.path("root"), "--prefix", box.path("prefix"),
		"--platform", condaPlatforms[target.CPU])

	packages, problems, err := parseMambaReport(output)
	if problems != "" {
		return Selection{}, box.complaint(problems)
	}
	if err := cmp.Or(runErr, err); err != nil {
		return Selection{}, err
	}

	selection := condaSelection(packages, target)
	for _, spec := range env.specs {
		// A channel or a package's URL can hold a login.
		if text := spec[strings.LastIndex(spec, "::")+1:]; !strings.Contains(text, "/") {
			requirement := inventory.Requirement{Manager: string(Conda), Text: strings.TrimPrefix(text, ":")}
			selection.Requirements = append(selection.Requirements, requirement)
		}
	}
	return selection, nil
}

// machineVariables describe the target to the solver, as far as the user's own do not.
func machineVariables(target Target) []string {
	assumed := map[string]string{"CONDA_OVERRIDE_CUDA": anyCUDA, "CONDA_OVERRIDE_GLIBC": fmt.Sprintf("2.%d", target.Glibc)}

	var variables []string
	for name, value := range assumed {
		// An empty one counts too, since that is how conda is told of no GPU.
		if _, isSet := os.LookupEnv(name); !isSet {
			variables = append(variables, name+"="+value)
		}
	}
	return variables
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

	var files []lockedFile
	for _, link := range report.Actions.Link {
		file := lockedFile{URL: link.URL, Size: link.Size}
		if link.SHA256+link.MD5 != "" {
			file.Hashes = map[string]string{"sha256": link.SHA256, "md5": link.MD5}
		}
		files = append(files, file)
	}
	packages, err = toPackages(files, "")
	return packages, "", err
}
