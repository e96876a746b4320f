name: flashinfer
title: FlashInfer
role: extension
extends: pytorch
source: measured on flashinfer-python 0.7.8, and on flashinfer-cubin 0.5.2, which has only sm_100 and sm_103

recognise:
  packages: [flashinfer, flashinfer-*]
  # From PyPI it is Python and CUDA source alone.
  module: flashinfer
files:
  # It compiles what its prebuilt kernels do not cover.
  - {match: ["*"], need: peripheral}

needs:
  - &jit
    tool: nvcc
    unless_prebuilt: true
    symptom: Could not find nvcc and default cuda_home='/usr/local/cuda' doesn't exist
    source: flashinfer/jit/cpp_ext.py of 0.7.6
  - {<<: *jit, tool: c++, symptom: Ninja build failed}

examples:
  - version: "0.5.2"
    files: {flashinfer/data/aot/fmha.so: sm_100a}
    verdicts: {A100: runs}
