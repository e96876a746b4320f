name: cusparse
title: cuSPARSE
role: library
need: feature
serves: sparse matrices
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: ["libcusparse{.,-}*so*"]
  packages: [nvidia-cusparse*, libcusparse*]
static:
  kernels:
    - _ZN8cusparse
    - 'cusparseI(inclusive_scan|reduce)_'
    - cusparse_transpose_readWrite
    - convert_CooToCsr_kernel
    - convert_CsrToCoo_kernel
    - mv_W2orW4_core
  source: measured on torch 1.7.1, conda-forge's libcusparse-static 12.5.8, and the cuSPARSE wheel of torch 2.8.0
sonames:
  - {cuda: ">=12 <14", name: libcusparse.so.12}
  - {cuda: ">=10.1 <12", name: "libcusparse.so.{major}"}
symbols: [cusparse]
install:
  conda: libcusparse
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[cusparse]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=11", requirement: "nvidia-cusparse-cu{major}", folder: nvidia/cusparse/lib}

examples:
  - version: "12.5.8.93"
    files: {libcusparse.so.12: sm_80}
    verdicts: {V100: partial no-kernel, A100: runs}
