name: cusolver
title: cuSOLVER
role: library
need: feature
serves: matrix factorisations
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: ["libcusolver{.,-}*so*"]
  packages: [nvidia-cusolver*, libcusolver*]
static:
  kernels:
    - _ZN8cusolver
    - 'cusolver(_|Sp)[a-zA-Z0-9_]*[kK]ernel'
    - 'getrf_(wo_pivot_)?params_'
    - getrf2_swap_col
    - potrf_alg2_
    - sytrd_params
    - geqr2_alg2_domino
    - batch_parallel_jacobi
    - csrqr_leftLooking
  source: measured on conda-forge's libcusolver-static 11.7.3, and the cuSOLVER wheel of torch 2.8.0
sonames:
  - {cuda: "13", name: libcusolver.so.12}
  - {cuda: ">=11.1 <13", name: libcusolver.so.11}
  - {cuda: ">=10.1 <11.1", name: libcusolver.so.10}
symbols: [cusolver]
install:
  conda: libcusolver
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[cusolver]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=11", requirement: "nvidia-cusolver-cu{major}", folder: nvidia/cusolver/lib}

examples:
  - version: "11.7.3.90"
    files: {libcusolver.so.11: sm_80}
    verdicts: {V100: partial no-kernel, A100: runs}
