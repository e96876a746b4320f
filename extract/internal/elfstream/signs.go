package elfstream

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"

	"github.com/gpucompat/gpucompat/extract/facts"
)

// The driver's library, and its function that starts a kernel. They are sought as plain bytes, because
// the strings of Rust and Go do not end in a NUL.
var (
	driverLibrary  = needle{text: "libcuda.so", anchor: 6}
	launchFunction = needle{text: "cuLaunchKernel", anchor: 8}
)

// findSigns looks at the window's data[from:to]. Libraries are spared the search for the driver's name.
func (f *file) findSigns(from, to int) {
	if f.launchesKernels {
		return
	}

	data := f.window.data
	f.launchesKernels = launchFunction.index(data, from, to) >= 0
	if !f.namesDriver && (f.isExecutable || f.layout.hasSegment(elf.PT_INTERP)) {
		f.namesDriver = driverLibrary.index(data, from, to) >= 0
	}
}

// sign returns what shows that the file uses a GPU, whether or not it has device code.
func (f *file) sign() facts.Sign {
	isCodec := func(kept keptString) bool {
		return strings.HasPrefix(kept.text, "libnvidia-encode.so") || strings.HasPrefix(kept.text, "libnvcuvid.so")
	}

	switch {
	case f.bundlesCUDA():
		return facts.BundlesCUDA
	case slices.ContainsFunc(f.strings.kept, isCodec):
		return facts.CodesVideo
	case f.launchesKernels:
		return facts.LaunchesKernels
	case f.namesDriver:
		return facts.OpensDriver
	}
	return ""
}

// PyInstaller's archive ends with its table of contents and a cookie, which states that table's
// length as a big-endian number. See CArchiveReader in its archive/readers.py.
const (
	bundleCookie        = "MEI\x0c\x0b\x0a\x0b\x0e"
	bundleContentsField = 16
)

// bundledLibrary matches an entry such as nvidia/cublas/lib/libcublas.so.12 or libtorch_cuda.so.
var bundledLibrary = regexp.MustCompile(
	`lib(cu(dart|dnn|blas|fft|rand|solver|sparse)|nvrtc|nvinfer|nccl)[-\w]*\.so|[_-]cuda[-\w.]*\.so`)

// bundlesCUDA is true of PyInstaller's one file, if its table of contents lists a CUDA library. Only the
// section headers follow the cookie, so it is still in the window at the end of the pass.
func (f *file) bundlesCUDA() bool {
	w := &f.window
	tail := w.data[max(0, len(w.data)-margin):]
	at := bytes.LastIndex(tail, []byte(bundleCookie))
	if at < 0 || at+bundleContentsField+4 > len(tail) {
		return false
	}

	end := w.end() - int64(len(tail)-at)
	start := end - int64(binary.BigEndian.Uint32(tail[at+bundleContentsField:]))
	return slices.ContainsFunc(f.strings.kept, func(kept keptString) bool {
		return kept.offset >= start && kept.offset < end && bundledLibrary.MatchString(kept.text)
	})
}
