package testbed

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"
)

// Fault is what happens to one request. The zero value is nothing.
type Fault struct {
	// Status, with the two headers and Body, replaces the answer.
	Status                         int
	RetryAfter, RateLimitRemaining string
	Body                           string
	// Drip sends the body one byte at a time, with this pause after each.
	Drip time.Duration
	// Truncate ends the body after At bytes, as if that were all.
	Truncate bool
	// Loop redirects the request to itself.
	Loop bool
	// IgnoreRange sends the whole body, whatever part was asked for.
	IgnoreRange bool

	// After At bytes of the body, Cut breaks the connection, Stall falls silent,
	// and Flip changes one bit.
	Cut, Stall, Flip bool
	At               int64
}

// A Plan picks the fault for the nth request of its method and path, from 0.
type Plan func(r *http.Request, nth int) Fault

// Faults injects faults into handlers, and counts the bytes that they send.
type Faults struct {
	mutex sync.Mutex
	plan  Plan
	// requests counts by method and path, and sent by path.
	requests map[string]int
	sent     map[string]int64
}

// Inject replaces the plan, with none if it is nil, and resets the counts.
func (f *Faults) Inject(plan Plan) {
	f.mutex.Lock()
	defer f.mutex.Unlock()

	f.plan = plan
	f.requests = map[string]int{}
	f.sent = map[string]int64{}
}

// Sent sums the bodies for the paths that contain part.
func (f *Faults) Sent(part string) int64 {
	f.mutex.Lock()
	defer f.mutex.Unlock()

	var total int64
	for path, n := range f.sent {
		if strings.Contains(path, part) {
			total += n
		}
	}
	return total
}

// Before returns next with the faults.
func (f *Faults) Before(next http.Handler) http.HandlerFunc {
	f.Inject(nil)
	return func(w http.ResponseWriter, r *http.Request) {
		fault, count := f.startRequest(r)
		if fault.IgnoreRange {
			r.Header.Del("Range")
		}

		switch {
		case fault.Loop:
			http.Redirect(w, r, r.URL.RequestURI(), http.StatusTemporaryRedirect)
		case fault.Status != 0:
			w.Header().Set("Retry-After", fault.RetryAfter)
			w.Header().Set("RateLimit-Remaining", fault.RateLimitRemaining)
			w.WriteHeader(fault.Status)
			_, _ = io.WriteString(w, fault.Body)
		case fault.Truncate:
			serveTruncated(w, r, next, fault.At)
		default:
			next.ServeHTTP(&faultyWriter{ResponseWriter: w, request: r, fault: fault, count: count}, r)
		}
	}
}

// serveTruncated is a proxy that states the length of what it got before a cut.
func serveTruncated(w http.ResponseWriter, r *http.Request, next http.Handler, length int64) {
	whole := httptest.NewRecorder()
	next.ServeHTTP(whole, r)

	maps.Copy(w.Header(), whole.Header())
	if r.Method != http.MethodHead {
		w.Header().Del("Content-Length")
	}
	w.WriteHeader(whole.Code)
	_, _ = io.CopyN(w, whole.Body, length)
}

// startRequest returns a request's fault, and a function that counts its bytes.
func (f *Faults) startRequest(r *http.Request) (Fault, func(n int)) {
	key := r.Method + r.URL.Path
	f.mutex.Lock()
	plan := f.plan
	nth := f.requests[key]
	f.requests[key]++
	// A response that outlasts an Inject must not add to the new counts.
	sent := f.sent
	f.mutex.Unlock()

	count := func(n int) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		sent[r.URL.Path] += int64(n)
	}
	if plan == nil {
		return Fault{}, count
	}
	return plan(r, nth), count
}

type faultyWriter struct {
	http.ResponseWriter
	request *http.Request
	fault   Fault
	count   func(n int)
	written int64
}

func (w *faultyWriter) Write(p []byte) (int, error) {
	if w.fault.Drip > 0 {
		return w.drip(p)
	}

	at := w.fault.At - w.written
	w.written += int64(len(p))

	if at >= 0 && at < int64(len(p)) {
		if w.fault.Cut || w.fault.Stall {
			w.abortAfter(p[:at])
		}
		if w.fault.Flip {
			p = slices.Clone(p)
			p[at] ^= 1
		}
	}

	w.count(len(p))
	return w.ResponseWriter.Write(p)
}

func (w *faultyWriter) drip(p []byte) (int, error) {
	for i := range p {
		w.count(1)
		_, _ = w.ResponseWriter.Write(p[i : i+1])
		_ = http.NewResponseController(w.ResponseWriter).Flush()

		select {
		case <-w.request.Context().Done():
			panic(http.ErrAbortHandler)
		case <-time.After(w.fault.Drip):
		}
	}
	return len(p), nil
}

// abortAfter sends the last bytes of a response, and does not return.
func (w *faultyWriter) abortAfter(last []byte) {
	w.count(len(last))
	_, _ = w.ResponseWriter.Write(last)
	_ = http.NewResponseController(w.ResponseWriter).Flush()

	// The answer to HEAD is whole by now. Its client goes on, and would never end the wait.
	if w.fault.Stall && w.request.Method != http.MethodHead {
		<-w.request.Context().Done()
	}
	panic(http.ErrAbortHandler)
}
