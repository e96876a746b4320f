package startup

import (
	"regexp"
	"slices"

	"github.com/gpucompat/gpucompat/matrix/internal/fit"
	"github.com/gpucompat/gpucompat/matrix/internal/knowledge"
	"github.com/gpucompat/gpucompat/matrix/internal/stack"
	"github.com/gpucompat/gpucompat/scanner/inventory"
)

// A scan cannot see which of a package's files its code loads. The guesses in this file
// are the kinds of file that no job loads, so that their faults do no harm.

// FileFault is a fault that keeps one of the member's files from loading. The fault may
// be in the File itself, or in a library that it links to.
type FileFault struct {
	*subject
	*stack.Link
	File *inventory.File

	// isHelper is set if the File is in none of the member's parts.
	isHelper bool
	// isOneOfSeveral is set if its part has other files, of which one is enough.
	isOneOfSeveral bool
	// partLoads is set if any file of its part loads.
	partLoads bool
	// loads holds those of the member's files that were loaded with it, and lack nothing.
	loads map[*inventory.File]bool
}

// optionalHelper excuses a file without kernels. Many such files are optional, as torchaudio's binding to
// FFmpeg is. Two faults show that the whole package is built for something else: a missing symbol of PyTorch,
// and a missing GPU library in a package that has neither kernels nor another file that finds CUDA.
func optionalHelper(f FileFault) bool {
	if !f.isHelper || f.blamesFramework(f.Symbols) {
		return false
	}

	findsCUDA := func(file *inventory.File) bool { return f.loads[file] && f.stack.UsesCUDA(file) }
	return f.IsPlainFault() || f.member.HasKernels() || f.File.OnDemand || slices.ContainsFunc(f.member.Files, findsCUDA)
}

// bindingToAbsentFramework excuses a file that links to a framework which is not installed,
// such as a _tf_ops.so in a PyTorch image. The package must have kernels apart from it.
func bindingToAbsentFramework(f FileFault) bool {
	if f.IsPlainFault() || f.Known.Role != knowledge.Framework || len(f.Others) > 0 {
		return false
	}
	if f.member.Known.Role == knowledge.Framework {
		return false
	}

	isFrameworks := func(soname string) bool { return f.stack.KnownFile(soname) == f.Known }
	return slices.ContainsFunc(f.member.Files, func(other *inventory.File) bool {
		return other != f.File && stack.MayHaveKernels(other) && !slices.ContainsFunc(f.stack.Needed(other), isFrameworks)
	})
}

// testFile excuses a file such as ops/tests/_check.so.
func testFile(f FileFault) bool { return f.IsPlainFault() && f.isTest(f.File) }

var (
	testFolder      = regexp.MustCompile(`/(tests?|testing|examples?|benchmarks?)/`)
	buildTestFolder = regexp.MustCompile(`/build/(.*/)?tests?/`)
)

func (s *subject) isTest(file *inventory.File) bool {
	if s.member.Site != "" {
		return testFolder.MatchString(stack.Below(file.Path, s.member.Site))
	}

	// Outside Python, only a build's leftovers are. An image that has nothing else is there to run them.
	return len(s.env.Members) > 1 && buildTestFolder.MatchString(file.Path)
}

// moduleForAnotherPython excuses _C.cpython-310-x86_64-linux-gnu.so under Python 3.12. Some
// wheels hold modules for several Pythons. A check reports one that has none for this Python.
func moduleForAnotherPython(f FileFault) bool { return f.IsPlainFault() && f.isForOtherPython(f.File) }

var freeThreaded = regexp.MustCompile(`\.cpython-\d+t-`)

func (s *subject) isForOtherPython(file *inventory.File) bool {
	python := stack.PythonOf(file)
	return python != "" && s.env.Python != "" && (python != s.env.Python || freeThreaded.MatchString(file.Path))
}

// optionalPlugin excuses a library beside the main one, such as libmpi_plugin.so in an image
// without MPI. What it lacks must be wholly absent: a library that is only out of reach, or
// one that is there and lacks a symbol, shows a broken install.
func optionalPlugin(f FileFault) bool {
	isMain := f.File.Kind == inventory.Program || fit.DeviceBytes(f.File) >= f.member.MainBytes
	isInData := f.member.HasRuleFor(f.File) || f.member.Known.Recognise.Files.Match(f.File.Path)
	if isMain || isInData || stack.IsPythonModule(f.File) {
		return false
	}

	// Where attn_v1.so loads, attn_v2.so is not for something that is absent.
	if len(f.workingTwins()) > 0 {
		return false
	}

	if f.Symbols != nil {
		return f.Symbols.Copy == nil && f.Symbols.Unreadable == nil
	}
	return f.IsPlain && len(f.Elsewhere) == 0
}
