name: nvshmem
title: NVSHMEM
role: library
need: peripheral
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: [libnvshmem*.so*, nvshmem_*.so*]
  packages: ["*nvshmem*"]
symbols: [nvshmem, nvshmemx, nvshmemi]
install:
  conda: "libnvshmem3"
  wheels:
    - {cuda: ">=12", requirement: "nvidia-nvshmem-cu{major}", folder: nvidia/nvshmem/lib}

examples:
  - version: "3.4.5"
    files: {libnvshmem_host.so.3: sm_90}
    verdicts: {A100: runs no-kernel, H100: runs}
