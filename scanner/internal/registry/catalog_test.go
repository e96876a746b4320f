package registry

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"

	"github.com/gpucompat/gpucompat/testdata/testbed"
)

// catalogServer pages as docker-registry does, with 100 names unless it is asked for more.
type catalogServer struct {
	count int
	// maxEntries is the largest page that may be asked for.
	maxEntries int
	noLinks    bool
	// statusForLast, unless it is 0, answers any request with last=.
	statusForLast int
}

func (c catalogServer) names() []string {
	var names []string
	for i := range c.count {
		names = append(names, fmt.Sprintf("team/app%05d", i))
	}
	return names
}

func (c catalogServer) serve(w http.ResponseWriter, r *http.Request) {
	size := testbed.Must(strconv.Atoi(cmp.Or(r.FormValue("n"), "100")))
	last := r.FormValue("last")

	switch {
	case r.URL.Path != "/v2/_catalog":
		http.NotFound(w, r)
		return
	case size > c.maxEntries:
		http.Error(w, `{"errors":[{"code":"PAGINATION_NUMBER_INVALID"}]}`, http.StatusBadRequest)
		return
	case last != "" && c.statusForLast != 0:
		w.WriteHeader(c.statusForLast)
		return
	}

	names := slices.DeleteFunc(c.names(), func(name string) bool { return name <= last })
	page := names[:min(len(names), size)]
	if len(page) < len(names) && !c.noLinks {
		w.Header().Set("Link", fmt.Sprintf(`</v2/_catalog?%s>; rel="next"`, pageQuery(size, page[size-1])))
	}
	_, _ = w.Write(testbed.Must(json.Marshal(map[string]any{"repositories": page})))
}

func TestCatalog(t *testing.T) {
	tests := []struct {
		name    string
		server  catalogServer
		wantErr string
	}{
		{name: "three pages", server: catalogServer{count: 2345, maxEntries: 1000}},
		{name: "no links", server: catalogServer{count: 2000, maxEntries: 1000, noLinks: true}},
		{name: "small pages only", server: catalogServer{count: 250, maxEntries: 100}},
		{name: "small pages and no links", server: catalogServer{count: 200, maxEntries: 100, noLinks: true}},
		{
			name:    "a later page is refused",
			server:  catalogServer{count: 1001, maxEntries: 1000, statusForLast: 403},
			wantErr: "listed only in part",
		},
		{
			name:    "no way past a small page",
			server:  catalogServer{count: 101, maxEntries: 100, noLinks: true, statusForLast: 400},
			wantErr: "listed only in part",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server := testbed.Serve(t, withTokens(test.server.serve))
			client := testbed.Must(NewClient(testOptions(t)))

			got, err := client.Catalog(t.Context(), testbed.Must(name.NewRegistry(hostOf(server))))

			wantOutcome(t, err, test.wantErr)
			want := test.server.names()
			if test.wantErr != "" {
				want = nil
			}
			if !slices.Equal(got, want) {
				t.Errorf("got %d repositories, want %d", len(got), len(want))
			}
		})
	}
}
