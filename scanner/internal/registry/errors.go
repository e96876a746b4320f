package registry

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/gpucompat/gpucompat/scanner/internal/redact"
)

// ErrNotFound marks a tag or repository that the registry says it does not have.
var ErrNotFound = errors.New("not found")

// advisedError already names its cause and the next step.
type advisedError struct{ text string }

func (e *advisedError) Error() string { return e.text }

var errPlainHTTP = errors.New("plain HTTP is not allowed")

func isNetworkError(err error) bool {
	_, ok := errors.AsType[*url.Error](err)
	return ok
}

// explain turns a failure into one message with the next step. The text of a
// server's answer is never passed on: it can echo a token.
func (r *Repository) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if advised, ok := errors.AsType[*advisedError](err); ok {
		return advised
	}
	if failure, ok := errors.AsType[*transport.Error](err); ok {
		return r.explainStatus(failure)
	}
	host := r.name.RegistryStr()
	text := r.login.scrub(redact.URLs(err.Error()))
	_, cut := errors.AsType[*cutError](err)
	_, notJSON := errors.AsType[*json.SyntaxError](err)
	switch {
	case strings.Contains(text, "x509:"):
		_, reason, _ := strings.Cut(text, "x509: ")
		reason, _, _ = strings.Cut(reason, ";")
		return fmt.Errorf("the TLS certificate of %s is not trusted (%s); give its CA with --ca-file", host, reason)
	case errors.Is(err, http.ErrSchemeMismatch) && (errors.Is(err, errPlainHTTP) || !strings.Contains(text, "http://")):
		return fmt.Errorf("%s does not speak TLS; if you trust the network, add --plain-http", host)
	case strings.Contains(text, "bearer response"), strings.Contains(text, "token response"):
		return fmt.Errorf("the login service of %s sent no token; try again, or tell the registry's administrator", host)
	case strings.Contains(text, "realm scheme"), errors.Is(err, errPlainHTTP) && !strings.Contains(text, "https://"):
		return fmt.Errorf("the login service of %s does not use TLS; if you trust the network, add --plain-http", host)
	case strings.Contains(text, "does not match requested digest"):
		return fmt.Errorf("%s sent a manifest that does not match its digest; try again, or push the image again", host)
	case notJSON:
		return fmt.Errorf("%s or its login service sent an answer that is not JSON; check that it is a container registry, and HTTPS_PROXY", host)
	case cut:
		return fmt.Errorf("%s: %s, and retrying did not help; check the network and try again", host, text)
	}
	if cause, ok := errors.AsType[*net.OpError](err); ok && cause.Op == "proxyconnect" {
		return fmt.Errorf("cannot reach the proxy for %s (%w); check HTTPS_PROXY and NO_PROXY", host, cause.Err)
	} else if ok {
		return fmt.Errorf("cannot reach %s (%w); check the name, the network and HTTPS_PROXY", host, cause.Err)
	}
	if cause, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("no usable answer from %s (%.300s); check the network and HTTPS_PROXY, and try again", host, r.login.scrub(redact.URLs(cause.Err.Error())))
	}
	return fmt.Errorf("%s: %.300s", host, text)
}

func (r *Repository) explainStatus(failure *transport.Error) error {
	host, status := r.name.RegistryStr(), failure.StatusCode
	requested := ""
	if failure.Request != nil {
		requested = failure.Request.URL.Path
	}
	refused := status == http.StatusUnauthorized || status == http.StatusForbidden
	switch {
	case status == http.StatusNotFound && (strings.Contains(requested, "/manifests/") || strings.HasSuffix(requested, "/tags/list")):
		return fmt.Errorf("%w on %s; check the spelling of the repository and the tag", ErrNotFound, host)
	case status == http.StatusNotFound && strings.Contains(requested, "/blobs/"):
		return fmt.Errorf("%s does not have this part of the image; push the image again", host)
	case refused && r.login.origin == "":
		return fmt.Errorf("%s refused access without a login; check the repository's name, or log in with `docker login %[1]s`", host)
	case refused:
		return fmt.Errorf("%s refused %s; check that it is still valid and may read %s", host, r.login.origin, r.name.RepositoryStr())
	case status == http.StatusTooManyRequests:
		return fmt.Errorf("%s limits requests (HTTP 429), and waiting did not help; try again later, or log in for a higher limit", host)
	case transient(status):
		return fmt.Errorf("%s keeps answering HTTP %d; try again later", host, status)
	}
	return fmt.Errorf("%s answered HTTP %d; check that it is a container registry", host, status)
}
