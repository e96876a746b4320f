package registry

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
)

const (
	// maxRedirects is below net/http's own limit, whose message helps no one.
	maxRedirects = 8
	maxAnswer    = 16 << 20
	// realmDetour is the path under which a realm on another port is presented.
	realmDetour = "/gpucompat-token-realm"
)

var realmParameter = regexp.MustCompile(`(?i)realm="([^"]*)"`)

// guard sits below go-containerregistry's authentication, and decides where
// requests and credentials may go.
type guard struct {
	next     http.RoundTripper
	registry string
	options  Options
	// boundAnswers holds everything but blobs to maxAnswer.
	boundAnswers bool
	realm        atomic.Pointer[url.URL]
}

var blobPath = regexp.MustCompile(`/blobs/\w+:[0-9a-f]+$`)

func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	first, hops := request, 0
	for ; first.Response != nil; first = first.Response.Request {
		hops++
	}
	response, err := g.send(request, hops)
	if err != nil {
		return nil, err
	}
	// Where go-containerregistry tries both schemes, a TLS server's complaint
	// about the plain one would hide why the other failed.
	if request.URL.Scheme == "http" && request.URL.Path == "/v2/" && response.StatusCode == http.StatusBadRequest {
		_ = response.Body.Close()
		return nil, errPlainHTTP
	}
	if g.boundAnswers && !blobPath.MatchString(first.URL.Path) {
		response.Body = &boundedBody{response.Body, maxAnswer}
	}
	return response, nil
}

type boundedBody struct {
	io.ReadCloser
	left int
}

func (b *boundedBody) Read(p []byte) (int, error) {
	if b.left < 0 {
		return 0, &advisedError{fmt.Sprintf("an answer of the registry is larger than %d MiB, which is past gpucompat's limit; check that it is a container registry", maxAnswer>>20)}
	}
	n, err := b.ReadCloser.Read(p)
	b.left -= n
	return n, err
}

func (g *guard) send(request *http.Request, hops int) (*http.Response, error) {
	ownHost := request.URL.Host == g.registry
	request = request.Clone(request.Context())
	if realm := g.realm.Load(); realm != nil && ownHost && request.URL.Path == realmDetour {
		request.URL.Scheme, request.URL.Host, request.URL.Path, request.Host = realm.Scheme, realm.Host, realm.Path, ""
	}
	if hops > 0 && !ownHost {
		request.Header.Del("Authorization")
	}
	if err := g.permit(request, hops); err != nil {
		return nil, err
	}
	response, err := g.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(request.URL.Path, "/v2/") && hops == 0 {
		return g.retryAnonymousToken(request, response)
	}
	if ownHost {
		g.detourRealm(request.URL, response.Header)
	} else {
		// Blob storage has no business asking for the registry's login.
		response.Header.Del("WWW-Authenticate")
	}
	return response, nil
}

func (g *guard) permit(request *http.Request, hops int) error {
	host := request.URL.Hostname()
	ip := net.ParseIP(host)
	loopback := host == "localhost" || strings.HasSuffix(host, ".localhost") || ip.IsLoopback()
	// What a redirect leads to carries no login, and is verified by its digest.
	mayCarryLogin := hops == 0 || request.URL.Host == g.registry
	switch {
	case hops > maxRedirects:
		return &advisedError{fmt.Sprintf("%s redirects more than %d times; tell the registry's administrator", g.registry, maxRedirects)}
	case hops > 0 && request.Body != nil && request.URL.Host != request.Response.Request.URL.Host:
		return &advisedError{fmt.Sprintf("the login service of %s redirects to %s, which is not sent the login; tell the registry's administrator", g.registry, host)}
	case request.URL.Host != g.registry && ip.IsLinkLocalUnicast():
		return &advisedError{fmt.Sprintf("%s points to the link-local address %s, which is not followed", g.registry, host)}
	case request.URL.Scheme == "http" && mayCarryLogin && !loopback && !g.options.PlainHTTP:
		return errPlainHTTP
	}
	return nil
}

// retryAnonymousToken serves nvcr.io, which refuses such requests now and then.
func (g *guard) retryAnonymousToken(request *http.Request, response *http.Response) (_ *http.Response, err error) {
	anonymous := request.Method == http.MethodGet && request.Header.Get("Authorization") == ""
	for attempt := 0; anonymous && err == nil && attempt < 3 && response.StatusCode == http.StatusUnauthorized; attempt++ {
		_ = response.Body.Close()
		if !sleep(request.Context(), backoff(g.options, attempt)) {
			return nil, request.Context().Err()
		}
		response, err = g.next.RoundTrip(request)
	}
	return response, err
}

// detourRealm allows a GitLab that is addressed by a private IP, whose realm is
// on another port of the same address. go-containerregistry accepts such an
// address only with the registry's own port, so it is shown that one.
func (g *guard) detourRealm(from *url.URL, header http.Header) {
	challenge := header.Get("WWW-Authenticate")
	match := realmParameter.FindStringSubmatch(challenge)
	if match == nil || net.ParseIP(from.Hostname()) == nil {
		return
	}
	realm, err := url.Parse(match[1])
	if err != nil || realm.Hostname() != from.Hostname() || g.realm.Load() != nil {
		return
	}
	g.realm.Store(realm)
	shown := url.URL{Scheme: "https", Host: from.Host, Path: realmDetour, RawQuery: realm.RawQuery}
	header.Set("WWW-Authenticate", strings.Replace(challenge, match[1], shown.String(), 1))
}
