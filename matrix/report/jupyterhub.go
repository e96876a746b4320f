package report

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/internal/nodelabel"
	"github.com/gpucompat/gpucompat/matrix/report/internal/view"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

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
	// Resources asks for one GPU or slice.
	Resources map[string]string `json:"extra_resource_limits"`
}

// hub builds the profiles: one for each cluster or group that was judged.
type hub struct {
	site    matrix.JudgedSite
	options Options
	// clusters are all of the site, judged or not.
	clusters []matrix.Cluster
	pools    map[string]*nodePool

	notes clusterNotes
	// anyFits also counts an image whose nodes could not be selected.
	anyFits bool
}

// writeJupyterHub maps each cluster to the images that fit it.
func writeJupyterHub(out *bytes.Buffer, r *matrix.Report, options Options) error {
	h := &hub{site: r.Site, options: options, pools: nodePools(r.Site)}
	h.clusters = slices.Concat(r.Site.Clusters, r.Site.Others)
	images := judgedImages(r)

	profiles := map[string]*hubCluster{}
	offered := 0
	for _, column := range view.Columns(r.Images) {
		members := column.Members
		if len(members) == 0 {
			members = []string{column.Cluster}
		}

		profile := &hubCluster{GPU: gpusOf(members, images), Images: []hubImage{}}
		for _, image := range images {
			profile.Images = append(profile.Images, h.offers(image, members)...)
		}
		profiles[column.Cluster] = profile
		offered += len(profile.Images)
	}

	h.noteNearMisses(images)
	h.notes.warn(options)

	if offered > 0 {
		return encodeJSON(out, profiles)
	}
	// The image that fits may be one that was not read.
	if err := checkAllScanned(r); err != nil {
		return err
	}
	if h.anyFits {
		return errInseparable
	}
	return nothingFits("no image runs on any of the clusters")
}

// gpusOf names the cards of a profile's clusters.
func gpusOf(members []string, images []*judgedImage) string {
	var gpus []string
	for _, member := range members {
		for _, image := range images {
			if j, isJudged := image.byCluster[member]; isJudged {
				gpus = appendNew(gpus, j.GPU)
				break
			}
		}
	}
	return strings.Join(gpus, ", ")
}

// offers are an image's entries in a profile. They reach the members that it fits, and
// there is one for each resource, since a pod asks for only one.
func (h *hub) offers(image *judgedImage, members []string) []hubImage {
	var offers []hubImage
	for _, member := range members {
		t, isSelected := h.termFor(image, member, members)
		if !isSelected {
			continue
		}

		j, resource := image.byCluster[member], h.pools[member].resource
		i := slices.IndexFunc(offers, func(offer hubImage) bool {
			return offer.Image == Pinned(*j.image) && offer.Resources[resource] != ""
		})
		if i < 0 {
			i = len(offers)
			offers = append(offers, newOffer(j, resource, len(members) > 1))
		}

		offers[i].NodeAffinity = appendNew(offers[i].NodeAffinity, t)
		if j.Verdict.WorseThan(offers[i].Verdict) {
			offers[i].Verdict = j.Verdict
		}
	}
	return offers
}

func newOffer(j judgement, resource string, isGroup bool) hubImage {
	name := displayName(*j.image)
	if isGroup && resource != nodelabel.WholeGPU {
		name += " on " + path.Base(resource)
	}

	return hubImage{
		Image:       Pinned(*j.image),
		DisplayName: name,
		Verdict:     j.Verdict,
		Resources:   map[string]string{resource: "1"},
	}
}

func (h *hub) fits(image *judgedImage, cluster string) bool {
	j, isJudged := image.byCluster[cluster]
	return isJudged && h.options.fits(j.Verdict)
}

// termFor selects a member's nodes, and none outside the profile as far as labels allow.
func (h *hub) termFor(image *judgedImage, member string, members []string) (term, bool) {
	pool := h.pools[member]
	if pool == nil || !h.fits(image, member) {
		return term{}, false
	}
	h.anyFits = true

	t := newTerm(pool, []judgement{image.byCluster[member]}, h.site.MinMemoryGB)
	var alsoReached []string
	for _, c := range h.clusters {
		other := h.pools[c.Name]
		isWanted := slices.Contains(members, c.Name) && h.fits(image, c.Name)
		if isWanted || other.resource != pool.resource || t.keepOff(other) {
			continue
		}

		// A twin was judged in all but its name.
		if !h.fits(image, c.Name) && !pool.isTwinOf(other) {
			h.notes.add(member, inseparableNote(other))
			return term{}, false
		}
		alsoReached = append(alsoReached, c.Name)
	}

	for _, other := range alsoReached {
		h.notes.add(member, fmt.Sprintf("no label tells the nodes from those of cluster %s, "+
			"which the same images fit; %s", other, kubernetesAdvice))
	}
	if note := t.labelNote(); note != "" {
		h.notes.add(member, note)
	}
	return t.term, true
}

// noteNearMisses counts images, of which a repository may have thousands.
func (h *hub) noteNearMisses(images []*judgedImage) {
	for _, c := range h.site.Clusters {
		var verdicts []string
		count := 0
		for _, image := range images {
			if verdict := image.byCluster[c.Name].Verdict; nearlyFits(verdict) && !h.options.fits(verdict) {
				verdicts = appendNew(verdicts, string(verdict))
				count++
			}
		}

		if count > 0 {
			h.notes.add(c.Name, fmt.Sprintf("left out %d of %d images, whose verdict is %s; --allow %s accepts that",
				count, len(images), strings.Join(verdicts, " or "), strings.Join(verdicts, ",")))
		}
	}
}

// displayName is as in "notebook:latest (PyTorch 2.4.0, CUDA 12.1)".
func displayName(image matrix.Image) string {
	reference := inventory.SplitReference(view.LeadingReference(image))

	name := reference.LastName()
	if reference.Tag != "" {
		name += ":" + reference.Tag
	}

	if headline := view.Headline(image); headline != "" {
		return fmt.Sprintf("%s (%s)", name, headline)
	}
	return name
}

// Pinned is a registry image's reference with the digest that was judged, so
// that a tag that is pushed again cannot change what runs. Of several tags, it
// has the one that states the framework's version. A file keeps its path.
func Pinned(image matrix.Image) string { return view.Pinned(image) }
