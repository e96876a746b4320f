package gate_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/gate"
	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/testdata/testbed"
	ti "github.com/gpucompat/gpucompat/testdata/testimage"
)

// judgeOnGroup judges files for one row of a Pascal and an Ampere card.
func judgeOnGroup(t *testing.T, tag string, files ...ti.Files) *matrix.Report {
	s := testbed.Must(scanner.New(scanner.Options{}))
	image := testbed.Must(s.Scan(t.Context(), ti.Of(ti.Join(files...)).Layout(t)))[0]
	image.Tags = []string{tag}

	site := matrix.SiteOf("p100", "a100")
	site.Groups = map[string][]string{"both": {"p100", "a100"}}
	return testbed.Must(matrix.NewJudge(site, matrix.Options{Clusters: []string{"both"}})).Report(image)
}

// outcomeOf has the severity and code of each kind of reason, sorted. The rule is the inside of a flow mapping.
func outcomeOf(report *matrix.Report, rule string, options gate.Options) string {
	options.Policy = testbed.Must(gate.ParsePolicy([]byte("rules: [{" + rule + "}]")))

	var reasons []string
	for _, reason := range gate.Check(report, options).Reasons {
		reasons = append(reasons, string(reason.Severity)+" "+reason.Code)
	}

	slices.Sort(reasons)
	return strings.Join(slices.Compact(reasons), ", ")
}

func withVersion(report *matrix.Report, version string) *matrix.Report {
	report.Images[0].Components[0].Version = version
	return report
}

