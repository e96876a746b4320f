// Package facts has the types in which package extract describes one file: a binary with
// its device code, or the record of an installed package.
//
// It imports nothing else of the project, so that an inventory, and whatever judges
// one, can use these types without linking the parsers.
package facts

// BinaryKind tells how a binary is used.
type BinaryKind string

// The kinds of file that can hold code for a GPU.
const (
	Library BinaryKind = "library"
	Program BinaryKind = "program"
	// Cubin is a file of device code alone: a cubin, a fatbin, or PTX as text.
	Cubin BinaryKind = "cubin"
	// Engine is a model that TensorRT has compiled.
	Engine BinaryKind = "engine"
)

// Sign shows that a file uses a GPU, whether or not its device code can be read.
type Sign string

// The signs.
const (
	// LaunchesKernels marks a file that names the driver's function for starting a kernel.
	LaunchesKernels Sign = "launches-kernels"
	// OpensDriver marks a program that only names the driver's library, or links to it.
	OpensDriver Sign = "opens-driver"
	// CodesVideo marks one that names the driver's library for NVENC or NVDEC.
	CodesVideo Sign = "codes-video"
	// BundlesCUDA marks PyInstaller's one file, if it has a CUDA library in it.
	BundlesCUDA Sign = "bundles-cuda"
)

// ArchiveMark follows an archive's name in the path of a file in it, as in /app/ops.jar!/linux/libops.so.
const ArchiveMark = "!"

// Binary is what one ELF file holds, or one file of device code.
type Binary struct {
	Kind    BinaryKind `json:"kind,omitempty"`
	CPU     string     `json:"cpu,omitempty"`
	SOName  string     `json:"soname,omitempty"`
	Needed  []string   `json:"needed,omitempty"`
	RPath   []string   `json:"rpath,omitempty"`
	RunPath []string   `json:"runpath,omitempty"`
	// Interpreter is the dynamic loader that a program asks for, such as /lib64/ld-linux-x86-64.so.2.
	Interpreter string `json:"interpreter,omitempty"`
	// ExecutableStack is set if the file asks for one.
	ExecutableStack bool `json:"executable_stack,omitempty"`
	// Mentions lists NVIDIA libraries named in the file but not linked, which
	// it may open at run time.
	Mentions []string      `json:"mentions,omitempty"`
	Fatbins  []FatbinGroup `json:"fatbins,omitempty"`
	// BareCode is the PTX as text and the cubins that lie outside any fatbin, summed in the same way.
	BareCode []FatbinGroup `json:"bare_code,omitempty"`
	Sign     Sign          `json:"sign,omitempty"`
	// BuiltOn is the capability of an Engine's GPU times ten, or 0 if its layout is not known.
	BuiltOn int `json:"built_on,omitempty"`
	// Cubins counts the cubins per target in .nv_fatbin, stubs included, as
	// cuobjdump lists them.
	Cubins map[string]int `json:"cubins,omitempty"`
	// Toolkit is the CUDA release that compiled the device code or, for ptxas
	// and NVVM, that the file belongs to.
	Toolkit string `json:"toolkit,omitempty"`
	// Release is the one that a library states of itself. Only cuDNN's is read.
	Release string `json:"release,omitempty"`
	// ForNumPy1 marks a Python module that cannot use the C API of NumPy 2.
	ForNumPy1 bool `json:"for_numpy1,omitempty"`
	// ArchList is what torch.cuda.get_arch_list() returns.
	ArchList []string `json:"arch_list,omitempty"`
	// HIP marks device code for AMD GPUs.
	HIP    bool           `json:"hip,omitempty"`
	Compat *ForwardCompat `json:"compat,omitempty"`
	// Damage says why the other fields may be incomplete.
	Damage string `json:"damage,omitempty"`
}

// FatbinGroup sums the fatbins of one file that hold kernels for the same
// targets. Stubs and linker input are left out.
type FatbinGroup struct {
	Targets []Target `json:"targets"`
	// PTXISA is the PTX version, which decides the driver that can compile it.
	PTXISA  string `json:"ptx_isa,omitempty"`
	Count   int    `json:"count"`
	Bytes   int64  `json:"bytes"`
	Largest int64  `json:"largest"`
	// Zstd marks payloads in the compression that only newer drivers read.
	Zstd bool `json:"zstd,omitempty"`
	// Library names the library of NVIDIA's, linked in statically, that these
	// fatbins come from, such as "nccl". It is empty for the file's own.
	Library string `json:"library,omitempty"`
}

// ForwardCompat is the note in cuda-compat's libcuda.
type ForwardCompat struct {
	CUDA string `json:"cuda"`
	// Branches are the host driver branches that it can run on.
	Branches []int `json:"branches,omitempty"`
	// Brands are NVML's brand numbers of the cards that it accepts.
	Brands []int `json:"brands,omitempty"`
}
