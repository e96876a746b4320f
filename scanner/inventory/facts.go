package inventory

import "github.com/gpucompat/gpucompat/extract/facts"

// The parts of an inventory that come from single files. Package facts describes them.
type (
	// Binary is what one ELF file holds.
	Binary = facts.Binary
	// BinaryKind tells how an ELF file is used.
	BinaryKind = facts.BinaryKind
	// FatbinGroup sums the fatbins of one file that hold kernels for the same targets.
	FatbinGroup = facts.FatbinGroup
	// ForwardCompat is the note in cuda-compat's libcuda.
	ForwardCompat = facts.ForwardCompat
	// Sign shows that a file uses a GPU, whether or not its device code can be read.
	Sign = facts.Sign
	// Target is what device code was compiled for, such as sm_80 or compute_90a.
	Target = facts.Target
	// Package is an installed Python, conda or Debian package.
	Package = facts.Package
	// Bound is what another package requires of one.
	Bound = facts.Bound
)

// The kinds of Binary.
const (
	Library = facts.Library
	Program = facts.Program
	Cubin   = facts.Cubin
	Engine  = facts.Engine
)

// The signs of GPU use.
const (
	LaunchesKernels = facts.LaunchesKernels
	OpensDriver     = facts.OpensDriver
	CodesVideo      = facts.CodesVideo
	BundlesCUDA     = facts.BundlesCUDA
)

// ArchiveMark follows an archive's name in the path of a file in it, as in /app/ops.jar!/linux/libops.so.
const ArchiveMark = facts.ArchiveMark

// ParseTarget reads nvcc's spelling of a target.
func ParseTarget(text string) (Target, error) { return facts.ParseTarget(text) }

// RelevantVariable reports whether a variable bears on GPUs. An inventory has the value of no other.
func RelevantVariable(name string) bool { return facts.RelevantVariable(name) }
