package resolve

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bgentry/go-netrc/netrc"

	"github.com/gpucompat/gpucompat/scanner/internal/redact"
)

// maxLogins bounds the work for a lock file that repeats its login in every URL.
const maxLogins = 1000

// Logins are those of package indexes. Resolvers and lock files leave them out of their
// URLs, or mask them, so they are gathered from wherever the user's tools would find them.
type Logins struct {
	// addresses have a user or a token. Of two that fit a package equally well, the later counts.
	addresses []*url.URL
}

var (
	webAddress = regexp.MustCompile(`https?://[^\s"',]+`)
	// channelToken is the start of a path with Anaconda's token, or with a mask in its place.
	channelToken = regexp.MustCompile(`^/t/[^/]+`)
)

// collect notes the logins in the URLs of a text.
func (l *Logins) collect(text string) {
	for line := range strings.Lines(text) {
		if !strings.Contains(line, "@") && !strings.Contains(line, "/t/") {
			continue
		}
		for _, found := range webAddress.FindAllString(redact.EscapeLogins(line), maxLogins) {
			if address, err := url.Parse(found); err == nil {
				l.add(address)
			}
		}
	}
}

func (l *Logins) add(address *url.URL) {
	if (hasUser(address) || hasToken(address)) && len(l.addresses) < maxLogins {
		l.addresses = append(l.addresses, address)
	}
}

// hasToken reports whether a channel has a token, and not the mask that micromamba or conda
// writes in its place, as in /t/<TOKEN>/.
func hasToken(address *url.URL) bool {
	token := channelToken.FindString(address.Path)
	return token != "" && !strings.ContainsAny(token, "*<")
}

// hasUser reports whether a URL has a login. One with a variable that is not set does not count.
func hasUser(address *url.URL) bool {
	return address.User != nil && !strings.Contains(address.User.String(), "$%7B")
}

// hasPassword reports whether a URL has a password, and not the **** that a resolver masks it with.
func hasPassword(address *url.URL) bool {
	password, _ := address.User.Password()
	return hasUser(address) && strings.Trim(password, "*") != ""
}

var (
	variableUse = regexp.MustCompile(`\$\{(\w+)\}`)
	// loginPart is a URL up to the end of its login, before its variables are filled in.
	loginPart = regexp.MustCompile(`://[^/\s]*@`)
)

// expand fills in each ${NAME} that is set, as pip and conda do. That is how a file gets
// its token. It then makes each login fit for a URL, whatever characters that has.
func expand(text string) string {
	if !strings.Contains(text, "://") && !strings.Contains(text, "${") {
		return text
	}

	text = loginPart.ReplaceAllStringFunc(text, func(part string) string { return fillIn(part, redact.Escape) })
	text = fillIn(text, func(value string) string { return value })

	return literal(text)
}

// literal makes each login fit for a URL, and keeps a resolver from filling in a ${NAME} from its
// own variables, which hold the user's logins. Neither pip nor uv fills one in for a pyproject.toml.
func literal(text string) string {
	return strings.ReplaceAll(redact.EscapeLogins(text), "${", "$%7B")
}

func fillIn(text string, encode func(string) string) string {
	return variableUse.ReplaceAllStringFunc(text, func(use string) string {
		value := os.Getenv(variableUse.FindStringSubmatch(use)[1])

		// Any part of a URL may be its token. The version in torch==${VERSION} is none.
		if strings.Contains(text, "://") || strings.Contains(value, "://") {
			redact.Remember(value)
		}
		return cmp.Or(encode(value), use)
	})
}

// Apply returns a package's address with the login and the token for its server, if there are any.
func (l *Logins) Apply(address *url.URL) *url.URL {
	filled := *address

	if known := l.closest(address, hasToken); known != nil && !hasToken(address) && channelToken.MatchString(address.Path) {
		filled.Path, filled.RawPath = channelToken.FindString(known.Path)+withoutToken(address), ""
	}

	if known := l.closest(address, hasUser); known != nil && !hasPassword(address) {
		filled.User = known.User
	}
	if !hasUser(&filled) {
		filled.User = netrcLogin(address.Hostname())
	}
	return &filled
}

// closest returns the address on the same server that shares most of a package's path.
// One server can have a login for each project, as GitLab does, or a token for each channel.
func (l *Logins) closest(address *url.URL, suits func(*url.URL) bool) *url.URL {
	var best *url.URL
	longest := 0
	for _, known := range l.addresses {
		if known.Scheme != address.Scheme || known.Host != address.Host || !suits(known) {
			continue
		}
		if shared := sharedFolders(withoutToken(known), withoutToken(address)); shared >= longest {
			best, longest = known, shared
		}
	}
	return best
}

func withoutToken(address *url.URL) string { return channelToken.ReplaceAllString(address.Path, "") }

func sharedFolders(a, b string) int {
	ofA, ofB := strings.Split(a, "/"), strings.Split(b, "/")

	shared := 0
	for shared < min(len(ofA), len(ofB)) && ofA[shared] == ofB[shared] {
		shared++
	}
	return shared
}

func netrcPath() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv("NETRC"), filepath.Join(home, ".netrc"))
}

func netrcLogin(host string) *url.Userinfo {
	machine, err := netrc.FindMachine(netrcPath(), host)

	// A lock file can name any host, so the file's default entry is not for it.
	if err != nil || machine == nil || machine.IsDefault() {
		return nil
	}

	redact.RememberLogin(machine.Login, machine.Password)
	return url.UserPassword(machine.Login, machine.Password)
}
