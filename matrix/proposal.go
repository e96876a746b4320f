package matrix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/wording"
)

// Proposal is the advice on one image, as changes to make.
type Proposal struct {
	Reference string `json:"reference"`
	Platform  string `json:"platform,omitempty"`
	// Changes are for different images where their advice says so, and otherwise all for one.
	Changes []Change `json:"changes"`
	// Clusters has what each one gets once the changes are made.
	Clusters []ProposedCluster `json:"clusters"`
}

// Change is one piece of advice, with the clusters that need it.
type Change struct {
	Clusters []string `json:"clusters,omitempty"`
	// Advice is as in a finding. Command is set if there is one that carries it out.
	Advice  string `json:"advice"`
	Command string `json:"command,omitempty"`
	// Requirements are the lines that a list must have, and Remove names the packages whose lines it must lose.
	Requirements []string `json:"requirements,omitempty"`
	Remove       []string `json:"remove,omitempty"`
	// Package is set for a build of the catalogue. Two changes to one package are for two images.
	Package string `json:"package,omitempty"`
	// IsForOwnImage is set if the other clusters must not get the change.
	IsForOwnImage bool `json:"own_image,omitempty"`
	// Measured does as well, where this one is to a build that is only declared.
	Measured *Change `json:"measured,omitempty"`
}

// ProposedCluster has a cluster's verdict as it is, and after the changes. Advice that changes no package
// is not counted on. Extensions that must be rebuilt leave the verdict unknown.
type ProposedCluster struct {
	Cluster string  `json:"cluster"`
	Before  Verdict `json:"before"`
	After   Verdict `json:"after"`
	// Fits is set if After is runs, or one of the verdicts that are allowed.
	Fits bool `json:"fits"`
}

// Propose gathers the advice on a judged image. It takes the verdicts besides runs that need no change.
func Propose(image Image, allow ...Verdict) Proposal {
	proposal := Proposal{Reference: image.Reference, Platform: image.Platform, Changes: []Change{}}
	fits := func(v Verdict) bool { return v == Runs || slices.Contains(allow, v) }

	isUnsure := false
	for _, row := range image.Results {
		cluster := ProposedCluster{Cluster: row.Cluster, Before: row.Verdict, After: Runs}
		for _, result := range row.PerCluster() {
			faults := slices.DeleteFunc(slices.Clone(result.Findings), func(f Finding) bool { return fits(f.Limit) })
			given := worthGiving(faults)
			for _, f := range given {
				proposal.add(f, row.Cluster, wording.SubjectOf(image.Inventory))
				isUnsure = isUnsure || isUnsureBuild(f) && !f.Fix.IsForOwnImage
			}

			for _, f := range result.Findings {
				after := f.Limit
				if step := f.Fix.Remedy.Step; step.Lines != "" && slices.ContainsFunc(given, hasStep(step)) {
					after = cmp.Or(f.Fix.Promise, Runs)
				} else if slices.ContainsFunc(given, replaces(f)) {
					after = Unknown
				}
				cluster.After = finding.Worst(cluster.After, after)
			}
		}

		proposal.Clusters = append(proposal.Clusters, cluster)
	}

	// A change whose outcome is not known may also cost a cluster that did not ask for it.
	for i, cluster := range proposal.Clusters {
		if isUnsure {
			cluster.After = finding.Worst(cluster.After, Unknown)
		}
		cluster.Fits = fits(cluster.After)
		proposal.Clusters[i] = cluster
	}
	return proposal
}

// worthGiving returns those of a cluster's faults whose advice is to be followed now. They come gravest first.
// Whatever is said of software may no longer hold once its first fault is mended, unless that is only by
// installing something beside it. And while the main software has no cure, the rest can wait.
func worthGiving(faults []Finding) []Finding {
	var given []Finding
	for i, f := range faults {
		isWaiting := slices.ContainsFunc(given, func(before Finding) bool {
			return before.Member == f.Member && before.Fix.Remedy.Kind != finding.Install
		})
		if !isWaiting && f.Advice != "" {
			given = append(given, f)
		}
		if i == 0 && !f.Limit.UsesGPU() && f.Fix.Remedy.Step.Lines == "" {
			break
		}
	}
	return given
}

func hasStep(step finding.Step) func(Finding) bool {
	return func(f Finding) bool { return f.Fix.Remedy.Step == step }
}

// isUnsureBuild is true of advice to take another build, where not all that goes with it was measured.
func isUnsureBuild(f Finding) bool {
	return f.Fix.Remedy.Kind == finding.OtherBuild && f.Fix.Remedy.Step.Lines != "" && f.Fix.Promise == Unknown
}

// replaces matches such advice on the software that has a finding.
func replaces(of Finding) func(Finding) bool {
	return func(f Finding) bool { return f.Member == of.Member && isUnsureBuild(f) }
}

// add notes that a cluster needs a finding's advice. Findings that the same step mends share a change.
func (p *Proposal) add(f Finding, cluster string, subject wording.Subject) {
	change := changeOf(f.Advice, f.Fix.Remedy)
	if f.Fix.Remedy.Kind == finding.OtherBuild && change.Requirements != nil {
		change.Package = cmp.Or(f.Fix.Remedy.Package.Name, f.Member)
	}
	change.IsForOwnImage = f.Fix.IsForOwnImage
	if measured := f.Fix.Measured; measured != nil {
		change.Measured = new(changeOf(measured.Write(subject), measured.Remedy))
	}

	i := slices.IndexFunc(p.Changes, func(other Change) bool {
		return other.Advice == change.Advice || change.Requirements != nil && slices.Equal(other.Requirements, change.Requirements)
	})
	if i < 0 {
		i, p.Changes = len(p.Changes), append(p.Changes, change)
	}
	if !slices.Contains(p.Changes[i].Clusters, cluster) {
		p.Changes[i].Clusters = append(p.Changes[i].Clusters, cluster)
	}
}

func changeOf(advice string, remedy finding.Remedy) Change {
	change := Change{Advice: advice, Command: remedy.Step.Command, Remove: strings.Fields(remedy.Step.Drop)}
	if remedy.Step.Lines != "" {
		change.Requirements = strings.Split(remedy.Step.Lines, "\n")
	}
	return change
}
