package layer_test

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

// readPackage also returns how many bytes were asked for.
func readPackage(ctx context.Context, name, hash string, content []byte) (*layer.Record, int64, error) {
	var fetched atomic.Int64
	p := layer.Package{FileName: name, Size: int64(len(content)), Hash: hash}
	p.Range = func(_ context.Context, start, end int64) io.Reader {
		fetched.Add(end - start)
		return bytes.NewReader(content[start:end])
	}

	record, err := layer.ReadPackage(ctx, p, &layer.Budget{})
	return record, fetched.Load(), err
}

func textsByPath(record *layer.Record) map[string]string {
	texts := map[string]string{}
	for _, entry := range record.Entries {
		texts[entry.Path] = ""
		if entry.Facts != nil {
			texts[entry.Path] = string(entry.Facts.Text)
		}
	}
	return texts
}

func smallWheel(files ti.Files) []byte { return ti.Package("a", "1", files).Zip(zip.Deflate) }

func TestAWheelIsRecordedAsInstalled(t *testing.T) {
	wheel := smallWheel(ti.Files{
		"a/__init__.py":           nil,
		"a-1.data/platlib/a/b.so": []byte("12"),
		"a-1.data/scripts/tool":   []byte("1"),
		"a-1.data/data/lib/c.so":  []byte("123"),
		"a/.wh.hidden":            nil,
	})
	record, _, err := readPackage(t.Context(), "a.whl", "", wheel)
	if err != nil {
		t.Fatal(err)
	}

	want := map[string]string{
		"/site-packages/a/__init__.py":          "",
		"/site-packages/a/b.so":                 "",
		"/bin/tool":                             "",
		"/lib/c.so":                             "",
		"/site-packages/a-1.dist-info/METADATA": "Name: a\nVersion: 1\n",
		"/site-packages/a-1.dist-info/RECORD": "../../../lib/c.so,,3\na/b.so,,2\n../../../bin/tool,,1\n" +
			"a-1.dist-info/METADATA,,41\n",
	}
	if diff := cmp.Diff(want, textsByPath(record)); diff != "" {
		t.Error(diff)
	}
}

func TestACondaPackageGetsItsRecord(t *testing.T) {
	files := ti.Files{"lib/liba.so.1": ti.Lib("sm_80"), "lib/liba.so": ti.Symlink("liba.so.1")}
	record, _, err := readPackage(t.Context(), "a.conda", "", ti.CondaFile("a", "1", files, "b >=2")["a-1-0.conda"])
	if err != nil {
		t.Fatal(err)
	}

	want := map[string]string{
		"/lib/liba.so":   "",
		"/lib/liba.so.1": "",
		"/conda-meta/a-1-0.json": `{"name":"a","version":"1","build":"0","depends":["b \u003e=2"],` +
			`"files":["lib/liba.so","lib/liba.so.1"]}`,
	}
	if diff := cmp.Diff(want, textsByPath(record)); diff != "" {
		t.Error(diff)
	}
}

// Its directory is larger than the first piece that is fetched.
func TestALargeWheelIsFetchedOnce(t *testing.T) {
	noise := make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)

	files := ti.Files{"a/noise": noise, "z/k.so": ti.Lib("sm_80")}
	for i := range 800 {
		files[fmt.Sprintf("b/%s%d", strings.Repeat("n", 3000), i)] = nil
	}
	wheel := ti.Package("a", "1", files).Zip(zip.Store)

	record, fetched, err := readPackage(t.Context(), "a.whl", fmt.Sprintf("sha256:%x", sha256.Sum256(wheel)), wheel)
	if err != nil || fetched != int64(len(wheel)) {
		t.Fatalf("fetched %d of %d bytes: %v", fetched, len(wheel), err)
	}
	if last := record.Entries[len(record.Entries)-2]; len(last.Facts.Binary.Fatbins) != 1 {
		t.Errorf("got %+v", last)
	}
}

