package gate_test

import (
	"os"
	"slices"
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/gate"
	"github.com/gpucompat/gpucompat/testdata/testbed"
)

func FuzzPolicy(f *testing.F) {
	f.Add(testbed.Must(os.ReadFile("../../testdata/formats/policy-1.yaml")))
	f.Add([]byte("rules: [{may_fail: [null], require: [null], allow: [null]}, null]"))
	f.Add([]byte("rules: [{when: [a>1 <2], fail_on: jit, may_fail: [{clusters: 1, reason: r, expires: 2020-01-01}]}]"))

	image := matrix.Image{Results: []matrix.Result{{
		Cluster:           "1",
		ComputeCapability: "6.1",
		Verdict:           matrix.Fails,
		Findings:          []matrix.Finding{{Limit: matrix.Fails}},
	}}}
	image.Tags = []string{"cuda13-latest"}

	f.Fuzz(func(t *testing.T, text []byte) {
		policy, err := gate.ParsePolicy(text)
		if err != nil {
			return
		}

		got := gate.Check(&matrix.Report{Images: []matrix.Image{image}}, gate.Options{Policy: policy})

		hasError := slices.ContainsFunc(got.Reasons, func(r matrix.GateReason) bool {
			return r.Severity == matrix.Error
		})
		if got.Passed == hasError {
			t.Fatalf("the outcome does not follow from the reasons: %+v", got)
		}
	})
}
