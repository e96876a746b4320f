name: nvjitlink
title: nvJitLink
role: library
need: peripheral
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: [libnvJitLink*.so*]
  packages: [nvidia-nvjitlink*, libnvjitlink*]
versions:
  - {of: cuda, from: {function: own-major}}
install:
  conda: libnvjitlink
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[nvjitlink]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=12", requirement: "nvidia-nvjitlink-cu{major}", folder: nvidia/nvjitlink/lib}

examples:
  - version: "12.8.93"
    files: {libnvJitLink.so.12: sm_90}
    verdicts: {A100: runs no-kernel, H100: runs}
