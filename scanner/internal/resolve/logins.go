package resolve

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bgentry/go-netrc/netrc"
	"github.com/pelletier/go-toml/v2"

	"github.com/gpucompat/gpucompat/scanner/internal/redact"
)

// maxSettingsSize is far more than any file of settings has.
const maxSettingsSize = 1 << 20

// minSecretLength keeps a password such as "a" from masking half of a message.
const minSecretLength = 4

// Logins are those of package indexes. Resolvers and lock files leave them out of
// their URLs, so they are gathered from wherever the user's tools would find them.
type Logins struct {
	byServer map[server]*url.Userinfo
	// secrets are masked in all that a resolver says.
	secrets []string
}

// server is all that a login may be sent to.
type server struct{ scheme, host string }

var settingVariable = regexp.MustCompile(`^(UV|PIP|CONDA|MAMBA)_`)

// newLogins reads the user's settings. Later ones win, as they do for the tools.
func newLogins(projectDir string) *Logins {
	l := &Logins{byServer: map[server]*url.Userinfo{}}

	for _, path := range settingsFiles(projectDir) {
		// Most of them do not exist.
		data, _ := readUpTo(path, maxSettingsSize)
		text := decoded(data)

		l.collect(l.expand(text))
		if strings.HasSuffix(path, ".toml") {
			l.collectNamedIndexes(text)
		}
	}

	for _, setting := range os.Environ() {
		if settingVariable.MatchString(setting) {
			l.collect(setting)
		}
	}
	return l
}

func settingsFiles(projectDir string) []string {
	home, _ := os.UserHomeDir()
	config := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))

	return []string{
		"/etc/pip.conf", "/etc/uv/uv.toml", "/etc/conda/.condarc",
		filepath.Join(home, ".pip", "pip.conf"), filepath.Join(config, "pip", "pip.conf"),
		filepath.Join(config, "uv", "uv.toml"), filepath.Join(home, ".condarc"), filepath.Join(home, ".mambarc"),
		"pyproject.toml", "uv.toml", filepath.Join(projectDir, "pyproject.toml"), filepath.Join(projectDir, "uv.toml"),
		os.Getenv("PIP_CONFIG_FILE"), os.Getenv("UV_CONFIG_FILE"), os.Getenv("CONDARC"), os.Getenv("MAMBARC"),
	}
}

var urlWithLogin = regexp.MustCompile(`https?://[^/\s"']+@[^/\s"'@,\]]+`)

func (l *Logins) collect(text string) {
	for _, found := range urlWithLogin.FindAllString(text, -1) {
		if address, err := url.Parse(found); err == nil && !strings.Contains(found, "${") {
			l.add(address, address.User)
		}
	}
}

func (l *Logins) add(address *url.URL, login *url.Userinfo) {
	l.byServer[server{scheme: address.Scheme, host: address.Host}] = login

	// A token can stand alone, in the user's place.
	password, _ := login.Password()
	l.secrets = append(l.secrets, cmp.Or(password, login.Username()))
}

var notInVariable = regexp.MustCompile(`[^A-Z0-9]`)

// collectNamedIndexes finds the logins that uv takes from UV_INDEX_NAME_PASSWORD.
func (l *Logins) collectNamedIndexes(text string) {
	type settings struct {
		Index []struct{ Name, URL string }
	}
	var file struct {
		settings
		Tool struct{ UV settings }
	}
	if toml.Unmarshal([]byte(text), &file) != nil {
		return
	}

	for _, index := range append(file.Index, file.Tool.UV.Index...) {
		prefix := "UV_INDEX_" + notInVariable.ReplaceAllString(strings.ToUpper(index.Name), "_")
		user, password := os.Getenv(prefix+"_USERNAME"), os.Getenv(prefix+"_PASSWORD")

		if address, err := url.Parse(index.URL); err == nil && user+password != "" {
			l.add(address, url.UserPassword(user, password))
		}
	}
}

var variableUse = regexp.MustCompile(`\$\{(\w+)\}`)

// expand fills in each ${NAME} that is set, as pip and conda do. That is how a file gets its token.
func (l *Logins) expand(text string) string {
	expanded := variableUse.ReplaceAllStringFunc(text, func(use string) string {
		value := os.Getenv(variableUse.FindStringSubmatch(use)[1])
		l.secrets = append(l.secrets, value)
		return cmp.Or(value, use)
	})

	if expanded != text {
		l.collect(expanded)
	}
	return expanded
}

// Apply returns a package's address with the login for its server, if there is one.
func (l *Logins) Apply(address *url.URL) *url.URL {
	withLogin := *address
	withLogin.User = cmp.Or(l.byServer[server{scheme: address.Scheme, host: address.Host}], address.User)
	if withLogin.User != nil {
		return &withLogin
	}

	// A lock file can name any host, so the file's default entry is not for it.
	home, _ := os.UserHomeDir()
	machine, err := netrc.FindMachine(cmp.Or(os.Getenv("NETRC"), filepath.Join(home, ".netrc")), address.Hostname())
	if err == nil && machine != nil && !machine.IsDefault() {
		withLogin.User = url.UserPassword(machine.Login, machine.Password)
	}
	return &withLogin
}

// Mask takes the secrets out of a text.
func (l *Logins) Mask(text string) string {
	for _, secret := range l.secrets {
		if len(secret) >= minSecretLength {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return redact.URLs(text)
}
