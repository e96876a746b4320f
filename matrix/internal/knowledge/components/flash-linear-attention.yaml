# Its kernels are written in Triton.
name: flash-linear-attention
role: extension
extends: pytorch
source: &source fla/utils.py of fla-core 0.3.2

recognise:
  packages: [flash-linear-attention, fla-core]
  module: fla

needs:
  - {working: triton, source: *source}

examples:
  - version: "0.3.2"
    texts: {fla/__init__.py: ""}
    verdicts: {A100: runs}
