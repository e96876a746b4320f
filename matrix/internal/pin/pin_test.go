package pin_test

import (
	"testing"

	"github.com/gpucompat/gpucompat/matrix/internal/pin"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

func read(manager, text string) []pin.Pin {
	return pin.All(&inventory.Package{Manager: manager, Requires: []string{text}})
}

func TestRequirements(t *testing.T) {
	cases := []struct {
		manager, text, want string
		accepts, refuses    string
		isConditional       bool
	}{
		{manager: "python", text: "torch==2.8.0", want: "torch==2.8.0", accepts: "2.8.0+cu128", refuses: "2.8.1"},
		{
			manager: "python",
			text:    "Torch (>=2.1, <2.5)",
			want:    "torch>=2.1,<2.5",
			accepts: "2.1.0a0+git1",
			refuses: "2.10.0",
		},
		{manager: "python", text: "torch~=2.4.0", want: "torch~=2.4.0", accepts: "2.4.1", refuses: "2.5.0"},
		{manager: "python", text: "torch==2.4.0+cu121", want: "torch==2.4.0+cu121", accepts: "2.4.0", refuses: "2.5.0"},
		{
			manager: "python", text: `jax_cuda12_plugin[with_cuda]==0.4.*; extra == "cuda"`,
			want: "jax-cuda12-plugin==0.4.*", accepts: "0.4.38", refuses: "0.5.0", isConditional: true,
		},
		{manager: "conda", text: "pytorch 2.4.* cuda*", want: "pytorch==2.4.*", accepts: "2.4.1", refuses: "2.40"},
		{manager: "conda", text: "pytorch=2.4", want: "pytorch==2.4.*", accepts: "2.4.1", refuses: "2.5"},
		{manager: "conda", text: "pytorch 2.4.0 py3*", want: "pytorch==2.4.0", accepts: "2.4.0", refuses: "2.4.1"},
		{
			manager: "conda", text: "pytorch >=2.4,<2.5.0a0|2.7.*",
			want: "pytorch>=2.4,<2.5.0a0||==2.7.*", accepts: "2.7.1", refuses: "2.6.0",
		},
	}

	for _, c := range cases {
		t.Run(c.text, func(t *testing.T) {
			got := read(c.manager, c.text)[0]
			if got.String() != c.want || got.IsConditional != c.isConditional {
				t.Errorf("got %+v, want %s", got, c.want)
			}
			if got.Refuses(c.accepts) || !got.Refuses(c.refuses) {
				t.Errorf("it must accept %s and refuse %s", c.accepts, c.refuses)
			}
		})
	}
}

func TestWhatCannotBeReadRefusesNothing(t *testing.T) {
	for _, text := range []string{"pytorch", "pytorch * cuda*", "pytorch >=two"} {
		if read("conda", text)[0].Refuses("1.0") {
			t.Errorf("%q refuses a version", text)
		}
	}
	if read("python", "torch==2.8.0")[0].Refuses("not a version") {
		t.Error("a version that cannot be read is refused")
	}
}

func FuzzPin(f *testing.F) {
	f.Add("torch[a] (>=2.1, <2.5); extra == 'x'", "2.8.0a0+git1")
	f.Add("pytorch >=2.4,<2.5.0a0|2.7.* cuda*", "1!2.7.post1")
	f.Add("a~=1.2.3,===4", "1.2")

	f.Fuzz(func(t *testing.T, text, version string) {
		for _, manager := range []string{"python", "conda"} {
			for _, p := range read(manager, text) {
				if p.Name == "" || p.Versions == "" && p.Refuses(version) {
					t.Fatalf("impossible pin %+v", p)
				}
				p.Refuses(version)
			}
		}
	})
}

func TestConflictsWith(t *testing.T) {
	cases := []struct {
		manager, a, b string
		want          bool
	}{
		{"python", "sympy==1.13.1", "sympy>=1.13.3", true},
		{"python", "numpy<2", "numpy>=1.26", false},
		{"python", "numpy<2", "numpy>=2", true},
		{"python", "numpy>1,<2", "numpy>1.5", false},
		{"python", "numpy<2", "numpy<1", false},
		{"python", "numpy", "numpy==1.0", false},
		{"python", "torch==2.4.*", "torch~=2.5.0", true},
		{"python", "torch==2.7.1", "torch==2.7.1+cu128", false},
		{"conda", "pytorch=2.4=cuda*", "pytorch 2.5.1 cuda*", true},
		{"conda", "pytorch=2.5=cuda*", "pytorch >=2.5.1", false},
	}
	for _, c := range cases {
		a, _ := pin.Parse(c.manager, c.a)
		b, _ := pin.Parse(c.manager, c.b)
		if a.ConflictsWith(b) != c.want || b.ConflictsWith(a) != c.want {
			t.Errorf("%s and %s: want %v", c.a, c.b, c.want)
		}
	}
}
