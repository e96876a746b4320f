package advise

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/builds"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/installer"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/wording"
)

// This file puts the choice among a framework's builds into words.

// maxNamed keeps a list of packages to a line.
const maxNamed = 12

// advise returns the advice from the catalogue on a finding, or else that of its check.
func (fw *framework) advise(node int, f finding.Finding, own finding.Advice) finding.Advice {
	pool := fw.poolOf[node]
	image := fw.choice.For(pool)
	if fw.supersedes(node, f) {
		image = fw.choice.Of(pool)
	}
	change := image.Option

	// Where it has most of its libraries, the one that it lacks is a smaller change than another release.
	if f.IsAbsentLibrary && fw.setup.LacksLibraries && len(fw.libraries) > 0 && change.Parts == nil {
		return own
	}

	if change.Build == nil {
		return fw.withoutChange(pool, f, own)
	}

	if _, isWritten := fw.advice[change]; !isWritten {
		fw.advice[change] = fw.adviseImage(image)
	}

	advice := fw.advice[change]
	advice.Promise = change.Verdicts[node]
	if len(change.Rebuild)+len(change.Unmeasured) > 0 || fw.newNeed(change) != "" {
		advice.Promise = finding.Worst(advice.Promise, finding.Unknown)
	}
	if f.IsAbsentLibrary {
		advice.AddNote(own.Notes)
	}
	return advice
}

// withoutChange is for a pool that no change would help, as the setup is.
func (fw *framework) withoutChange(pool int, f finding.Finding, own finding.Advice) finding.Advice {
	blocked, migration := fw.choice.Blocked(pool), fw.choice.Migration(pool)

	switch {
	case f.IsAbsentLibrary:
		if !fw.choice.IsServed(pool) {
			own.Promise = finding.Unknown
			own.AddNote(fmt.Sprintf("Even so, no build of %s in the catalogue would run on this cluster.",
				fw.component.Known.DisplayName()))
		}
		return own
	case !slices.Contains(mendedByBuild, f.Code) || slices.Contains(fw.setup.Companions, f.Component) || fw.isFollower(f.Component):
		// A companion's own advice, such as to rebuild it, is the nearer way.
		return own
	case blocked != nil:
		own = finding.Advice{
			Explanation: fw.obstacleSentence(blocked, "would run"),
			Remedy:      finding.Remedy{Text: blocked.Obstacle.WayOut + ", and scan again."},
		}
	}

	// The other installer has no more to offer for a CPU twin: the package that brings it would bring it there too.
	if migration != nil && (f.Code != finding.CPUBuild || fw.setup.Manager == installer.Conda) {
		own.AddNote(fw.migrationNote(migration))
	}
	return own
}

func (fw *framework) obstacleSentence(blocked *builds.Change, wouldRun string) string {
	return fmt.Sprintf("%s is the nearest build that %s, but %s.", fw.title(blocked.Build), wouldRun, blocked.Obstacle.Why)
}

// otherWays returns the notes on what would do better than an image's change, where that falls short.
func (fw *framework) otherWays(image builds.Assignment[*builds.Change]) string {
	isShort := func(node int) bool { return image.Option.Verdicts[node] != finding.Runs }
	short := slices.IndexFunc(image.Pools, func(pool int) bool { return slices.ContainsFunc(fw.pools[pool], isShort) })
	pool := image.Pools[max(short, 0)]

	var notes finding.Advice
	if blocked := fw.choice.Blocked(pool); blocked != nil && short >= 0 {
		notes.AddNote(fw.obstacleSentence(blocked, "would run on "+fw.clusterNames(fw.pools[pool])))
	}

	isSure := len(image.Option.Unmeasured) == 0 || fw.setup.Manager == installer.Pip
	isEnough := short < 0 && len(fw.choice.Images) == 1 && isSure

	// A migration is for all the images together, so it follows only the last.
	isLast := image.Option == fw.choice.Images[len(fw.choice.Images)-1].Option
	if migration := fw.choice.Migration(pool); migration != nil && !isEnough && isLast {
		notes.AddNote(fw.migrationNote(migration))
	}
	return notes.Notes
}

