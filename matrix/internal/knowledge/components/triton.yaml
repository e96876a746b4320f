name: triton
title: Triton
role: compiler
extends: pytorch
need: feature
serves: torch.compile and Triton kernels
source: https://github.com/triton-lang/triton; ptxas measured in its wheels

recognise:
  files: [libtriton.so]
  packages: [triton, pytorch-triton, torchtriton]
  module: triton
files:
  - {match: [libtriton.so], need: required}
  # Its profiler, and its examples of plugins.
  - {match: ["*"], need: peripheral}
versions:
  - of: cuda
    from:
      function: ptxas
      variables: [TRITON_PTXAS_PATH, TRITON_PTXAS_BLACKWELL_PATH]
      bundled: [{versions: ">=3.3 <3.6", cuda: "12.8"}]
      # get_ptxas in triton/backends/nvidia/compiler.py of 3.6.0, 3.7.0, 3.8.0 and 3.9.0
      first_for: [{versions: ">=3.9", gpus: "<9.0"}, {versions: ">=3.6", gpus: "<10.0"}]

rules:
  - predates_gpu: true
    code: compiler-too-old
    message: has a ptxas that cannot compile for this GPU
    advice: Set TRITON_PTXAS_PATH to the ptxas of CUDA {first_cuda} or later.
    symptom: "Value '{target}a' is not defined for option 'gpu-name'"
    source: https://github.com/triton-lang/triton/issues/8539
  - postdates_driver: true
    effect: disables
    without: torch.compile
    code: no-torch-compile
    message: has a ptxas whose code this driver cannot load, so the {image} runs without torch.compile
    advice: Set TRITON_PTXAS_PATH to a ptxas of PyTorch's own CUDA major.
    symptom: "Triton Error [CUDA]: device kernel image is invalid"
    source: the floors of platform.yaml, which hold for any cubin
  - gpus: "<7.0"
    effect: disables
    without: torch.compile
    code: no-torch-compile
    message: needs compute capability 7.0, so the {image} runs without torch.compile
    advice: Turn torch.compile off on this GPU.
    symptom: too old to be supported by the triton GPU compiler
    source: https://github.com/triton-lang/triton/issues/5066

needs:
  # It builds a small module in C before it launches its first kernel.
  - &compile
    tool: cc
    need: optional
    serves: torch.compile
    symptom: Failed to find C compiler. Please specify via CC environment variable
    source: triton/runtime/build.py of 3.2.0 and 3.8.0; https://github.com/vllm-project/vllm/issues/14075
  - {<<: *compile, tool: python-headers, symptom: "fatal error: Python.h: No such file or directory"}
  - {<<: *compile, tool: libc-headers, symptom: "fatal error: stdlib.h: No such file or directory"}

examples:
  - version: "3.4.0"
    files: {triton/_C/libtriton.so: ""}
    verdicts: {P100: runs no-torch-compile, B200: runs, B300: partial compiler-too-old}
