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
	"slices"
	"strconv"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"
)

const diskSampleInterval = 5 * time.Second

// warmUp brings the layers into the page cache, so that the first benchmark does not pay for that.
const warmUp = `cat $LAYERS >/dev/null`

type benchmark struct{ name, line string }

// benchmarks are shell lines, run in this order with the variables of benchEnv.
var benchmarks = []benchmark{
	{
		name: "igzip -dc, a layer per core",
		line: `ls -S $LAYERS | xargs -P "$CORES" -n 1 igzip -dc >/dev/null`,
	},
	{
		name: "gpucompat, cold, oci-dir",
		line: `"$GPUCOMPAT" scan "oci-dir:$LAYOUT" --site gpulab --no-cache`,
	},
	{
		name: "gpucompat, cold, registry",
		line: `"$GPUCOMPAT" scan "$IMAGE" --site gpulab --cache-dir "$CACHE"`,
	},
	{
		name: "gpucompat, second scan",
		line: `"$GPUCOMPAT" scan "$IMAGE" --site gpulab --cache-dir "$CACHE"`,
	},
	{
		name: "syft, registry",
		line: `SYFT_CHECK_FOR_APP_UPDATE=false \
			syft -q "registry:$IMAGE" --select-catalogers +conda-meta-cataloger -o json`,
	},
	{
		name: "crane export, tar, cuobjdump",
		line: `crane export "$IMAGE" - | tar -x -C "$TMPDIR" &&
			find "$TMPDIR" -type f -name '*.so*' -print0 |
			xargs -0 -P "$CORES" -n 1 sh -c '"$CUOBJDUMP" -lelf "$0" 2>/dev/null; true'`,
	},
}

// packageBenchmarks start with empty caches, and get one requirement.
var packageBenchmarks = []benchmark{
	{
		name: "uv pip install",
		line: `UV_CACHE_DIR="$TMPDIR/cache" uv pip install -q --python-version 3.12 --target "$TMPDIR/site" "$SPEC"`,
	},
	{name: "gpucompat, cold", line: `"$GPUCOMPAT" scan "pypi:$SPEC" --site gpulab --cache-dir "$CACHE"`},
	{name: "gpucompat, second scan", line: `"$GPUCOMPAT" scan "pypi:$SPEC" --site gpulab --cache-dir "$CACHE"`},
	{name: "uv pip compile, second run", line: `echo "$SPEC" | uv pip compile -q --python-version 3.12 -`},
}

func (c *corpus) benchPackages(ctx context.Context, spec string) error {
	work := filepath.Join(c.dir, ".bench")
	defer func() { _ = os.RemoveAll(work) }()

	env := append(os.Environ(),
		"SPEC="+spec,
		"GPUCOMPAT="+c.gpucompat,
		"CACHE="+filepath.Join(work, "cache"),
		"UV_CACHE_DIR="+filepath.Join(work, "uv"),
		// Fetching an interpreter is no part of an installation, and would count against uv.
		"UV_PYTHON_DOWNLOADS=never",
	)
	return printBenchmarks(ctx, spec, packageBenchmarks, env, filepath.Join(work, "tmp"))
}

func (c *corpus) bench(ctx context.Context, r recipe) error {
	if c.registry == "" {
		return errors.New("bench needs a --registry")
	}

	work := filepath.Join(c.dir, ".bench")
	defer func() { _ = os.RemoveAll(work) }()

	env, err := c.benchEnv(r, filepath.Join(work, "cache"))
	if err != nil {
		return err
	}
	tempDir := filepath.Join(work, "tmp")
	_, _ = measure(ctx, warmUp, env, tempDir)

	return printBenchmarks(ctx, r.Name, benchmarks, env, tempDir)
}

func printBenchmarks(ctx context.Context, title string, benchmarks []benchmark, env []string, tempDir string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "%s\twall\tCPU\tpeak memory\ttemporary disk\n", title)
	for _, benchmark := range benchmarks {
		used, err := measure(ctx, benchmark.line, env, tempDir)
		if err != nil {
			_, _ = fmt.Fprintf(table, "%s\tfailed: %v\n", benchmark.name, err)
			continue
		}

		_, _ = fmt.Fprintf(table, "%s\t%.2f s\t%.1f s\t%.0f MB\t%.1f GB\n",
			benchmark.name, used.wallSeconds, used.cpuSeconds, used.memoryBytes/1e6, used.diskBytes/1e9)
	}
	return table.Flush()
}

func (c *corpus) benchEnv(r recipe, cacheDir string) ([]string, error) {
	image, err := c.open(r.Name)
	if err != nil {
		return nil, err
	}
	manifest, err := image.Manifest()
	if err != nil {
		return nil, err
	}

	var layers []string
	for _, layer := range manifest.Layers {
		layers = append(layers, filepath.Join(c.blobDir(r.Name), layer.Digest.Hex))
	}

	return append(os.Environ(),
		"LAYERS="+strings.Join(layers, " "),
		"LAYOUT="+c.layoutDir(r.Name),
		"IMAGE="+c.input(r),
		"GPUCOMPAT="+c.gpucompat,
		"CUOBJDUMP="+c.cuobjdump,
		"CACHE="+cacheDir,
		"CORES="+strconv.Itoa(runtime.NumCPU()),
	), nil
}

// usage is what a benchmark took. Memory and disk are peaks.
type usage struct {
	wallSeconds, cpuSeconds float64
	memoryBytes, diskBytes  float64
}

// measure runs a shell line under GNU time, with an empty tempDir as its TMPDIR.
func measure(ctx context.Context, line string, env []string, tempDir string) (usage, error) {
	if err := os.MkdirAll(tempDir, 0o755); err != nil {
		return usage{}, err
	}
	defer func() { _ = os.RemoveAll(tempDir) }()

	timeFile := tempDir + ".time"
	cmd := exec.CommandContext(ctx, "time", "-o", timeFile, "-f", "%e %U %S %M", "bash", "-o", "pipefail", "-c", line)
	cmd.Env = append(slices.Clone(env), "TMPDIR="+tempDir)
	peakDisk, err := runWatchingDisk(cmd, tempDir)
	if err != nil {
		return usage{}, err
	}

	figures, err := os.ReadFile(timeFile)
	if err != nil {
		return usage{}, err
	}
	var wall, user, system, kilobytes float64
	if _, err := fmt.Sscan(string(figures), &wall, &user, &system, &kilobytes); err != nil {
		return usage{}, err
	}

	return usage{
		wallSeconds: wall,
		cpuSeconds:  user + system,
		memoryBytes: kilobytes * 1024,
		diskBytes:   float64(peakDisk),
	}, nil
}

// runWatchingDisk runs a command, and returns the largest size that dir was seen to have.
func runWatchingDisk(cmd *exec.Cmd, dir string) (int64, error) {
	done := make(chan error)
	go func() { done <- cmd.Run() }()

	var peak int64
	for {
		select {
		case err := <-done:
			return max(peak, dirSize(dir)), err
		case <-time.After(diskSampleInterval):
			peak = max(peak, dirSize(dir))
		}
	}
}

// linkCount keeps a file from counting twice, where an installer links it to its cache.
func linkCount(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return max(int64(stat.Nlink), 1)
	}
	return 1
}

// dirSize ignores errors, because files come and go while a benchmark runs.
func dirSize(dir string) int64 {
	var total int64
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil
		}

		if info, err := entry.Info(); err == nil {
			total += info.Size() / linkCount(info)
		}
		return nil
	})
	return total
}
