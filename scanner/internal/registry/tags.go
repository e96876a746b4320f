package registry

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
)

const (
	maxTagPages = 1000
	maxTags     = 200_000
)

var (
	// Cosign and nvcr.io attach signatures and SBOMs under tags of this form.
	attachmentTag = regexp.MustCompile(`^sha256-[0-9a-f]{64}(\..+)?$`)
	validTag      = regexp.MustCompile(`^\w[\w.-]{0,127}$`)
	nextLink      = regexp.MustCompile(`<([^>]*)>\s*;\s*rel="?next`)
)

// Tags lists the tags that can be images. go-containerregistry's own lister
// refuses the second page of a TLS registry on a private address.
func (r *Repository) Tags(ctx context.Context) (tags []string, _ error) {
	seen := map[string]bool{}
	for query := "n=1000"; query != ""; {
		if seen[query] || len(seen) == maxTagPages || len(tags) > maxTags {
			return nil, fmt.Errorf("the tag list repeats, or goes on past %d pages or %d tags; scan single tags instead", maxTagPages, maxTags)
		}
		seen[query] = true
		var page tagPage
		err := r.retryCuts(ctx, func() (err error) {
			page, err = r.tagPage(ctx, query)
			return err
		})
		if err != nil {
			return nil, r.explain(err)
		}
		query = page.nextQuery
		tags = append(tags, slices.DeleteFunc(page.Tags, func(tag string) bool { return attachmentTag.MatchString(tag) || !validTag.MatchString(tag) })...)
	}
	slices.Sort(tags)
	return slices.Compact(tags), nil
}

type tagPage struct {
	Tags      []string
	nextQuery string
}

func (r *Repository) tagPage(ctx context.Context, query string) (page tagPage, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.address("tags/list").String()+"?"+query, nil)
	if err != nil {
		return page, err
	}
	response, err := r.http.Do(request)
	if err != nil {
		return page, err
	}
	defer func() { _ = response.Body.Close() }()
	if err := transport.CheckError(response, http.StatusOK); err != nil {
		return page, err
	}
	// Only the query is taken: behind a reverse proxy, the link's host is often
	// an internal one.
	if match := nextLink.FindStringSubmatch(response.Header.Get("Link")); match != nil {
		next, err := url.Parse(match[1])
		if err != nil || next.RawQuery == "" {
			return page, &advisedError{"the link to the next page of tags is not usable; scan single tags instead"}
		}
		page.nextQuery = next.RawQuery
	}
	body, err := io.ReadAll(response.Body)
	if err == nil {
		err = json.Unmarshal(body, &page)
	}
	return page, err
}
