package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/gpucompat/gpucompat/scanner/internal/redact"
	"github.com/gpucompat/gpucompat/scanner/internal/registry"
)

// engineSilence is generous because an engine may write the whole archive to
// its own disk before it sends the first byte.
const engineSilence = 15 * time.Minute

func (o *Opener) openDocker(ctx context.Context, image string, want Want) (*Source, error) {
	return o.openEngine(ctx, "DOCKER_HOST", "/var/run/docker.sock", image, want)
}

func (o *Opener) openPodman(ctx context.Context, image string, want Want) (*Source, error) {
	socket := cmp.Or(os.Getenv("XDG_RUNTIME_DIR"), "/run") + "/podman/podman.sock"
	return o.openEngine(ctx, "CONTAINER_HOST", socket, image, want)
}

// openEngine streams `docker save` from the API that Docker and Podman share.
// go-containerregistry's daemon package would buffer the whole image.
func (o *Opener) openEngine(ctx context.Context, variable, defaultSocket, image string, want Want) (*Source, error) {
	host := cmp.Or(os.Getenv(variable), "unix://"+defaultSocket)
	network, address, _ := strings.Cut(host, "://")
	if network != "unix" && network != "tcp" || os.Getenv("DOCKER_TLS_VERIFY") != "" && network == "tcp" {
		return nil, fmt.Errorf("%s must be unix://PATH, or tcp://HOST:PORT without TLS; otherwise use `docker save IMAGE | gpucompat scan -`", variable)
	}
	client := &http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			conn, err := (&net.Dialer{Timeout: 10 * time.Second}).DialContext(ctx, network, address)
			return patientConn{conn}, err
		},
	}}
	// Without a tag, an engine saves every tag of the repository.
	if !strings.Contains(image[strings.LastIndex(image, "/")+1:], ":") && strings.Trim(image, "0123456789abcdef") != "" {
		image += ":latest"
	}
	endpoint := url.URL{Scheme: "http", Host: "engine", Path: "/images/" + image + "/get"}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the engine at %s (%w); start it, or set %s", redact.URLs(host), errors.Unwrap(err), variable)
	}
	defer func() { _ = response.Body.Close() }()
	switch response.StatusCode {
	case http.StatusOK:
		return o.openStream(ctx, response.Body, "", want)
	case http.StatusNotFound:
		return nil, fmt.Errorf("%w in the engine's local images; pull or build it, or leave the prefix off to read it from its registry", registry.ErrNotFound)
	}
	return nil, fmt.Errorf("the engine answered HTTP %d; see whether `docker save` or `podman save` works for this image", response.StatusCode)
}

type patientConn struct{ net.Conn }

func (c patientConn) Read(p []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(engineSilence)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}
