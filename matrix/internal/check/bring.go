package check

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// bringLibraries names the packages for all the libraries that a member lacks, so that following the advice
// once is enough: "Install cuBLAS and cuDNN: `pip install nvidia-cublas-cu12 'nvidia-cudnn-cu12==9.*'`."
// It returns false for software outside Python and conda, and where no package is known for this link.
func bringLibraries(in LinkInput) (finding.Remedy, bool) {
	member := in.Member
	if member.Site == "" && !member.IsFromConda() || packageFor(in, in.Link) == "" {
		return finding.Remedy{}, false
	}

	var links []*stack.Link
	for _, part := range member.Parts {
		if part.Need != knowledge.Peripheral {
			links = append(links, member.Links[part.Files[0]]...)
		}
	}

	var titles, requirements, folders []string
	for _, link := range slices.Concat(links, member.Opened, []*stack.Link{in.Link}) {
		if folder := unreachedFolder(in.Stack, link); folder != "" {
			folders = append(folders, folder)
		} else if requirement := packageFor(in, link); requirement != "" && !slices.Contains(requirements, requirement) {
			titles, requirements = append(titles, link.Known.DisplayName()), append(requirements, requirement)
			folders = append(folders, path.Join(member.Site, link.Known.WheelFor(member.CUDA).Folder))
		}
	}
	if len(requirements) == 0 {
		return finding.Remedy{}, false
	}

	remedy := finding.Remedy{Kind: finding.Install, Other: strings.Join(titles, ", "), Text: "Install {other}: {step}."}
	switch searches, call := in.Stack.SearchesWheels(in.Environment, member.Component); {
	case member.IsFromConda():
		requirements = append(requirements, "cuda-version="+strconv.Itoa(member.CUDA.Part(0)))
	case call != "":
		remedy.Command, remedy.Text = call, remedy.Text+" Then call {command} first."
	case !searches:
		slices.Sort(folders)
		remedy.Path = strings.Join(slices.Compact(folders), ":")
		remedy.Text += " Then add {path} to LD_LIBRARY_PATH."
	}

	remedy.Requirement = strings.Join(requirements, " ")
	return remedy, true
}

// packageFor returns the requirement that brings a missing library, or "". Another release of it that is
// installed as a package is there for other software, and must not be replaced.
func packageFor(in LinkInput, link *stack.Link) string {
	isMissing := link.Copy == nil && link.Symbols == nil && !link.IsStackRefused && !link.IsPlain
	cuda := in.Member.CUDA
	wouldReplace := func(other *stack.Component) bool {
		if in.Member.IsFromConda() {
			return other.Home == in.Member.Home
		}
		return other.Dir() == path.Join(in.Member.Site, link.Known.WheelFor(cuda).Folder)
	}
	if !isMissing || cuda.IsZero() || slices.ContainsFunc(link.Others, wouldReplace) {
		return ""
	}

	// A package has the last release of its CUDA major, and CUDA 11.0's libcusolver.so.10 is not in that.
	const lastMinor = 99
	if name := link.Known.SOName(version.Of(cuda.Part(0), lastMinor), nil); name != "" && path.Ext(name) != path.Ext(link.SOName) {
		return ""
	}

	requirement := link.Known.WheelFor(cuda).Requirement
	if in.Member.IsFromConda() {
		requirement = link.Known.Install.Conda
	}

	_, own, _ := strings.Cut(link.SOName, ".so.")
	return strings.ReplaceAll(requirement, "{own}", strconv.Itoa(version.Parse(own).Part(0)))
}
