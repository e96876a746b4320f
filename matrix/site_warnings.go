package matrix

import (
	"fmt"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/host"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
)

// futureBranches is how far past the newest known driver branch a real one may be.
const futureBranches = 100

// Warnings names the values of the site and the options that are possible, but more
// likely mistakes. The verdicts take them as they are.
func (j *Judge) Warnings() []string {
	warnings := slices.Clone(j.nameWarnings)
	for _, row := range j.rows {
		for _, n := range row.nodes {
			for _, doubt := range doubts {
				if warning := doubt(j.data, n); warning != "" && !slices.Contains(warnings, warning) {
					warnings = append(warnings, warning)
				}
			}
		}
	}
	return warnings
}

// Each of the doubts returns "" for a node that gives no reason for it.
var doubts = []func(*knowledge.Data, node) string{doubtDriver, doubtCapability, doubtMemory, doubtCPU, doubtVendor}

// doubtDriver names no cluster, because a driver is mostly given once for all of them.
func doubtDriver(data *knowledge.Data, n node) string {
	newest := data.Newest().Driver.Part(0)
	if n.driver.Part(0) <= newest+futureBranches {
		return ""
	}
	return fmt.Sprintf("the driver %s is far past the newest known branch, %d, and passes for new enough; "+
		"compare it with what nvidia-smi shows", n.driver, newest)
}

func doubtCapability(data *knowledge.Data, n node) string {
	if _, isKnown := data.Capability(n.card.Capability.Arch()); isKnown {
		return ""
	}
	return fmt.Sprintf("cluster %s: no known GPU has compute capability %s, so it is judged as a newer generation; "+
		"check that this is no CUDA version", n.Name, n.card.Capability.CC)
}

func doubtMemory(data *knowledge.Data, n node) string {
	cards, _ := data.FindCards(n.card.Name)
	i := slices.IndexFunc(cards, func(card knowledge.Card) bool { return card.Name == n.card.Name })
	if i < 0 || len(cards[i].MemoryGB) == 0 {
		return ""
	}

	// A tenth more may be the same memory in other units.
	stated, largest := slices.Max(n.MemoryGB), slices.Max(cards[i].MemoryGB)
	if stated <= largest+largest/10 {
		return ""
	}
	return fmt.Sprintf("cluster %s: memory_gb has %d, and the %s is known with at most %d GB; "+
		"give the size of one card", n.Name, stated, n.card.Name, largest)
}

func doubtCPU(_ *knowledge.Data, n node) string {
	if n.card.CPU == "" || n.cpu == n.card.CPU || n.cpu == host.AnyCPU {
		return ""
	}
	return fmt.Sprintf("cluster %s: the cpu is %s, and the %s comes with an %s processor",
		n.Name, n.cpu, n.card.Name, n.card.CPU)
}

// doubtVendor is about a name that only a stated compute capability vouches for.
func doubtVendor(data *knowledge.Data, n node) string {
	if cards, _ := data.FindCards(n.GPU); len(cards) > 0 {
		return ""
	}

	vendor := data.OtherVendor(n.GPU)
	if vendor == "" {
		return ""
	}
	return fmt.Sprintf("cluster %s: the GPU %.60q seems to be %s's, and is judged as NVIDIA's", n.Name, n.GPU, vendor)
}
