package builds_test

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gpucompat/gpucompat/matrix/internal/builds"
	"github.com/gpucompat/gpucompat/matrix/internal/finding"
	"github.com/gpucompat/gpucompat/matrix/internal/host"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/version"
)

var catalogue = builds.Embedded()

func TestEveryBuildIsComplete(t *testing.T) {
	for _, b := range catalogue.Builds {
		isComplete := len(b.CUDA) == 2 && len(b.Specs) > 0 && !b.Pythons.IsZero() && b.Source != "" && (b.Declared || b.Python != "")
		if !isComplete || knowledge.Embedded().Named(b.Package) == nil {
			t.Errorf("%s is incomplete: %+v", b.Command(), b)
		}

		for _, support := range b.Support {
			if support.Driver.IsZero() || !support.Verdict.UsesGPU() {
				t.Errorf("%s has %+v", b.Command(), support)
			}
		}
	}
}

func TestTheCatalogueReachesFarEnough(t *testing.T) {
	releases := map[string][]string{}
	for _, b := range catalogue.Builds {
		if !b.Declared {
			releases[b.Package] = slices.Compact(append(releases[b.Package], b.Version.String()))
		}
	}

	for _, name := range []string{"pytorch", "tensorflow", "jax", "onnxruntime"} {
		if len(releases[name]) < 8 {
			t.Errorf("%s has only %v", name, releases[name])
		}
	}
	for minor := 1; minor <= version.Parse(releases["pytorch"][0]).Part(1); minor++ {
		if !slices.Contains(releases["pytorch"], version.Of(2, minor, 0).String()) {
			t.Errorf("PyTorch 2.%d.0 is missing", minor)
		}
	}
}

// randomHosts has real cards, with their newest driver or some other.
func randomHosts(random *rand.Rand) []builds.Host {
	data := knowledge.Embedded()
	drivers := []string{"", "", "", "470.256.02", "535.183.01", "550", "570.172.08", "580.95.05"}

	hosts := make([]builds.Host, 1+random.IntN(6))
	for i := range hosts {
		card := data.Cards[random.IntN(len(data.Cards))]
		driver := version.Parse(drivers[random.IntN(len(drivers))])

		hosts[i] = builds.Host{
			CPU:    []string{"amd64", "amd64", "amd64", "arm64"}[random.IntN(4)],
			GPU:    card.Capability,
			Driver: host.Host{Card: card}.WithDriver(&data.Platform, driver).Driver,
		}
	}
	return hosts
}

func randomPackage(random *rand.Rand) []*builds.Build {
	names := catalogue.Packages()
	return catalogue.Of(names[random.IntN(len(names))], nil)
}

// runsOn has a bit for each host.
func runsOn(b *builds.Build, hosts []builds.Host) uint {
	var set uint
	for i, h := range hosts {
		if b.On(h) == finding.Runs {
			set |= 1 << i
		}
	}
	return set
}

// fewestByTrial grows every union of the builds' sets until one has all that can be had.
func fewestByTrial(all []*builds.Build, hosts []builds.Host) (count int, servable uint) {
	for _, b := range all {
		servable |= runsOn(b, hosts)
	}

	for unions := []uint{0}; !slices.Contains(unions, servable); count++ {
		var grown []uint
		for _, b := range all {
			set := runsOn(b, hosts)
			for _, union := range unions {
				grown = append(grown, union|set)
			}
		}
		unions = slices.Compact(slices.Sorted(slices.Values(grown)))
	}
	return count, servable
}

func TestCoverTakesTheFewestAndNewest(t *testing.T) {
	splits := 0
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 0))
		all, hosts := randomPackage(random), randomHosts(random)

		chosen, unserved := builds.Cover(all, len(hosts), func(b *builds.Build, host int) bool {
			return b.On(hosts[host]) == finding.Runs
		})

		var covered uint
		for _, assignment := range chosen {
			for _, pool := range assignment.Pools {
				covered |= 1 << pool & runsOn(assignment.Option, hosts)
			}
		}
		fewest, servable := fewestByTrial(all, hosts)
		if len(chosen) != fewest || covered != servable || len(unserved) != len(hosts)-bits.OnesCount(servable) {
			t.Fatalf("seed %d: %d builds cover %b, but %d can cover %b", seed, len(chosen), covered, fewest, servable)
		}

		for _, other := range all {
			isNewer := fewest == 1 && other.Version.Compare(chosen[0].Option.Version) > 0
			if isNewer && runsOn(other, hosts) == servable {
				t.Fatalf("seed %d: got %s, but %s is newer", seed, chosen[0].Option.Command(), other.Command())
			}
		}
		if fewest > 1 {
			splits++
		}
	}

	if splits < 20 {
		t.Errorf("only %d sites need several builds", splits)
	}
}

// choose advises the owner of a build, in an environment with nothing else.
func choose(all []*builds.Build, current *builds.Build, hosts []builds.Host, python version.Version) *builds.Choice {
	setup := &builds.Setup{
		Framework: knowledge.Embedded().Named(current.Package),
		Manager:   current.Manager, Version: current.Version, CUDA: current.CUDA, CuDNN: current.CuDNN, Python: python,
	}

	var today []builds.Standing
	var pools [][]int
	for i, h := range hosts {
		today, pools = append(today, builds.Standing{Host: h, Verdict: current.On(h)}), append(pools, []int{i})
	}
	return builds.Choose(catalogue.Changes(all, setup, today), setup, today, pools)
}

// A user makes each image as advised, and scans it for its clusters.
func TestFollowingAdviceLeavesNothingToAdvise(t *testing.T) {
	changes, splits := 0, 0
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		all, hosts := randomPackage(random), randomHosts(random)
		current := all[random.IntN(len(all))]
		python := current.Pythons.Bounds()[0]

		choice := choose(all, current, hosts, python)
		for _, image := range choice.Images {
			build := image.Option.Build
			if build == nil {
				continue
			}
			if build.Manager != current.Manager || !build.Pythons.Contains(python) {
				t.Fatalf("seed %d: %s does not fit %s with Python %s", seed, build.Command(), current.Command(), python)
			}

			var own []builds.Host
			for _, i := range image.Pools {
				if own = append(own, hosts[i]); build.On(hosts[i]).WorseThan(current.On(hosts[i])) {
					t.Fatalf("seed %d: %s makes host %d worse", seed, build.Command(), i)
				}
			}

			again := choose(all, build, own, python)
			for i := range own {
				if next := again.For(i).Option.Build; next != nil {
					t.Fatalf("seed %d: after %s comes %s", seed, build.Command(), next.Command())
				}
			}
			changes++
		}
		splits += min(len(choice.Images), 2) / 2
	}

	if changes < 100 || splits < 10 {
		t.Errorf("only %d changes and %d splits were tried", changes, splits)
	}
}

func TestEveryRecentPyTorchHasItsCompanions(t *testing.T) {
	for _, b := range catalogue.Of("pytorch", nil) {
		var names []string
		for _, c := range b.Companions {
			names = append(names, c.Name)
		}
		if b.Source == "measured on PyPI" && (!slices.Contains(names, "torchvision") || !slices.Contains(names, "torchaudio")) {
			t.Errorf("%s has only %v", b.Command(), names)
		}
	}
}
