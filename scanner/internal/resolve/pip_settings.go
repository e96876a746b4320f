package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// A requirements file is most often installed by pip, also where uv is at hand to resolve it.
// This file makes uv look where pip would, and choose as pip would.

// pipValues returns pip's settings by the names of their variables, such as INDEX_URL. A
// variable outweighs a file's [install], and that its [global].
func (s *settings) pipValues() map[string]string {
	global := maps.Clone(s.fromFiles)
	ofInstall, _ := global["install"].(table)
	delete(global, "install")
	maps.Copy(global, ofInstall)

	values := map[string]string{}
	for name, value := range global {
		values[name] = fmt.Sprint(value)
	}
	for _, variable := range s.variables {
		name, value, _ := strings.Cut(variable, "=")
		if key := s.keyOf(name); key != name && value != "" {
			values[key] = value
		}
	}
	return values
}

// has reports whether a file or a variable has one of some settings.
func (s *settings) has(patterns ...string) bool {
	ofCommand, _ := s.fromFiles["pip"].(table)
	names := slices.Concat(slices.Collect(maps.Keys(s.fromFiles)), slices.Collect(maps.Keys(ofCommand)))
	for _, variable := range s.variables {
		if name, value, _ := strings.Cut(variable, "="); value != "" {
			names = append(names, s.keyOf(name))
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return matchesAny(patterns, name) })
}

// uvIndexSettings are those by which a user of uv says where packages come from.
var uvIndexSettings = []string{
	"index", "default-index", "index-url", "extra-index-url", "find-links", "no-index", "torch-backend",
}

// pipIndexOptions returns pip's settings for indexes as lines of a requirements file, as far as
// they count beside the list's own. As in pip, a list's --index-url replaces all other indexes.
func (s *settings) pipIndexOptions(wanted *requirements) []string {
	values := s.pipValues()

	var lines []string
	if slices.Contains([]string{"1", "y", "yes", "t", "true", "on"}, strings.ToLower(values["NO_INDEX"])) {
		lines = append(lines, "--no-index")
	}
	if len(lines) > 0 || hasOption(wanted.options, "--index-url") || hasOption(wanted.options, "--no-index") {
		delete(values, "INDEX_URL")
		delete(values, "EXTRA_INDEX_URL")
	}

	for _, name := range []string{"INDEX_URL", "EXTRA_INDEX_URL", "FIND_LINKS"} {
		for _, location := range strings.Fields(values[name]) {
			// pip passes over a folder that is not there, where uv would stop.
			address, err := url.Parse(location)
			if err == nil && (strings.HasPrefix(address.Scheme, "http") || address.Scheme == "file" && exists(address.Path)) {
				lines = append(lines, "--"+strings.ReplaceAll(strings.ToLower(name), "_", "-")+" "+location)
			}
		}
	}
	return lines
}

func hasOption(lines []string, name string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, name) })
}

// pipChoice says where pip's settings have packages come from, or is "" if that is PyPI alone. It
// names only the hosts, since any other part of a URL can be a token.
func pipChoice(options []string) string {
	var places []string
	for _, line := range options {
		_, location, _ := strings.Cut(line, " ")
		if address, err := url.Parse(location); err == nil && location != "" {
			places = append(places, cmp.Or(address.Hostname(), "a local folder"))
		}
	}
	places = without(slices.Compact(slices.Sorted(slices.Values(places))), []string{"pypi.org"})

	isInsteadOfPyPI := hasOption(options, "--no-index") ||
		hasOption(options, "--index-url") && !hasOption(options, "--index-url https://pypi.org/")
	switch {
	case len(places) == 0:
		return ""
	case isInsteadOfPyPI:
		return fmt.Sprintf("packages from %.300s, as pip is set up", strings.Join(places, " and "))
	default:
		return fmt.Sprintf("packages also from %.300s, as pip is set up", strings.Join(places, " and "))
	}
}

// uvVariablesFor has uv's variable for each of pip's settings that it takes to reach an index.
var uvVariablesFor = map[string]string{
	"CERT": "SSL_CERT_FILE", "CLIENT_CERT": "SSL_CLIENT_CERT", "PROXY": "ALL_PROXY", "TRUSTED_HOST": "UV_INSECURE_HOST",
}

// withPipSettings returns a copy of uv's settings that also has pip's for reaching an index. uv's own outweigh them.
func (s *settings) withPipSettings(pip *settings) *settings {
	both := *s
	both.fault, both.ignored, both.variables = cmp.Or(s.fault, pip.fault), slices.Concat(s.ignored, pip.ignored), nil

	for name, value := range pip.pipValues() {
		if variable, isShared := uvVariablesFor[name]; isShared {
			both.variables = append(both.variables, variable+"="+value)
		} else if name == "UPLOADED_PRIOR_TO" && !s.has("exclude-newer") {
			both.variables = append(both.variables, "UV_EXCLUDE_NEWER="+value)
		}
	}
	both.variables = append(both.variables, s.variables...)
	return &both
}
