package source

import (
	"regexp"
	"strings"
)

// Scope is how much an input stands for, where many images are wanted.
type Scope int

// The scopes. Package scanner, which exports them, says what each means.
const (
	Local Scope = iota
	OneReference
	OneRepository
	RepositoryOrGroup
	Catalog
)

// registryHost needs a dot, since python:3 is an image on Docker Hub, whose names have none.
var registryHost = regexp.MustCompile(`^(?i:localhost|[a-z0-9-]+(\.[a-z0-9-]+)+|\[[0-9a-f:]+\])(:\d+)?$`)

// hostWithSlash is how a host without a dot is told from such an image.
var hostWithSlash = regexp.MustCompile(`^[\w-]+:\d+/$`)

// Scope returns an input's scope and, for a registry's, its name without prefix and pattern.
func (in Input) Scope() (Scope, string) {
	if !in.IsReference() {
		return Local, ""
	}

	if repository, found := strings.CutSuffix(in.location, ":*"); found {
		return OneRepository, strings.TrimSuffix(repository, "/")
	}
	if path, found := strings.CutSuffix(in.location, "/*"); found {
		return Catalog, path
	}

	name := strings.TrimSuffix(in.location, "/")
	switch {
	case registryHost.MatchString(name), hostWithSlash.MatchString(in.location):
		return Catalog, name
	case hasTagOrDigest(name):
		return OneReference, name
	default:
		return RepositoryOrGroup, name
	}
}
