package matrix

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/userfile"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// ErrNoClusters means that MinMemoryGB and Needs leave no cluster.
var ErrNoClusters = errors.New("no cluster is left")

// Options narrow or override a site. The zero value takes it as it is.
type Options struct {
	// Clusters picks clusters and groups by name.
	Clusters         []string
	Driver, Launcher string
	// Environment is the Python environment that decides, by path or last name.
	Environment string
	MinMemoryGB int
	// Needs lists features, such as "bf16", that GPU and image must both have.
	Needs []string
}

// Judge gives verdicts for one site. It is safe for concurrent use.
type Judge struct {
	site        JudgedSite
	rows        []row
	environment string
	needs       []knowledge.Feature
}

// row is a cluster, or a group of which the worst decides.
type row struct {
	name  string
	group bool
	nodes []node
}

// NewJudge checks the site and the options.
func NewJudge(site *Site, options Options) (*Judge, error) {
	nodes, err := site.resolve(nil)
	if err != nil {
		return nil, err
	}
	j := &Judge{site: JudgedSite{Site: *site, MinMemoryGB: options.MinMemoryGB}, environment: options.Environment}
	if j.needs, err = featuresNamed(options.Needs); err != nil {
		return nil, err
	}
	for i := range nodes {
		if _, err := nodes[i].applySettings(Cluster{Driver: options.Driver, Launcher: options.Launcher}); err != nil {
			return nil, err
		}
	}
	rows, err := site.rowsNamed(nodes, options.Clusters)
	if err != nil {
		return nil, err
	}
	j.site.Clusters, j.site.Groups = nil, nil
	for _, r := range rows {
		// A job cannot choose within a group, so all its cards must do.
		fits := true
		for i := range r.nodes {
			fits = r.nodes[i].narrowMemory(options.MinMemoryGB) && j.hasNeeds(r.nodes[i]) && fits
		}
		if fits {
			j.addRow(r)
		}
	}
	for _, n := range nodes {
		if !slices.ContainsFunc(j.site.Clusters, func(c Cluster) bool { return c.Name == n.Name }) {
			j.site.Others = append(j.site.Others, n.Cluster)
		}
	}
	if len(j.rows) == 0 {
		return nil, fmt.Errorf("%w: none is known to have the memory and the features asked for", ErrNoClusters)
	}
	return j, nil
}

func (j *Judge) addRow(r row) {
	j.rows = append(j.rows, r)
	for _, n := range r.nodes {
		if !slices.ContainsFunc(j.site.Clusters, func(c Cluster) bool { return c.Name == n.Name }) {
			j.site.Clusters = append(j.site.Clusters, n.Cluster)
		}
	}
	if r.group {
		if j.site.Groups == nil {
			j.site.Groups = map[string][]string{}
		}
		j.site.Groups[r.name] = namesOf(r.nodes)
	}
}

func (s *Site) rowsNamed(nodes []node, names []string) (rows []row, _ error) {
	if len(names) == 0 {
		names = namesOf(nodes)
	}
	byName := map[string]row{}
	for _, n := range nodes {
		byName[strings.ToLower(n.Name)] = row{name: n.Name, nodes: []node{n}}
	}
	for name, members := range s.Groups {
		group := row{name: name, group: true}
		for _, member := range members {
			group.nodes = append(group.nodes, byName[strings.ToLower(member)].nodes...)
		}
		byName[strings.ToLower(name)] = group
	}
	for _, name := range names {
		r, ok := byName[strings.ToLower(name)]
		if !ok {
			return nil, fmt.Errorf("the site has no cluster %q; %s", name, userfile.Choices(name, append(namesOf(nodes), slices.Sorted(maps.Keys(s.Groups))...)))
		}
		if !slices.ContainsFunc(rows, func(other row) bool { return other.name == r.name }) {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// CPUs lists the processors of the clusters, for scanner.Options.
func (j *Judge) CPUs() (cpus []string) {
	for _, r := range j.rows {
		for _, n := range r.nodes {
			cpus = append(cpus, strings.Replace(n.cpu, anyCPU, "amd64", 1))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(cpus)))
}

// Report judges images. Those that are platforms of one index share the
// clusters between them. An image that cannot be judged gets an Error.
func (j *Judge) Report(images ...inventory.Image) *Report {
	report := &Report{Schema: schemaVersion, Tool: Tool{"gpucompat", moduleVersion(), DataVersion()}, Site: j.site, Images: []Image{}}
	siblings := map[string][]string{}
	for _, image := range images {
		key := image.Reference + " " + image.IndexDigest
		if !slices.Contains(siblings[key], cpuOf(image)) {
			siblings[key] = append(siblings[key], cpuOf(image))
		}
	}
	for _, image := range images {
		judged := Image{Image: image}
		if err := j.judge(&judged, siblings[image.Reference+" "+image.IndexDigest]); err != nil {
			judged.Error = err.Error()
		}
		// A platform of a saved report that no cluster has says nothing here.
		if judged.Error != "" || len(judged.Results) > 0 {
			report.Images = append(report.Images, judged)
		}
	}
	return report
}

func cpuOf(image inventory.Image) string {
	_, cpu, _ := strings.Cut(image.Platform, "/")
	cpu, _, _ = strings.Cut(cpu, "/")
	return cmp.Or(cpuNames[cpu], cpu, "amd64")
}

func (j *Judge) judge(image *Image, siblingCPUs []string) error {
	switch inv := image.Inventory; {
	case inv == nil:
		return errors.New(cmp.Or(image.Error, "it has no inventory; scan the image again"))
	case inv.Version > inventory.Version:
		return fmt.Errorf("its inventory has version %d, and this gpucompat reads up to %d; upgrade gpucompat", inv.Version, inventory.Version)
	}
	image.Error = ""
	s := &subject{Judge: j, image: image.Image, cpu: cpuOf(image.Image), results: map[string]Result{}}
	s.stack = stack.Analyse(image.Inventory, s.cpu)
	if err := s.chooseEnvironment(); err != nil {
		return err
	}
	image.Components = s.listComponents()
	s.general = s.generalFindings()
	for _, r := range j.rows {
		var results []Result
		for _, n := range r.nodes {
			if s.cpu == platformFor(n, siblingCPUs) {
				results = append(results, s.result(n))
			}
		}
		if len(results) == 0 {
			continue
		}
		result := results[0]
		for _, other := range results {
			if other.Verdict.WorseThan(result.Verdict) {
				result = other
			}
		}
		if r.group {
			result.Members, result.MinDriver, result.Features = namesOf(r.nodes), highestMinDriver(results), commonFeatures(results)
		}
		result.Cluster = r.name
		image.Results = append(image.Results, result)
	}
	return nil
}

// platformFor picks the platform that answers for a cluster. If none can run
// there, the first one says so.
func platformFor(n node, offered []string) string {
	if wanted := strings.Replace(n.cpu, anyCPU, "amd64", 1); slices.Contains(offered, wanted) {
		return wanted
	}
	return offered[0]
}

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/gpucompat/gpucompat" && module.Version != "" && module.Version != "(devel)" {
				return strings.TrimPrefix(module.Version, "v")
			}
		}
	}
	return "dev"
}
