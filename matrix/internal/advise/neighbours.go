package advise

import (
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix/internal/assess"
	"github.com/gpucompat/gpucompat/matrix/internal/builds"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/fit"
	"github.com/gpucompat/gpucompat/matrix/internal/installer"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/pin"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// This file has the other GPU software of an environment, as far as another build of the framework bears on it.

// addNeighbours adds the other software that is compiled against the framework, or that loads its libraries.
func (fw *framework) addNeighbours(setup *builds.Setup) {
	// TensorFlow itself requires tensorflow-io-gcs-filesystem.
	isFrameworks := func(p *inventory.Package) bool {
		return len(p.BroughtBy) == 1 && slices.Contains(setup.Own, p.BroughtBy[0])
	}

	env := fw.env.Stack
	for _, other := range slices.Concat(env.Members, env.CPUExtensions) {
		stays := other.Component != fw.component && !fw.moves(other.Known.Name) && !other.CameAlong &&
			!slices.ContainsFunc(other.Packages, isFrameworks)
		if stays && managerOf(other.Component) == installer.Pip && fw.stack.LinksTo(other.Component, fw.component) {
			setup.Extensions = append(setup.Extensions, other.Known.DisplayName())
		}
	}

	for _, other := range fw.env.Members {
		member := other.Stack
		if member.Component == fw.component || fw.moves(member.Known.Name) || member.CameAlong {
			continue
		}

		setup.Bounds = append(setup.Bounds, knownBounds(member, setup.Versions)...)
		if file, missing := member.FileFor(version.Of(12, 0), nil); member.Known.Extends == fw.name() && (file != nil || missing != nil) {
			setup.Followers = append(setup.Followers, fw.asFollower(member))
		}
		if borrower, borrows := fw.asBorrower(other); borrows && member.Known.Extends != fw.name() && !fw.needsOtherCUDA(member) {
			setup.Borrowers = append(setup.Borrowers, borrower)
		}
	}
}

// followEarlier holds a framework to what the frameworks before it are advised to become, and not to what they
// are. Otherwise two changes that each fit today's environment could rule each other out.
func (fw *framework) followEarlier(setup *builds.Setup) {
	for _, name := range fw.stack.Data.ListingOrder {
		if name == fw.name() {
			return
		}

		earlier := fw.framework(fw.node, frameworkKey{environment: fw.env.Stack.Path, name: name})
		if earlier == nil || len(earlier.choice.Images) != 1 || earlier.choice.Images[0].Option.Build == nil {
			continue
		}
		change := earlier.choice.Images[0].Option

		setup.Bounds = slices.DeleteFunc(setup.Bounds, func(bound builds.Bound) bool {
			by, _, _ := strings.Cut(bound.By, " ")
			return earlier.moves(pep508.Name(by))
		})
		setup.Borrowers = slices.DeleteFunc(setup.Borrowers, func(b builds.Borrower) bool { return b.Title == earlier.component.Title() })
		for _, want := range change.Wants {
			setup.Bounds = append(setup.Bounds, builds.Bound{By: name + " " + change.Build.Version.String(), Pin: want})
		}
	}
}

// upgradeOf asks for any later release of some software. It is "" if that is no wheel.
func upgradeOf(member *stack.Member) string {
	if len(member.Packages) == 0 || member.IsFromConda() {
		return ""
	}
	return pep508.Name(member.Packages[0].Name) + ">" + member.Release.String()
}

// knownBounds returns the bounds that the data knows and a package does not state, as that bitsandbytes before
// 0.45.1 needs a Triton before 3.2.
func knownBounds(member *stack.Member, versions map[string]string) []builds.Bound {
	var bounds []builds.Bound
	for _, need := range member.Known.Needs {
		if !need.Range.IsZero() && need.Versions.Contains(member.Release) && need.Range.Contains(version.Parse(versions[need.Package])) {
			required := pin.Pin{Name: need.Package, Versions: need.Range.Specifiers()}
			bounds = append(bounds, builds.Bound{By: member.Title(), Pin: required, Upgrade: upgradeOf(member)})
		}
	}
	return bounds
}

func (fw *framework) asFollower(member *stack.Member) builds.Follower {
	with := func(cuda version.Version) ([]finding.Verdict, bool) {
		var targets []inventory.Target
		if file, _ := member.FileFor(cuda, fw.env.Stack.Variables); file != nil {
			targets = fit.ServedTargets(fit.OwnCode(file, false))
		}

		var verdicts []finding.Verdict
		isRecentEnough := len(targets) > 0
		for _, node := range fw.nodes {
			switch cubin, ptx := fit.Closest(&fw.stack.Data.Platform, targets, node.GPU); {
			case cubin.Arch != 0:
				verdicts = append(verdicts, finding.Runs)
			case ptx.Arch != 0:
				verdicts = append(verdicts, finding.JIT)
			default:
				verdicts = append(verdicts, finding.Partial)
				isLater := func(target inventory.Target) bool { return target.Arch > node.GPU.Arch() }
				isRecentEnough = isRecentEnough && (slices.ContainsFunc(targets, isLater) || cuda.Below(node.GPU.FirstCUDA))
			}
		}
		return verdicts, isRecentEnough || upgradeOf(member) == ""
	}
	return builds.Follower{Name: member.Known.Name, Upgrade: upgradeOf(member), With: with}
}

// needsOtherCUDA reports whether some cluster cannot take the CUDA that software is built for. It must then
// change in any case, and does not hold the framework to that CUDA.
func (fw *framework) needsOtherCUDA(member *stack.Member) bool {
	return slices.ContainsFunc(fw.nodes, func(node Node) bool {
		return node.GPU.IsDroppedBy(member.CUDA) || node.Host.Driver.Below(fw.stack.Data.Floor(member.CUDA).Driver)
	})
}

func (fw *framework) asBorrower(other *assess.Member) (builds.Borrower, bool) {
	borrower, borrows := builds.Borrower{Title: other.Stack.Title(), CUDA: other.Stack.CUDA.Or(fw.component.CUDA)}, false
	for _, loaded := range other.Libraries {
		library := loaded.Stack
		if !slices.Contains(fw.libraries, library) || fw.wheelOf(library) == "" {
			continue
		}

		borrows = true
		if library.Known.Name == knowledge.CuDNN {
			borrower.CuDNN = other.Stack.BuiltAgainst[knowledge.CuDNN].Cut(2).Or(library.Release.Cut(1))
		}
	}
	return borrower, borrows
}
