package registry

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"
)

// quotaPause is how long a quota counts as spent if the server does not say.
const quotaPause = 15 * time.Minute

// quotas remembers where waiting has not cured a 429. Without that, each of a
// thousand tags would go through its own retries.
type quotas struct {
	// spent maps a quotaKey to its *quotaError.
	spent sync.Map
}

// quotaKey keeps apart what registries count apart. Docker Hub counts only the GET
// of a manifest, so the images whose manifests have come can still be read.
type quotaKey struct {
	host, method, resource string
}

func quotaKeyOf(request *http.Request) quotaKey {
	key := quotaKey{host: request.URL.Host, method: request.Method}
	for _, resource := range []string{"manifests", "blobs", "referrers"} {
		if strings.Contains(request.URL.Path, "/"+resource+"/") {
			key.resource = resource
		}
	}
	return key
}

// check returns an error for a request that is not to be sent.
func (q *quotas) check(request *http.Request) error {
	value, found := q.spent.Load(quotaKeyOf(request))
	if !found {
		return nil
	}

	if spent := value.(*quotaError); time.Now().Before(spent.until) {
		return spent
	}
	return nil
}

// spend returns the error for a request that has got its last 429. asked is the
// wait that the server asked for, if any.
func (q *quotas) spend(request *http.Request, asked time.Duration) error {
	host := request.URL.Host
	spent := &quotaError{
		until: time.Now().Add(quotaPause),
		advice: advise("%s limits requests (HTTP 429), and the quota is spent; "+
			"try again later, or log in for a higher limit", host),
	}
	if asked > maxRetryAfter {
		spent = &quotaError{until: time.Now().Add(asked), advice: waitTooLong(host, asked)}
	}

	q.spent.Store(quotaKeyOf(request), spent)
	return spent
}

// saysQuotaIsSpent reads Docker Hub's header, which has the form "0;w=21600".
func saysQuotaIsSpent(response *http.Response) bool {
	var remaining, windowSeconds int
	_, err := fmt.Sscanf(response.Header.Get("RateLimit-Remaining"), "%d;w=%d", &remaining, &windowSeconds)
	return err == nil && remaining == 0 && windowSeconds > int(maxRetryAfter.Seconds())
}

type quotaError struct {
	until  time.Time
	advice error
}

func (e *quotaError) Error() string { return e.advice.Error() }

func (e *quotaError) Unwrap() error { return e.advice }
