package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/pep508"
	"github.com/gpucompat/gpucompat/matrix"
	"github.com/gpucompat/gpucompat/scanner"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// measurer scans builds and judges them on every GPU. Its folder has the cache.
type measurer struct {
	dir string
	// requirements has those of the wheels that were read, by their URL.
	requirements map[string][]string
}

// measureWithPins returns the build, and the same with the pins if they gain a GPU. If the
// solver takes the pinned cuDNN by itself today, only the pins keep it so.
func (m *measurer) measureWithPins(
	ctx context.Context, series releaseSeries, build catalogueBuild,
) ([]catalogueBuild, error) {
	plain, isLimitedByCuDNN, err := m.measure(ctx, build, series.CPUs)
	if err != nil || len(series.Pins) == 0 {
		return []catalogueBuild{plain}, err
	}

	isPinnedByChance := plain.CuDNN != "" && strings.Contains(series.Pins[0], "="+plain.CuDNN)
	if !isLimitedByCuDNN && !isPinnedByChance {
		return []catalogueBuild{plain}, nil
	}

	build.Pins = series.Pins
	pinned, _, err := m.measure(ctx, build, series.CPUs)
	switch {
	case err != nil:
		return nil, err
	case isPinnedByChance:
		return []catalogueBuild{pinned}, nil
	case countRuns(pinned) > countRuns(plain):
		return []catalogueBuild{plain, pinned}, nil
	default:
		return []catalogueBuild{plain}, nil
	}
}

func countRuns(build catalogueBuild) int {
	count := 0
	for _, s := range build.Support {
		if s.Verdict == string(matrix.Runs) {
			count += len(s.GPUs)
		}
	}
	return count
}

// measure fills in a build, and reports whether its cuDNN rules out a GPU.
// A build that cannot be resolved gets no Support.
func (m *measurer) measure(ctx context.Context, build catalogueBuild, cpus []string) (catalogueBuild, bool, error) {
	specs := slices.Concat(build.Specs, build.Pins)
	input, err := writeList(m.dir, build.Manager, build.Index, specs)
	if err != nil {
		return build, false, err
	}
	if len(cpus) == 0 {
		cpus = []string{"amd64"}
	}

	isLimitedByCuDNN := false
	for _, cpu := range cpus {
		image, err := m.scan(ctx, input, cpu, build.Python)
		if errors.Is(err, scanner.ErrUnresolvable) {
			log.Printf("%s on %s: left out: %.300s", specs, cpu, err)
			continue
		}
		if err != nil {
			return build, false, err
		}

		judged, err := judgeOnAllGPUs(image, cpu)
		if err != nil {
			return build, false, err
		}
		build.Python = image.Inventory.Plan.Python
		build.add(judged, cpu)
		if build.Manager == "pip" && cpu == "amd64" {
			named, _ := pep508.Parse(build.Specs[0])
			build.Requires = inForce(build.Requires, strings.Split(named.Extras, ","), installedVersions(image))
		}

		isLimitedByCuDNN = isLimitedByCuDNN || slices.ContainsFunc(judged.Results, blamesCuDNN)
		log.Printf("%s on %s: %s", specs, cpu, verdictOnHopper(judged))
	}
	return build, isLimitedByCuDNN, nil
}

func blamesCuDNN(result matrix.Result) bool {
	return result.Verdict == matrix.Partial && result.Findings[0].Component == "cudnn"
}

// verdictOnHopper is for the log. Nearly every build runs on that GPU, so
// its verdict shows why a build is of no use at all.
func verdictOnHopper(image matrix.Image) string {
	i := slices.IndexFunc(image.Results, func(r matrix.Result) bool { return r.ComputeCapability == "9.0" })
	return fmt.Sprintf("%s %s", image.Results[i].Verdict, image.Results[i].Summary)
}

func (m *measurer) scan(ctx context.Context, input, cpu, python string) (inventory.Image, error) {
	s, err := scanner.New(scanner.Options{CacheDir: filepath.Join(m.dir, "cache"), Platform: "linux/" + cpu, Python: python})
	if err != nil {
		return inventory.Image{}, err
	}

	images, err := s.Scan(ctx, input)
	return images[0], err
}

// judgeOnAllGPUs has a result for each compute capability but Jetson's, which needs builds of its own.
func judgeOnAllGPUs(image inventory.Image, cpu string) (matrix.Image, error) {
	site := &matrix.Site{CPU: cpu}
	for _, gpu := range matrix.GPUs() {
		hasIt := func(c matrix.Cluster) bool { return c.ComputeCapability == gpu.ComputeCapability }
		if gpu.Class != "jetson" && !slices.ContainsFunc(site.Clusters, hasIt) {
			site.Clusters = append(site.Clusters, matrix.Cluster{ComputeCapability: gpu.ComputeCapability})
		}
	}

	judge, err := matrix.NewJudge(site, matrix.Options{})
	if err != nil {
		return matrix.Image{}, err
	}
	return judge.Report(image).Images[0], nil
}

// add takes what the catalogue keeps of a judged environment.
func (b *catalogueBuild) add(image matrix.Image, cpu string) {
	for _, c := range image.Components {
		if c.Name == b.Package && b.CUDA == "" {
			b.CUDA = firstParts(c.BuiltAgainst["cuda"], 2)
		}
		if c.Name == "cudnn" && c.Used && b.CuDNN == "" {
			b.CuDNN = firstParts(c.Version, 3)
		}
	}

	for _, result := range image.Results {
		b.Support = withResult(b.Support, cpu, result)
		b.Features = slices.Compact(slices.Sorted(slices.Values(append(b.Features, result.Features...))))
	}
}

// withResult adds a GPU to the row that has its verdict and driver, unless the GPU is of no use.
func withResult(rows []support, cpu string, result matrix.Result) []support {
	if result.Verdict.WorseThan(matrix.Partial) || result.Verdict == matrix.Unknown {
		return rows
	}

	row := support{CPU: cpu, Verdict: string(result.Verdict), Driver: result.MinDriver}
	i := slices.IndexFunc(rows, func(s support) bool {
		return s.CPU == row.CPU && s.Verdict == row.Verdict && s.Driver == row.Driver
	})
	if i < 0 {
		i, rows = len(rows), append(rows, row)
	}

	rows[i].GPUs = append(rows[i].GPUs, result.ComputeCapability)
	return rows
}

func firstParts(version string, count int) string {
	parts := strings.Split(version, ".")
	return strings.Join(parts[:min(count, len(parts))], ".")
}
