package scanner

import (
	"context"
	"io"
	"strings"
)

// Tags lists a repository's tags, without those of signatures, SBOMs and kaniko's
// cache. A list that could be read only in part is an error, and never ErrNotFound.
func (s *Scanner) Tags(ctx context.Context, repository string) ([]string, error) {
	name, err := s.opener.ParseRepository(repository)
	if err != nil {
		return nil, err
	}

	connected, err := s.opener.Registry.Repository(ctx, name)
	if err != nil {
		return nil, err
	}
	return connected.Tags(ctx)
}

// Digest returns what a reference names in its registry now. It costs no pull of
// Docker Hub's quota, and is empty where the registry will not say without one.
func (s *Scanner) Digest(ctx context.Context, reference string) (string, error) {
	src, err := s.opener.OpenRegistry(ctx, reference)
	if err != nil {
		return "", err
	}
	return src.Digest(ctx)
}

// Repositories lists the repositories of a GitLab project or group, given as
// REGISTRY/PATH. It returns none for a registry that is not GitLab's, and an error
// if GitLab refuses to say.
func (s *Scanner) Repositories(ctx context.Context, path string) ([]string, error) {
	name, err := s.opener.ParseRepository(path)
	if err != nil {
		return nil, err
	}
	return s.opener.Registry.GitLabRepositories(ctx, name)
}

// Catalog lists the repositories of a registry, given as HOST, or those below HOST/PATH.
// A catalogue that could be read only in part is an error.
func (s *Scanner) Catalog(ctx context.Context, path string) ([]string, error) {
	host, prefix, err := s.opener.ParseCatalog(path)
	if err != nil {
		return nil, err
	}

	all, err := s.opener.Registry.Catalog(ctx, host)
	if err != nil {
		return nil, err
	}

	var repositories []string
	for _, repository := range all {
		if below, found := strings.CutPrefix(repository, prefix); found {
			repositories = append(repositories, path+"/"+below)
		}
	}
	return repositories, nil
}

// Fetch opens a URL, such as a published report's, with the scanner's
// certificates and retries. It sends no stored login.
func (s *Scanner) Fetch(ctx context.Context, url string) (io.ReadCloser, error) {
	return s.opener.Registry.Fetch(ctx, url)
}
