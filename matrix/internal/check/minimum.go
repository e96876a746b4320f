package check

import (
	"fmt"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

// Minimum is the oldest driver from which all newer ones do as well as the newest.
type Minimum struct {
	// Driver is zero where no driver would help.
	Driver version.Version
	// Verdict is the one with that driver.
	Verdict finding.Verdict

	// Worse is the next older driver that the data names, if there is one. It does worse.
	Worse version.Version
	// IsRefused says that the container does not start on that one.
	IsRefused bool
}

// belowMinimum says why a driver does as well as the minimum although it is older,
// which would otherwise look like a mistake.
func belowMinimum(in OutcomeInput) finding.List {
	driver, minimum := in.Host.Driver, in.Minimum
	if !driver.Below(minimum.Driver) || in.Verdict > minimum.Verdict {
		return nil
	}

	has := func(code finding.Code) bool {
		return slices.ContainsFunc(in.Findings, func(f finding.Finding) bool { return f.Code == code })
	}
	// That warning already says on what the start depends.
	if has(finding.StartUncertain) {
		return nil
	}

	var reason string
	switch {
	case !driver.Below(minimum.Worse):
		reason = "the minimum counts only drivers that came with a CUDA release"
	case minimum.IsRefused:
		reason = fmt.Sprintf("NVIDIA_REQUIRE_* admits its branch on this card, but not %s", minimum.Worse)
	case has(finding.ForwardCompat):
		reason = fmt.Sprintf("the image's cuda-compat stands in for it, but not for %s", minimum.Worse)
	default:
		reason = fmt.Sprintf("the image's own libcuda suits it, but not %s", minimum.Worse)
	}

	return finding.List{{
		Code:    finding.BelowMinimum,
		Message: fmt.Sprintf("Driver %s works below the minimum: %s", driver, reason),
	}}
}
