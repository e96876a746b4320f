package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/gpucompat/gpucompat/matrix/report"
	"github.com/gpucompat/gpucompat/scanner"
)

type progress interface {
	layer(name string, size int64) scanner.LayerProgress
	// finish clears the way for other output. More layers may follow.
	finish()
}

func newProgress(w io.Writer, quiet bool) progress {
	switch {
	case quiet:
		return &lines{w: io.Discard}
	case isTerminal(w):
		return &bars{w: w}
	}
	return &lines{w: w, interval: 10 * time.Second}
}

type bars struct {
	w         io.Writer
	mutex     sync.Mutex
	container *mpb.Progress
	shown     []*mpb.Bar
}

func (b *bars) layer(name string, size int64) scanner.LayerProgress {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.container == nil {
		b.container = mpb.New(mpb.WithOutput(b.w), mpb.WithWidth(30))
	}
	// A bar that is never full stays until the layer is verified.
	shown := b.container.AddBar(size+1,
		mpb.PrependDecorators(decor.Name(fmt.Sprintf("%-20.19s", report.Plain(name)))),
		mpb.AppendDecorators(decor.Any(func(s decor.Statistics) string {
			return humanize.Bytes(uint64(s.Current)) + " / " + humanize.Bytes(uint64(size))
		})), mpb.BarRemoveOnComplete())
	b.shown = append(b.shown, shown)
	return bar{shown}
}

func (b *bars) finish() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, shown := range b.shown {
		shown.Abort(true)
	}
	if b.container != nil {
		b.container.Wait()
	}
	b.container, b.shown = nil, nil
}

type bar struct{ *mpb.Bar }

func (b bar) Add(n int) { b.IncrBy(n) }
func (b bar) Done(bool) { b.Abort(true) }

// lines keeps a CI log alive without filling it.
type lines struct {
	w        io.Writer
	interval time.Duration

	mutex         sync.Mutex
	next          time.Time
	read, total   int64
	started, done int
}

func (l *lines) layer(_ string, size int64) scanner.LayerProgress {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.started == 0 {
		l.next = time.Now().Add(l.interval / 2)
	}
	l.started, l.total = l.started+1, l.total+size
	return l
}

func (l *lines) Add(n int) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.read += int64(n); l.interval > 0 && l.started > l.done && time.Now().After(l.next) {
		l.next = time.Now().Add(l.interval)
		_, _ = fmt.Fprintf(l.w, "gpucompat: read %s of %s, %d of %d layers done\n", humanize.Bytes(uint64(l.read)), humanize.Bytes(uint64(max(l.total, l.read))), l.done, l.started)
	}
}

func (l *lines) Done(bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.done++
}

func (l *lines) finish() {}
