package extract

import (
	"strings"
	"testing"
)

func TestImportedModules(t *testing.T) {
	cases := []struct{ name, code, want string }{
		{"plain", "import os, torch.nn as nn\n", "os torch.nn "},
		{"members", "from .ops import _C as C, run  # fast\n", ".ops:_C,run "},
		{"in brackets", "from .. import (\n    a,  # first, of two\n    b,\n)\nx = 1\n", "..:a,b "},
		{"indented", "def f():\n\timport a\n    from b import *\n", "?a ?b: "},
		{"after a semicolon", "import a; import b\n", "a "},
		{"not at the start of a line", "# import a\nx = 'import b'\nreimport c\n", ""},
		{"saved on Windows", "import a\r\nimport b\r\n", "a b "},
		{"no name", "import $SECRET\nfrom 'x' import y\n", ""},
	}

	for _, c := range cases {
		if got := importedModules([]byte(c.code)); string(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzImportedModules(f *testing.F) {
	f.Add("import a.b, c\n  from .d import (e,\n f)\n")
	f.Add(strings.Repeat("from a import (", 100))

	f.Fuzz(func(t *testing.T, code string) {
		modules := importedModules([]byte(code))
		if len(modules) > 2*maxModulesText {
			t.Errorf("%d bytes are kept", len(modules))
		}
		for _, module := range modules.All() {
			if !isDottedName(module.Name) {
				t.Errorf("%q is no module's name", module.Name)
			}
		}
	})
}
