package page

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// tab is a page in headless Chromium. Its test fails if the page asks for
// anything but itself, throws, or makes the browser log a complaint.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func findChromium(t *testing.T) string {
	t.Helper()
	if path := os.Getenv("GPUCOMPAT_CHROMIUM"); path != "" {
		return path
	}

	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}

	t.Skip("this test needs chromium: put it on PATH, or set GPUCOMPAT_CHROMIUM")
	return ""
}

// browserOptions let the browser reach nothing but loopback.
func browserOptions(t *testing.T) []chromedp.ExecAllocatorOption {
	t.Helper()
	return append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findChromium(t)),
		chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
}

// serve returns the page's address.
func serve(t *testing.T, html []byte) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			t.Errorf("the browser asked for %s", r.URL)
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = w.Write(html)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// complaintIn words an event that the page at this address must not cause.
func complaintIn(event any, address string) (string, bool) {
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		url := event.Request.URL
		return "request for " + url, url != address && url != "data:,"
	case *log.EventEntryAdded:
		return event.Entry.Text, true
	case *runtime.EventConsoleAPICalled:
		return "a call of console." + string(event.Type), true
	case *runtime.EventExceptionThrown:
		details := event.ExceptionDetails
		if details.Exception == nil {
			return details.Text, true
		}
		return details.Text + " " + details.Exception.Description, true
	default:
		return "", false
	}
}

func openTab(t *testing.T, html []byte, beforeLoad ...chromedp.Action[chromedp.Void]) tab {
	t.Helper()
	return openAddress(t, serve(t, html), beforeLoad...)
}

func openAddress(t *testing.T, address string, beforeLoad ...chromedp.Action[chromedp.Void]) tab {
	t.Helper()
	options := browserOptions(t)

	var mutex sync.Mutex
	var complaints []string
	listen := func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		if complaint, ok := complaintIn(event, address); ok {
			complaints = append(complaints, complaint)
		}
	}

	ctx, stopTimer := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(listen))
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopTimer()

		mutex.Lock()
		defer mutex.Unlock()
		for _, complaint := range complaints {
			t.Errorf("the browser reports: %s", complaint)
		}
	})

	opened := tab{t: t, ctx: ctx}
	opened.do(append(beforeLoad, chromedp.Navigate(address))...)
	return opened
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func evaluate[T any](b tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// pressEnter is one event, as from a keyboard. chromedp.KeyEvent sends the character
// apart, and that would press the button that a link has just given the focus.
func (b tab) pressEnter() {
	b.t.Helper()
	enter := input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13}
	b.do(call(input.DispatchKeyEvent, enter))
}

func (b tab) waitFor(condition string) {
	b.t.Helper()
	for !evaluate[bool](b, condition) {
		time.Sleep(20 * time.Millisecond)
	}
}

// follow runs a statement that moves within the page, and waits until the page has seen that.
func (b tab) follow(statement string) {
	b.t.Helper()
	b.want(`window.moved = false; addEventListener("hashchange", () => moved = true); ` + statement + `; true`)
	b.waitFor("moved")
}

// paste returns what an empty field holds after that.
func (b tab) paste(id string) string {
	b.t.Helper()
	keys := input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}}
	b.do(chromedp.Click(chromedp.ID(id)), call(input.DispatchKeyEvent, keys))
	return evaluate[string](b, "document.activeElement.value")
}

// texts is what a reader sees in the matching elements, with single spaces.
func (b tab) texts(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, "[...document.querySelectorAll(`"+selector+"`)]"+
		`.filter(e => e.checkVisibility()).map(e => e.innerText.replace(/\s+/g, " ").trim())`)
}

func (b tab) wantTexts(selector string, want ...string) {
	b.t.Helper()
	if got := b.texts(selector); !slices.Equal(got, want) {
		b.t.Errorf("%s:\n got %q\nwant %q", selector, got, want)
	}
}

func (b tab) want(condition string) {
	b.t.Helper()
	if !evaluate[bool](b, condition) {
		b.t.Errorf("not true: %s", condition)
	}
}

func (b tab) wantToFitPhone() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(375, 700))
	b.want(`[document.documentElement, ...document.querySelectorAll("dialog[open]")]
		.every(e => e.scrollWidth <= e.clientWidth)`)
}

func call[P, R any](command cdp.Command[P, R], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, command, params)
		return err
	})
}
