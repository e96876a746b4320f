# It is Python alone. Its kernels are in sgl-kernel and FlashInfer.
name: sglang
title: SGLang
role: extension
extends: pytorch
traits: [picks-back-ends]
source: measured on sglang 0.5.2

recognise:
  packages: [sglang]
  module: sglang

needs:
  - {working: sgl-kernel, source: &code the code of sglang 0.5.23}
  - {working: triton, source: *code}
  - {working: flashinfer, source: *code}

examples:
  - version: "0.5.2"
    texts: {sglang/__init__.py: ""}
    verdicts: {A100: runs}
