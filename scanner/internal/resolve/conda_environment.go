package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gpucompat/gpucompat/scanner/internal/redact"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// condaEnvironment is an environment.yml.
type condaEnvironment struct {
	channels, specs, pipLines []string
	setsVariables             bool
}

// yamlPlace is the part of the library's error that cannot quote a login.
var yamlPlace = regexp.MustCompile("line \\d+[^`'\"\\n]*")

func parseEnvironment(text string) (condaEnvironment, error) {
	var file struct {
		Channels     []string    `yaml:"channels"`
		Dependencies []yaml.Node `yaml:"dependencies"`
		Variables    yaml.Node   `yaml:"variables"`
	}
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		place := cmp.Or(yamlPlace.FindString(err.Error()), "no YAML")
		return condaEnvironment{}, fmt.Errorf("it is no valid environment.yml (%s); correct it", place)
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

func (r *reader) readEnvironment(text string) (*List, error) {
	redact.RememberIn(text)
	env, err := parseEnvironment(text)
	if err != nil {
		return nil, err
	}
	for i, channel := range env.channels {
		env.channels[i] = cleanText("channels", expand(channel), ".", r.logins)
	}
	for i, spec := range env.specs {
		env.specs[i] = expand(spec)
		if channel, name, hasChannel := strings.Cut(env.specs[i], "::"); hasChannel {
			env.specs[i] = asURL("channels", channel, ".") + "::" + name
		}
		r.logins.collect(env.specs[i])
	}
	if env.setsVariables {
		r.warnf("the `variables:` of %s are not applied", r.input.Location)
	}

	step := func(ctx context.Context, target Target) (Selection, error) { return r.withMamba(ctx, env, target) }
	list := &List{Kind: inventory.EnvironmentFile, Steps: []Step{step}, IsNewEnvironment: true}
	if len(env.pipLines) == 0 {
		return list, nil
	}

	parser := r.newRequirementsParser()
	for _, line := range env.pipLines {
		if err := parser.addLine(withoutComment(expand(line)), origin{path: r.input.Location}); err != nil {
			return nil, fmt.Errorf("in its pip: list: %w", err)
		}
	}
	list.Steps = append(list.Steps, r.pythonStep(parser.result))
	return list, nil
}
