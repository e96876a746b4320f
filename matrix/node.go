package matrix

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/userfile"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

const (
	launcherHook      = "hook"
	launcherCDI       = "cdi"
	launcherEnroot    = "enroot"
	launcherApptainer = "apptainer"

	anyCPU = "any"
)

var (
	launchers = []string{launcherHook, launcherCDI, launcherEnroot, launcherApptainer}
	cpuNames  = map[string]string{
		"amd64": "amd64", "x86_64": "amd64", "x86-64": "amd64", "arm64": "arm64", "aarch64": "arm64", "ppc64le": "ppc64le", anyCPU: anyCPU,
	}
)

// node is a cluster with its card looked up and the site's defaults applied.
type node struct {
	Cluster
	card knowledge.Card
	// driver and launcher are empty if the site does not give them.
	driver        version.Version
	launcher, cpu string
}

func namesOf(nodes []node) (names []string) {
	for _, n := range nodes {
		names = append(names, n.Name)
	}
	return names
}

// resolveCluster also returns the key that is at fault.
func (s *Site) resolveCluster(c Cluster) (n node, key string, err error) {
	if c.GPU == "" && c.ComputeCapability == "" {
		return n, "", errors.New("a cluster needs a gpu, such as `gpu: a100`, or a compute_capability")
	}
	n.Cluster = c
	n.Name = cmp.Or(c.Name, c.GPU, c.ComputeCapability)
	if n.card, err = findCard(c.GPU, c.ComputeCapability); err != nil && c.ComputeCapability != "" {
		return n, "compute_capability", err
	} else if err != nil {
		return n, "gpu", err
	}
	if len(n.MemoryGB) == 0 {
		n.MemoryGB = n.card.MemoryGB
	}
	key, err = n.applySettings(Cluster{
		Driver: cmp.Or(c.Driver, s.Driver), Launcher: cmp.Or(c.Launcher, s.Launcher), CPU: cmp.Or(c.CPU, n.card.CPU, s.CPU, "amd64"),
	})
	return n, key, err
}

// applySettings takes those of the driver, launcher and CPU that are given.
func (n *node) applySettings(c Cluster) (key string, _ error) {
	if c.Driver != "" {
		driver, ok := version.Exact(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(c.Driver)), "r"))
		if !ok || driver.Part(0) < 100 || driver.Part(0) > 9999 {
			return "driver", fmt.Errorf("%.40q is no driver version; write the one that nvidia-smi shows, such as 550.54.14, or its branch, 550", c.Driver)
		}
		n.driver, n.Driver = driver, driver.String()
	}
	if c.Launcher != "" {
		if n.launcher = strings.ToLower(strings.TrimSpace(c.Launcher)); !slices.Contains(launchers, n.launcher) {
			return "launcher", fmt.Errorf("unknown launcher %.40q; %s", c.Launcher, userfile.Choices(c.Launcher, launchers))
		}
		n.Launcher = n.launcher
	}
	if c.CPU != "" {
		if n.cpu = cpuNames[strings.ToLower(strings.TrimSpace(c.CPU))]; n.cpu == "" {
			return "cpu", fmt.Errorf("unknown cpu %.40q; the choices are amd64, arm64, ppc64le, any", c.CPU)
		}
	}
	return "", nil
}

// narrowMemory keeps the sizes of at least gb. If the cluster also has smaller
// cards, it needs a way for a job to ask for the larger ones.
func (n *node) narrowMemory(gb int) bool {
	if len(n.MemoryGB) == 0 || slices.Min(n.MemoryGB) >= gb {
		return gb <= 0 || len(n.MemoryGB) > 0
	}
	for _, size := range slices.Sorted(slices.Values(n.MemoryGB)) {
		if features := n.Slurm.MemoryFeatures[size]; size >= gb && len(features) > 0 {
			n.MemoryGB = slices.DeleteFunc(slices.Clone(n.MemoryGB), func(other int) bool { return other < size })
			return true
		}
	}
	return false
}
