package require

import (
	"fmt"
	"testing"

	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

var host = Host{CUDA: version.Parse("12.2"), Driver: version.Parse("535.54.03"), Arch: version.Parse("8.0"), Brand: "nvidia"}

var cases = map[string]string{
	"":                       "<nil>",
	"cuda>=12":               "<nil>",
	"CUDA=12.2.0":            "<nil>",
	"cuda>=12.10":            "unsatisfied condition: cuda>=12.10",
	"driver>535,,driver<536": "<nil>",
	"cuda>=12.4  brand=tesla,driver>=535 brand=NVIDIA,driver>=535,driver<536": "<nil>",
	"cuda>=12.4 brand=nvidia,driver>=470,driver<471":                          "unsatisfied condition: cuda>=12.4",
	"arch>=7.5,brand!=geforce":                                                "<nil>",
	"cuda>=12 nonsense":                                                       "<nil>",
	"nonsense=1 cuda>=12":                                                     "invalid expression: nonsense=1",
	"cuda==12.2":                                                              "invalid expression: cuda==12.2",
	"brand>tesla":                                                             "invalid expression: brand>tesla",
	"cuda>=12.x":                                                              "invalid expression: cuda>=12.x",
}

func TestCheck(t *testing.T) {
	for expression, want := range cases {
		if got := fmt.Sprint(Check(expression, host)); got != want {
			t.Errorf("%q: got %s, want %s", expression, got, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for expression := range cases {
		f.Add(expression)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		if Check(expression, host) == nil && expression != "" && Check(expression+" cuda>=1", host) != nil {
			t.Fatal("another alternative made it fail")
		}
	})
}
