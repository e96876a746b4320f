package report_test

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/report"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

func sample(f *testing.F, name string) []byte {
	content, err := os.ReadFile("../../testdata/formats/" + name)
	if err != nil {
		f.Fatal(err)
	}
	return content
}

// render demands that no format lets an escape sequence through.
func render(t *testing.T, site *matrix.Site, images ...inventory.Image) {
	judge, err := matrix.NewJudge(site, matrix.Options{})
	if err != nil {
		t.Fatalf("a site that parsed cannot be judged for: %v", err)
	}
	r := judge.Report(images...)
	for _, format := range report.Formats() {
		for _, options := range []report.Options{{}, {Table: true}, {Explain: true}} {
			var out strings.Builder
			if format.Write(&out, r, options) == nil && strings.Contains(out.String(), "\x1b") {
				t.Fatalf("%s has an escape: %q", format.Name, &out)
			}
		}
		_ = format.WriteDiff(io.Discard, []report.Pair{{From: r.Images, To: r.Images}}, report.Options{})
	}
}

func FuzzSite(f *testing.F) {
	saved, err := matrix.ReadReport(bytes.NewReader(sample(f, "report-1.json")))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample(f, "site-1.yaml"))
	f.Add([]byte(`{clusters: [&a {name: "\e", gpu: t4, slurm: {nodes: "g[1-3]"}}, {<<: *a, name: b}], modules: [{load: x, component: cuda, version: 1}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if site, err := matrix.ParseSite(text); err == nil {
			render(t, site, saved.Images[0].Image)
		}
	})
}

// A saved report is as untrusted as an image.
func FuzzSavedReport(f *testing.F) {
	f.Add(sample(f, "report-1.json"))
	f.Add([]byte(`{"schema":1,"images":[{"reference":"\u001b","inventory":{"files":[{"path":"libcudnn.so.9","layer":7,"fatbins":[{"targets":["sm_80"]}]},
{"path":"/s/torch/libtorch_cuda.so","needed":["libcudnn.so.9"],"damage":"x"}],"packages":[{"name":"torch","manager":"python","path":"/s/a/M"}],
"environments":[{"path":"/s","site_packages":["/s"]}],"links":{"":""},"env":{"LD_LIBRARY_PATH":"/"}}}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		saved, err := matrix.ReadReport(bytes.NewReader(text))
		for i := 0; err == nil && i < len(saved.Images); i++ {
			render(t, matrix.SiteOf("t4"), saved.Images[i].Image)
		}
	})
}
