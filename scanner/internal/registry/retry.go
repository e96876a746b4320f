package registry

import (
	"context"
	"crypto/tls"
	"errors"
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
	maxRetries = 6
	// maxTimeoutRetries is lower, since each timeout is a long wait in itself.
	maxTimeoutRetries = 2
	// maxConnectRetries covers a restart, without a long wait on a mistyped port.
	maxConnectRetries = 2
	// maxReadsToAgree leaves room for a few pushes while a list is read.
	maxReadsToAgree = 6

	// maxRetryAfter is the longest Retry-After that is waited out.
	maxRetryAfter = 2 * time.Minute
	// maxErrorText is how much of an error's body is searched for a delay.
	maxErrorText = 4 << 10
)

// retrier repeats requests that fail for transient reasons, and ends responses
// that stall.
type retrier struct {
	next    http.RoundTripper
	options Options
	quotas  *quotas
}

func (r *retrier) RoundTrip(request *http.Request) (*http.Response, error) {
	replayable := request.Body == nil || request.GetBody != nil
	timeouts := 0

	for attempt := 0; ; attempt++ {
		if err := r.quotas.check(request); err != nil {
			return nil, err
		}

		response, err := r.send(request)
		isLast := !replayable || attempt == maxRetries
		pause := backoff(r.options, attempt)

		switch {
		case err != nil:
			if isTimeout(err) {
				timeouts++
			}
			if isLast || timeouts > maxTimeoutRetries || !worthRetrying(err, attempt) {
				return nil, err
			}
			err = sleep(request.Context(), pause)
		case response.StatusCode == http.StatusTooManyRequests:
			err = r.waitOutLimit(request, response, pause, isLast)
		case isTransient(response.StatusCode) && !isLast:
			err = waitOutFailure(request, response, pause)
		default:
			r.quotas.noteServed(request)
			return response, nil
		}

		if err != nil {
			return nil, err
		}
	}
}

// waitOutLimit pauses after a 429, or else returns the error of a spent quota.
func (r *retrier) waitOutLimit(request *http.Request, response *http.Response, pause time.Duration, isLast bool) error {
	asked := retryAfter(response)
	_ = response.Body.Close()

	switch {
	case asked > maxRetryAfter:
		return r.quotas.noteSpent(request, asked, waitTooLong(request.URL.Host, asked))
	case asked == 0 && saysQuotaIsSpent(response):
		return r.quotas.noteSpent(request, quotaPause, quotaIsSpent(request.URL.Host))
	case isLast:
		return r.quotas.noteRefused(request)
	}

	ctx := request.Context()
	if connection, isDownload := ctx.Value(turnKey{}).(*turn); isDownload {
		return connection.stepBack(ctx, max(pause, asked))
	}
	return sleep(ctx, max(pause, asked))
}

func waitOutFailure(request *http.Request, response *http.Response, pause time.Duration) error {
	asked := retryAfter(response)
	_ = response.Body.Close()
	if asked > maxRetryAfter {
		return waitTooLong(request.URL.Host, asked)
	}
	return sleep(request.Context(), max(pause, asked))
}

// send makes one attempt, and watches the response's body for stalls.
func (r *retrier) send(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	attempt := request.Clone(ctx)
	if request.GetBody != nil {
		body, err := request.GetBody()
		if err != nil {
			cancel(nil)
			return nil, err
		}
		attempt.Body = body
	}

	response, err := r.next.RoundTrip(attempt)
	if err != nil {
		cancel(nil)
		return nil, err
	}

	response.Request = request
	response.Body = watchBody(request.Context(), response.Body, r.options.Stall, cancel)
	return response, nil
}

// retryCuts repeats a small request whose answer broke off. The retrier cannot,
// because it has returned the response by then.
func retryCuts[T any](ctx context.Context, options Options, request func() (T, error)) (T, error) {
	stalls := 0
	for attempt := 0; ; attempt++ {
		result, err := request()
		if ctx.Err() != nil {
			return result, ctx.Err()
		}

		if isStall(err) {
			stalls++
		}
		if !isError[*cutError](err) || attempt == maxRetries || stalls > maxTimeoutRetries {
			return result, err
		}

		if err := sleep(ctx, backoff(options, attempt)); err != nil {
			return result, err
		}
	}
}

// readUntilAgreed repeats a request until two answers in a row are the same. It is
// for answers that no digest guards, where damage would pass for a shorter list.
func readUntilAgreed[T any](
	ctx context.Context, options Options, request func() (T, error), same func(a, b T) bool,
) (T, error) {
	var previous T
	for read := range maxReadsToAgree {
		answer, err := retryCuts(ctx, options, request)
		if err != nil {
			return answer, err
		}
		if read > 0 && same(previous, answer) {
			return answer, nil
		}
		previous = answer
	}

	var none T
	return none, advise("the server's answer changed on each of %d reads; try again when less is being pushed",
		maxReadsToAgree)
}

func isTransient(status int) bool {
	switch status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests:
		return true
	case http.StatusNotImplemented:
		return false
	default:
		return status >= http.StatusInternalServerError
	}
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}

func worthRetrying(err error, attempt int) bool {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return lookup.IsTemporary && attempt == 0
	}
	if errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ENETUNREACH) {
		return attempt < maxConnectRetries
	}

	tlsFailed := isError[*tls.CertificateVerificationError](err) || isError[tls.RecordHeaderError](err)
	return !tlsFailed && !errors.Is(err, context.Canceled)
}

// backoff doubles with each attempt. Its jitter keeps the jobs of a job array
// from all returning at the same moment.
func backoff(options Options, attempt int) time.Duration {
	pause := options.Pause << attempt
	return pause/2 + rand.N(pause/2+1)
}

// sleep returns the context's error if that ends first.
func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}

// ghcr.io gives the delay in the text of its error.
var delayInText = regexp.MustCompile(`retry-after: ([0-9.]+[a-zµ]+)`)

// retryAfter returns the delay that a response asks for, or 0.
func retryAfter(response *http.Response) time.Duration {
	header := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}

	text, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorText))
	match := delayInText.FindSubmatch(text)
	if match == nil {
		return 0
	}
	delay, _ := time.ParseDuration(string(match[1]))
	return delay
}

func waitTooLong(host string, asked time.Duration) error {
	return advise("%s limits requests and asks to wait %s; try again then, or log in for a higher limit",
		host, asked.Round(time.Second))
}
