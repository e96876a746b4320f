name: cusparselt
title: cuSPARSELt
role: library
need: peripheral
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: [libcusparseLt*.so*]
  packages: [nvidia-cusparselt*, libcusparselt*, "*cusparselt*"]
symbols: [cusparse]
install:
  conda: "cusparselt"
  wheels:
    - {cuda: ">=12", requirement: "nvidia-cusparselt-cu{major}", folder: nvidia/cusparselt/lib}

examples:
  - version: "0.7.1"
    files: {libcusparseLt.so.0: sm_90}
    verdicts: {A100: runs no-kernel, H100: runs}
