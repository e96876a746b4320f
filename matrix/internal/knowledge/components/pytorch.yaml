name: pytorch
title: PyTorch
role: framework
source: https://github.com/pytorch/pytorch .ci/manywheel/build_cuda.sh, torch/__init__.py

recognise:
  files: [libtorch.so, libtorch_cpu.so, libtorch_cuda*.so, libtorch_python.so, libtorch_global_deps.so,
    libtorch_hip.so, libtorch_xpu.so, libtorch_nvshmem.so, libc10_*.so, libcaffe2_nvrtc.so]
  packages: [torch, pytorch, libtorch, python3-torch*]
  module: torch
files:
  - {match: [libtorch_cuda.so, libtorch_cuda_cu.so, libtorch_cuda_cpp.so], is: core}
  - {match: [libtorch_global_deps.so], is: global}
  - {match: [libtorch_global_deps.so, libtorch.so, libtorch_python.so, libtorch_cpu.so], is: imported}
  # It can hold the three small fatbins of a statically linked CUPTI.
  - {match: [libtorch_cpu.so], need: peripheral}
  - {match: [libtorch_cuda_linalg.so], need: feature, serves: torch.linalg}
  - {match: [libcaffe2_nvrtc.so], need: feature, serves: kernels compiled at run time}
searches:
  - {folders: [nvidia/*/lib]}
uses:
  - {library: cuda, how: preload}
  - {library: cublas, how: preload}
  - {library: cudnn, how: preload, at_least: built-against, symptom: cuDNN version incompatibility}
  - {library: nccl, how: preload}
  - {library: cufft, how: preload}
  - {library: nvrtc, how: preload, late: "<2.6"}
versions:
  - {of: self, from: {file: torch/version.py, key: __version__}}
  - {of: cuda, from: {file: torch/version.py, key: cuda}}
  - {of: amd, from: {file: torch/version.py, key: hip}}
  - {of: intel, from: {file: torch/version.py, key: xpu}}
  - {of: cudnn, from: {function: pin}}
claims:
  tag: '(?:^|[-_.])(?:py)?torch-?(\d\.\d+(?:\.\d+)?)'
  variables: [PYTORCH_VERSION]
  labels: [com.nvidia.pytorch.version]
symbols: [c10, c10d, at, torch, caffe2, aoti, THP, THPVariable]

advice:
  arch_variable: TORCH_CUDA_ARCH_LIST
  no_kernel:
    # The published builds for CUDA 11 start at sm_37, which a K40 cannot run. 2.7 is the last for CUDA 11.
    - {gpus: "<5.0", text: 'Build PyTorch 2.7 or older from source, with CUDA 11 and TORCH_CUDA_ARCH_LIST="{arch_list}".'}
    - {text: 'Build PyTorch from source with TORCH_CUDA_ARCH_LIST="{arch_list}".'}
  cpu_build:
    text: Install the CUDA build of PyTorch, and do so last, so that no other package replaces it.
    symptom: torch.cuda.is_available() is False

needs:
  - working: triton
    versions: ">=2.13"
    gpus: ">=7.0"
    unless: [TORCH_DISABLE_NATIVE_JIT]
    need: feature
    serves: the eager calls that go to Triton, such as the bmm of rotary embeddings
    source: torch/_native/ops/bmm_outer_product of 2.13.0 and 2.14.0
  - package: numpy
    range: "<2"
    versions: "<2.3"
    need: feature
    serves: all that passes arrays to and from NumPy
    symptom: "RuntimeError: Numpy is not available"
    source: measured on 2.2.2 and 2.3.0, each with NumPy 2.0.1

examples:
  - version: "2.8.0"
    files: {torch/lib/libtorch_cuda.so: sm_70 sm_80, torch/lib/libtorch_cuda_linalg.so: sm_80}
    verdicts: {P100: fails no-kernel no-kernel, V100: partial no-kernel, A100: runs}
  - version: "2.8.0+cpu"
    files: {torch/lib/libtorch_cpu.so: ""}
    verdicts: {A100: cpu-only cpu-build}
