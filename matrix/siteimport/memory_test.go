package siteimport

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gpucompat/gpucompat/matrix"
)

func TestMemoryFeatures(t *testing.T) {
	// A size of 0 leaves all that the card has.
	tests := []struct {
		gres, features, otherNodes string
		want                       int
	}{
		{gres: "v100", features: "vram32", want: 32},
		{gres: "v100", features: "gpu_mem:32GB", want: 32},
		{gres: "v100", features: "GPU_MEM:16GB,CPU_MEM:32GB", want: 16},
		{gres: "v100", features: "gpumem32g", want: 32},
		{gres: "v100", features: "32gb-vram", want: 32},
		{gres: "v100", features: "gpu_32gb", want: 32},
		{gres: "v100", features: "gpu_memory:32768", want: 32},
		{gres: "v100", features: "vram16160MB", want: 16},
		{gres: "v100", features: "32gb,384gb", want: 32},
		{gres: "v100", features: "v100_32gb", want: 32},
		{gres: "v100", features: "vram8,vram16,vram23", want: 32},
		{gres: "a100", features: "a100-80gb", want: 80},
		{gres: "a100", features: "vram16,vram32", want: 40},
		{gres: "a100", features: "40gb,64gb", want: 40},
		{gres: "a100", features: "vram10", want: 10},
		{gres: "a100_1g.10gb", features: "vram80", want: 10},
		{gres: "a100-40", features: "vram80", want: 40},
		{gres: "a40", features: "vram45"},
		{gres: "v100", features: "mem512g"},
		{gres: "v100", features: "mem32g,ram32gb,mem:32GB"},
		{gres: "v100", features: "256gb,100g"},
		{gres: "v100", features: "gpu32"},
		{gres: "v100", features: "vram128"},
		{gres: "v100", features: "32gb", otherNodes: "NodeName=c1 Features=32gb"},
		{gres: "a100:1,gpu:v100", features: "vram80"},
	}
	for _, test := range tests {
		t.Run(test.gres+" "+test.features, func(t *testing.T) {
			conf := "NodeName=n1 Gres=gpu:" + test.gres + ":1 Features=" + test.features + "\n" + test.otherNodes

			var want []int
			if test.want > 0 {
				want = []int{test.want}
			}
			if diff := cmp.Diff(want, importText(t, conf).Site.Clusters[0].MemoryGB); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestOtherFeatures(t *testing.T) {
	site := importText(t, "NodeName=s1 Gres=gpu:1 Features=v100,vram16,ib\n"+
		"NodeName=s2 Gres=gpu:1 Features=v100,vram16\n"+
		"NodeName=b1 Gres=gpu:1 Features=v100,vram16,vram32\n"+
		"NodeName=a1 Gres=gpu:1 Features=a40,vram16,vram32,vram48\n").Site

	got := map[string]matrix.Slurm{}
	for _, c := range site.Clusters {
		got[c.Name] = c.Slurm
	}

	want := map[string]matrix.Slurm{
		"a40":       {Feature: "a40", Features: []string{"vram16", "vram32", "vram48"}, Nodes: "a1"},
		"v100-16gb": {Feature: "v100", Features: []string{"ib", "vram16"}, Nodes: "s[1-2]"},
		"v100-32gb": {
			Feature: "v100", Features: []string{"vram16"}, MemoryFeatures: map[int][]string{32: {"vram32"}},
			Nodes: "b1",
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
