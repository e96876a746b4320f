name: faiss
title: Faiss
role: extension
traits: [optional-gpu]
source: >-
  measured on faiss-gpu-cu12 1.14.1.post1, faiss-cpu 1.16.1 and conda-forge's libfaiss 1.10.0;
  faiss/loader.py and _preload_library.json of the first

recognise:
  packages: [faiss, faiss-cpu, faiss-gpu*, libfaiss, libfaiss-avx*]
  module: faiss
files:
  - {match: ["_swigfaiss.*"], is: imported}
  # It loads the build for the processor's instruction set.
  - {match: [libfaiss*.so*, _swigfaiss*.so], pick: any}
searches:
  # faiss-gpu-cu11 and faiss-gpu-cu12 load these by path. The older faiss-gpu links CUDA statically.
  - {folders: [nvidia/cuda_runtime/lib, nvidia/cublas/lib]}
uses:
  - {library: cuda, how: preload}
  - {library: cublas, how: preload}

advice:
  cpu_build:
    text: For the GPU, install faiss-gpu-cu12, or faiss-gpu from conda.

examples:
  - version: "1.14.1"
    files: {faiss_gpu_cu12.libs/libfaiss-6b43fd57.so: sm_70 sm_80, faiss/_swigfaiss.so: ""}
    verdicts: {T4: runs, H100: partial no-kernel}
  - version: "1.16.1"
    files: {faiss/libfaiss.so: ""}
    verdicts: {T4: runs cpu-build}
