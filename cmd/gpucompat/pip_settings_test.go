package main

import (
	"os"
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/cmd/gpucompat/internal/exit"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

func TestPipsIndexSettingsAreUsed(t *testing.T) {
	withEachResolver(t, func(t *testing.T) {
		pypi := testbed.NewIndex(t, "", ti.Join(wheels(), plainWheel("tqdm", "4.67.1")))
		forCPU := ti.WheelFile(ti.CPUTorch("2.8.0"))
		pytorch := testbed.NewIndex(t, indexPassword, ti.Join(forCPU, plainWheel("tqdm", "4.66.5")))
		extra := withLogin(pytorch.URL, indexPassword) + "/simple"

		t.Setenv("PIP_INDEX_URL", pypi.URL+"/simple")
		t.Setenv("PIP_FIND_LINKS", "/no/such/folder")
		scanPackages(t, "pypi:torch").wants(exit.OK, "✓ runs", "packages from 127.0.0.1, as pip is set up")
		scanPackages(t, tempFile(t, "requirements.txt", "--extra-index-url "+extra+"\ntqdm==4.67.1")).wants(exit.OK)

		t.Setenv("PIP_CONFIG_FILE", tempFile(t, "pip.conf", "[global]\nextra-index-url = "+extra))
		scanPackages(t, "pypi:torch,tqdm==4.67.1").
			wants(exit.OK, "○ cpu-only", "2.8.0+cpu", "packages from 127.0.0.1").without(indexPassword)

		// As in pip, this line replaces all indexes of the settings.
		scanPackages(t, tempFile(t, "requirements.txt", "-i "+pypi.URL+"/simple\ntorch")).
			wants(exit.OK, "✓ runs").without("as pip is set up")

		if os.Getenv("GPUCOMPAT_RESOLVER") == "uv" {
			t.Setenv("UV_INDEX_STRATEGY", "first-index")
			scanPackages(t, "pypi:tqdm==4.67.1").wants(exit.NotScanned, "cannot resolve it")

			t.Setenv("UV_DEFAULT_INDEX", pypi.URL+"/simple")
			scanPackages(t, "pypi:torch").wants(exit.OK, "✓ runs").without("as pip is set up")
		}
	})
}

func TestPrereleasesAreTakenAsPipTakesThem(t *testing.T) {
	withEachResolver(t, func(t *testing.T) {
		useIndex(t, testbed.NewIndex(t, "", ti.Join(wheels(), torchWheel("2.9.0rc1", "12.8", ti.FromVolta))))

		for options, want := range map[string]string{
			"--no-require-hashes":  "PyTorch 2.8.0",
			"--pre":                "PyTorch 2.9.0rc1",
			"--all-releases Torch": "PyTorch 2.9.0rc1",
			"--only-final :all:":   "PyTorch 2.8.0",
			"--all-releases :all:\n--only-final torch": "PyTorch 2.8.0",
		} {
			got := scanPackages(t, tempFile(t, "requirements.txt", options+"\ntorch"))

			// Only late releases of uv and pip have these options for single packages.
			if isTooOld := strings.Contains(got.all, "; upgrade "); !isTooOld {
				got.wants(exit.OK, want)
			}
		}
	})
}

func TestAnOldUVIsPassedOver(t *testing.T) {
	ti.Need(t, "pip3")
	useIndex(t, testbed.NewIndex(t, "", wheels()))
	useProgram(t, "uv", "echo uv 0.6.14")

	scanPackages(t, "pypi:torch").wants(exit.OK, "PyTorch 2.8.0", "uv 0.6.14 is too old")
	t.Setenv("GPUCOMPAT_RESOLVER", "uv")
	scanPackages(t, "pypi:torch").wants(exit.NotScanned, "upgrade uv")
}
