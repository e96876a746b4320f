name: npp
title: NPP
role: library
need: peripheral
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: [libnpp*.so*]
  packages: [nvidia-npp*, libnpp*]
install:
  conda: libnpp
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[npp]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=11", requirement: "nvidia-npp-cu{major}", folder: nvidia/npp/lib}

examples:
  - version: "12.3.3"
    files: {libnppc.so.12: sm_90}
    verdicts: {A100: runs no-kernel, H100: runs}
