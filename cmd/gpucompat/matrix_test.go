package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/static"

	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestMatrix(t *testing.T) {
	r := newStacks(t)
	repository := r.host + "/" + notebook
	signature := must(mutate.AppendLayers(empty.Image, static.NewLayer([]byte("{}"), "application/vnd.dev.cosign.simplesigning.v1+json")))
	push(r.host, signature, notebook+":sha256-"+strings.Repeat("a", 64)+".sig", notebook+":signature")
	table := func(args ...string) outcome {
		return gpucompat(t, append([]string{"matrix", repository, "--gpu", "6.1", "--gpu", "12.0", "--no-cache"}, args...)...)
	}
	table().wants(0, "cuda12-pytorch-2.8.0, cuda12-latest PyTorch 2.8.0, CUDA 12.8 fails runs cuda12-pytorch-2.4.0", "!sig")
	table("--tags", "cuda12-*", "--exclude-tags", "*2.8*").wants(0, "cuda12-latest PyTorch 2.8.0", "!cuda13", "!cuda12-pytorch-2.8.0")
	table("--latest", "2").wants(0, "cuda13-latest", "cuda12-latest", "!2.4.0")
	table("-o", "csv").wants(0, "error,6.1,12.0", ",runs,fails")
	table("-o", "markdown").wants(0, "| ✓ runs | ✗ fails |")

	r.setIntercept(func(w http.ResponseWriter, request *http.Request) bool {
		broken := strings.HasSuffix(request.URL.Path, "cuda13-latest")
		if broken {
			w.WriteHeader(http.StatusNotFound)
		}
		return broken
	})
	table().wants(exitNotScanned, "cuda13-latest not scanned: not found", "PyTorch 2.4.0")
}

// pushArchive pushes ten tags for each of so many digests, with shared layers.
func pushArchive(r *testRegistry, digests int) string {
	for d := range digests {
		image := dated(1, []ti.Files{ti.Torch24(), ti.Torch28()}[d%2], ti.Files{"/build": fmt.Append(nil, d)})
		image.Created = image.Created.Add(time.Duration(d) * time.Hour)
		var tags []string
		for tag := range 10 {
			tags = append(tags, fmt.Sprintf("archive:week%d-%d", d, tag))
		}
		push(r.host, image.Build(), tags...)
	}
	return r.host + "/archive"
}

func TestNothingIsFetchedTwice(t *testing.T) {
	const digests = 100
	r, saved := newRegistry(t), filepath.Join(t.TempDir(), "table.json")
	repository := pushArchive(r, digests)
	fetches := func(args ...string) (layersAndConfigs, manifests int) {
		r.takeGets()
		got := gpucompat(t, append([]string{"matrix", repository, "--site", "gpulab", "-o", "json", "-o", "json=" + saved}, args...)...).wants(0).report()
		if len(got.Images) != digests || len(got.Images[0].Tags) != 10 {
			t.Errorf("%d rows", len(got.Images))
		}
		for name, count := range r.takeGets() {
			if count > 1 {
				t.Fatalf("%v: %s was fetched %d times", args, name, count)
			}
			if strings.HasPrefix(name, "blobs") {
				layersAndConfigs++
			} else {
				manifests++
			}
		}
		return layersAndConfigs, manifests
	}
	cache := "--cache-dir=" + t.TempDir()
	for _, run := range []struct {
		flags            []string
		blobs, manifests int
	}{
		{[]string{"--no-cache"}, 3 + 2*digests, digests},
		{[]string{cache, "--reuse", saved + ".missing"}, 3 + 2*digests, digests},
		{[]string{cache}, 0, 0},
		{[]string{"--no-cache", "--reuse", saved}, digests, digests},
	} {
		if blobs, manifests := fetches(run.flags...); blobs != run.blobs || manifests != run.manifests {
			t.Errorf("%+v: got %d blobs and %d manifests", run, blobs, manifests)
		}
	}
	older := tempFile(t, "older.json", strings.ReplaceAll(string(must(os.ReadFile(saved))), `"extractor": `, `"extractor": -`))
	if blobs, _ := fetches("--no-cache", "--reuse", older); blobs != 3+2*digests {
		t.Errorf("an older extractor's report was reused: %d blobs", blobs)
	}
}

