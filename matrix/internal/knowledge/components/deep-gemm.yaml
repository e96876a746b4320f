name: deep-gemm
title: DeepGEMM
role: extension
extends: pytorch
gpus: ">=9.0 <11"
source: https://github.com/deepseek-ai/DeepGEMM README.md

recognise:
  packages: [sgl-deep-gemm, deep-gemm]

examples:
  - version: "2.1.1"
    files: {deep_gemm/_C.so: sm_90a}
    verdicts: {A100: runs runs-without, H100: runs, B200: partial no-kernel, RTX 5090: runs runs-without}
