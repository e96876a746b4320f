package pep508_test

import (
	"testing"

	"github.com/gpucompat/gpucompat/extract/pep508"
)

func TestName(t *testing.T) {
	for _, name := range []string{"flash-attn", "Flash_Attn", "flash.attn", "flash--attn", "FLASH-_.ATTN"} {
		if got := pep508.Name(name); got != "flash-attn" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

var requirements = map[string]pep508.Requirement{
	"Torch":                              {Name: "torch"},
	"jax[cuda12, k8s] >=0.6, <0.7":       {Name: "jax", Extras: "cuda12, k8s", Specifiers: ">=0.6, <0.7"},
	"a.b (==1.0+cu126); os_name=='nt'":   {Name: "a-b", Specifiers: "==1.0+cu126", Marker: " os_name=='nt'"},
	"a @ https://h/a;b.whl ; os_name<''": {Name: "a", URL: "https://h/a;b.whl", Marker: " os_name<''"},
	"./a":                                {},
	"torch 2.8":                          {},
}

func TestParse(t *testing.T) {
	for text, want := range requirements {
		if got, isValid := pep508.Parse(text); got != want || isValid != (want.Name != "") {
			t.Errorf("%s: got %+v, %t", text, got, isValid)
		}
	}
}

func TestCutName(t *testing.T) {
	cases := map[string][2]string{
		"Torch>=2":            {"Torch", ">=2"},
		"pytorch 2.4.* cuda*": {"pytorch", " 2.4.* cuda*"},
		"_openmp_mutex":       {"_openmp_mutex", ""},
		">=2":                 {"", ">=2"},
	}
	for text, want := range cases {
		if name, rest := pep508.CutName(text); name != want[0] || rest != want[1] {
			t.Errorf("%s: got %q and %q", text, name, rest)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range requirements {
		f.Add(text)
	}

	f.Fuzz(func(t *testing.T, text string) {
		got, isValid := pep508.Parse(text)
		if isValid != (got.Name != "") || pep508.Name(got.Name) != got.Name {
			t.Errorf("got %+v, %t", got, isValid)
		}
	})
}
