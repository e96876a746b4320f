name: curand
title: cuRAND
role: library
need: feature
serves: random numbers
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: ["libcurand{.,-}*so*"]
  packages: [nvidia-curand*, libcurand*]
static:
  kernels: ['gen_(sequenced|quasi)\w*curand', 'MT19937_kernel\w*curand', 'generate_seed_pseudo\w*curand']
  all_named: true
  source: measured on conda-forge's libcurand-static 10.3.9, and the cuRAND wheels of tensorflow 2.16.1 and torch 2.8.0
# Its own number does not tell: 10.3.0 came with CUDA 11.8, and the rest of 10.3 with CUDA 12.
versions:
  - {of: cuda, from: {function: cubins}}
install:
  conda: libcurand
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[curand]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=11", requirement: "nvidia-curand-cu{major}", folder: nvidia/curand/lib}

examples:
  - version: "10.3.9.90"
    files: {libcurand.so.10: sm_80}
    verdicts: {V100: partial no-kernel, A100: runs}
