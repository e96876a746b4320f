name: nvjpeg
title: nvJPEG
role: library
need: peripheral
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: [libnvjpeg*.so*]
  packages: [nvidia-nvjpeg*, libnvjpeg*]
install:
  conda: libnvjpeg
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[nvjpeg]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=11", requirement: "nvidia-nvjpeg-cu{major}", folder: nvidia/nvjpeg/lib}

examples:
  - version: "12.4.0.76"
    files: {libnvjpeg.so.12: sm_90}
    verdicts: {A100: runs no-kernel, H100: runs}
