# Its kernels are written in Triton.
name: liger-kernel
title: Liger Kernel
role: extension
extends: pytorch
source: &source the requirements of liger-kernel 0.5.10

recognise:
  packages: [liger-kernel]
  module: liger_kernel

needs:
  - {working: triton, source: *source}

examples:
  - version: "0.5.10"
    texts: {liger_kernel/__init__.py: ""}
    verdicts: {A100: runs}
