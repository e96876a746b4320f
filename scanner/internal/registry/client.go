// Package registry talks to OCI registries through go-containerregistry, and
// adds what that leaves to its users: back-off, timeouts, resumed downloads,
// bounded redirects and the logins of CI jobs.
package registry

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"sync"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
)

// Options configure a Client. The zero value is the default.
type Options struct {
	PlainHTTP     bool
	CAFile        string
	SkipTLSVerify bool
	// Stall is how long a connection may stay silent, and Pause the first wait
	// before a retry. Tests shorten them.
	Stall, Pause time.Duration
}

// Client shares connections and tokens. It is safe for concurrent use.
type Client struct {
	options Options
	base    http.RoundTripper

	mutex        sync.Mutex
	repositories map[string]*Repository
}

// NewClient fails only on a CA file that cannot be used.
func NewClient(options Options) (*Client, error) {
	options.Stall = cmp.Or(options.Stall, 30*time.Second)
	options.Pause = cmp.Or(options.Pause, 250*time.Millisecond)
	config := &tls.Config{InsecureSkipVerify: options.SkipTLSVerify, MinVersion: tls.VersionTLS12}
	if options.CAFile != "" {
		pem, err := os.ReadFile(options.CAFile)
		if err != nil {
			return nil, fmt.Errorf("reading the CA file: %w", err)
		}
		if config.RootCAs, err = x509.SystemCertPool(); err != nil {
			config.RootCAs = x509.NewCertPool()
		}
		if !config.RootCAs.AppendCertsFromPEM(bytes.TrimPrefix(pem, []byte("\ufeff"))) {
			return nil, fmt.Errorf("%s holds no certificate; it must be PEM, starting with -----BEGIN CERTIFICATE-----", options.CAFile)
		}
	}
	base := &http.Transport{
		Proxy:                 http.ProxyFromEnvironment,
		DialContext:           (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSClientConfig:       config,
		TLSHandshakeTimeout:   10 * time.Second,
		ResponseHeaderTimeout: options.Stall,
		IdleConnTimeout:       time.Minute,
		MaxIdleConnsPerHost:   16,
		// A transparent gzip would break digests and offsets.
		DisableCompression: true,
	}
	return &Client{options: options, base: &retrier{base, options}, repositories: map[string]*Repository{}}, nil
}

// NameOptions are for parsing the references that this client will be given.
func (c *Client) NameOptions() []name.Option {
	if c.options.PlainHTTP {
		return []name.Option{name.Insecure}
	}
	return nil
}

// Repository is one repository with its token.
type Repository struct {
	name    name.Repository
	options Options
	login   login
	http    *http.Client
	puller  *remote.Puller
	// connecting lets concurrent scans share one login, and a later one try again.
	connecting sync.Mutex
}

// Repository logs in, or returns the earlier login.
func (c *Client) Repository(ctx context.Context, repo name.Repository) (*Repository, error) {
	c.mutex.Lock()
	r := c.repositories[repo.Name()]
	if r == nil {
		r = &Repository{name: repo, options: c.options}
		c.repositories[repo.Name()] = r
	}
	c.mutex.Unlock()

	r.connecting.Lock()
	defer r.connecting.Unlock()
	if r.puller != nil {
		return r, nil
	}
	var err error
	if r.login, err = findLogin(ctx, repo); err != nil {
		return nil, err
	}
	var authorized http.RoundTripper
	err = r.retryCuts(ctx, func() (err error) {
		authorized, err = transport.NewWithContext(ctx, repo.Registry, r.login.authenticator, c.guard(repo), []string{repo.Scope(transport.PullScope)})
		return err
	})
	if err != nil {
		return nil, r.explain(err)
	}
	r.http = &http.Client{Transport: authorized}
	r.puller, err = remote.NewPuller(remote.WithTransport(authorized))
	return r, err
}

func (c *Client) guard(repo name.Repository) *guard {
	return &guard{next: c.base, registry: repo.RegistryStr(), options: c.options, boundAnswers: true}
}

func (r *Repository) address(resource string) *url.URL {
	return &url.URL{Scheme: r.name.Scheme(), Host: r.name.RegistryStr(), Path: "/v2/" + r.name.RepositoryStr() + "/" + resource}
}

// Resolve finds a tag's digest with a HEAD request, which Docker Hub does not
// count as a pull. It returns "" where only a GET can tell.
func (r *Repository) Resolve(ctx context.Context, ref name.Reference) (string, error) {
	var descriptor *v1.Descriptor
	err := r.retryCuts(ctx, func() (err error) {
		descriptor, err = r.puller.Head(ctx, ref)
		return err
	})
	if err == nil {
		return descriptor.Digest.String(), nil
	}
	if failure, ok := errors.AsType[*transport.Error](err); ok && transient(failure.StatusCode) || isNetworkError(err) {
		return "", r.explain(err)
	}
	return "", ctx.Err()
}

// Manifest returns a manifest or index, verified if ref is a digest.
func (r *Repository) Manifest(ctx context.Context, ref name.Reference) ([]byte, error) {
	var descriptor *remote.Descriptor
	err := r.retryCuts(ctx, func() (err error) {
		descriptor, err = r.puller.Get(ctx, ref)
		return err
	})
	if err != nil {
		return nil, r.explain(err)
	}
	return descriptor.Manifest, nil
}

// ManifestAt is Manifest for a digest in this repository.
func (r *Repository) ManifestAt(ctx context.Context, digest v1.Hash) ([]byte, error) {
	return r.Manifest(ctx, r.name.Digest(digest.String()))
}

// retryCuts repeats a small request whose answer broke off.
func (r *Repository) retryCuts(ctx context.Context, request func() error) error {
	for attempt := 0; ; attempt++ {
		err := request()
		if _, cut := errors.AsType[*cutError](err); !cut || attempt == maxAttempts || !sleep(ctx, backoff(r.options, attempt)) {
			return cmp.Or(ctx.Err(), err)
		}
	}
}
