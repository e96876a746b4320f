package extract_test

import (
	"fmt"
	"strings"
	"testing"
)

const activate = "/opt/conda/etc/conda/activate.d/paths.sh"

var metadataCases = []struct{ name, content, want string }{
	{"/s/a-1.dist-info/METADATA", "Name: a\nLicense: x\n\tVersion: 9\nVersion: 1.2\nRequires-Dist: nvidia-cudnn-cu12 (==9.1.0.70) ; x\nRequires-Dist: b @ https://u:secret@h/\n",
		"Name: a\nVersion: 1.2\nRequires-Dist: nvidia-cudnn-cu12 (==9.1.0.70) \n"},
	{"/s/a-1.dist-info/METADATA", "Summary: nothing\n", "it has no Name or no Version"},
	{"/s/a-1.dist-info/RECORD", "a/x.py,,\na/libx.so.3,,\n\nbin/ptxas,,\n", "a/libx.so.3,,\nbin/ptxas,,\n"},
	{"/c/conda-meta/a.json", `{"name":"a","version":"1","url":"https://h/t/secret/a","depends":["libcudnn >=9.1","b"],"files":["a.h","lib/a.so"]}`,
		`{"name":"a","version":"1","build":"","depends":["libcudnn \u003e=9.1"],"files":["lib/a.so"]}`},
	{"/c/conda-meta/a.json", `{"name":`, "it is not a conda package record"},
	{"/var/lib/dpkg/status", "Package: a\nDescription: x\n Version: 2\nVersion: 1\n\n", "Package: a\nVersion: 1\n\n"},
	{"/etc/ld.so.conf", "# comment\n\n /usr/lib # more\n", "/usr/lib\n"},
	{"/v/pyvenv.cfg", "home = /usr/bin\nInclude-System-Site-Packages = true\n", "map[home:/usr/bin include-system-site-packages:true]"},
	{"/s/torch/version.py", "__all__ = ['cuda']\n__version__ = '2.4.0+cu121'\ncuda: Optional[str] = '12.1'\nhip: Optional[str] = None\n", "map[__version__:2.4.0+cu121 cuda:12.1]"},
	{"/s/platform/build_info.py", "build_info = collections.OrderedDict([('cuda_compute_capabilities', ['sm_60', 'compute_90']), ('cudnn_version', '9'), ('is_cuda_build', True)])",
		"map[cuda_compute_capabilities:sm_60 compute_90 cudnn_version:9 is_cuda_build:True]"},
	{"/usr/include/cudnn_version.h", "#define CUDNN_MAJOR 8\n#define CUDNN_MINOR 9\n", "map[cudnn_major:8 cudnn_minor:9]"},
	{activate, "export HF_TOKEN=secret\n", "none"},
	{activate, `DIR=$(dirname "$(python -c 'import nvidia;print(nvidia.__file__)')")
LD_LIBRARY_PATH=$(echo "${DIR}"/*/lib/ | sed -r 's/\s+/:/g')${LD_LIBRARY_PATH:+:${LD_LIBRARY_PATH}}
export LD_LIBRARY_PATH`, "map[LD_LIBRARY_PATH:${SITE_PACKAGES}/nvidia/*/lib/:${LD_LIBRARY_PATH}]"},
	{activate, "for d in $CONDA_PREFIX/x/*/lib; do\n  [ -d $d ] && export LD_LIBRARY_PATH=$d:${LD_LIBRARY_PATH:-}\ndone\n", "map[LD_LIBRARY_PATH:${CONDA_PREFIX}/x/*/lib:${LD_LIBRARY_PATH}]"},
	{activate, "if [ -z \"$LD_LIBRARY_PATH\" ]; then LD_LIBRARY_PATH=/a; else LD_LIBRARY_PATH=/a:$LD_LIBRARY_PATH; fi\n", "map[LD_LIBRARY_PATH:/a:${LD_LIBRARY_PATH}]"},
	{activate, "export LD_LIBRARY_PATH=$(cat /etc/dirs):/b\n", "map[LD_LIBRARY_PATH:${OPAQUE}:/b]"},
	{activate, "LD_LIBRARY_PATH=/a; if (\n", "map[LD_LIBRARY_PATH:${OPAQUE}:${LD_LIBRARY_PATH}]"},
	{"/.singularity.d/env/10-docker2singularity.sh", `export CUDA_VERSION="${CUDA_VERSION:-"12.4.1"}"`, "map[CUDA_VERSION:12.4.1]"},
	{"/etc/environment", "NVIDIA_REQUIRE_CUDA=cuda>=12.4 brand=tesla\nPASSWORD=secret\n", "map[NVIDIA_REQUIRE_CUDA:cuda>=12.4 brand=tesla]"},
	{"/etc/ld.so.conf", strings.Repeat("/a\n", 100_000), "it is larger than the limit of 256 KiB for its kind"},
}

func metadataOf(t testing.TB, name, content string) string {
	switch facts := factsOf(t, name, []byte(content)); {
	case facts == nil:
		return "none"
	case facts.Values != nil:
		return fmt.Sprint(facts.Values)
	default:
		return string(facts.Text) + facts.Problem
	}
}

func TestMetadata(t *testing.T) {
	for _, c := range metadataCases {
		for _, content := range []string{c.content, "\ufeff" + strings.ReplaceAll(c.content, "\n", "\r\n")} {
			if got := metadataOf(t, c.name, content); got != c.want {
				t.Errorf("%s %.60q:\n got %q\nwant %q", c.name, content, got, c.want)
			}
		}
	}
}

func TestScriptsCannotBlowUp(t *testing.T) {
	for _, script := range []string{
		"LD_LIBRARY_PATH=x\n" + strings.Repeat("LD_LIBRARY_PATH=$LD_LIBRARY_PATH$LD_LIBRARY_PATH\n", 4000),
		strings.Repeat("for a in 1 2 3 4 5 6 7 8; do ", 200) + "LD_LIBRARY_PATH=$a" + strings.Repeat("; done", 200),
		"LD_LIBRARY_PATH=" + strings.Repeat("$(", 100_000),
	} {
		if got := metadataOf(t, activate, script); len(got) > 20_000 {
			t.Errorf("%.40q gives %d bytes", script, len(got))
		}
	}
}

func FuzzMetadata(f *testing.F) {
	for i, c := range metadataCases[:len(metadataCases)-1] {
		f.Add(uint8(i), c.content)
	}
	f.Fuzz(func(t *testing.T, kind uint8, content string) {
		if got := metadataOf(t, metadataCases[int(kind)%len(metadataCases)].name, content); len(got) > 1<<20+6*len(content) {
			t.Fatalf("%d bytes from %d", len(got), len(content))
		}
	})
}
