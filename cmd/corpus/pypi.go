package main

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/mail"
	"regexp"
	"slices"
	"strconv"

	pep440 "github.com/aquasecurity/go-pep440-version"
)

// This file reads what PyPI's wheels say of themselves: their Pythons, their glibc and their requirements.

// wheelRelease is a final release that has wheels for Linux on x86-64.
type wheelRelease struct {
	version string
	pythons pythonRange
	// glibc is the minor that its wheels need.
	glibc int
	// url and size are those of its wheel for the newest Python.
	url  string
	size int64
}

// pythonRange has minors of Python 3. A last of 0 stands for any later one.
type pythonRange struct{ first, last int }

func (r pythonRange) with(other pythonRange) pythonRange {
	switch {
	case r.first == 0:
		return other
	case r.last == 0 || other.last == 0:
		return pythonRange{first: min(r.first, other.first)}
	}
	return pythonRange{first: min(r.first, other.first), last: max(r.last, other.last)}
}

func (r pythonRange) String() string {
	switch {
	case r.first == 0:
		return ""
	case r.last == 0:
		return fmt.Sprintf(">=3.%d", r.first)
	}
	return fmt.Sprintf(">=3.%d <=3.%d", r.first, r.last)
}

var (
	// linuxWheel captures the version, the Python's minor, the ABI and the platform.
	linuxWheel = regexp.MustCompile(`^\w+-([\d.]+(?:post\d+)?)(?:-\d+)?-\w\w3(\d*)-(cp3\d+|abi3|none)-(any|\S*linux\S*x86_64)\.whl$`)
	glibcInTag = regexp.MustCompile(`manylinux_2_(\d+)`)
)

// wheelReleases returns those of a project, the newest first.
func wheelReleases(ctx context.Context, project string) ([]wheelRelease, error) {
	page, err := get(ctx, "https://pypi.org/simple/"+project+"/", "Accept", "application/vnd.pypi.simple.v1+json")
	if err != nil {
		return nil, err
	}
	var listing struct {
		Files []struct {
			Filename, URL string
			Size          int64
			Yanked        any
		}
	}
	if err := json.Unmarshal(page, &listing); err != nil {
		return nil, fmt.Errorf("the listing of %s: %w", project, err)
	}

	var releases []wheelRelease
	for _, file := range listing.Files {
		match := linuxWheel.FindStringSubmatch(file.Filename)
		if match == nil || file.Yanked != nil && file.Yanked != false {
			continue
		}

		i := slices.IndexFunc(releases, func(r wheelRelease) bool { return r.version == match[1] })
		if i < 0 {
			i, releases = len(releases), append(releases, wheelRelease{version: match[1]})
		}
		release := &releases[i]

		minor, _ := strconv.Atoi(match[2])
		pythons := pythonRange{first: minor}
		if match[3] != "abi3" && match[3] != "none" {
			pythons.last = minor
		}
		if minor >= release.pythons.last {
			release.url, release.size = file.URL, file.Size
		}
		release.pythons = release.pythons.with(pythons)

		if glibc := glibcInTag.FindStringSubmatch(match[4]); glibc != nil {
			release.glibc, _ = strconv.Atoi(glibc[1])
		}
	}

	slices.SortFunc(releases, func(a, b wheelRelease) int {
		return pep440.MustParse(b.version).Compare(pep440.MustParse(a.version))
	})
	return releases, nil
}

// requirements returns the Requires-Dist lines of the release, and fetches only their part of its wheel.
func (r wheelRelease) requirements(ctx context.Context) ([]string, error) {
	archive, err := zip.NewReader(&remoteFile{ctx: ctx, url: r.url, size: r.size}, r.size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.url, err)
	}
	names, _ := fs.Glob(archive, "*.dist-info/METADATA")
	if len(names) != 1 {
		return nil, fmt.Errorf("%s has %d METADATA files", r.url, len(names))
	}

	file, err := archive.Open(names[0])
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	metadata, err := mail.ReadMessage(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.url, err)
	}
	return metadata.Header["Requires-Dist"], nil
}

// remoteFile reads a file by ranges, and keeps the last one.
type remoteFile struct {
	ctx         context.Context
	url         string
	size, start int64
	block       []byte
}

func (f *remoteFile) ReadAt(into []byte, offset int64) (int, error) {
	const readAhead = 1 << 20

	end := min(offset+int64(len(into)), f.size)
	if offset < f.start || end > f.start+int64(len(f.block)) {
		block, err := get(f.ctx, f.url, "Range", fmt.Sprintf("bytes=%d-%d", offset, min(end+readAhead, f.size)-1))
		if err != nil {
			return 0, err
		}
		f.start, f.block = offset, block
	}

	count := copy(into, f.block[offset-f.start:])
	if count < len(into) {
		return count, io.EOF
	}
	return count, nil
}

func get(ctx context.Context, url, header, value string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set(header, value)

	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()

	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusPartialContent {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	return io.ReadAll(response.Body)
}
