package matrix_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gpucompat/gpucompat/matrix"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

// generations has one card of each, from the oldest.
var generations = []string{"M40", "P100", "V100", "T4", "A100", "L40S", "H100", "B200", "RTX 5090"}

// The expected verdicts come from each image's release notes and build files.
func TestImagesThatPeoplePull(t *testing.T) {
	const (
		noGroupNorm = "runs: without apex.group_norm_v2"
		noDeepEP    = "runs: without deep-ep, pplx-kernels"
		noCompile   = "runs: without torch.compile"
		noMLX       = "runs: without mlx"
	)

	cases := []struct {
		name   string
		image  ti.Image
		driver string
		// want has a verdict for each of generations, and what it runs without.
		want []string
	}{
		{
			name:  "nvcr.io/nvidia/pytorch",
			image: ti.NGCPyTorch(),
			want: []string{
				"fails", "fails", "fails", "runs: without flash-attn, apex.fmha, apex.group_norm_v2",
				noGroupNorm, noGroupNorm, noGroupNorm, "runs", noGroupNorm,
			},
		},
		{
			name:  "nvcr.io/nvidia/tensorflow",
			image: ti.NGCTensorFlow(),
			want:  []string{"fails", "fails", "fails", "runs", "runs", "runs", "runs", "runs", "runs"},
		},
		{
			name:  "vllm/vllm-openai",
			image: ti.VLLM(),
			want:  []string{"fails", "fails", noDeepEP, noDeepEP, noDeepEP, noDeepEP, "runs", "runs", noDeepEP},
		},
		{
			name:  "ollama/ollama before v0.30",
			image: ti.Ollama(),
			want:  []string{"runs", "runs", "runs", "runs", "runs", "runs", "runs", "runs", "runs"},
		},
		{
			name:  "ollama/ollama with MLX",
			image: ti.OllamaWithMLX(),
			want:  []string{noMLX, noMLX, noMLX, "runs", "runs", "runs", "runs", "runs", "runs"},
		},
		{
			name:   "ollama/ollama with MLX on driver 550",
			image:  ti.OllamaWithMLX(),
			driver: "550",
			want:   []string{noMLX, noMLX, noMLX, noMLX, noMLX, noMLX, noMLX, "fails", "fails"},
		},
		{
			name:  "nvidia/cuda",
			image: ti.NvidiaCUDA13(),
			want:  []string{"fails", "fails", "fails", "runs", "runs", "runs", "runs", "runs", "runs"},
		},
		{
			name:  "pytorch/pytorch",
			image: ti.PyTorchRuntime(),
			// It has no C compiler.
			want: append([]string{"fails", "fails"}, slices.Repeat([]string{noCompile}, 7)...),
		},
		{
			name:  "quay.io/jupyter/pytorch-notebook",
			image: ti.JupyterPyTorch(),
			want:  []string{noCompile, noCompile, "runs", "runs", "runs", "runs", "runs", "fails", "fails"},
		},
		{
			name:  "tensorflow/tensorflow",
			image: ti.TensorFlowGPU(),
			want:  []string{"fails", "runs", "runs", "runs", "runs", "runs", "runs", "partial", "fails"},
		},
	}

	var saved savedReports
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			options := matrix.Options{Driver: c.driver}
			judged := judge(t, matrix.SiteOf(generations...), options, scan(t, c.image)).Images[0]
			saved.addImage(c.name, judged)

			var got []string
			for _, result := range judged.Results {
				saved.addResult(result)
				got = append(got, verdictAndGaps(result))

				if result.Verdict == matrix.Runs && slices.ContainsFunc(result.Findings, isWorseThanNote) {
					t.Errorf("a false alarm on %s: %+v", result.Cluster, result.Findings)
				}
			}

			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}

	saved.compareIfComplete(t, len(cases))
}

func isWorseThanNote(f matrix.Finding) bool { return f.Severity != matrix.Note }

func verdictAndGaps(result matrix.Result) string {
	_, gaps, hasGaps := strings.Cut(result.Summary, "without ")
	if hasGaps && result.Verdict == matrix.Runs {
		return "runs: without " + gaps
	}
	return string(result.Verdict)
}