// directoryOf splits a zip into its files, the entries of its directory, and its end.
func directoryOf(archive []byte) (files []byte, entries [][]byte, end []byte) {
	const entryMagic, endSize = "PK\x01\x02", 22

	parts := bytes.Split(archive[:len(archive)-endSize], []byte(entryMagic))
	for _, part := range parts[1:] {
		entries = append(entries, slices.Concat([]byte(entryMagic), part))
	}
	return parts[0], entries, archive[len(archive)-endSize:]
}

func TestADirectoryInAnotherOrderReadsTheSame(t *testing.T) {
	wheel := smallWheel(ti.Files{"a/b.so": ti.Lib("sm_80")})
	files, entries, end := directoryOf(wheel)
	slices.Reverse(entries)

	want, _, _ := readPackage(t.Context(), "a.whl", "", wheel)
	got, _, err := readPackage(t.Context(), "a.whl", "", slices.Concat(files, bytes.Join(entries, nil), end))
	if err != nil || !cmp.Equal(textsByPath(want), textsByPath(got)) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadPackagesAreRefused(t *testing.T) {
	// These are fields of an entry of the directory.
	const sizeAt, offsetAt = 24, 42
	withLastEntry := func(at int, value string) []byte {
		files, entries, end := directoryOf(smallWheel(ti.Files{"b.txt": []byte("some text")}))
		copy(entries[len(entries)-1][at:], value)
		return slices.Concat(files, bytes.Join(entries, nil), end)
	}

	good := smallWheel(ti.Files{"a/b.so": ti.Lib("sm_80")})
	stored := ti.Package("a", "1", ti.Files{"b.txt": []byte("some text")}).Zip(zip.Store)
	cases := []struct {
		name, fileName, hash string
		content              []byte
		want                 string
	}{
		{name: "another hash", hash: "sha256:" + strings.Repeat("0", 64), content: good, want: "not the sha256:0000"},
		{name: "another MD5", hash: "md5:" + strings.Repeat("0", 32), content: good, want: "not the md5:0000"},
		{name: "cut short", content: good[:len(good)-30], want: "not a valid package"},
		{name: "empty", want: "not a valid package"},
		{name: "a changed byte", content: bytes.Replace(stored, []byte("some"), []byte("same"), 1), want: "checksum"},
		{name: "longer than it says", content: withLastEntry(sizeAt, "\x01\x00\x00\x00"), want: "checksum"},
		{name: "overlapping files", content: withLastEntry(offsetAt, "\x00\x00\x00\x00"), want: "overlap"},
		{name: "a path that leads out", content: smallWheel(ti.Files{"../b.so": nil}), want: "leads out"},
		{name: "no metadata", content: ti.Files{"a": nil}.Zip(zip.Store), want: "no .dist-info/METADATA"},
		{name: "a wheel named .conda", fileName: "a.conda", content: good, want: "no pkg-"},
		{name: "text named .tar.bz2", fileName: "a.tar.bz2", content: []byte("text"), want: "not compressed"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if c.fileName == "" {
				c.fileName = "a.whl"
			}
			_, _, err := readPackage(t.Context(), c.fileName, c.hash, c.content)
			testbed.WantError(t, err, c.want)
		})
	}
}

func TestAHugePackageIsRefusedUnread(t *testing.T) {
	_, err := layer.ReadPackage(t.Context(), layer.Package{FileName: "a.whl", Size: 21 << 30}, &layer.Budget{})
	testbed.WantError(t, err, "larger than 20 GiB")
}

func FuzzPackage(f *testing.F) {
	f.Add("a.whl", smallWheel(ti.Files{"a/b.so": ti.Lib(""), "a-1.data/scripts/c": nil}))
	f.Add("a.conda", ti.CondaFile("a", "1", ti.Files{"lib/a": []byte("a"), "b": ti.Hardlink("lib/a")})["a-1-0.conda"])

	f.Fuzz(func(t *testing.T, name string, content []byte) {
		record, fetched, err := readPackage(t.Context(), name, "", content)
		if fetched > int64(len(content)) {
			t.Errorf("fetched %d of %d bytes", fetched, len(content))
		}
		if err != nil {
			return
		}

		for _, entry := range record.Entries {
			if entry.Kind == layer.Whiteout || entry.Kind == layer.Opaque {
				t.Errorf("it deletes %s", entry.Path)
			}
		}
	})
}
