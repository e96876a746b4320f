# Its own kernels are PTX that is compressed against a dictionary, and it writes the rest for the GPU in the job.
name: drjit
title: Dr.Jit
role: extension
source: &source measured on libdrjit-core.so of drjit 0.4.6 and 1.0.5 to 1.5.0, by its symbols and messages

recognise:
  files: [libdrjit-core.so]
  packages: [drjit]
  module: drjit
compiles:
  source: *source

rules:
  - versions: ">=1.4"
    gpus: "<7.5"
    code: unsupported-gpu
    message: needs Turing or newer
    advice: Use Dr.Jit 1.3 or older.
    symptom: compute capability of device too low (need >= 7.5)
    source: *source
  - versions: ">=1.4"
    drivers: "<535"
    effect: warning
    code: known-bug
    message: turns its CUDA back end off on drivers below 535
    advice: Use driver 535 or later, or Dr.Jit 1.3.
    symptom: your version of CUDA is too old
    source: *source

examples:
  - version: "1.3.1"
    files: {drjit/libdrjit-core.so: ""}
    verdicts: {V100: runs, H100: runs}
  - version: "1.5.0"
    files: {drjit/libdrjit-core.so: ""}
    verdicts: {V100: partial unsupported-gpu, T4: runs}
