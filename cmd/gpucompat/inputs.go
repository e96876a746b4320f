package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/survey"
	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// sourceFlags say how to reach images.
type sourceFlags struct {
	options scanner.Options
	noCache bool
	quiet   bool
}

func (f *sourceFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.options.Platform, "platform", "", "the platform to scan, such as linux/arm64; default: what the clusters need")
	flags.IntVar(&f.options.Jobs, "jobs", 0, "layers to read at once; default: 4 to 8, by the number of cores")
	registerCacheDir(cmd, &f.options.CacheDir)
	flags.BoolVar(&f.noCache, "no-cache", false, "neither read nor write the cache")
	flags.BoolVar(&f.options.PlainHTTP, "plain-http", false, "allow registries without TLS")
	flags.StringVar(&f.options.CAFile, "ca-file", "", "a PEM file with the registry's certificate authority")
	flags.BoolVar(&f.options.InsecureSkipTLSVerify, "insecure-skip-tls-verify", false, "accept any TLS certificate")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress")
}

// loader turns inputs into images.
type loader struct {
	streams
	scanner  *scanner.Scanner
	progress progress
	platform string
}

func (f *sourceFlags) loader(s streams, cpus []string) (*loader, error) {
	if f.options.Jobs < 0 || f.options.Jobs > 256 {
		return nil, errors.New("--jobs takes a number from 1 to 256")
	}
	options := f.options
	options.CPUs, options.Stdin, options.CacheDir = cpus, s.in, cacheDir(options.CacheDir)
	if f.noCache {
		options.CacheDir = ""
	}
	l := &loader{streams: s, progress: newProgress(s.err, f.quiet), platform: options.Platform}
	options.Progress = l.progress.layer
	var err error
	l.scanner, err = scanner.New(options)
	return l, err
}

func isURL(input string) bool {
	return strings.HasPrefix(input, "https://") || strings.HasPrefix(input, "http://")
}

// isReport goes by a file's content. A tar can start with a brace too, but has
// a long run of zeros after the name.
func isReport(input string) bool {
	if isURL(input) {
		return true
	}
	if info, err := os.Stat(input); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(input)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, 512))
	return bytes.HasPrefix(bytes.TrimLeft(head, "\xef\xbb\xbf\xff\xfe\x00 \t\r\n"), []byte("{")) && !bytes.Contains(head, make([]byte, 4))
}

func (l *loader) readReport(ctx context.Context, input string) (*matrix.Report, error) {
	var content io.ReadCloser
	var err error
	if isURL(input) {
		content, err = l.scanner.Fetch(ctx, input)
	} else {
		content, err = os.Open(input)
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }()
	return matrix.ReadReport(content)
}

// savedImages dates what a report does not date itself by the file's time.
func (l *loader) savedImages(ctx context.Context, input string) (images []inventory.Image, _ error) {
	saved, err := l.readReport(ctx, input)
	if err != nil {
		return []inventory.Image{{Reference: scanner.Redact(input), Error: err.Error()}}, err
	}
	info, noFile := os.Stat(input)
	for _, image := range saved.Images {
		if image.Seen.IsZero() && noFile == nil {
			image.Seen = info.ModTime()
		}
		if l.platform == "" || image.Platform == "" || strings.HasPrefix(l.platform+"/", image.Platform+"/") {
			images = append(images, image.Image)
		}
	}
	if len(images) == 0 && len(saved.Images) > 0 {
		err = fmt.Errorf("it holds no image for %s; leave --platform off, or scan the image again", l.platform)
		return []inventory.Image{{Reference: scanner.Redact(input), Error: err.Error()}}, err
	}
	return images, nil
}

// load returns an input's images, those that failed included, and the error for
// callers that tell causes apart.
func (l *loader) load(ctx context.Context, input string) ([]inventory.Image, error) {
	if isReport(input) {
		images, err := l.savedImages(ctx, input)
		return survey.Undated(images), err
	}
	type outcome struct {
		images []inventory.Image
		err    error
	}
	// A read of stdin cannot be interrupted, and must not delay Ctrl-C.
	done := make(chan outcome, 1)
	go func() {
		images, err := l.scanner.Scan(ctx, input)
		if info, noFolder := os.Stat(input); err != nil && noFolder == nil && info.IsDir() && !filepath.IsAbs(input) && input[0] != '.' {
			images[0].Error += "; for the folder of this name, write ./" + input
		}
		done <- outcome{images, err}
	}()
	select {
	case result := <-done:
		return result.images, result.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// loadAll scans each input, and merges the saved reports if there are several.
// With a name, the one input goes by it.
func (l *loader) loadAll(ctx context.Context, inputs []string, name string) (images []inventory.Image, _ error) {
	defer l.progress.finish()
	if name != "" && len(inputs) > 1 {
		return nil, errors.New("--name labels one input; run the command once for each")
	}
	var saved [][]inventory.Image
	for _, input := range inputs {
		if isReport(input) {
			more, _ := l.savedImages(ctx, input)
			saved = append(saved, more)
			continue
		}
		more, err := l.load(ctx, input)
		if ctx.Err() != nil || errors.Is(err, scanner.ErrBadInput) && len(inputs) == 1 {
			return nil, err
		}
		images = append(images, more...)
	}
	if len(saved) == 1 {
		images = append(survey.Undated(saved[0]), images...)
	} else {
		images = append(survey.Merge(saved...), images...)
	}
	for i := range images {
		if name != "" {
			images[i].Reference, images[i].Tags = scanner.Redact(name), survey.TagsIn(name)
		}
	}
	return images, nil
}
