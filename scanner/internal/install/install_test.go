package install

import (
	"path"
	"slices"
	"testing"

	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/resolve"
)

func TestOnlyThePackagesThatAListNamesAreMarkedAsRequested(t *testing.T) {
	recordOf := func(name string) *layer.Record {
		return &layer.Record{Entries: []layer.Entry{{Path: layer.SitePackages + "/" + name + "-1.dist-info/METADATA"}}}
	}
	selection := resolve.Selection{Packages: []resolve.Package{
		{Manager: resolve.Pip, Name: "vllm", IsNamed: true},
		{Manager: resolve.Pip, Name: "ray"},
	}}

	env := &Environment{Prefix: "/opt/environment"}
	env.Install(selection, []*layer.Record{recordOf("vllm"), recordOf("ray")}, nil)

	var marked []string
	for _, record := range env.Records {
		for _, entry := range record.Entries {
			if path.Base(entry.Path) == "REQUESTED" {
				marked = append(marked, path.Base(path.Dir(entry.Path)))
			}
		}
	}
	if !slices.Equal(marked, []string{"vllm-1.dist-info"}) {
		t.Errorf("%q are marked", marked)
	}
}
