package fit

import (
	"fmt"
	"slices"

	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// IsFastPath is true of fatbins that have only targets such as sm_90a and sm_100f. Those use one
// generation's own instructions, so the software picks them by the GPU.
func IsFastPath(group inventory.FatbinGroup) bool {
	return !slices.ContainsFunc(group.Targets, func(target inventory.Target) bool { return target.Suffix == "" })
}

// Together is File for software of which nothing is known. There one set of targets that has most of the
// file's fatbins and most of its code must fit, so that a broad helper does not hide six objects for sm_86.
// Fast paths are left out of that count. A file that has some kernels for this generation alone was
// made with it in mind, and is spared.
func (d Device) Together(file *inventory.File) Result {
	file = d.withoutOtherFastPaths(OwnCode(file, false))

	result := d.File(file, false)
	if slices.ContainsFunc(file.Fatbins, d.isMadeForGeneration) {
		return result
	}
	for _, group := range Bulk(file) {
		if ofBulk := d.group(group, false); ofBulk.Verdict.WorseThan(result.Verdict) {
			result = ofBulk
		}
	}
	return result
}

func (d Device) withoutOtherFastPaths(file *inventory.File) *inventory.File {
	rest := *file
	rest.Fatbins = slices.DeleteFunc(slices.Clone(file.Fatbins), func(group inventory.FatbinGroup) bool {
		cubin, ptx := Closest(d.Platform, group.Targets, d.GPU)
		return IsFastPath(group) && cubin.Arch == 0 && ptx.Arch == 0
	})
	return &rest
}

// isMadeForGeneration is true of fatbins that serve this GPU, and have no target of another generation.
func (d Device) isMadeForGeneration(group inventory.FatbinGroup) bool {
	cubin, _ := Closest(d.Platform, group.Targets, d.GPU)
	isOfOther := func(target inventory.Target) bool { return target.Arch/10 != d.GPU.Arch()/10 }
	return cubin.Arch != 0 && !slices.ContainsFunc(group.Targets, isOfOther)
}

// Bulk returns the groups with the targets that most of a file's general fatbins and code have, if any do.
// Code is counted for one target, since a helper for eight GPUs has each kernel eight times.
func Bulk(file *inventory.File) []inventory.FatbinGroup {
	type share struct {
		groups       []inventory.FatbinGroup
		count, bytes int64
	}
	var total share
	byTargets := map[string]*share{}

	for _, group := range file.Fatbins {
		if IsFastPath(group) {
			continue
		}

		key := fmt.Sprint(group.Targets)
		if byTargets[key] == nil {
			byTargets[key] = &share{}
		}
		for _, s := range []*share{&total, byTargets[key]} {
			s.groups = append(s.groups, group)
			s.count += int64(group.Count)
			s.bytes += group.Bytes / int64(len(group.Targets))
		}
	}

	for _, s := range byTargets {
		if s.count > total.count/2 && s.bytes > total.bytes/2 {
			return s.groups
		}
	}
	return nil
}
