name: cupti
title: CUPTI
role: library
need: peripheral
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: [libcupti*.so*, libcheckpoint.so*, libnvperf_*.so*, libpcsamplingutil.so*]
  packages: [nvidia-cuda-cupti*, cuda-cupti*]
symbols: [cupti]
static:
  kernels: ['tools_(memcmp|dummyInitialize|l2flush)']
  all_named: true
  source: measured on conda-forge's cuda-cupti-static 12.8, and the CUPTI wheels of tensorflow 2.16.1 and torch 2.8.0
install:
  conda: cuda-cupti
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[cupti]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=11", requirement: "nvidia-cuda-cupti-cu{major}", folder: nvidia/cuda_cupti/lib}

examples:
  - version: "12.8.90"
    files: {libcupti.so.12: sm_90}
    verdicts: {A100: runs no-kernel, H100: runs}
