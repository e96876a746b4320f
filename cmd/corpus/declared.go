package main

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// declaredBuild is a variant of PyTorch as its build script describes it.
type declaredBuild struct {
	Version  string `yaml:"version"`
	CUDA     string `yaml:"cuda"`
	ArchList string `yaml:"arch_list"`
	// CuDNN is a requirement, such as nvidia-cudnn-cu12==9.10.2.21.
	CuDNN  string `yaml:"cudnn"`
	Source string `yaml:"source"`
}

// judgeDeclared scans the real cuDNN and the release's Triton, and adds a PyTorch that has the declared targets.
func (m *measurer) judgeDeclared(ctx context.Context, d declaredBuild, index string) (catalogueBuild, error) {
	targets, err := parseArchList(d.ArchList)
	if err != nil {
		return catalogueBuild{}, err
	}

	onPyPI, err := m.scan(ctx, "pypi:torch=="+d.Version, "amd64", pythonFor(d.Version))
	if err != nil {
		return catalogueBuild{}, err
	}
	specs := []string{d.CuDNN}
	for _, p := range onPyPI.Inventory.Packages {
		if p.Name == "triton" {
			specs = append(specs, "triton=="+p.Version)
		}
	}

	image, err := m.scan(ctx, "pypi:"+strings.Join(specs, ","), "amd64", pythonFor(d.Version))
	if err != nil {
		return catalogueBuild{}, err
	}
	if err := addTorch(image.Inventory, d, targets); err != nil {
		return catalogueBuild{}, err
	}
	judged, err := judgeOnAllGPUs(image, "amd64")
	if err != nil {
		return catalogueBuild{}, err
	}

	build := catalogueBuild{
		Package:  "pytorch",
		Version:  d.Version,
		Manager:  "pip",
		Index:    index + "/cu" + strings.ReplaceAll(d.CUDA, ".", ""),
		Specs:    []string{"torch==" + d.Version},
		Declared: true,
		Source:   d.Source,
	}
	build.add(judged, "amd64")
	return build, nil
}

// pythonFor allows for PyTorch 2.1, which has no wheel for the first choice.
func pythonFor(torch string) string {
	if strings.HasPrefix(torch, "2.1.") {
		return pythons[1]
	}
	return pythons[0]
}

// parseArchList reads one such as "8.0;9.0+PTX".
func parseArchList(list string) ([]inventory.Target, error) {
	var targets []inventory.Target
	for item := range strings.SplitSeq(list, ";") {
		capability, hasPTX := strings.CutSuffix(item, "+PTX")
		target, err := inventory.ParseTarget("sm_" + strings.ReplaceAll(capability, ".", ""))
		if err != nil {
			return nil, err
		}

		targets = append(targets, target)
		if hasPTX {
			targets = append(targets, inventory.Target{Arch: target.Arch, PTX: true})
		}
	}
	return targets, nil
}

// declaredBytes is enough device code to count as a framework's own.
const declaredBytes = 100 << 20

func addTorch(inv *inventory.Inventory, d declaredBuild, targets []inventory.Target) error {
	i := slices.IndexFunc(inv.Files, func(f inventory.File) bool { return strings.HasPrefix(f.SOName, "libcudnn.so") })
	if i < 0 {
		return fmt.Errorf("%s has no libcudnn.so", d.CuDNN)
	}
	cudnn, site := inv.Files[i], inv.Environments[0].SitePackages[0]

	library := inventory.File{Path: site + "/torch/lib/libtorch_cuda.so", Binary: inventory.Binary{
		Kind:    inventory.Library,
		CPU:     "amd64",
		Needed:  []string{cudnn.SOName},
		RPath:   []string{path.Dir(cudnn.Path)},
		Toolkit: d.CUDA,
		Fatbins: []inventory.FatbinGroup{{Targets: targets, Count: 1, Bytes: declaredBytes, Largest: declaredBytes}},
	}}
	inv.Files = append(inv.Files, library)
	inv.Declarations = append(inv.Declarations, inventory.Declaration{
		Path:   site + "/torch/version.py",
		Values: map[string]string{"__version__": d.Version, "cuda": d.CUDA},
	})

	// Its other libraries are those of its CUDA release, and are taken to fit.
	inv.Plan.Loose = true
	return nil
}