func TestShardsMergeIntoTheWhole(t *testing.T) {
	r, dir := newRegistry(t), t.TempDir()
	repository := pushArchive(r, 9)
	shard := func(i int) string {
		file := filepath.Join(dir, fmt.Sprint(i, ".json"))
		gpucompat(t, "matrix", repository, "--gpu", "t4", "--shard", fmt.Sprint(i, "/3"), "-o", "json="+file).wants(0)
		return file
	}
	whole := func() string {
		return gpucompat(t, "matrix", repository, "--gpu", "a100", "-o", "json").wants(0).stdout
	}
	merge := []string{"matrix", "--gpu", "a100", "-o", "json", shard(3), shard(1), shard(2)}
	if gpucompat(t, merge...).wants(0).stdout != whole() {
		t.Error("the merged shards differ from the unsharded report")
	}
	// The tag moves to an image that is older, so only the sighting can tell.
	push(r.host, dated(0, ti.Torch24()).Build(), "archive:week8-0")
	dir = t.TempDir()
	if gpucompat(t, append([]string{"matrix", shard(1), shard(2), shard(3)}, merge[1:]...)...).wants(0).stdout != whole() {
		t.Error("a moved tag is not at its newest sighting")
	}
}

func TestTimeLimitWritesWhatIsDone(t *testing.T) {
	r, saved := newStacks(t), filepath.Join(t.TempDir(), "table.json")
	repository := r.host + "/" + notebook
	gpucompat(t, "matrix", repository, "--tags", "cuda12*", "-o", "json="+saved).wants(0)
	slow := must(must(dated(9, ti.Files{"/slow": nil}).Build().Layers())[1].Digest()).String()
	push(r.host, dated(9, ti.Files{"/slow": nil}).Build(), notebook+":slow")
	r.setIntercept(func(_ http.ResponseWriter, request *http.Request) bool {
		if strings.HasSuffix(request.URL.Path, slow) {
			<-request.Context().Done()
		}
		return false
	})
	gpucompat(t, "matrix", repository, "--reuse", saved, "--time-limit", "3s").wants(exitNotScanned, "slow not scanned: the time limit came first", "PyTorch 2.4.0")
}

func TestFind(t *testing.T) {
	r, dir := newStacks(t), t.TempDir()
	repository := r.host + "/" + notebook
	find := func(input string, args ...string) outcome {
		return gpucompat(t, append([]string{"find", input, "--site", "gpulab"}, args...)...)
	}
	found := strings.TrimSpace(find(repository, "--cluster", "1").wants(0, ":cuda12-pytorch-2.4.0@sha256:").stdout)
	gpucompat(t, "check", found, "--site", "gpulab", "--cluster", "1").wants(0)
	find(repository, "--cluster", "9").wants(0, ":cuda13-latest@")
	find(repository, "--cluster", "9", "--has", "pytorch<2.9").wants(0, ":cuda12-pytorch-2.8.0@")
	find(repository).wants(exitGateFailed, "Closest is "+repository+":cuda12-pytorch-2.4.0: fails on cluster 9")
	find(r.host+"/none", "--cluster", "1").wants(exitNotScanned, "not found")

	gpucompat(t, "matrix", repository, "-o", "json="+filepath.Join(dir, "table.json")).wants(0)
	pages := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer pages.Close()
	r.setIntercept(func(http.ResponseWriter, *http.Request) bool {
		t.Error("the registry was asked")
		return false
	})
	find(pages.URL+"/table.json", "--cluster", "1").wants(0, found)
}
