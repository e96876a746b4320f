# The wheel on PyPI compiles its kernels when they are first used.
name: gsplat
role: extension
extends: pytorch
source: &source gsplat/cuda/_backend.py of 1.5.3

recognise:
  packages: [gsplat]
  module: gsplat

needs:
  - &jit {tool: nvcc, unless_prebuilt: true, symptom: "gsplat: No CUDA toolkit found", source: *source}
  - {<<: *jit, tool: c++, symptom: Error building extension}
  - {<<: *jit, tool: python-headers, symptom: "fatal error: Python.h: No such file or directory"}

examples:
  - version: "1.5.3"
    texts: {gsplat/__init__.py: ""}
    verdicts: {A100: runs}
