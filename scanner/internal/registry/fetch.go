package registry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/gpucompat/gpucompat/scanner/internal/redact"
)

// Fetch opens a URL with the client's certificates, retries and timeouts.
func (c *Client) Fetch(ctx context.Context, address string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("it is not a valid URL")
	}
	client := &http.Client{Transport: &guard{next: c.base, registry: request.URL.Host, options: c.options}}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		if errors.Is(err, errPlainHTTP) {
			return nil, errors.New("it is not https; if you trust the network, add --plain-http")
		}
		return nil, fmt.Errorf("cannot fetch it (%s); check the address, the network and --ca-file", redact.URLs(failure.Err.Error()))
	}
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	_ = response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, fmt.Errorf("%w (HTTP 404); a URL must lead to a saved JSON report, and an image is written without https://", ErrNotFound)
	}
	return nil, fmt.Errorf("the server answered HTTP %d; if it needs a login, download the report and give its path", response.StatusCode)
}
