package matrix_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestPresets(t *testing.T) {
	image := scan(t, ti.Of(ti.Torch24()))

	// Each preset's clusters, with their compute capabilities.
	want := map[string]string{
		"gpulab":  "1=6.1 3=7.5 4=6.1 5=8.9 6=7.0 8=8.6 9=12.0 10=8.6 11=9.0 101=8.0 102=8.9 103=7.0",
		"unity":   "titanx=5.2 m40=5.2 1080ti=6.1 v100=7.0 2080=7.5 2080ti=7.5 rtx8000=7.5 a100=8.0",
		"abci":    "V=7.0 A=8.0",
		"parasol": "turing=7.5 a30=8.0 ada=8.9 h100=9.0 h100-2g.20gb=9.0 rtx-pro-6000=12.0",
		"nexus": "h100-nvl=9.0 h100-sxm=9.0 l40s=8.9 rtx6000ada=8.9 a100=8.0 " +
			"rtx3070=8.6 rtx3090=8.6 rtxa4000=8.6 rtxa5000=8.6 rtxa6000=8.6 " +
			"rtx2080ti=7.5 gtx1080ti=6.1 p6000=6.1 p100=6.0 titanxpascal=6.1 titanxp=6.1 gtxtitanx=5.2",
	}

	for _, name := range matrix.Presets() {
		t.Run(name, func(t *testing.T) {
			site := testbed.Must(matrix.Preset(name))

			var got []string
			for _, result := range judge(t, site, matrix.Options{}, image).Images[0].Results {
				got = append(got, result.Cluster+"="+result.ComputeCapability)
			}

			if diff := cmp.Diff(strings.Fields(want[name]), got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestSiteFilesAsPeopleSaveThem(t *testing.T) {
	clean := string(ti.Read("formats/site-1.yaml"))
	want := testbed.Must(matrix.ParseSite([]byte(clean)))

	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	otherKeys := strings.NewReplacer("name:", "Name:", "gpu:", "GPU:", "compute_capability", "Compute-Capability")

	cases := []struct{ name, text string }{
		{name: "a byte order mark, CRLF and blank lines", text: "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n")},
		{name: "UTF-16", text: testbed.Must(utf16.String(clean))},
		{name: "a Markdown fence", text: "```yaml\n" + clean + "```\n"},
		{name: "document markers and no quotes", text: "---\n" + strings.ReplaceAll(clean, `"`, "") + "---\n"},
		{name: "keys in another style", text: otherKeys.Replace(clean)},
	}

	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got, err := matrix.ParseSite([]byte(c.text))
			if err != nil {
				t.Fatal(err)
			}

			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestSiteErrorsNameTheLine(t *testing.T) {
	cases := []struct{ name, text, wantPrefix string }{
		{
			name:       "an empty file",
			text:       "",
			wantPrefix: "it is empty",
		},
		{
			name:       "no clusters",
			text:       "name: a\n",
			wantPrefix: "line 1: a site needs",
		},
		{
			name:       "a mistyped key",
			text:       "clusters:\n- gpu: t4\n  drivr: 1\n",
			wantPrefix: `line 3: unknown key "drivr"; did you mean "driver"?`,
		},
		{
			name:       "names that differ only in letter case",
			text:       "clusters:\n- gpu: t4\n- gpu: T4\n",
			wantPrefix: "line 3: two clusters",
		},
		{
			name:       "a cluster without a GPU",
			text:       "clusters:\n- name: a\n",
			wantPrefix: "line 2: a cluster needs a gpu",
		},
		{
			name:       "a cluster without keys",
			text:       "clusters:\n- a100\n",
			wantPrefix: "line 2: each item of clusters must be keys with values",
		},
		{
			name:       "a tab",
			text:       "clusters:\n\t- gpu: t4\n",
			wantPrefix: "line 2: found character that cannot start any token; indent with spaces",
		},
		{
			name:       "an unknown launcher",
			text:       "\nlauncher: k8s\nclusters: [{gpu: t4}]",
			wantPrefix: "line 2: unknown launcher",
		},
		{
			name:       "a group with an unknown cluster",
			text:       "clusters: [{gpu: t4}]\ngroups: {g: [x]}",
			wantPrefix: `line 2: no cluster is named "x"`,
		},
		{
			name:       "a capability that the card does not have",
			text:       "clusters:\n- gpu: t4\n  compute_capability: 8.0\n",
			wantPrefix: "line 3: the Tesla T4 has compute capability 7.5",
		},
	}

	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, err := matrix.ParseSite([]byte(c.text))
			if err == nil || !strings.HasPrefix(err.Error(), c.wantPrefix) {
				t.Errorf("got %v, want %s", err, c.wantPrefix)
			}
		})
	}
}

func TestWhatASiteAdds(t *testing.T) {
	// slimTorch brings no libraries, so the site's modules have to supply them.
	slimTorch := func(cuda string, needed ...string) ti.Files {
		return ti.Torch("2.0.1", cuda, ti.ToHopper, needed...)
	}

	cases := []struct {
		name    string
		preset  string
		cluster string
		needs   []string
		files   ti.Files
		// want is a part of the result, as %+v prints it.
		want string
	}{
		{
			name:    "modules that go with the image's CUDA",
			preset:  "abci",
			cluster: "A",
			files:   slimTorch("12.4", "libcudnn.so.9", "libnccl.so.2"),
			want:    "`module load cuda/12.4/12.4.1 cudnn/9.4/9.4.0 nccl/2.22/2.22.3-1`",
		},
		{
			name:    "a module's note",
			preset:  "abci",
			cluster: "V",
			files:   slimTorch("11.2", "libnccl.so.2"),
			want:    "`module load cuda/11.2/11.2.2 nccl/2.8/2.8.4-1`. cuda/11.2/11.2.2: for exper",
		},
		{
			name:    "a later CUDA of the same major",
			preset:  "unity",
			cluster: "v100",
			files:   slimTorch("11.7", "libcudart.so.11.0", "libcudnn.so.8"),
			want:    "`module load cuda/11.8.0 cudnn/cuda11-8.4.1.50`",
		},
		{
			name:    "no module fits",
			preset:  "unity",
			cluster: "v100",
			files:   slimTorch("12.1", "libcudnn.so.9"),
			want:    "`pip install torch==2.1.0`. Symptom",
		},
		{
			name:    "a CUDA that the site does not support",
			preset:  "parasol",
			cluster: "a30",
			files:   slimTorch("11.8"),
			want:    "Code:site-cuda",
		},
		{
			name:    "the features of card and image",
			preset:  "parasol",
			cluster: "h100",
			files:   ti.Torch24(),
			want:    "Features:[bf16 tf32 fp8 flash-attention-2]",
		},
		{
			name:    "a needed feature that the image lacks",
			preset:  "parasol",
			cluster: "h100",
			needs:   []string{"FP8"},
			files:   slimTorch("11.7"),
			want:    "Verdict:partial Summary:The image cannot use fp8",
		},
	}

	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			site := testbed.Must(matrix.Preset(c.preset))
			options := matrix.Options{Clusters: []string{c.cluster}, Needs: c.needs}
			result := judge(t, site, options, scan(t, ti.Of(c.files))).Images[0].Results[0]

			if got := fmt.Sprintf("%+v", result); !strings.Contains(got, c.want) {
				t.Errorf("want %s in %s", c.want, got)
			}
		})
	}
}
