package hostlist

import (
	"slices"
	"strings"
	"testing"
)

func TestExpandAndCompress(t *testing.T) {
	for _, test := range []struct{ list, names, compressed string }{
		{"", "", ""},
		{"g[01-04,07],h1", "g01 g02 g03 g04 g07 h1", "g[01-04,07],h1"},
		{"n[8-11]", "n8 n9 n10 n11", "n[8-11]"},
		{"n[099-100]", "n099 n100", "n[099-100]"},
		{"n2,n01 n1,,n2,n", "n2 n01 n1 n2 n", "n,n[1-2,01]"},
		{"r[1-2]n[1,3]", "r1n1 r1n3 r2n1 r2n3", "r1n[1,3],r2n[1,3]"},
		{"g[1-2]-ib.lab", "g1-ib.lab g2-ib.lab", "g1-ib.lab,g2-ib.lab"},
	} {
		names, err := Expand(test.list)
		if got := strings.Join(names, " "); err != nil || got != test.names {
			t.Errorf("Expand(%q) = %q, %v; want %q", test.list, got, err, test.names)
		}
		if got := Compress(names); got != test.compressed {
			t.Errorf("Compress(%q) = %q, want %q", names, got, test.compressed)
		}
	}
}

func TestExpandRefuses(t *testing.T) {
	for list, want := range map[string]string{
		"g[01-":                       "not closed",
		"g[4-1]":                      "rising range",
		"g[]":                         "rising range",
		"g[[1]]":                      "rising range",
		"g1]":                         `cannot hold "]"`,
		"g$1":                         `cannot hold "$"`,
		"g[0-9223372036854775807]":    "more than",
		"a[1-999]b[1-999]":            "more than",
		"a[1-100000],b[1-100000]":     "more than",
		"a[1-131072],b":               "more than",
		strings.Repeat("g[1]", 1<<10): "longer than",
	} {
		if _, err := Expand(list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Expand(%.40q): %v, want %q", list, err, want)
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add("g[01-04,07],h1")
	f.Add("r[1-2]n[098-101]x,7")
	f.Fuzz(func(t *testing.T, list string) {
		names, err := Expand(list)
		if err != nil {
			return
		}
		again, err := Expand(Compress(names))
		slices.Sort(names)
		slices.Sort(again)
		if err != nil || !slices.Equal(slices.Compact(names), again) {
			t.Fatalf("%q comes back from %q as %q, %v", list, Compress(names), again, err)
		}
	})
}
