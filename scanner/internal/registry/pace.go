package registry

import "time"

// A stretch is the number of pieces that one request asks for. It doubles, so a
// connection that turns slow is left within as many bytes as it has sent fast.
const (
	minStretch = 4
	maxStretch = 256
)

// pace tells whether one connection keeps up with a file's reader. On a fast network it
// does, and more of them would only cost requests, copies and memory.
type pace struct {
	// stretch is 0 while one connection is too slow, or not known to be fast enough.
	stretch int64

	// fetching is the time that the latest pieces have cost their connections, and
	// working the time that the reader has spent on them.
	fetching, working time.Duration
	// lastRead is when the reader last went off with some bytes.
	lastRead time.Time
}

func (p *pace) isOneEnough() bool { return p.stretch > 0 }

func (p *pace) enterRead() {
	if !p.lastRead.IsZero() {
		p.working += time.Since(p.lastRead)
	}
}

func (p *pace) leaveRead() { p.lastRead = time.Now() }

// endBuffered follows a piece that was fetched ahead.
func (p *pace) endBuffered() {
	// Between these two, the choice stays, or the pieces ahead would never be used up.
	switch {
	case p.fetching < p.working:
		p.stretch = minStretch
	case p.fetching > 2*p.working:
		p.stretch = 0
	}

	// One piece says little on a busy machine, so earlier ones fade slowly.
	p.fetching -= p.fetching / 4
	p.working -= p.working / 4
}

// startStreamed returns how many pieces to ask for, and forgets those that were buffered.
func (p *pace) startStreamed() int64 {
	p.fetching, p.working = 0, 0
	return max(p.stretch, 1)
}

// endStreamed follows a stretch that was read from its connection. That went on
// receiving while the reader worked, so all of fetching was lost time.
func (p *pace) endStreamed() {
	if p.fetching < p.working/3 {
		p.stretch = min(max(2*p.stretch, minStretch), maxStretch)
	} else {
		p.stretch = 0
	}
}
