package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/nodelabel"
)

// hasOnlyGKELabels is true of a cluster whose nodes are not known to have those of GPU Feature Discovery.
func hasOnlyGKELabels(c matrix.Cluster) bool {
	return c.Kubernetes.Labels[nodelabel.GKEAccelerator] != "" && len(c.Kubernetes.Product) == 0
}

// splitByLabel keeps off nodes that have all the cluster's labels and one more, as slices of its card do.
func (t *termBuilder) splitByLabel(other *nodePool) bool {
	for _, key := range slices.Sorted(maps.Keys(other.Kubernetes.Labels)) {
		if _, isShared := t.pool.Kubernetes.Labels[key]; !isShared {
			t.add(labelNotIn(key, other.Kubernetes.Labels[key]))
			return true
		}
	}
	return false
}

// labelNote says what the user has to check about the term's labels, or returns "".
func (t *termBuilder) labelNote() string {
	switch {
	case hasOnlyGKELabels(t.pool.Cluster) && t.pool.driver.IsZero():
		return fmt.Sprintf("GKE's labels cannot ask for a driver, and the site gives none; "+
			"check that the nodes have %s or later", t.minDriver)
	case len(t.pool.products) > 0 && !t.pool.statesProducts():
		return derivedProductsNote
	default:
		return ""
	}
}
