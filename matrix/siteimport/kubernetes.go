package siteimport

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

type kubernetesNode struct {
	Kind     string
	Metadata struct {
		Name   string
		Labels map[string]string
	}
	Status struct {
		Capacity map[string]string
		NodeInfo struct{ Architecture string }
	}
}

// facts reads the labels of GPU Feature Discovery.
func (k kubernetesNode) facts() node {
	labels := lowerKeys(k.Metadata.Labels)
	nvidia := func(key string) string { return labels["nvidia.com/"+key] }
	dotted := func(prefix string, keys ...string) string {
		var parts []string
		for _, key := range keys {
			parts = append(parts, nvidia(prefix+key))
		}
		return strings.TrimRight(strings.Join(parts, "."), ".")
	}
	facts := node{
		cpu: cmp.Or(labels["kubernetes.io/arch"], labels["beta.kubernetes.io/arch"], k.Status.NodeInfo.Architecture),
		driver: cmp.Or(nvidia("cuda.driver-version.full"),
			dotted("cuda.driver-version.", "major", "minor", "revision"), dotted("cuda.driver.", "major", "minor", "rev")),
	}
	card := device{name: nvidia("gpu.product"), capability: dotted("gpu.compute.", "major", "minor")}
	card.memoryMiB, _ = strconv.Atoi(nvidia("gpu.memory"))

	// With the mixed MIG strategy, each profile has labels and a resource of its own.
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		profile, isMIG := strings.CutPrefix(key, "nvidia.com/mig-")
		if profile, isCount := strings.CutSuffix(profile, ".count"); isMIG && isCount && labels[key] != "0" {
			facts.devices = append(facts.devices, device{name: printable(card.name) + " MIG " + profile, capability: card.capability})
		}
	}
	offered := lowerKeys(k.Status.Capacity)["nvidia.com/gpu"]
	if len(facts.devices) > 0 && (offered == "0" || nvidia("gpu.count") == "0") {
		return facts
	}
	if card != (device{}) || offered != "" && offered != "0" || strings.EqualFold(nvidia("gpu.present"), "true") {
		facts.devices = append(facts.devices, card)
	}
	return facts
}

func lowerKeys(values map[string]string) map[string]string {
	lowered := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		lowered[strings.ToLower(key)] = strings.TrimSpace(values[key])
	}
	return lowered
}
