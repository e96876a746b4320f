name: deep-ep
title: DeepEP
role: extension
extends: pytorch
gpus: ">=9.0 <11"
source: https://github.com/deepseek-ai/DeepEP setup.py

recognise:
  files: [deep_ep_cpp*.so]
  packages: [sgl-deep-ep, deep-ep]

examples:
  - version: "1.2.1"
    files: {deep_ep_cpp.so: sm_90a}
    verdicts: {A100: runs runs-without, H100: runs, B200: partial no-kernel, RTX 5090: runs runs-without}
