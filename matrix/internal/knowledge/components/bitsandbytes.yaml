name: bitsandbytes
role: extension
extends: pytorch
source: https://github.com/bitsandbytes-foundation/bitsandbytes bitsandbytes/cextension.py

recognise:
  files: [libbitsandbytes*.so]
  packages: [bitsandbytes]
  module: bitsandbytes
files:
  - match: [libbitsandbytes_cuda*]
    versions: ">=0.50"
    pick: nearest-cuda
    name: &name "libbitsandbytes_cuda{major}{minor}.so"
    variable: BNB_CUDA_VERSION
    symptom: &symptom CUDA binary not found
  - {match: [libbitsandbytes_cuda*], pick: cuda, name: *name, variable: BNB_CUDA_VERSION, symptom: *symptom}
  - {match: [libbitsandbytes_*], need: peripheral}

needs:
  - package: triton
    range: "<3.2"
    versions: ">=0.39 <0.45.1"
    symptom: No module named 'triton.ops'
    source: bitsandbytes/triton of 0.39.0, 0.45.0 and 0.45.1

rules:
  - versions: "<0.45"
    gpus: "9.0"
    effect: warning
    code: known-bug
    message: cannot multiply in 8 bits on Hopper, although 4 bits work
    advice: For 8 bits, install bitsandbytes 0.45 or later.
    symptom: cublasLt ran into an error
    source: https://github.com/bitsandbytes-foundation/bitsandbytes/issues/538

examples:
  - version: "0.49.2"
    files: &files {bitsandbytes/libbitsandbytes_cuda126.so: sm_80}
    verdicts: {A100: partial missing-library}
  - version: "0.50.0"
    files: *files
    verdicts: {A100: runs}
