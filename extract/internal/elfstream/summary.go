package elfstream

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gpucompat/gpucompat/extract/facts"
)

// maxPadding is the largest gap between two fatbins of .nv_fatbin that
// alignment explains.
const maxPadding = 255

// summarizeFatbins sums the fatbins, now that the section headers say which of
// them are only linker input.
func (f *file) summarizeFatbins() {
	sections := f.sectionsByName()
	linked := sections[".nv_fatbin"]
	linkerInput := sections["__nv_relfatbin"]
	f.binary.HIP = sections[".hip_fatbin"].size > 0

	f.reportBrokenFatbin(linkerInput)
	f.reportGap(linked)

	f.fatbins = slices.DeleteFunc(f.fatbins, func(found fatbin) bool { return linkerInput.holds(found.offset) })
	f.attributeFatbins(linked)
	f.binary.Fatbins = f.fatbinGroups()
	f.binary.Cubins = f.countCubins(linked)
	f.binary.Toolkit = f.commonestToolkit().String()
}

// reportBrokenFatbin names the first one that the driver would load.
func (f *file) reportBrokenFatbin(linkerInput span) {
	i := slices.IndexFunc(f.brokenFatbins, func(offset int64) bool { return !linkerInput.holds(offset) })
	if i < 0 {
		return
	}

	// This is said even after another fault: it shows that the file had device code.
	if f.binary.Damage != "" {
		f.binary.Damage += "; "
	}
	f.binary.Damage += fmt.Sprintf("the entries of its fatbin at %#x do not add up", f.brokenFatbins[i])
	f.hasDamagedFatbin = true
}

// reportGap notices a fatbin whose header is too broken to be found, by the
// gap that it leaves in its section.
func (f *file) reportGap(linked span) {
	next := linked.offset
	for _, found := range f.fatbins {
		if !linked.holds(found.offset) {
			continue
		}
		if uint64(found.offset)-next > maxPadding {
			break
		}
		next = uint64(found.offset + found.size)
	}

	covered := next - linked.offset
	if covered+maxPadding < linked.size {
		f.damagedFatbin("its .nv_fatbin section has no valid fatbin at %#x", next)
	}
}

// fatbinGroups sums the fatbins with kernels by shape and library, the most bytes first.
func (f *file) fatbinGroups() []facts.FatbinGroup {
	byShape := map[*shape][]facts.FatbinGroup{}
	for _, found := range f.fatbins {
		if found.shape.kernels {
			byShape[found.shape] = addToGroups(byShape[found.shape], found)
		}
	}

	var groups []facts.FatbinGroup
	for _, key := range slices.Sorted(maps.Keys(f.shapes)) {
		groups = append(groups, byShape[f.shapes[key]]...)
	}
	slices.SortStableFunc(groups, func(a, b facts.FatbinGroup) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return groups
}

// addToGroups counts a fatbin among the groups of its shape, of which each library has one.
func addToGroups(groups []facts.FatbinGroup, found fatbin) []facts.FatbinGroup {
	library := ""
	if found.library != nil {
		library = found.library.name
	}

	i := slices.IndexFunc(groups, func(group facts.FatbinGroup) bool { return group.Library == library })
	if i < 0 {
		i = len(groups)
		groups = append(groups, newGroup(found.shape, library))
	}

	count(&groups[i], found.size)
	return groups
}

func count(group *facts.FatbinGroup, size int64) {
	group.Count++
	group.Bytes += size
	group.Largest = max(group.Largest, size)
}

func newGroup(s *shape, library string) facts.FatbinGroup {
	group := facts.FatbinGroup{Targets: s.targets(), Zstd: s.zstd, Library: library}
	if s.isa.major != 0 {
		group.PTXISA = fmt.Sprintf("%d.%d", s.isa.major, s.isa.minor)
	}
	return group
}

// countCubins counts a section's cubins per target, stubs too, as cuobjdump does.
func (f *file) countCubins(linked span) map[string]int {
	cubins := map[string]int{}
	for _, found := range f.fatbins {
		if !linked.holds(found.offset) {
			continue
		}
		for target, count := range found.shape.entries {
			if !target.PTX {
				cubins[target.String()] += count
			}
		}
	}

	if len(cubins) == 0 {
		return nil
	}
	return cubins
}

// commonestToolkit goes by majority, because a library can embed prebuilt
// cubins of other toolkits. A tie goes to the newer release.
func (f *file) commonestToolkit() cudaRelease {
	counts := map[cudaRelease]int{}
	for _, found := range f.fatbins {
		if found.toolkit != unknownRelease {
			counts[found.toolkit]++
		}
	}

	best := unknownRelease
	for _, release := range slices.Sorted(maps.Keys(counts)) {
		if counts[release] >= counts[best] {
			best = release
		}
	}
	return best
}
