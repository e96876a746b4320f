package page

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"testing"
	"time"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/scanner/inventory"
	"github.com/gpucompat/gpucompat/testdata/testbed"
)

const sitePackages = "/opt/conda/lib/python3.11/site-packages"

var (
	sm60  = inventory.Target{Arch: 60}
	sm80  = inventory.Target{Arch: 80}
	sm90  = inventory.Target{Arch: 90}
	ptx80 = inventory.Target{Arch: 80, PTX: true}
)

func digestOf(text string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text))) }

func torchImage(tag, version string, targets ...inventory.Target) inventory.Image {
	image := inventory.Image{
		Reference: "registry.example/notebook:" + tag,
		Tags:      []string{tag},
		Digest:    digestOf(tag),
		Platform:  "linux/amd64",
		Created:   time.Date(2025, 3, 4, 12, 0, 0, 0, time.UTC),
		Size:      5_100_000_000,
		Inventory: &inventory.Inventory{
			Version: inventory.Version,
			Layers:  []inventory.Layer{{Digest: digestOf("layer of " + tag), Step: "RUN pip install torch"}},
			Environments: []inventory.Environment{{
				Path:         "/opt/conda",
				Kind:         inventory.Conda,
				Python:       "3.11",
				OnPath:       true,
				SitePackages: []string{sitePackages},
			}},
		},
	}
	install(image, "torch", version, "torch/lib/libtorch_cuda.so", targets...)
	return image
}

// install adds a Python package with one library.
func install(image inventory.Image, name, version, file string, targets ...inventory.Target) {
	path := sitePackages + "/" + file
	image.Inventory.Packages = append(image.Inventory.Packages, inventory.Package{
		Manager: "python",
		Name:    name,
		Version: version,
		Path:    sitePackages + "/" + name + ".dist-info/METADATA",
		Files:   []string{path},
	})

	library := inventory.Binary{
		Kind:    inventory.Library,
		CPU:     "amd64",
		Fatbins: []inventory.FatbinGroup{{Targets: targets, PTXISA: "8.1", Count: 10, Bytes: 1000, Largest: 100}},
	}
	image.Inventory.Files = append(image.Inventory.Files, inventory.File{Path: path, Binary: library})
}

func lab() *matrix.Site {
	return &matrix.Site{Name: "lab", Clusters: []matrix.Cluster{
		{Name: "old", GPU: "GTX 1080 Ti"},
		{Name: "big", GPU: "A100"},
		{Name: "mid", GPU: "A40"},
		{Name: "new", GPU: "H200"},
	}}
}

func judge(site *matrix.Site, images ...inventory.Image) *matrix.Report {
	return testbed.Must(matrix.NewJudge(site, matrix.Options{})).Report(images...)
}

func render(t *testing.T, r *matrix.Report, table bool) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, r, Options{Table: table}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}
