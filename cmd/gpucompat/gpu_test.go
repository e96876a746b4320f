package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gpucompat/gpucompat/matrix"
)

const launcherSource = `#include <cstdio>
__global__ void mark(int *x) { *x = 42; }
int main() {
  int *x = nullptr, got = 0;
  cudaError_t error = cudaMalloc(&x, sizeof got);
  if (!error) { mark<<<1, 1>>>(x); error = cudaGetLastError(); }
  if (!error) error = cudaMemcpy(&got, x, sizeof got, cudaMemcpyDeviceToHost);
  printf("%s\n", cudaGetErrorName(error));
  return got != 42;
}`

func needGPU(t *testing.T) {
	if os.Getenv("GPUCOMPAT_GPU_TEST") == "" {
		t.Skip("set GPUCOMPAT_GPU_TEST=1 on a machine with one kind of GPU, nvcc and PyTorch")
	}
}

func TestGPUDoesAsPredicted(t *testing.T) {
	needGPU(t)
	source, built := tempFile(t, "launch.cu", launcherSource), 0
	for _, arch := range strings.Fields("52 61 70 75 80 86 87 89 90 90a 100 100a 100f 103 120 120a 120f 121") {
		for _, target := range []string{"sm_" + arch, "compute_" + arch} {
			dir := t.TempDir()
			if script(t, dir, "sh", fmt.Sprintf("nvcc -gencode=arch=compute_%s,code=%s %s -o launch", arch, target, source)).code != 0 {
				t.Logf("this nvcc does not build %s", target)
				continue
			}
			built++
			actual, launch := matrix.Fails, script(t, dir, "sh", "./launch", "CUDA_CACHE_DISABLE=1")
			if script(t, dir, "sh", "./launch", "CUDA_CACHE_DISABLE=1", "CUDA_DISABLE_PTX_JIT=1").code == 0 {
				actual = matrix.Runs
			} else if launch.code == 0 {
				actual = matrix.JIT
			}
			predicted := gpucompat(t, "scan", "dir:"+dir, "--gpu", "local", "-o", "json").wants(0).report().Images[0].Results[0]
			if t.Logf("%s: %s, %s", target, actual, strings.TrimSpace(launch.all)); predicted.Verdict != actual {
				t.Errorf("%s: predicted %s (%s)", target, predicted.Verdict, predicted.Summary)
			}
		}
	}
	if built == 0 {
		t.Error("nvcc built nothing")
	}
}

func TestGPUPyTorchDeclaresWhatIsRead(t *testing.T) {
	needGPU(t)
	said := script(t, "", "sh", `python3 -W ignore -c 'import torch; print(torch.__path__[0], *torch.cuda.get_arch_list())'`).wants(0)
	folder, want, _ := strings.Cut(strings.TrimSpace(said.stdout), " ")
	root := filepath.Dir(folder)
	// conda keeps the libraries outside site-packages.
	if _, err := os.Stat(filepath.Join(root, "../../../conda-meta")); err == nil {
		root = filepath.Join(root, "../../..")
	}
	torch := gpucompat(t, "scan", "dir:"+root, "--gpu", "local", "-o", "json").wants(0).report().Images[0].Components[0]
	if got := strings.Trim(fmt.Sprint(torch.DeclaredTargets), "[]"); got != want || want == "" {
		t.Errorf("read %q from %s; PyTorch says %q", got, torch.Name, want)
	}
}
