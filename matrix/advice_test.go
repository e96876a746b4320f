package matrix_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func siteOf(text string) *matrix.Site { return testbed.Must(matrix.ParseSite([]byte(text))) }

func TestAdviceComesFromTheCatalogue(t *testing.T) {
	const (
		oldAndNew = "clusters: [{name: old, gpu: GTX 1080 Ti}, {name: new, gpu: RTX 5090}]"
		forBoth   = "Use PyTorch 2.10.0 for CUDA 12.9, which runs on all these clusters: `CONDA_OVERRIDE_CUDA=12.9 " +
			"micromamba create -n pytorch -c conda-forge 'pytorch=2.10.0=cuda129*' cudnn=9.10.2`."
	)
	jaxWithNewCuDNN := ti.Join(
		ti.Wheel("jax-cuda12-pjrt", "0.10.1", ti.Files{
			"jax_plugins/xla_cuda12/xla_cuda_plugin.so": ti.Lib(ti.EveryTarget, "libcudart.so.12"),
		}),
		cuda12("/usr/lib"),
		ti.NvidiaWheel("cudnn", "9.12.0.46", "libcudnn.so.9", ti.EveryTarget),
	)

	cases := []struct {
		name, site string
		files      ti.Files
		// cluster is the one whose advice must hold want.
		cluster, want string
	}{
		{name: "too old for one", site: oldAndNew, files: ti.Torch24(), cluster: "new", want: forBoth},
		{name: "too new for the other", site: oldAndNew, files: ti.Torch28(), cluster: "old", want: forBoth},
		{
			name: "no build serves both", files: ti.Torch("2.4.0", "11.8", ti.ToHopper), cluster: "new",
			site: "clusters: [{name: old, gpu: P100, driver: 470.256.02}, {name: new, gpu: RTX 5090}]",
			want: "in a second environment, since it would lose cluster old: `pip install torch==",
		},
		{
			name: "a variant on PyTorch's index",
			site: "clusters: [{name: old, gpu: P100}]", files: ti.Torch28(), cluster: "old",
			want: "for CUDA 12.6 (declared, not measured): `pip install torch==2.14.0 --index-url https://",
		},
		{
			name: "only a pin", site: "clusters: [{name: old, gpu: V100}]", files: jaxWithNewCuDNN, cluster: "old",
			want: "Use cuDNN 9.10.2: `pip install nvidia-cudnn-cu12==9.10.2.21`.",
		},
		{
			name: "the site's CUDA majors", site: "cuda_majors: [12]\nclusters: [{name: new, gpu: RTX 5090}]",
			files: ti.Torch24(), cluster: "new", want: "for CUDA 12.",
		},
		{
			name: "a GPU that no build has", site: "clusters: [{name: orin, gpu: Jetson AGX Orin}]",
			files: armTorch("2.8.0", "12.8", "sm_90"), cluster: "orin", want: "JetPack",
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			image := ti.Of(c.files)
			if c.cluster == "orin" {
				image = onARM(image)
			}

			advice := map[string]string{}
			for _, result := range judge(t, siteOf(c.site), matrix.Options{}, scan(t, image)).Images[0].Results {
				advice[result.Cluster] = firstFindingText(result)
			}
			if !strings.Contains(advice[c.cluster], c.want) {
				t.Errorf("got %q\nwant %q", advice[c.cluster], c.want)
			}
		})
	}
}

// This one was built from source for one GPU, so the catalogue has other targets for it.
func TestAdviceNeverNamesWhatIsInstalled(t *testing.T) {
	newest := testbed.Must(testbed.Must(matrix.NewJudge(matrix.SiteOf("h100"), matrix.Options{})).Suggest("torch")).Builds[0]
	image := scan(t, ti.Of(ti.Torch(newest.Version, newest.CUDA, "sm_80")))

	advice := firstFindingText(judgeOnCluster(t, image, expectation{gpu: "h100"}).Results[0])
	if !strings.Contains(advice, "pip install torch==") || strings.Contains(advice, newest.Command) {
		t.Errorf("got %q", advice)
	}
}

var advisedDriver = regexp.MustCompile(`(?i)upgrade the driver(?: to ([\d.]+\d))?`)

func TestDriverAdviceIsTheRowsMinimum(t *testing.T) {
	// Each has a part that an older driver would do for than the whole.
	images := []ti.Image{
		ti.Of(ti.Torch24(), ti.Wheel("ops", "1", ti.Files{"ops/_C.so": ti.Lib(cuda13, "libcudart.so.13")})),
		ti.Of(app("compute_70"), ti.Files{"/app/other": ti.ELF{Program: true, Fatbins: []string{cuda13}}.Bytes()}),
		ti.Of(ti.Torch28()),
		ti.NGCPyTorch(),
		ti.NvidiaCUDA13(),
		ti.VLLM(),
	}
	site := siteOf("clusters: [{gpu: k80}, {gpu: p100}, {gpu: t4}, {gpu: a100}, {gpu: rtx 4090}, {gpu: b200}]\n" +
		"groups: {mixed: [a100, b200], hopeless: [k80, a100]}")
	clusters := []string{"k80", "p100", "t4", "a100", "rtx 4090", "b200", "mixed", "hopeless"}

	advised := 0
	for _, image := range images {
		scanned := scan(t, image)
		for _, driver := range []string{"450.80.02", "470", "535.183.01", "550.54.14", "570.172.08"} {
			report := judge(t, site, matrix.Options{Driver: driver, Clusters: clusters}, scanned)
			for _, result := range report.Images[0].Results {
				for _, f := range result.Findings {
					match := advisedDriver.FindStringSubmatch(f.Advice)
					if match == nil {
						continue
					}

					advised++
					if result.MinDriver == "" || match[1] != result.MinDriver {
						t.Errorf("%s with %s has the minimum %q, and the advice %q",
							result.Cluster, driver, result.MinDriver, f.Advice)
					}
				}
			}
		}
	}

	if advised < 50 {
		t.Errorf("a driver was advised only %d times", advised)
	}
}
