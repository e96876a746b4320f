package source

import (
	"strings"
	"testing"
)

func TestScope(t *testing.T) {
	digest := "@sha256:" + strings.Repeat("a", 64)

	tests := []struct {
		text  string
		scope Scope
		name  string
	}{
		{"registry.example.org", Catalog, "registry.example.org"},
		{"docker://registry.example.org:5000/", Catalog, "registry.example.org:5000"},
		{"localhost:5000", Catalog, "localhost:5000"},
		{"[::1]:5000", Catalog, "[::1]:5000"},
		{"registry:5000/", Catalog, "registry:5000"},
		{"registry.example.org/team/*", Catalog, "registry.example.org/team"},
		{"registry.example.org:5000/team/", RepositoryOrGroup, "registry.example.org:5000/team"},
		{"python", RepositoryOrGroup, "python"},
		{"registry.example.org/app:*", OneRepository, "registry.example.org/app"},
		{"python:3", OneReference, "python:3"},
		{"registry.example.org/app" + digest, OneReference, "registry.example.org/app" + digest},
		{"missing.SIF", Local, ""},
		{"pypi:torch", Local, ""},
		{"docker:app", Local, ""},
		{"-", Local, ""},
	}
	for _, test := range tests {
		t.Run(test.text, func(t *testing.T) {
			if scope, name := Identify(test.text).Scope(); scope != test.scope || name != test.name {
				t.Errorf("got scope %d and %q, want %d and %q", scope, name, test.scope, test.name)
			}
		})
	}
}

func FuzzScope(f *testing.F) {
	f.Add("docker://registry.example.org:5000/team/*")

	f.Fuzz(func(t *testing.T, text string) {
		if _, name := Identify(text).Scope(); !strings.Contains(text, name) {
			t.Errorf("%q is not part of %q", name, text)
		}
	})
}
