# Its kernels are written in Triton.
name: unsloth
title: Unsloth
role: extension
extends: pytorch
source: &source unsloth/__init__.py of 2025.9.1

recognise:
  packages: [unsloth]
  module: unsloth

needs:
  - {working: triton, source: *source}

examples:
  - version: "2025.9.1"
    texts: {unsloth/__init__.py: ""}
    verdicts: {A100: runs}