// adviseImage adds to the advice on an image's change what else there is to choose from.
func (fw *framework) adviseImage(image builds.Assignment[*builds.Change]) finding.Advice {
	advice := fw.adviseChange(image)
	advice.AddNote(fw.notesOn(image))
	advice.AddNote(fw.otherWays(image))
	if len(fw.choice.Images) > 1 {
		advice.IsForOwnImage, advice.Explanation = true, fw.splitSentence()
	}

	if measured := fw.choice.Measured(image); measured != nil && image.Option.Build.Declared {
		image.Option = measured
		advice.Measured = new(fw.adviseChange(image))
	}
	return advice
}

// adviseChange is such as "Use PyTorch 2.8.0 for CUDA 12.8, which runs on all these clusters: `pip install …`."
func (fw *framework) adviseChange(image builds.Assignment[*builds.Change]) finding.Advice {
	change := image.Option
	known := fw.component.Known
	in := installerOf(fw.stack, fw.env.Stack, fw.component)

	var advice finding.Advice
	advice.Remedy = finding.Remedy{
		Kind:    finding.OtherBuild,
		Package: finding.Package{Name: known.Name, Title: known.DisplayName()},
		Version: change.Build.Version.String(),
		CUDA:    change.Build.CUDA.String(),
		Other:   fw.title(change.Build) + fw.whereItRuns(image),
		Step:    in.Write(change.Edit),
		Text:    "Use {other}: {step}.",
	}
	if change.Parts != nil {
		advice.Remedy.Other = fmt.Sprintf("%s %s with %s%s",
			known.DisplayName(), change.Build.Version, strings.Join(change.Parts, " and "), fw.whereItRuns(image))
	}

	if len(change.Rebuild) > 0 {
		advice.AddNote(fw.rebuildNote(change, fw.nodesOf(image.Pools)))
	}
	advice.AddNote(fw.newNeed(change))
	if folder := fw.shadowingFolder(); folder != "" && change.Build.Manager == installer.Pip {
		advice.AddNote(fmt.Sprintf("Take %.200s off LD_LIBRARY_PATH, or its libraries load in place of the new ones.", folder))
	}
	advice.AddNote(unmeasuredNote(change))
	advice.AddNote(change.Build.Note)
	if fw.isOneOfPlatforms {
		advice.AddNote(fmt.Sprintf("This is for %s alone, so keep it in a list or under a marker of its own.", fw.stack.CPU))
	}
	return advice
}

// newNeed returns the advice on a missing tool that the image does without today, and could not after a change.
// PyTorch 2.13 needs Triton for some eager calls, and so a C compiler.
func (fw *framework) newNeed(change *builds.Change) string {
	for _, need := range fw.component.Known.Needs {
		if !need.Versions.Contains(change.Build.Version) || need.Versions.Contains(fw.setup.Version) {
			continue
		}

		for _, member := range fw.env.Members {
			for _, f := range member.Findings {
				if member.Stack.Known.Name == need.Working && f.Unweighed().Code == finding.MissingTool {
					why := fmt.Sprintf("That release needs %s to work.", member.Stack.Known.DisplayName())
					advice := finding.Advice{Explanation: why, Remedy: f.Remedy, Notes: f.Notes}
					return advice.Write(wording.SubjectOf(fw.stack.Inventory))
				}
			}
		}
	}
	return ""
}

