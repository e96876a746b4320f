package report

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
)

type expression struct {
	Key      string   `json:"key" yaml:"key"`
	Operator string   `json:"operator" yaml:"operator"`
	Values   []string `json:"values" yaml:"values,flow"`
}

// Terms are alternatives, and a term's expressions must all hold.
type term struct {
	MatchExpressions []expression `json:"matchExpressions" yaml:"matchExpressions"`
}

// termFor selects the nodes of a capability by GPU Feature Discovery's labels.
// Gt is strict and takes integers, so the driver floor goes by branch.
func termFor(results []matrix.Result, cpu string, minMemoryGB int) term {
	major, minor, _ := strings.Cut(results[0].ComputeCapability, ".")
	t := term{[]expression{{"nvidia.com/gpu.compute.major", "In", []string{major}}, {"nvidia.com/gpu.compute.minor", "In", []string{minor}}}}
	branch := 0
	for _, r := range results {
		floor := version.Parse(cmp.Or(r.MinDriver, r.Driver)).Part(0)
		// A cluster's own driver may fit although a newer one below the minimum does not.
		if given := version.Parse(r.Driver).Part(0); given < floor {
			t.MatchExpressions = append(t.MatchExpressions, expression{"nvidia.com/cuda.driver-version.major", "In", []string{strconv.Itoa(given)}})
			floor = given
		}
		branch = max(branch, floor)
	}
	t.MatchExpressions = append(t.MatchExpressions,
		expression{"nvidia.com/cuda.driver-version.major", "Gt", []string{strconv.Itoa(branch - 1)}},
		expression{"kubernetes.io/arch", "In", []string{cpu}})
	if minMemoryGB > 0 {
		// The label is in MiB, and a card reports up to 7% less than its name says.
		t.MatchExpressions = append(t.MatchExpressions, expression{"nvidia.com/gpu.memory", "Gt", []string{strconv.Itoa(minMemoryGB * 930)}})
	}
	return t
}

func cpuFor(r *matrix.Report, cluster string) string {
	for _, image := range r.Images {
		if slices.ContainsFunc(image.Results, func(result matrix.Result) bool { return slices.Contains(clustersOf(result), cluster) }) {
			return strings.TrimPrefix(image.Platform, "linux/")
		}
	}
	return ""
}

// clusterTerm is for results that were judged for this cluster, or for a group
// with it, whose capability may be another member's.
func clusterTerm(r *matrix.Report, c matrix.Cluster, results []matrix.Result) term {
	results = slices.Clone(results)
	if gpu, err := matrix.FindGPU(cmp.Or(c.ComputeCapability, c.GPU)); err == nil {
		results[0].ComputeCapability = gpu.ComputeCapability
	}
	return termFor(results, cpuFor(r, c.Name), r.Site.MinMemoryGB)
}

func writeKubernetes(out *bytes.Buffer, r *matrix.Report, options Options) error {
	fit, err := fitting(r, options)
	if err != nil {
		return err
	}
	var terms []term
	for _, c := range r.Site.Clusters {
		if fit[c.Name] == nil {
			continue
		}
		if t := clusterTerm(r, c, fit[c.Name]); !slices.ContainsFunc(terms, func(other term) bool { return reflect.DeepEqual(t, other) }) {
			terms = append(terms, t)
		}
	}
	var document any = terms
	for _, key := range []string{"nodeSelectorTerms", "requiredDuringSchedulingIgnoredDuringExecution", "nodeAffinity", "affinity"} {
		document = map[string]any{key: document}
	}
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	return cmp.Or(encoder.Encode(document), encoder.Close())
}

type hubCluster struct {
	GPU    string     `json:"gpu"`
	Images []hubImage `json:"images"`
}

type hubImage struct {
	// Image is pinned to the digest that was judged.
	Image        string         `json:"image"`
	DisplayName  string         `json:"display_name"`
	Verdict      matrix.Verdict `json:"verdict"`
	NodeAffinity []term         `json:"node_affinity_required"`
}

// writeJupyterHub maps each cluster to the images that fit it.
func writeJupyterHub(out *bytes.Buffer, r *matrix.Report, options Options) error {
	clusters := map[string]*hubCluster{}
	found := false
	for _, image := range r.Images {
		for _, result := range image.Results {
			if clusters[result.Cluster] == nil {
				clusters[result.Cluster] = &hubCluster{GPU: result.GPU, Images: []hubImage{}}
			}
			if !options.fits(result.Verdict) {
				continue
			}
			entry := hubImage{Image: Pinned(image), DisplayName: displayName(image), Verdict: result.Verdict}
			for _, c := range r.Site.Clusters {
				if slices.Contains(clustersOf(result), c.Name) {
					entry.NodeAffinity = append(entry.NodeAffinity, clusterTerm(r, c, []matrix.Result{result}))
				}
			}
			found, clusters[result.Cluster].Images = true, append(clusters[result.Cluster].Images, entry)
		}
	}
	if !found {
		return fmt.Errorf("%w: no image runs on any of the clusters; `-o text` says why, and --allow accepts lesser verdicts", ErrNothingFits)
	}
	return encodeJSON(out, clusters)
}

func displayName(image matrix.Image) string {
	name, _, _ := strings.Cut(image.Reference, "@")
	return strings.TrimSuffix(fmt.Sprintf("%s (%s)", name[strings.LastIndexByte(name, '/')+1:], view.Headline(image)), " ()")
}

// Pinned is a registry image's reference with the digest that was judged, so
// that a tag that is pushed again cannot change what runs.
func Pinned(image matrix.Image) string {
	digest := cmp.Or(image.IndexDigest, image.Digest)
	name := strings.TrimPrefix(strings.TrimPrefix(image.Reference, "docker://"), "registry:")
	if digest == "" || strings.Contains(name, "@") || view.Repository(image) == image.Reference {
		return name
	}
	return name + "@" + digest
}
