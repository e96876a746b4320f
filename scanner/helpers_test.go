package scanner

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/gpucompat/gpucompat/scanner/internal/registry"
	"github.com/gpucompat/gpucompat/scanner/inventory"
	"github.com/gpucompat/gpucompat/testdata/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// adviceMark is in every error of a scan, between the cause and the next step.
const adviceMark = "; "

// pieceSize makes the sample's padding come over several connections.
const pieceSize = 48 << 10

// newScanner trusts the test's CA and hardly waits before a retry.
func newScanner(t *testing.T, options Options) *Scanner {
	return newScannerWithStall(t, options, 20*time.Second)
}

func newScannerWithStall(t *testing.T, options Options, stall time.Duration) *Scanner {
	s := testbed.Must(New(options))
	clientOptions := registry.Options{
		CAFile: testbed.CAFile(t), Pause: time.Millisecond, Stall: stall, PieceSize: pieceSize,
	}
	s.opener.Registry = testbed.Must(registry.NewClient(clientOptions))
	return s
}

// scan returns the inventory of an input that has one image.
func scan(t *testing.T, s *Scanner, input string) *inventory.Inventory {
	t.Helper()
	images, err := s.Scan(t.Context(), input)
	if err != nil || len(images) != 1 {
		t.Fatalf("got %d images and the error %v", len(images), err)
	}
	return images[0].Inventory
}

// sampleInventory is what every form of the sample image must give.
func sampleInventory(t *testing.T) *inventory.Inventory {
	t.Helper()
	return scan(t, newScanner(t, Options{}), sample().Layout(t))
}

func wantFailure(t *testing.T, s *Scanner, input, words string) {
	t.Helper()
	images, err := s.Scan(t.Context(), input)

	testbed.WantError(t, err, words)
	if len(images) != 1 || images[0].Error == "" || images[0].Inventory != nil {
		t.Errorf("%s: the image does not carry the error", input)
	}
}

func asJSON(value any) string { return string(testbed.Must(json.Marshal(value))) }

// contents returns an inventory as JSON, without what depends on how the image is stored.
func contents(inv *inventory.Inventory) string {
	var clone inventory.Inventory
	testbed.Check(json.Unmarshal([]byte(asJSON(inv)), &clone))

	clone.Format = ""
	clone.Layers = nil
	for i := range clone.Files {
		clone.Files[i].Layer = 0
	}
	for i := range clone.Packages {
		clone.Packages[i].Layer = 0
	}
	for i := range clone.Declarations {
		clone.Declarations[i].Layer = 0
	}
	return asJSON(clone)
}

func wantContents(t *testing.T, got, want *inventory.Inventory) {
	t.Helper()
	if !slices.ContainsFunc(want.Packages, func(p inventory.Package) bool { return p.Name == "torch" }) {
		t.Fatal("the comparison would be of empty inventories")
	}
	if contents(got) != contents(want) {
		t.Errorf(" got %s\nwant %s", contents(got), contents(want))
	}
}
