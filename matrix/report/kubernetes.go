package report

import (
	"bytes"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/nodelabel"
)

const (
	kubernetesAdvice = "give each its `kubernetes:` product or labels in the site file"

	derivedProductsNote = "the values of " + nodelabel.Product + " are derived from the card's name; " +
		"`gpucompat site import` takes them from the nodes"
)

// errInseparable is for fit clusters of which none could be selected.
var errInseparable = fmt.Errorf("%w: no label tells the fitting nodes from the others; %s",
	ErrNothingFits, kubernetesAdvice)

func inseparableNote(other *nodePool) string {
	return fmt.Sprintf("left out, although the image fits: no label tells the nodes from those of cluster %s; %s",
		other.Name, kubernetesAdvice)
}

// writeKubernetes prints the affinity for a pod's spec.
func writeKubernetes(out *bytes.Buffer, r *matrix.Report, options Options) error {
	split, err := splitClusters(r, options)
	if err != nil {
		return err
	}

	var notes clusterNotes
	terms := fittingTerms(r.Site, split, &notes)
	notes.warn(options)
	if len(terms) == 0 {
		return errInseparable
	}

	type object = map[string]any
	spec := object{
		"affinity": object{
			"nodeAffinity": object{
				"requiredDuringSchedulingIgnoredDuringExecution": object{"nodeSelectorTerms": terms},
			},
		},
	}

	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	if err := encoder.Encode(spec); err != nil {
		return err
	}
	return encoder.Close()
}

func fittingTerms(site matrix.JudgedSite, split clusterSplit, notes *clusterNotes) []term {
	pools := nodePools(site)

	// A pod gets only GPUs of the resource that it asks for, which may be any fit cluster's.
	isRequested := func(other *nodePool) bool {
		return slices.ContainsFunc(split.fit, func(c matrix.Cluster) bool {
			return pools[c.Name].resource == other.resource
		})
	}

	var terms []term
	for _, c := range split.fit {
		pool := pools[c.Name]
		t := newTerm(pool, split.judgements[c.Name], site.MinMemoryGB)

		var alsoMatched []*nodePool
		for _, unfit := range split.unfit {
			if other := pools[unfit.Name]; !t.keepOff(other) {
				alsoMatched = append(alsoMatched, other)
			}
		}
		if i := slices.IndexFunc(alsoMatched, isRequested); i >= 0 {
			notes.add(c.Name, inseparableNote(alsoMatched[i]))
			continue
		}

		terms = appendNew(terms, t.term)
		if pool.resource != nodelabel.WholeGPU || len(alsoMatched) > 0 {
			notes.add(c.Name, "a pod must ask for the resource "+pool.resource)
		}
		if note := t.labelNote(); note != "" {
			notes.add(c.Name, note)
		}
	}
	return terms
}
