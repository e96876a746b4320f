package registry

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"
)

const (
	// quotaPause is how long a quota counts as spent if the server does not say.
	quotaPause = 15 * time.Minute
	// refusalsOfASpentQuota is more than one, because a mirror may refuse only the
	// image that it would have to fetch.
	refusalsOfASpentQuota = 3
)

// quotas remembers where waiting has not cured a 429. Without that, each of a
// thousand tags would go through its own retries.
type quotas struct {
	mutex sync.Mutex
	// refused has the paths that got a 429 to the last retry, since one was served.
	refused map[quotaKey]map[string]bool
	spent   map[quotaKey]spentQuota
}

type spentQuota struct {
	until time.Time
	err   error
}

// quotaKey keeps apart what registries count apart. Docker Hub counts only the GET
// of a manifest, so the images whose manifests have come can still be read.
type quotaKey struct {
	host, method, resource string
}

func newQuotas() *quotas {
	return &quotas{refused: map[quotaKey]map[string]bool{}, spent: map[quotaKey]spentQuota{}}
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
	q.mutex.Lock()
	defer q.mutex.Unlock()

	if spent := q.spent[quotaKeyOf(request)]; time.Now().Before(spent.until) {
		return spent.err
	}
	return nil
}

func (q *quotas) noteServed(request *http.Request) {
	q.mutex.Lock()
	defer q.mutex.Unlock()

	delete(q.refused, quotaKeyOf(request))
}

// noteRefused returns the error for a request whose last retry got a 429.
func (q *quotas) noteRefused(request *http.Request) error {
	err := advise("%s limits requests (HTTP 429), and waiting did not help; "+
		"try again later, or log in for a higher limit", request.URL.Host)

	q.mutex.Lock()
	defer q.mutex.Unlock()

	key := quotaKeyOf(request)
	if q.refused[key] == nil {
		q.refused[key] = map[string]bool{}
	}
	q.refused[key][request.URL.Path] = true

	if len(q.refused[key]) >= refusalsOfASpentQuota {
		q.spent[key] = spentQuota{until: time.Now().Add(quotaPause), err: err}
	}
	return err
}

// noteSpent takes a server's word that there is no use in asking for a while, and returns err.
func (q *quotas) noteSpent(request *http.Request, wait time.Duration, err error) error {
	q.mutex.Lock()
	defer q.mutex.Unlock()

	q.spent[quotaKeyOf(request)] = spentQuota{until: time.Now().Add(wait), err: err}
	return err
}

// saysQuotaIsSpent reads Docker Hub's header, which has the form "0;w=21600".
func saysQuotaIsSpent(response *http.Response) bool {
	var remaining, windowSeconds int
	_, err := fmt.Sscanf(response.Header.Get("RateLimit-Remaining"), "%d;w=%d", &remaining, &windowSeconds)
	return err == nil && remaining == 0 && windowSeconds > int(maxRetryAfter.Seconds())
}

func quotaIsSpent(host string) error {
	return advise("%s limits requests (HTTP 429), and the quota is spent; "+
		"try again later, or log in for a higher limit", host)
}