func TestWhen(t *testing.T) {
	// The rule has an excuse and a demand, so the outcome shows which of them applied.
	const (
		rest = `, may_fail: [{compute_capability: "<7", reason: r}], require: triton`

		applies   = "error requirement, note excepted"
		isSkipped = "error verdict, note no-rule"
		isUnsure  = "error requirement, error verdict, warning uncertain-rule"
	)

	newTorch := judgeOnGroup(t, "latest", ti.Torch28())
	oldTorch := ti.TorchPackage("2.4.0", "12.1", ti.ToHopper).Under("/opt/conda/envs/old/lib/python3.11/site-packages")
	twoTorches := judgeOnGroup(t, "latest", ti.Torch28(), oldTorch)

	unread := judgeOnGroup(t, "latest", ti.Torch28())
	pascal := &unread.Images[0].Results[0].MemberResults[0]
	pascal.Findings = append(pascal.Findings, matrix.Finding{Code: "unreadable", Limit: matrix.Unknown})

	tests := []struct {
		name, match string
		report      *matrix.Report
		want        string
	}{
		{name: "in range", match: "when: pytorch>=2.8", report: newTorch, want: applies},
		{name: "by the package's name", match: "when: Torch", report: newTorch, want: applies},
		{name: "the CUDA that it is built for", match: "when: cuda==12.8", report: newTorch, want: applies},
		{name: "out of range", match: "when: pytorch<2.8", report: newTorch, want: isSkipped},
		{name: "absent", match: "when: jax", report: newTorch, want: isSkipped},
		{name: "all must hold", match: "when: [pytorch, jax]", report: newTorch, want: isSkipped},
		{name: "and the tags too", match: "when: pytorch, tags: old-*", report: newTorch, want: isSkipped},
		{name: "a misspelt name", match: "when: pytoch", report: newTorch, want: isSkipped + ", warning no-rule"},
		{name: "the environment that decides", match: "when: pytorch>=2.8", report: twoTorches, want: applies},
		{name: "and not another", match: "when: pytorch<2.8", report: twoTorches, want: isSkipped},
		{name: "what was not read may hide it", match: "when: jax", report: unread, want: isUnsure},
		{
			name: "an unknown version", match: "when: pytorch>=2.8",
			report: withVersion(judgeOnGroup(t, "latest", ti.Torch28()), ""), want: isUnsure,
		},
		{
			name: "a version that is too short", match: "when: pytorch<2.8",
			report: withVersion(judgeOnGroup(t, "latest", ti.Torch28()), "2"), want: isUnsure,
		},
		{
			name: "but long enough", match: "when: pytorch<1.13",
			report: withVersion(judgeOnGroup(t, "latest", ti.Torch28()), "2"), want: isSkipped,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, outcomeOf(test.report, test.match+rest, gate.Options{})); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFailOn(t *testing.T) {
	mislabelled := judgeOnGroup(t, "pytorch-2.8.0", ti.Torch24())
	failsOnPascal := judgeOnGroup(t, "latest", ti.Torch28())

	// Only the better member of the group has the finding.
	oneMember := judgeOnGroup(t, "latest", ti.Torch28())
	ampere := &oneMember.Images[0].Results[0].MemberResults[1]
	ampere.Findings = append(ampere.Findings, matrix.Finding{Code: "known-bug", Limit: matrix.Runs})

	const everywhere = `may_fail: [{clusters: both, reason: r}]`
	tests := []struct {
		name, rule string
		report     *matrix.Report
		options    gate.Options
		want       string
	}{
		{name: "a warning fails", rule: "fail_on: Claim_Mismatch", report: mislabelled, want: "error finding"},
		{name: "another code does not", rule: "fail_on: [broken-pin]", report: mislabelled},
		{
			name: "the baseline is no excuse", rule: "fail_on: claim-mismatch", report: mislabelled,
			options: gate.Options{Baseline: mislabelled}, want: "error finding",
		},
		{name: "nor is allow", rule: "fail_on: no-kernel, allow: fails", report: failsOnPascal, want: "error finding"},
		{
			name: "may_fail does not excuse a warning", rule: "fail_on: claim-mismatch, " + everywhere,
			report: mislabelled, want: "error finding, warning stale-exception",
		},
		{
			name: "but a failure", rule: "fail_on: no-kernel, " + everywhere, report: failsOnPascal,
			want: "note excepted",
		},
		{
			name: "an exception for the component excuses it, and is not stale", report: mislabelled,
			rule: "fail_on: claim-mismatch, exceptions: [{component: pytorch, reason: r}]", want: "note excepted",
		},
		{
			name: "every member counts", rule: "fail_on: known-bug, " + everywhere,
			report: oneMember, want: "error finding, note excepted",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, outcomeOf(test.report, test.rule, test.options)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestExpiry(t *testing.T) {
	const (
		holds   = "note excepted"
		expired = "error verdict, warning expired-exception"
		pascal  = "may_fail: [{clusters: p100, reason: r, expires: 2027-03-31}]"
	)
	lastSecond := time.Date(2027, 3, 31, 23, 59, 59, 0, time.UTC)
	nextDay := lastSecond.Add(time.Second)
	report := judgeOnGroup(t, "latest", ti.Torch28())

	tests := []struct {
		name, rule string
		now        time.Time
		want       string
	}{
		{name: "on its last day", rule: pascal, now: lastSecond, want: holds},
		{name: "the day after", rule: pascal, now: nextDay, want: expired},
		{name: "in any time zone", rule: pascal, now: nextDay.In(time.FixedZone("west", -8*3600)), want: expired},
		{
			name: "now, a past one", rule: `exceptions: [{component: torch, reason: r, expires: "2020-01-01"}]`,
			want: expired,
		},
		{
			name: "now, a future one", rule: "exceptions: [{component: torch, reason: r, expires: 2999-01-01}]",
			want: holds,
		},
		{name: "for other images", rule: "tags: old, " + pascal, now: nextDay, want: "error verdict, note no-rule"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, outcomeOf(report, test.rule, gate.Options{Now: test.now})); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestABaselineDoesNotOutlastAnException(t *testing.T) {
	const pastItsDate = "may_fail: [{clusters: p100, reason: r, expires: 2020-01-01}"
	report := judgeOnGroup(t, "latest", ti.Torch28())

	for rule, want := range map[string]string{
		pastItsDate + "]":                                "error verdict, warning expired-exception",
		pastItsDate + "], allow: fails":                  "warning expired-exception",
		pastItsDate + ", {clusters: p100, reason: new}]": "note excepted, warning expired-exception",

		"exceptions: [{component: xformers, reason: r, expires: 2020-01-01}]": "note tolerated, warning expired-exception",
	} {
		if got := outcomeOf(report, rule, gate.Options{Baseline: report}); got != want {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
}

func TestRuleErrorsNameTheLine(t *testing.T) {
	const exception = "exceptions: [{component: x, reason: r, expires: "
	for value, want := range map[string]string{
		"when:":                        "`when` has an empty value",
		"when: [pytorch, null]":        "`when` has an empty value",
		"fail_on:":                     "`fail_on` has an empty value",
		"when: pytorch~=2.8":           "is not a condition",
		"when: pytorch>=2.8 <2.8":      "no version is",
		"when: pytorch>=2.8, cuda>=13": "write several as a list",
		"fail_on: claim-missmatch":     `did you mean "claim-mismatch"?`,
		"fail_on: driver-too-nwe":      `did you mean "driver-too-new"?`,
		"fail_on: partial":             "no finding has the code",
		exception + "2027-02-30}]":     "is no date",
		exception + "03/04/2027}]":     "is no date",
		exception + "}]":               "`expires` has an empty value",
	} {
		_, err := gate.ParsePolicy([]byte("rules:\n- allow: jit\n  " + value))
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", value, err, want)
		}
	}
}
