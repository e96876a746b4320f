package registry

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
)

type login struct {
	authenticator authn.Authenticator
	// origin says where the login came from, and is empty if there is none.
	origin string
}

// A variableLogin is a login that the environment gives for one host.
type variableLogin struct{ host, user, secretVariable string }

func variableLogins() []variableLogin {
	gitlab := os.Getenv("CI_REGISTRY")
	return []variableLogin{
		{gitlab, os.Getenv("CI_REGISTRY_USER"), "CI_REGISTRY_PASSWORD"},
		{gitlab, "gitlab-ci-token", "CI_JOB_TOKEN"},
		{gitlab, os.Getenv("CI_DEPLOY_USER"), "CI_DEPLOY_PASSWORD"},
		{"nvcr.io", "$oauthtoken", "NGC_API_KEY"},
	}
}

// findLogin prefers what the user stored for the host with `docker login` or
// `podman login`.
func findLogin(ctx context.Context, repo name.Repository) (login, error) {
	stored, err := authn.Resolve(ctx, authn.DefaultKeychain, repo)
	if err == nil && stored != authn.Anonymous {
		return login{stored, "your Docker or Podman login"}, nil
	}
	if stored := podmanLogin(repo); stored != nil {
		return login{stored, "your Podman login"}, nil
	}
	for _, candidate := range variableLogins() {
		secret := strings.TrimSpace(os.Getenv(candidate.secretVariable))
		if strings.EqualFold(candidate.host, repo.RegistryStr()) && candidate.user != "" && secret != "" {
			return login{&authn.Basic{Username: candidate.user, Password: secret}, "the login in " + candidate.secretVariable}, nil
		}
	}
	if err != nil {
		// The cause is left out because it can quote the file.
		return login{}, fmt.Errorf("the Docker or Podman login for %s cannot be read; mend config.json or auth.json, or install the credential helper that it names", repo.RegistryStr())
	}
	return login{authenticator: authn.Anonymous}, nil
}

// podmanLogin is needed because go-containerregistry reads Podman's files only
// for users who have no Docker config at all, and does not know their keys.
func podmanLogin(repo name.Repository) authn.Authenticator {
	files := []string{os.Getenv("REGISTRY_AUTH_FILE")}
	home, _ := os.UserHomeDir()
	for _, dir := range []string{os.Getenv("XDG_RUNTIME_DIR"), cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))} {
		if filepath.IsAbs(dir) {
			files = append(files, filepath.Join(dir, "containers", "auth.json"))
		}
	}
	host := repo.RegistryStr()
	if host == name.DefaultRegistry {
		host = "docker.io"
	}
	for _, file := range files {
		var stored struct{ Auths map[string]authn.AuthConfig }
		if raw, err := os.ReadFile(file); err != nil || json.Unmarshal(raw, &stored) != nil {
			continue
		}
		// A key can name a namespace, and the longest one wins.
		for key := host + "/" + repo.RepositoryStr(); key != "."; key = path.Dir(key) {
			if config := stored.Auths[key]; config.Password != "" || config.IdentityToken != "" {
				return authn.FromConfig(config)
			}
		}
	}
	return nil
}

// scrub removes the login from text that a server may have echoed it in.
func (l login) scrub(text string) string {
	if l.origin == "" {
		return text
	}
	config, err := l.authenticator.Authorization()
	if err != nil {
		return text
	}
	basic := base64.StdEncoding.EncodeToString([]byte(config.Username + ":" + config.Password))
	for _, secret := range []string{basic, config.Auth, config.Password, config.IdentityToken, config.RegistryToken} {
		if len(secret) >= 4 {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return text
}
