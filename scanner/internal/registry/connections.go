package registry

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// capacity is shared out among the connections: with n allowed, each weighs an nth
	// of it. That lets the number change while some are in use.
	capacity = 1 << 30

	// recoveryTime is how long it takes to gain back one connection after a 429.
	recoveryTime = time.Minute
)

// connectionLimit bounds the downloads that a Client has under way.
type connectionLimit struct {
	most  int
	inUse *semaphore.Weighted

	mutex sync.Mutex
	// lowered is the limit that a 429 left at loweredAt.
	lowered   int
	loweredAt time.Time
}

func newConnectionLimit(most int) *connectionLimit {
	return &connectionLimit{most: most, lowered: most, loweredAt: time.Now(), inUse: semaphore.NewWeighted(capacity)}
}

// allowed returns how many connections may be in use now.
func (l *connectionLimit) allowed() int {
	l.mutex.Lock()
	defer l.mutex.Unlock()

	return min(l.most, l.lowered+int(time.Since(l.loweredAt)/recoveryTime))
}

// lower halves the limit that a refused request was sent under. Requests that are
// refused together were sent under the same one, so they count once.
func (l *connectionLimit) lower(sentUnder int) {
	lowered := min(l.allowed(), max(sentUnder/2, 1))

	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.lowered, l.loweredAt = lowered, time.Now()
}

// turn is the leave to use one connection.
type turn struct {
	limit *connectionLimit
	// allowed is the limit that it was given under.
	allowed int
	end     func()
}

// take waits until a connection is free. The turn also ends with ctx.
func (t *turn) take(ctx context.Context) error {
	for {
		t.allowed = t.limit.allowed()

		weight := int64(capacity / t.allowed)
		if err := t.limit.inUse.Acquire(ctx, weight); err != nil {
			return err
		}
		t.end = untilDone(ctx, func() { t.limit.inUse.Release(weight) })

		// The limit may have fallen during the wait.
		if t.limit.allowed() >= t.allowed {
			return nil
		}
		t.end()
	}
}

// stepBack is for a request that got a 429. It gives up the turn, and takes one
// under a lower limit after the pause.
func (t *turn) stepBack(ctx context.Context, pause time.Duration) error {
	t.limit.lower(t.allowed)
	t.end()

	if err := sleep(ctx, pause); err != nil {
		return err
	}
	return t.take(ctx)
}

// turnKey leads to a download's turn in the context of its request. Nothing else
// passes through go-containerregistry's transport to the retrier.
type turnKey struct{}

// untilDone returns a function that calls release. So does the end of ctx, since a
// reader is dropped without a word. Only the first of these has an effect.
func untilDone(ctx context.Context, release func()) func() {
	once := sync.OnceFunc(release)
	stop := context.AfterFunc(ctx, once)

	return func() {
		stop()
		once()
	}
}
