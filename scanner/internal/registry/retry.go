package registry

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"syscall"
	"time"
)

const (
	maxAttempts = 6
	// maxWait is the longest Retry-After that is waited out.
	maxWait = 2 * time.Minute
)

// retrier repeats requests that fail for passing reasons, and ends responses
// that stall.
type retrier struct {
	next    http.RoundTripper
	options Options
}

func (r *retrier) RoundTrip(request *http.Request) (*http.Response, error) {
	timeouts := 0
	for attempt := 0; ; attempt++ {
		response, err := r.once(request)
		wait := backoff(r.options, attempt)
		if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
			timeouts++
		}
		switch {
		case err != nil && (!worthRetrying(err, attempt) || timeouts > 2):
			return nil, err
		case err == nil && !transient(response.StatusCode):
			return response, nil
		case attempt == maxAttempts || request.Body != nil && request.GetBody == nil:
			return response, err
		case err == nil:
			asked := retryAfter(response)
			_ = response.Body.Close()
			if asked > maxWait {
				return nil, &advisedError{fmt.Sprintf("%s limits requests and asks to wait %s; try again then, or log in for a higher limit", request.URL.Host, asked.Round(time.Second))}
			}
			wait = max(wait, asked)
		}
		if !sleep(request.Context(), wait) {
			return nil, request.Context().Err()
		}
	}
}

func (r *retrier) once(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	attempt := request.Clone(ctx)
	var err error
	if request.GetBody != nil {
		attempt.Body, err = request.GetBody()
	}
	var response *http.Response
	if err == nil {
		response, err = r.next.RoundTrip(attempt)
	}
	if err != nil {
		cancel(nil)
		return nil, err
	}
	watchdog := time.AfterFunc(time.Hour, func() { cancel(fmt.Errorf("no data for %s", r.options.Stall)) })
	watchdog.Stop()
	response.Request = request
	response.Body = &watchedBody{response.Body, request.Context(), cancel, watchdog, r.options.Stall}
	return response, nil
}

func transient(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests ||
		status >= http.StatusInternalServerError && status != http.StatusNotImplemented
}

func worthRetrying(err error, attempt int) bool {
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return lookup.IsTemporary && attempt == 0
	}
	if errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ENETUNREACH) {
		// Enough for a restart, without a long wait on a mistyped port.
		return attempt < 2
	}
	return !badCertificate && !notTLS && !errors.Is(err, context.Canceled)
}

// backoff doubles, with jitter so that the jobs of an array do not return together.
func backoff(options Options, attempt int) time.Duration {
	pause := options.Pause << attempt
	return pause/2 + rand.N(pause/2+1)
}

func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}

// ghcr.io gives the delay in the text of its error.
var delayInText = regexp.MustCompile(`retry-after: ([0-9.]+[a-zµ]+)`)

func retryAfter(response *http.Response) time.Duration {
	header := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	text, _ := io.ReadAll(io.LimitReader(response.Body, 4<<10))
	if match := delayInText.FindSubmatch(text); match != nil {
		delay, _ := time.ParseDuration(string(match[1]))
		return delay
	}
	return 0
}

// cutError is a response that broke off or fell silent.
type cutError struct{ cause error }

func (e *cutError) Error() string { return "the connection broke off (" + e.cause.Error() + ")" }

// watchedBody times each Read, not the whole body: a slow reader is no stall.
type watchedBody struct {
	body     io.ReadCloser
	caller   context.Context
	cancel   context.CancelCauseFunc
	watchdog *time.Timer
	stall    time.Duration
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.watchdog.Reset(b.stall)
	n, err := b.body.Read(p)
	b.watchdog.Stop()
	if err != nil && !errors.Is(err, io.EOF) && b.caller.Err() == nil {
		err = &cutError{err}
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.cancel(nil)
	return b.body.Close()
}
