package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// A contender is a shell line, run with the variables that bench sets.
type contender struct{ name, line string }

var contenders = []contender{
	// The first run only brings the layers into the page cache.
	{"", `cat $LAYERS >/dev/null`},
	{"igzip -dc, a layer per core", `ls -S $LAYERS | xargs -P "$CORES" -n 1 igzip -dc >/dev/null`},
	{"gpucompat, cold, oci-dir", `"$GPUCOMPAT" scan "oci-dir:$LAYOUT" --site gpulab --no-cache`},
	{"gpucompat, cold, registry", `"$GPUCOMPAT" scan "$IMAGE" --site gpulab --cache-dir "$CACHE"`},
	{"gpucompat, second scan", `"$GPUCOMPAT" scan "$IMAGE" --site gpulab --cache-dir "$CACHE"`},
	{"syft, registry", `SYFT_CHECK_FOR_APP_UPDATE=false syft -q "registry:$IMAGE" --select-catalogers +conda-meta-cataloger -o json`},
	{"crane export, tar, cuobjdump", `crane export "$IMAGE" - | tar -x -C "$TMPDIR" &&
		{ find "$TMPDIR" -type f -name '*.so*' -print0 | xargs -0 -P "$CORES" -n 1 sh -c '"$CUOBJDUMP" -lelf "$0" 2>/dev/null; true'; }`},
}

func (c *corpus) bench(ctx context.Context, r recipe) error {
	if c.registry == "" {
		return errors.New("bench needs a --registry")
	}
	image, err := c.open(r.Name)
	if err != nil {
		return err
	}
	manifest, err := image.Manifest()
	if err != nil {
		return err
	}
	var layers []string
	for _, layer := range manifest.Layers {
		layers = append(layers, filepath.Join(c.layoutDir(r.Name), "blobs", "sha256", layer.Digest.Hex))
	}
	work := filepath.Join(c.dir, ".bench")
	defer func() { _ = os.RemoveAll(work) }()
	env := append(os.Environ(), "LAYERS="+strings.Join(layers, " "), "LAYOUT="+c.layoutDir(r.Name), "IMAGE="+c.input(r),
		"GPUCOMPAT="+c.gpucompat, "CUOBJDUMP="+c.cuobjdump, "CACHE="+filepath.Join(work, "cache"), "CORES="+strconv.Itoa(runtime.NumCPU()))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "%s\twall\tCPU\tpeak memory\ttemporary disk\n", r.Name)
	for _, contender := range contenders {
		figures, err := measure(ctx, contender.line, env, filepath.Join(work, "tmp"))
		if err != nil {
			figures = "failed: " + err.Error()
		}
		if contender.name != "" {
			_, _ = fmt.Fprintf(table, "%s\t%s\n", contender.name, figures)
		}
	}
	return table.Flush()
}

func measure(ctx context.Context, line string, env []string, temporary string) (string, error) {
	if err := os.MkdirAll(temporary, 0o755); err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(temporary) }()
	usage := temporary + ".time"
	cmd := exec.CommandContext(ctx, "time", "-o", usage, "-f", "%e %U %S %M", "bash", "-o", "pipefail", "-c", line)
	cmd.Env = append(env, "TMPDIR="+temporary)
	if err := cmd.Start(); err != nil {
		return "", err
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	var disk int64
	for running := true; running; disk = max(disk, sizeOf(temporary)) {
		select {
		case err := <-done:
			if running = false; err != nil {
				return "", err
			}
		case <-time.After(5 * time.Second):
		}
	}
	var wall, user, system, kilobytes float64
	figures, err := os.ReadFile(usage)
	if err == nil {
		_, err = fmt.Sscan(string(figures), &wall, &user, &system, &kilobytes)
	}
	return fmt.Sprintf("%.2f s\t%.1f s\t%.0f MB\t%.1f GB", wall, user+system, kilobytes*1024/1e6, float64(disk)/1e9), err
}

func sizeOf(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}
