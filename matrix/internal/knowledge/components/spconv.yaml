name: spconv
role: extension
extends: pytorch
traits: [optional-gpu]
source: measured on spconv-cu120 2.3.6, which brings its own CUDA runtime

recognise:
  packages: [spconv, spconv-cu*]
  module: spconv

advice:
  cpu_build:
    text: For the GPU, install the wheel for your CUDA, such as spconv-cu120, in place of spconv.

needs:
  # The module that is built for NumPy 1 is in its package cumm.
  - {package: numpy, range: "<2", versions: "<=2.3.6", symptom: Floating point exception, source: measured on 2.3.6}

examples:
  - version: "2.3.6"
    files: {spconv/core_cc.so: sm_60 sm_80 sm_90 compute_90}
    verdicts: {A100: runs, B200: jit jit}
