# The kernels of its release on PyPI are written in Triton.
name: sageattention
title: SageAttention
role: extension
extends: pytorch
source: &source sageattention/core.py of 1.0.6

recognise:
  packages: [sageattention]
  module: sageattention

needs:
  - {working: triton, unless_prebuilt: true, source: *source}

examples:
  - version: "1.0.6"
    texts: {sageattention/__init__.py: ""}
    verdicts: {A100: runs}
