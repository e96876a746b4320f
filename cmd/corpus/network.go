package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"golang.org/x/sync/errgroup"

	"github.com/gpucompat/gpucompat/scanner"
)

const (
	throttledRate = 20e6
	tableTags     = 1000
)

// networkBenchmarks reach the registry directly as $DIRECT, and through the throttle as $SLOW.
var networkBenchmarks = []benchmark{
	{name: "loopback, --connections 1", line: `scan "$DIRECT/plain:0" --connections 1`},
	{name: "loopback", line: `scan "$DIRECT/plain:0"`},
	{name: "20 MB/s, --connections 1", line: `scan "$SLOW/plain:0" --connections 1`},
	{name: "20 MB/s", line: `scan "$SLOW/plain:0" -o "json=$WORK/layers.json"`},
	{name: "20 MB/s, crane pull", line: `crane pull "$SLOW/plain:0" "$TMPDIR/image.tar"`},
	{
		name: "20 MB/s, skopeo copy",
		line: `skopeo copy -q --insecure-policy --src-tls-verify=false "docker://$SLOW/plain:0" "oci:$TMPDIR/image"`,
	},
	{name: "20 MB/s, attach --from", line: `"$GPUCOMPAT" attach "$SLOW/one:0" --from "$WORK/layers.json" --no-cache`},
	{name: "20 MB/s, attached", line: `scan "$SLOW/one:0" -o "json=$WORK/attached.json"`},
	{
		name: "the two reports agree",
		line: `grep -q '"attached":' "$WORK/attached.json" &&
			diff <(grep -v '"reference":' "$WORK/layers.json") \
				<(grep -vE '"(reference|attached)":' "$WORK/attached.json")`,
	},
	{
		name: "20 MB/s, table of 1,000 attached images",
		line: `"$GPUCOMPAT" matrix "$SLOW/many" --site gpulab --no-cache -o "html=$TMPDIR/table.html"`,
	},
}

// scanFunction starts every scan from an empty cache.
const scanFunction = `scan() { "$GPUCOMPAT" scan "$@" --site gpulab --cache-dir "$TMPDIR"; }; `

func (c *corpus) benchNetwork(ctx context.Context, r recipe) error {
	if c.registry == "" {
		return errors.New("bench-network needs a --registry")
	}

	work := filepath.Join(c.dir, ".bench")
	defer func() { _ = os.RemoveAll(work) }()

	// Each run has repositories of its own, so that nothing is attached there yet.
	folder := fmt.Sprintf("/bench-%d", time.Now().Unix())
	if err := c.pushBenchImages(ctx, r, c.registry+folder); err != nil {
		return err
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	throttle, err := startThrottle(ctx, c.registry, throttledRate)
	if err != nil {
		return err
	}

	var lines []benchmark
	for _, b := range networkBenchmarks {
		lines = append(lines, benchmark{name: b.name, line: scanFunction + b.line})
	}
	env := append(os.Environ(),
		"DIRECT="+c.registry+folder, "SLOW="+throttle+folder, "GPUCOMPAT="+c.gpucompat, "WORK="+work)
	return printBenchmarks(ctx, r.Name, lines, env, filepath.Join(work, "tmp"))
}

// pushBenchImages copies a recipe's image to three repositories. In the last it has
// many dates, and so many digests, each with its inventory attached.
func (c *corpus) pushBenchImages(ctx context.Context, r recipe, folder string) error {
	source, err := name.ParseReference(c.input(r))
	if err != nil {
		return err
	}
	// The layers of a remote image are mounted, and not sent again.
	image, err := remote.Image(source, remote.WithContext(ctx))
	if err != nil {
		return err
	}

	for _, repository := range []string{"plain", "one", "many"} {
		if err := push(ctx, image, folder+"/"+repository+":0"); err != nil {
			return err
		}
	}
	return attachToMany(ctx, image, folder+"/many")
}

func attachToMany(ctx context.Context, image v1.Image, repository string) error {
	s, err := scanner.New(scanner.Options{})
	if err != nil {
		return err
	}
	scanned, err := s.Scan(ctx, repository+":0")
	if err != nil {
		return err
	}

	var group errgroup.Group
	group.SetLimit(4)
	for day := range tableTags {
		dated, err := mutate.CreatedAt(image, v1.Time{Time: scanned[0].Created.AddDate(0, 0, -day)})
		if err != nil {
			return err
		}

		group.Go(func() error {
			reference := fmt.Sprintf("%s:%d", repository, day)
			if err := push(ctx, dated, reference); err != nil {
				return err
			}
			_, err := s.Attach(ctx, reference, scanned)
			return err
		})
	}
	return group.Wait()
}
