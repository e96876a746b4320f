package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/gpucompat/gpucompat/matrix"
)

func (c *corpus) verify(ctx context.Context, r recipe) (failures error) {
	clusters := 0
	for _, site := range matrix.Presets() {
		scan := exec.CommandContext(ctx, c.gpucompat, "scan", c.input(r), "--site", site, "-o", "json", "-q")
		scan.Stderr = os.Stderr
		output, err := scan.Output()
		if err != nil {
			return err
		}
		report, err := matrix.ReadReport(bytes.NewReader(output))
		if err != nil {
			return err
		}
		for _, result := range report.Images[0].Results {
			clusters++
			if want := cmp.Or(r.Expect[result.ComputeCapability], r.Expect["*"]); string(result.Verdict) != want {
				failures = errors.Join(failures, fmt.Errorf("%s %s (%s) is %s, not %s: %s", site, result.Cluster, result.ComputeCapability, result.Verdict, want, result.Summary))
			}
		}
	}
	if failures == nil {
		log.Printf("%s: all %d clusters as expected", r.Name, clusters)
	}
	return failures
}
