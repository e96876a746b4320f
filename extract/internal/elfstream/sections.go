package elfstream

import (
	"cmp"
	"debug/elf"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// maxPadding is the largest gap between two fatbins of .nv_fatbin that
// alignment explains.
const maxPadding = 255

type span struct{ offset, size uint64 }

func (s span) holds(offset int64) bool {
	return uint64(offset) >= s.offset && uint64(offset)-s.offset < s.size
}

// fatbinSections returns the sections whose names end in "fatbin".
func (f *file) fatbinSections() map[string]span {
	l := &f.layout
	sections := map[string]span{}
	if !l.sectionHeaders.complete() || (l.sectionNames+1)*sectionHeaderSize > len(l.sectionHeaders.data) {
		return sections
	}
	names := le.Uint64(l.sectionHeaders.data[l.sectionNames*sectionHeaderSize+24:])
	for h := range slices.Chunk(l.sectionHeaders.data, sectionHeaderSize) {
		if name := f.strings.at(names + uint64(le.Uint32(h))); name != "" && elf.SectionType(le.Uint32(h[4:])) != elf.SHT_NOBITS {
			sections[name] = span{le.Uint64(h[24:]), le.Uint64(h[32:])}
		}
	}
	return sections
}

// attributeFatbins sums the fatbins, now that the section headers say which of
// them are only linker input.
func (f *file) attributeFatbins() {
	sections := f.fatbinSections()
	linked, relocatable := sections[".nv_fatbin"], sections["__nv_relfatbin"]
	f.binary.HIP = sections[".hip_fatbin"].size > 0
	for _, offset := range f.brokenFatbins {
		if !relocatable.holds(offset) {
			// This is said even after another fault: it shows that the file had device code.
			f.binary.Damage = strings.TrimPrefix(fmt.Sprintf("%s; the entries of its fatbin at %#x do not add up", f.binary.Damage, offset), "; ")
			break
		}
	}
	f.checkCovered(linked)

	sums := map[*shape]*inventory.FatbinGroup{}
	cubins, toolkits := map[string]int{}, map[int]int{}
	for _, found := range f.fatbins {
		if relocatable.holds(found.offset) {
			continue
		}
		if found.toolkit != 0 {
			toolkits[found.toolkit]++
		}
		for target, count := range found.shape.entries {
			if !target.PTX && linked.holds(found.offset) {
				cubins[target.String()] += count
			}
		}
		if !found.shape.kernels {
			continue
		}
		if sums[found.shape] == nil {
			sums[found.shape] = found.shape.group()
		}
		sum := sums[found.shape]
		sum.Count, sum.Bytes, sum.Largest = sum.Count+1, sum.Bytes+found.size, max(sum.Largest, found.size)
	}
	for _, key := range slices.Sorted(maps.Keys(f.shapes)) {
		if sum := sums[f.shapes[key]]; sum != nil {
			f.binary.Fatbins = append(f.binary.Fatbins, *sum)
		}
	}
	slices.SortStableFunc(f.binary.Fatbins, func(a, b inventory.FatbinGroup) int { return cmp.Compare(b.Bytes, a.Bytes) })
	if len(cubins) > 0 {
		f.binary.Cubins = cubins
	}
	f.binary.Toolkit = releaseText(commonest(toolkits))
}

// checkCovered notices a fatbin whose header is too broken to be found.
func (f *file) checkCovered(section span) {
	next := section.offset
	for _, found := range f.fatbins {
		if !section.holds(found.offset) {
			continue
		}
		if uint64(found.offset)-next > maxPadding {
			break
		}
		next = uint64(found.offset + found.size)
	}
	if next-section.offset+maxPadding < section.size {
		f.damaged("its .nv_fatbin section has no valid fatbin at %#x", next)
	}
}

func (s *shape) group() *inventory.FatbinGroup {
	group := &inventory.FatbinGroup{Targets: s.targets(), Zstd: s.zstd}
	if s.isa[0] != 0 {
		group.PTXISA = fmt.Sprintf("%d.%d", s.isa[0], s.isa[1])
	}
	return group
}

// commonest outvotes the prebuilt cubins of other toolkits that a library can
// embed. A tie goes to the newer release.
func commonest(counts map[int]int) (best int) {
	for value, count := range counts {
		if count > counts[best] || count == counts[best] && value > best {
			best = value
		}
	}
	return best
}
