name: cufile
title: cuFile
role: library
need: peripheral
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: [libcufile*.so*]
  packages: [nvidia-cufile*, libcufile*]
install:
  conda: libcufile
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[cufile]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=12", requirement: "nvidia-cufile-cu{major}", folder: nvidia/cufile/lib}

examples:
  - version: "1.13.1.3"
    files: {libcufile.so.0: sm_90}
    verdicts: {A100: runs no-kernel, H100: runs}
