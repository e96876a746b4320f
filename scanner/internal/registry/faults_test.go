package registry

import (
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gpucompat/gpucompat/testdata/testbed"
)

func TestDownloadUnderFaults(t *testing.T) {
	type fault = testbed.Fault
	const always = math.MaxInt

	tests := []struct {
		name string
		// The fault strikes the first requests for path, or for the blob if that is empty.
		path  string
		times int
		fault fault

		maxBytesSentTwice int64
		wantErr           string
	}{
		{name: "ten cuts", times: 10, fault: fault{Cut: true, At: 90_000}},
		{name: "a stall", times: 1, fault: fault{Stall: true, At: 5000}},
		{
			name: "range ignored", times: 2, fault: fault{Cut: true, At: 5000, IgnoreRange: true},
			maxBytesSentTwice: 5000,
		},
		{name: "busy", times: 6, fault: fault{Status: 429, RetryAfter: "0"}},
		{name: "failing", times: 3, fault: fault{Status: 502}},
		{name: "a few redirects", times: 8, fault: fault{Loop: true}},
		{name: "cut token", path: "/token", times: 2, fault: fault{Cut: true, At: 3}},
		{name: "busy ping", path: "/v2/", times: 2, fault: fault{Status: 503}},
		{name: "sporadic token 401", path: "/token", times: 2, fault: fault{Status: 401}},

		{
			name: "no progress", times: always, fault: fault{Cut: true, At: 5000, IgnoreRange: true},
			wantErr: "retrying did not help",
		},
		{name: "always busy", times: always, fault: fault{Status: 429}, wantErr: "limits requests (HTTP 429)"},
		{name: "a long wait", times: always, fault: fault{Status: 429, RetryAfter: "3600"}, wantErr: "asks to wait 1h"},
		{name: "always failing", times: always, fault: fault{Status: 500}, wantErr: "keeps answering HTTP 500"},
		{name: "redirect loop", times: always, fault: fault{Loop: true}, wantErr: "redirects more than 8 times"},
		{name: "blob is gone", times: always, fault: fault{Status: 404}, wantErr: "does not have this part"},
		{name: "token is not JSON", path: "/token", times: always, fault: fault{Flip: true}, wantErr: "not JSON"},
		{
			name: "token is missing", path: "/token", times: always, fault: fault{Flip: true, At: 3},
			wantErr: "sent no token",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			var faults testbed.Faults
			server := testbed.Serve(t, faults.Before(withTokens(serveBlob)))
			faults.Inject(func(r *http.Request, nth int) fault {
				targeted := r.URL.Path == test.path
				if test.path == "" {
					targeted = strings.Contains(r.URL.Path, "/blobs/")
				}
				if targeted && nth < test.times {
					return test.fault
				}
				return fault{}
			})

			err := download(t, testOptions(t), hostOf(server)+"/app")

			wantOutcome(t, err, test.wantErr)
			if twice := faults.Sent("/blobs/") - int64(len(blobContent)); twice > test.maxBytesSentTwice {
				t.Errorf("%d bytes were sent twice", twice)
			}
		})
	}
}

func TestMisbehavingServers(t *testing.T) {
	serving := func(data string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(data))
		}
	}
	endless := func(w http.ResponseWriter, _ *http.Request) {
		for {
			if _, err := w.Write(blobContent); err != nil {
				return
			}
		}
	}
	silent := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

	tests := []struct {
		name    string
		handler http.HandlerFunc
		wantErr string
	}{
		{"short blob", serving(string(blobContent[1:])), "shorter than"},
		{"long blob", serving(string(blobContent) + "x"), "longer than"},
		{"endless answers", endless, "longer than"},
		{"a web site", http.NotFound, "check that it is a container registry"},
		{"silence", silent, "no usable answer"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			server := testbed.Serve(t, test.handler)
			testbed.WantError(t, download(t, testOptions(t), hostOf(server)+"/app"), test.wantErr)
			testbed.WantError(t, download(t, inPieces(t, 4), hostOf(server)+"/app"), test.wantErr)
		})
	}
}

func TestRetryAfter(t *testing.T) {
	parse := func(header, body string) time.Duration {
		return retryAfter(&http.Response{
			Header: http.Header{"Retry-After": {header}},
			Body:   io.NopCloser(strings.NewReader(body)),
		})
	}

	tests := []struct {
		name, header, body string
		want               time.Duration
	}{
		{name: "seconds", header: "7", want: 7 * time.Second},
		{name: "ghcr.io", body: "retry-after: 880.092µs, allowed: 44000/minute", want: 880092 * time.Nanosecond},
		{name: "nonsense", header: "soon", want: 0},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := parse(test.header, test.body); got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}

	t.Run("date", func(t *testing.T) {
		if got := parse("Fri, 01 Jan 2100 00:00:00 GMT", ""); got < maxRetryAfter {
			t.Errorf("got %v, want many years", got)
		}
	})
}

func TestCancelEndsAWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := testbed.Serve(t, withTokens(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "100")
		w.WriteHeader(http.StatusTooManyRequests)
		time.AfterFunc(50*time.Millisecond, cancel)
	}))
	repository := testbed.Must(connect(t, testOptions(t), hostOf(server)+"/app"))

	if _, err := repository.Tags(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}
