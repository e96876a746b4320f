package page

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

func TestWithoutHints(t *testing.T) {
	for text, want := range map[string]string{
		"Activate /opt/a, or judge it with --env.":                    "Activate /opt/a.",
		"If your job uses it, judge it with --env /opt/a.":            "",
		"Add cuDNN 9.1. If a base image has it, give it with --base.": "Add cuDNN 9.1.",
		"Check it. Add --require-baseline. Then push.":                "Check it. Then push.",
		"the time limit came first; run again with --reuse to go on":  "the time limit came first",
		"it is not a report; write one with -o json":                  "it is not a report",
		"Run `pip install a --index-url b`.":                          "Run `pip install a --index-url b`.",
		"Give pip --python-version.":                                  "Give pip --python-version.",
	} {
		if got := withoutHints(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzWithoutHints(f *testing.F) {
	f.Add("Activate /opt/a, or judge it with --env. ; -o .")

	f.Fuzz(func(t *testing.T, text string) {
		if got := withoutHints(text); len(got) > len(text) {
			t.Errorf("%q grew to %q", text, got)
		}
	})
}

func TestNoPageNamesAFlag(t *testing.T) {
	r := weakLink()
	r.Images[0].Results[0].Findings[0].Advice = "Activate /opt/a, or judge it with --env."
	r.Images[1].Error = "the time limit came first; run again with --reuse to go on"
	r.Gate = &matrix.Gate{Reasons: []matrix.GateReason{{Advice: "A local image gets a tag from --name."}}}

	for name, table := range pageKinds {
		t.Run(name, func(t *testing.T) {
			html := render(t, r, table)
			if flag := regexp.MustCompile(`--(env|reuse|name|driver)`).Find(html); flag != nil {
				t.Errorf("the page says %s", flag)
			}
			for _, want := range []string{"Activate /opt/a.", "the time limit came first", "Assumed driver"} {
				if !bytes.Contains(html, []byte(want)) {
					t.Errorf("the page lacks %q", want)
				}
			}
		})
	}
}

func TestAnEnvironmentIsNoImage(t *testing.T) {
	packages := torchImage("", "2.4.0", sm80)
	packages.Reference, packages.Tags, packages.Digest = "requirements.txt", nil, ""
	packages.Inventory.Plan = &inventory.Plan{Python: "3.11"}
	packages.Inventory.Layers[0].Step = "torch-2.4.0.whl"
	packages.Inventory.Files[0].Needed = []string{"libcudnn.so.9"}

	cpuBuild := asFile("cpu.txt", torchImage("", "2.4.0+cpu"))
	cpuBuild.Inventory.Plan = packages.Inventory.Plan
	cpuBuild.Inventory.Layers[0].Step = "torch-cpu.whl"
	cpuBuild.Inventory.Files[0].Path = sitePackages + "/torch/lib/libtorch_cpu.so"
	cpuBuild.Inventory.Files[0].Fatbins = nil
	r := judge(lab(), packages, cpuBuild)

	if advice := r.Images[1].Results[0].Findings[0].Advice; !strings.HasSuffix(advice, "came with torch-cpu.whl.") {
		t.Errorf("the advice for a CPU build is %q", advice)
	}

	for name, table := range pageKinds {
		t.Run(name, func(t *testing.T) {
			b := openTab(t, render(t, r, table))
			if table {
				b.click("#images .opener")
			}
			b.want(`[...document.querySelectorAll("details")].every(d => d.open = true)`)

			// That is CUDA's own error text.
			shown := strings.ReplaceAll(b.texts("body")[0], "kernel image", "")
			if said := regexp.MustCompile(`(?i).{0,40}(image|layer)`).FindAllString(shown, -1); said != nil {
				t.Errorf("the page says %q", said)
			}
			for _, want := range []string{"Whole environment", "the environment lacks", "From torch-2.4.0.whl"} {
				if !strings.Contains(shown, want) {
					t.Errorf("the page lacks %q", want)
				}
			}
		})
	}
}

func TestDeclarationShowsOnlyWhereItDiffers(t *testing.T) {
	type targets = []inventory.Target
	sm90a := inventory.Target{Arch: 90, Suffix: "a"}

	tests := []struct {
		name            string
		built, declared targets
		want            string
	}{
		{"the same", targets{sm80, sm90}, targets{sm80, sm90}, ""},
		{"without suffix or PTX", targets{sm80, sm90a, ptx80}, targets{sm80, sm90}, ""},
		{"more than was built", targets{sm80}, targets{sm80, sm90}, "sm_80 90"},
		{"PTX that was not built", targets{sm80}, targets{sm80, ptx80}, "sm_80, compute_80"},
		{"less than was built", targets{sm80, sm90}, targets{sm80}, "sm_80"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := differingDeclaration(matrix.Component{Targets: test.built, DeclaredTargets: test.declared})
			if got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