// notesOn returns what the checks add about the first fault of each of an image's clusters, such as what to do in
// the meantime. All its findings get them all, so that they have one advice.
func (fw *framework) notesOn(image builds.Assignment[*builds.Change]) string {
	var notes []string
	for _, node := range fw.nodesOf(image.Pools) {
		faults := fw.nodes[node].Assessed.Findings.Keep(fw.mends)
		f, found := faults.First(faults.Verdict())
		if !found || f.IsAbsentLibrary {
			continue
		}

		note := f.Notes
		if f.Code == finding.CompilerTooOld && f.Component == f.Member {
			note = f.Remedy.AsOtherWay(wording.SubjectOf(fw.stack.Inventory))
		}
		if note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return strings.Join(notes, " ")
}

func (fw *framework) title(build *builds.Build) string {
	title := fmt.Sprintf("%s %s for CUDA %s", fw.component.Known.DisplayName(), build.Version, build.CUDA)
	if build.Declared {
		title += " (declared, not measured)"
	}
	return title
}

var verbs = map[finding.Verdict]string{
	finding.Runs: "runs", finding.JIT: "runs after JIT compilation", finding.Partial: "runs in part",
}

// whereItRuns ends the name of a build, as in ", which runs on clusters 1, 4 and runs in part on cluster 3".
func (fw *framework) whereItRuns(image builds.Assignment[*builds.Change]) string {
	nodes := fw.nodesOf(image.Pools)

	var clauses []string
	for _, verdict := range []finding.Verdict{finding.Runs, finding.JIT, finding.Partial} {
		with := slices.DeleteFunc(slices.Clone(nodes), func(node int) bool { return image.Option.Verdicts[node] != verdict })
		verb := verbs[verdict]

		switch {
		case len(with) == 0:
		case len(with) < len(fw.nodes):
			clauses = append(clauses, verb+" on "+fw.clusterNames(with))
		case len(with) > 1:
			clauses = append(clauses, verb+" on all these clusters")
		case verdict != finding.Runs:
			clauses = append(clauses, verb)
		}
	}

	if len(clauses) == 0 {
		return ""
	}
	return ", which " + strings.Join(clauses, " and ")
}

// splitSentence says which clusters take which image.
func (fw *framework) splitSentence() string {
	var shares []string
	for _, image := range fw.choice.Images {
		which := "one"
		if image.Option.Build == nil {
			which = "this one"
		}
		shares = append(shares, which+" for "+fw.clusterNames(fw.nodesOf(image.Pools)))
	}

	count := fmt.Sprint(len(shares))
	if words := []string{2: "two", 3: "three"}; len(shares) < len(words) {
		count = words[len(shares)]
	}
	return fmt.Sprintf("No one build of %s serves all these clusters, so use %s images: %s.",
		fw.component.Known.DisplayName(), count, strings.Join(shares, "; "))
}

func (fw *framework) rebuildNote(change *builds.Change, nodes []int) string {
	rebuild := finding.Remedy{Other: wording.SomeOf(change.Rebuild, maxNamed), Text: "Then install the build of {other} for it"}

	if variable := fw.component.Known.Advice.ArchVariable; variable != "" {
		var gpus []knowledge.Capability
		for _, node := range nodes {
			gpus = append(gpus, fw.nodes[node].GPU)
		}
		rebuild.Target = targetList(gpus)
		rebuild.Text += ", or rebuild that with " + variable + `="{arch_list}"`
	}
	return rebuild.Write(wording.Image) + "."
}

// migrationNote offers the other installer, in a new environment with the companions.
func (fw *framework) migrationNote(change *builds.Change) string {
	note := fmt.Sprintf("As a migration to %s, one new environment with Python %s, %s and your other packages would do: `%s`.",
		change.Build.Manager, change.Edit.Python, fw.title(change.Build), installer.Create(fw.name(), change.Edit))
	if len(change.Rebuild) > 0 {
		note += fmt.Sprintf(" There, %s must be built again.", wording.SomeOf(change.Rebuild, maxNamed))
	}
	return strings.TrimSpace(note + " " + unmeasuredNote(change))
}

func unmeasuredNote(change *builds.Change) string {
	if len(change.Unmeasured) == 0 {
		return ""
	}
	return fmt.Sprintf("That build was not measured with %s, so scan the result.", strings.Join(change.Unmeasured, ", "))
}

func (fw *framework) nodesOf(pools []int) []int {
	var nodes []int
	for _, pool := range pools {
		nodes = append(nodes, fw.pools[pool]...)
	}
	return nodes
}

func (fw *framework) clusterNames(nodes []int) string {
	var names []string
	isNamed := map[string]bool{}
	for _, i := range nodes {
		if name := fw.nodes[i].Name; !isNamed[name] {
			names, isNamed[name] = append(names, name), true
		}
	}
	return wording.Clusters(names)
}
