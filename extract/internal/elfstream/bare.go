package elfstream

import (
	"bytes"
	"cmp"
	"debug/elf"
	"regexp"
	"slices"
	"strconv"

	"github.com/gpucompat/gpucompat/extract/facts"
)

// Bare code is PTX as text, or a cubin, that lies in a file outside any fatbin. A program hands it to
// the driver itself, as candle does with the PTX that Rust's include_str! has put among its constants.

const (
	// maxBareHits bounds the places of one file that are examined. The most seen is some thousands.
	maxBareHits = 50_000
	// maxDirective is how much is read of the directives that start a module, and of a kernel's name.
	maxDirective = 1024
)

var (
	ptxStart     = needle{text: ".version", anchor: 1}
	ptxEntry     = needle{text: ".entry", anchor: 5}
	ptxParameter = needle{text: "ld.param", anchor: 3}
	cubinStart   = needle{text: Magic + "\x02\x01\x01", anchor: 0}

	// A compiler's template has no numbers here, as in ".version %d.%d", and its messages have only a .target.
	ptxHeader  = regexp.MustCompile(`^\.version\s+(\d\d?)\.(\d\d?)\s*(?://.*\s+)*\.target\s+(sm_\d+[af]?)[\s,./]`)
	kernelName = regexp.MustCompile(`^\.entry\s+([\w$]+)\s*(\(|$)`)
)

// ptxModule is the text from one .version to the next, or to the end of its string.
type ptxModule struct {
	target facts.Target
	isa    ptxVersion
	size   int64
	// kernel is the name of its first kernel.
	kernel string
	// readsParameter is false of the empty kernels with which OptiX programs and profilers fill a slot.
	readsParameter bool
}

// bareCode collects a file's bare code as the window passes over it.
type bareCode struct {
	modules []*ptxModule
	// open is the module whose text goes on at the window's position.
	open   *ptxModule
	cubins facts.FatbinGroup
	hits   int
}

// collect looks at data[from:to], and at what follows a match that starts there.
func (b *bareCode) collect(data []byte, from, to int) {
	b.findPTX(data, from, to)
	b.findCubins(data, from, to)
}

func (b *bareCode) findPTX(data []byte, from, to int) {
	for next := from; b.hits < maxBareHits; b.hits++ {
		hit := ptxStart.index(data, next, to)
		if hit < 0 {
			break
		}

		next = hit + 1
		if module := parsePTXHeader(directiveAt(data, hit)); module != nil {
			b.extend(data, from, hit)
			b.modules, b.open, from = append(b.modules, module), module, hit
		}
	}
	b.extend(data, from, to)
}

func directiveAt(data []byte, index int) []byte {
	return data[index:min(index+maxDirective, len(data))]
}

func parsePTXHeader(text []byte) *ptxModule {
	match := ptxHeader.FindSubmatch(text)
	if match == nil {
		return nil
	}
	target, err := facts.ParseTarget(string(match[3]))
	if err != nil {
		return nil
	}
	target.PTX = true

	// The pattern admits only two digits each.
	major, _ := strconv.Atoi(string(match[1]))
	minor, _ := strconv.Atoi(string(match[2]))
	return &ptxModule{target: target, isa: ptxVersion{major: uint16(major), minor: uint16(minor)}}
}

// extend adds data[from:to] to the open module, as far as its text goes.
func (b *bareCode) extend(data []byte, from, to int) {
	module := b.open
	if module == nil {
		return
	}
	if end := bytes.IndexByte(data[from:to], 0); end >= 0 {
		to, b.open = from+end, nil
	}

	module.size += int64(to - from)
	module.readsParameter = module.readsParameter || ptxParameter.index(data, from, to) >= 0
	for ; module.kernel == "" && b.hits < maxBareHits; b.hits++ {
		hit := ptxEntry.index(data, from, to)
		if hit < 0 {
			break
		}
		if match := kernelName.FindSubmatch(directiveAt(data, hit)); match != nil {
			module.kernel = string(match[1])
		}
		from = hit + 1
	}
}

// findCubins counts all cubins as one set, since a program picks among them by the GPU.
func (b *bareCode) findCubins(data []byte, from, to int) {
	for ; b.hits < maxBareHits; b.hits++ {
		hit := cubinStart.index(data, from, min(to, len(data)-elfHeaderSize))
		if hit < 0 {
			return
		}
		from = hit + 1

		header := parseFileHeader(data[hit:])
		target := cubinTarget(header)
		if header.machine != elf.EM_CUDA || !header.loadable() || !plausibleArch(target.Arch) {
			continue
		}
		if !slices.Contains(b.cubins.Targets, target) {
			b.cubins.Targets = append(b.cubins.Targets, target)
		}
		b.cubins.Count++
		b.cubins.Bytes += int64(min(header.sectionTable.offset, maxProbeSize))
	}
}

// groups sums the code like fatbins. Modules with the same first kernel are one source that was compiled
// for several targets, and so count as one fatbin. Each set of targets is then one group.
func (b *bareCode) groups() []facts.FatbinGroup {
	var sources []*fatbin
	byKernel := map[string]*fatbin{}
	for _, module := range b.modules {
		if module.kernel == "" || !module.readsParameter {
			continue
		}

		source := byKernel[module.kernel]
		if source == nil {
			source = &fatbin{shape: &shape{entries: map[facts.Target]int{}, isa: module.isa}}
			sources, byKernel[module.kernel] = append(sources, source), source
		}
		// An older driver is handed the variant that it can compile.
		if source.shape.isa.newerThan(module.isa) {
			source.shape.isa = module.isa
		}
		if len(source.shape.entries) < maxTargets {
			source.shape.entries[module.target] = 1
		}
		source.size += module.size
	}

	var groups []facts.FatbinGroup
	positions := map[string]int{}
	for _, source := range sources {
		key := string(source.shape.key())
		if _, isKnown := positions[key]; !isKnown {
			positions[key] = len(groups)
			groups = append(groups, newGroup(source.shape, ""))
		}
		count(&groups[positions[key]], source.size)
	}

	if b.cubins.Count > 0 {
		slices.SortFunc(b.cubins.Targets, facts.Target.Compare)
		groups = append(groups, b.cubins)
	}
	slices.SortStableFunc(groups, func(a, b facts.FatbinGroup) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return groups
}
