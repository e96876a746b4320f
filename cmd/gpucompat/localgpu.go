package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/matrix/siteimport"
)

// localClusters asks nvidia-smi for this machine's cards and driver.
func localClusters(ctx context.Context) ([]matrix.Cluster, error) {
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	query := func(fields string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, "nvidia-smi", "--query-gpu="+fields, "--format=csv")
		cmd.WaitDelay = time.Second
		return cmd.Output()
	}
	listing, err := query("name,compute_cap,driver_version,memory.total")
	if err != nil {
		// Drivers up to branch 470 lack compute_cap.
		listing, err = query("name,driver_version,memory.total")
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("--gpu local needs nvidia-smi on PATH; run it on a GPU node, or name the GPU")
	}
	if err != nil {
		said, _, _ := strings.Cut(strings.TrimSpace(string(listing)), "\n")
		return nil, fmt.Errorf("nvidia-smi failed (%w: %.200s); run it on a GPU node, or name the GPU", err, said)
	}
	imported, err := siteimport.Import(listing)
	if err != nil {
		return nil, fmt.Errorf("the output of nvidia-smi: %w", err)
	}
	if len(imported.Unsettled) > 0 {
		return nil, errors.New(imported.Unsettled[0])
	}
	clusters := imported.Site.Clusters
	for i := range clusters {
		c := &clusters[i]
		c.Driver, c.CPU = cmp.Or(c.Driver, imported.Site.Driver), runtime.GOARCH
		if c.Name = "local " + c.Name; len(clusters) == 1 {
			c.Name = "local"
		}
	}
	return clusters, nil
}
