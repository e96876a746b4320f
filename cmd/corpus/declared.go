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
	Versions []string `yaml:"versions"`
	CUDA     string   `yaml:"cuda"`
	ArchList string   `yaml:"arch_list"`
	// CuDNN is a requirement, such as nvidia-cudnn-cu12==9.10.2.21.
	CuDNN  string `yaml:"cudnn"`
	Source string `yaml:"source"`
}

// judgeDeclared scans the real cuDNN and the release's Triton, and adds a PyTorch that has the declared targets.
// The rest is as in the same release on PyPI.
func (m *measurer) judgeDeclared(
	ctx context.Context, d declaredBuild, onPyPI catalogueBuild, index string,
) (catalogueBuild, error) {
	targets, err := parseArchList(d.ArchList)
	if err != nil {
		return catalogueBuild{}, err
	}

	specs, requires := []string{d.CuDNN}, []string{d.CuDNN}
	for _, text := range onPyPI.Requires {
		if strings.HasPrefix(text, "triton") {
			specs = append(specs, text)
		}
		if !strings.HasPrefix(text, "nvidia-") && !strings.HasPrefix(text, "cuda-") {
			requires = append(requires, text)
		}
	}

	image, err := m.scan(ctx, "pypi:"+strings.Join(specs, ","), "amd64", onPyPI.Python)
	if err != nil {
		return catalogueBuild{}, err
	}
	if err := addTorch(image.Inventory, d, onPyPI.Version, targets); err != nil {
		return catalogueBuild{}, err
	}
	judged, err := judgeOnAllGPUs(image, "amd64")
	if err != nil {
		return catalogueBuild{}, err
	}

	build := catalogueBuild{
		Package:  "pytorch",
		Version:  onPyPI.Version,
		Pythons:  onPyPI.Pythons,
		Glibc:    onPyPI.Glibc,
		Manager:  "pip",
		Index:    index + "/" + variantOf(d.CUDA),
		Specs:    []string{"torch==" + onPyPI.Version + "+" + variantOf(d.CUDA)},
		Requires: requires,
		Declared: true,
		Source:   d.Source,
	}
	build.add(judged, "amd64")
	return build, nil
}

// variantOf returns "cu126" for CUDA 12.6, which names both the index and the builds on it.
func variantOf(cuda string) string { return "cu" + strings.ReplaceAll(cuda, ".", "") }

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

func addTorch(inv *inventory.Inventory, d declaredBuild, version string, targets []inventory.Target) error {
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
		Values: map[string]string{"__version__": version, "cuda": d.CUDA},
	})

	// Its other libraries are those of its CUDA release, and are taken to fit.
	inv.Plan.Loose = true
	return nil
}
