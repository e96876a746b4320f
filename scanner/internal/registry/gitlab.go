package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
)

const (
	gitlabRealm    = "/jwt/auth"
	gitlabPageSize = 100
	maxGitLabPages = 100
)

// GitLabRepositories lists a project or group through GitLab's REST API, since
// the registry's own catalogue is for administrators. The registry's token
// realm tells where GitLab is.
func (c *Client) GitLabRepositories(ctx context.Context, repo name.Repository) ([]string, error) {
	r := &Repository{name: repo, options: c.options}
	guarded := c.guard(repo)
	challenge, err := transport.Ping(ctx, repo.Registry, guarded)
	if err != nil {
		return nil, r.explain(err)
	}
	realm := guarded.realm.Load()
	if realm == nil {
		realm, _ = url.Parse(challenge.Parameters["realm"])
	}
	if realm == nil || !strings.HasSuffix(realm.Path, gitlabRealm) {
		return nil, nil
	}
	api := &gitlabAPI{
		base:   realm.Scheme + "://" + realm.Host + strings.TrimSuffix(realm.Path, gitlabRealm) + "/api/v4",
		header: gitlabLogin(ctx, repo, realm),
		// A redirect would carry the token's header to another host.
		client: &http.Client{Transport: guarded, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
	}
	for _, kind := range []string{"projects", "groups"} {
		var paths []string
		err := r.retryCuts(ctx, func() (err error) {
			paths, err = api.repositories(ctx, kind, repo.RepositoryStr())
			return err
		})
		if err != nil {
			return nil, r.explain(err)
		}
		// Only the path is taken: the answer must not send a scan to another host.
		for i, path := range paths {
			paths[i] = repo.RegistryStr() + "/" + path
		}
		if len(paths) > 0 {
			return slices.Compact(slices.Sorted(slices.Values(paths))), nil
		}
	}
	return nil, nil
}

// gitlabLogin sends a token only where it belongs: the registry's own login to
// the GitLab that checks it anyway, and GITLAB_TOKEN to the host named for it.
func gitlabLogin(ctx context.Context, repo name.Repository, realm *url.URL) http.Header {
	header := http.Header{}
	named := cmp.Or(os.Getenv("GITLAB_HOST"), os.Getenv("CI_SERVER_URL"))
	if _, host, found := strings.Cut(named, "://"); found {
		named = host
	}
	if token := os.Getenv("GITLAB_TOKEN"); token != "" && strings.TrimSuffix(named, "/") == realm.Host {
		header.Set("PRIVATE-TOKEN", token)
		return header
	}
	found, err := findLogin(ctx, repo)
	if err != nil {
		return header
	}
	if config, err := found.authenticator.Authorization(); err == nil && config.Username == "gitlab-ci-token" {
		header.Set("JOB-TOKEN", config.Password)
	} else if err == nil && config.Password != "" {
		header.Set("PRIVATE-TOKEN", config.Password)
	}
	return header
}

type gitlabAPI struct {
	base   string
	header http.Header
	client *http.Client
}

func (g *gitlabAPI) repositories(ctx context.Context, kind, path string) (paths []string, _ error) {
	for page := 1; page <= maxGitLabPages; page++ {
		address := fmt.Sprintf("%s/%s/%s/registry/repositories?per_page=%d&page=%d", g.base, kind, url.PathEscape(path), gitlabPageSize, page)
		listed, more, err := g.page(ctx, address, g.header)
		if listed == nil && err == nil && len(g.header) > 0 {
			// A token that may only pull is refused where no token is needed.
			listed, more, err = g.page(ctx, address, nil)
		}
		if listed == nil && err == nil && page > 1 {
			return nil, &advisedError{"GitLab refused a later page of its list of repositories; try again"}
		}
		for _, item := range listed {
			paths = append(paths, item.Path)
		}
		if err != nil || !more {
			return paths, err
		}
	}
	return nil, &advisedError{fmt.Sprintf("GitLab lists more than %d pages of repositories; name a project instead of the group", maxGitLabPages)}
}

type gitlabRepository struct {
	Path string `json:"path"`
}

// page returns nothing, and no error, for a path that GitLab does not show.
func (g *gitlabAPI) page(ctx context.Context, address string, header http.Header) (listed []gitlabRepository, more bool, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, false, err
	}
	maps.Copy(request.Header, header)
	response, err := g.client.Do(request)
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK && !transient(response.StatusCode) {
		return nil, false, nil
	}
	if err := transport.CheckError(response, http.StatusOK); err != nil {
		return nil, false, err
	}
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, false, err
	}
	if json.Unmarshal(body, &listed) != nil {
		return nil, false, &advisedError{"GitLab's list of repositories is not readable; name the repositories one by one"}
	}
	next, _ := strconv.Atoi(response.Header.Get("X-Next-Page"))
	return listed, len(listed) > 0 && (next > 0 || strings.Contains(response.Header.Get("Link"), `rel="next"`)), nil
}
