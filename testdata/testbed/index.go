package testbed

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"
	"time"
)

// Index is a package index on loopback. It has Python's simple API under /simple,
// and serves its files by their last name under any other path.
type Index struct {
	Faults
	// URL has no login and no path.
	URL string

	files map[string][]byte
}

// NewIndex asks for a password, unless that is empty.
func NewIndex(t testing.TB, password string, files map[string][]byte) *Index {
	index := &Index{files: files}

	server := httptest.NewServer(index.Before(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, given, _ := r.BasicAuth(); given != password {
			w.Header().Set("WWW-Authenticate", `Basic realm="index"`)
			http.Error(w, "wrong password "+given, http.StatusUnauthorized)
			return
		}
		index.serve(w, r)
	})))
	t.Cleanup(server.Close)

	// Unlike Go's client, the resolvers take the proxy for loopback too.
	Route(t, server.Listener.Addr().String(), server)
	index.URL = server.URL
	return index
}

// FileURL is where a file is served.
func (i *Index) FileURL(name string) string { return i.URL + "/linux-64/" + name }

// SHA256 is a file's hash in hexadecimal.
func (i *Index) SHA256(name string) string { return fmt.Sprintf("%x", sha256.Sum256(i.files[name])) }

func (i *Index) serve(w http.ResponseWriter, r *http.Request) {
	name := path.Base(r.URL.Path)
	if content, exists := i.files[name]; exists {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
		return
	}

	links := ""
	for _, file := range slices.Sorted(maps.Keys(i.files)) {
		if strings.HasPrefix(file, strings.ReplaceAll(name, "-", "_")+"-") {
			links += fmt.Sprintf("<a href=\"%s#sha256=%s\">%s</a>\n", i.FileURL(file), i.SHA256(file), file)
		}
	}
	if links == "" || !strings.HasPrefix(r.URL.Path, "/simple/") {
		http.NotFound(w, r)
		return
	}

	w.Header().Set("Content-Type", "text/html")
	_, _ = fmt.Fprint(w, "<!DOCTYPE html>\n"+links)
}
