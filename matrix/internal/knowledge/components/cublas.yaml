name: cublas
title: cuBLAS
role: library
need: required
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: ["libcublas{.,-}*so*", libcublasLt*.so*]
  packages: [nvidia-cublas*, libcublas*]
static:
  kernels:
    - 'cublas[A-Z][A-Za-z0-9]*Params'
    - cublasGemvTensor
    - _ZN6cublas8internal
    - magma_sgemmEx_kernel
    - 'gemm_kernel[12]x[12]_core'
  source: measured on faiss-gpu 1.6.5 to 1.7.2, torch 1.7.1, and conda-forge's libcublas-static 12.8
sonames:
  - {cuda: ">=10.1", name: "libcublas.so.{major}"}
  - {name: "libcublas.so.{major}.{minor}"}
versions:
  - {of: cuda, from: {function: own-major}}
symbols: [cublas]
install:
  conda: libcublas
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[cublas]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=11", requirement: "nvidia-cublas-cu{major}", folder: nvidia/cublas/lib}

rules:
  - versions: "<11"
    gpus: ">=8.0"
    code: unsupported-gpu
    message: predates Ampere, and its PTX does not work there
    advice: Use an {image} built for CUDA 11 or later.
    symptom: Blas GEMM launch failed
    source: https://github.com/tensorflow/tensorflow/issues/44832

examples:
  - version: "12.8.4.1"
    files: {libcublas.so.12: sm_80}
    verdicts: {V100: fails no-kernel, A100: runs}
