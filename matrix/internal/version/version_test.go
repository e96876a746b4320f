package version

import "testing"

func TestRange(t *testing.T) {
	for _, c := range []struct {
		bounds, version string
		want            bool
	}{
		{">=2.3", "2.10.0", true}, {">=2.3", "2.2.9", false}, {"<=2.3", "2.3.1", true}, {">2.3", "2.3.1", false},
		{"2.4", "2.4.0+cu121", true}, {"==2.4.*", "2.5", false}, {">=2, <3", "2.9.0a0", true}, {"!=2.4", "2.4.1", false},
		{">=9.11", "9", false}, {"<9.11", "9", false}, {"<9.7", "8", true}, {">=2.3.0", "2.3", true},
		{">=9", "1:9.1.0-1", true}, {">=1", "", false}, {"", "", true},
	} {
		var r Range
		if err := r.UnmarshalText([]byte(c.bounds)); err != nil || r.Contains(Parse(c.version)) != c.want {
			t.Errorf("%q in %q: want %v (%v)", c.version, c.bounds, c.want, err)
		}
	}
}

func FuzzRequirement(f *testing.F) {
	f.Add("pytorch>=2.3,<3")
	f.Fuzz(func(t *testing.T, text string) {
		var first, second Requirement
		if first.UnmarshalText([]byte(text)) == nil && (second.UnmarshalText([]byte(first.String())) != nil || second.String() != first.String()) {
			t.Fatalf("%q does not read back", first)
		}
		if v := Parse(text); Parse(v.String()).Compare(v) != 0 {
			t.Fatalf("%q does not read back", v)
		}
	})
}
