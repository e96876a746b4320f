package resolve

import (
	"path"
	"slices"
	"strings"
)

// This file has all that a resolver may learn of the user and the project. Many of their
// other settings would build a package (no-binary-package), run a program (keyring-provider,
// python) or drop a package (no-emit-package), and a merge request can set those.

// A tool is a resolver, as far as its settings go. Each setting is a pattern for its name in
// lower case with dashes, which stands for the key of a file and for the variable alike.
type tool struct {
	name string
	// prefixes start the names of its variables.
	prefixes []string
	// allowed say where packages come from and how to get there, or limit their dates.
	allowed []string
	// warnedOf are not passed on either. They get a warning, since the user's own install
	// would take other releases with them.
	warnedOf []string
	// hasPathsFromFile is set if a relative path starts at the file that has it, and not at the working folder.
	hasPathsFromFile bool
}

// uvTool follows https://docs.astral.sh/uv/concepts/configuration-files and `uv help pip compile`.
var uvTool = tool{
	name:     "uv",
	prefixes: []string{"UV_"},

	hasPathsFromFile: true,
	allowed: []string{
		"index", "default-index", "index-url", "extra-index-url", "find-links", "no-index", "index-strategy",
		"torch-backend", "index-*-username", "index-*-password",
		"proxy-index", "proxy-index-*", "default-index-is-proxy", "http-proxy", "https-proxy", "no-proxy",
		"http-timeout", "http-connect-timeout", "http-retries",
		"native-tls", "system-certs", "tls-ca-store", "allow-insecure-host", "insecure-host",
		"exclude-newer", "exclude-newer-package",
		// uv does not start without a Python, which may be one that it has installed itself.
		"python-install-dir",
	},
	warnedOf: []string{
		"constraint", "constraint-dependencies", "override", "override-dependencies", "exclude", "exclude-dependencies",
		"resolution", "prerelease", "prerelease-package", "no-binary", "no-binary-package", "no-deps",
		"only-binary", "no-build", "no-build-package",
	},
}

// pipTool follows `pip install --help`.
var pipTool = tool{
	name:     "pip",
	prefixes: []string{"PIP_"},
	allowed: []string{
		"index-url", "extra-index-url", "find-links", "no-index", "proxy", "no-proxy-env",
		"timeout", "default-timeout", "retries", "cert", "client-cert", "trusted-host", "uploaded-prior-to",
	},
	warnedOf: []string{
		"constraint", "requirement", "pre", "all-releases", "only-final", "no-binary", "only-binary", "prefer-binary",
		"no-deps",
	},
}

// mambaTool follows `micromamba config list --all`.
var mambaTool = tool{
	name:     "micromamba",
	prefixes: []string{"CONDA_", "MAMBA_"},
	allowed: []string{
		"channels", "channel-alias", "channel-priority", "default-channels", "custom-channels", "custom-multichannels",
		"mirrored-channels", "proxy-servers", "remote-connect-timeout-secs", "remote-max-retries",
		"ssl-verify", "ssl-no-revoke", "cacert-path", "exclude-newer",
		// These describe the machine that the environment is for.
		"override-cuda", "override-glibc", "override-linux", "override-archspec",
	},
	warnedOf: []string{"pinned-packages"},
}

// commonVariables reach every resolver, in either letter case.
var commonVariables = []string{
	// What it takes to start a program, also through a shim or from a cluster's module.
	"path", "home", "lang", "lc-all", "ld-library-path", "pyenv-root", "pyenv-version", "xdg-data-home",
	"systemroot", "pathext", "userprofile", "appdata", "localappdata",

	"http-proxy", "https-proxy", "all-proxy", "no-proxy", "netrc",
	"ssl-cert-file", "ssl-cert-dir", "ssl-client-cert", "requests-ca-bundle", "curl-ca-bundle",
}

// These settings can name a folder of packages, or a file.
var (
	packageLocations = []string{"url", "index", "default-index", "index-url", "extra-index-url", "find-links", "channels"}
	fileLocations    = []string{
		"netrc", "cert", "client-cert", "cacert-path", "ssl-verify", "ssl-cert-*", "ssl-client-cert", "*-ca-bundle",
	}
)

// matchesAny reports whether a setting such as "index_url" or "INDEX_URL" is among the patterns.
func matchesAny(patterns []string, name string) bool {
	folded := strings.ReplaceAll(strings.ToLower(name), "_", "-")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, folded)
		return matches
	})
}
