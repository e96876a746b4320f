# Beside its module in CUDA, it has kernels in Triton.
name: mamba-ssm
title: Mamba
role: extension
extends: pytorch
source: &source mamba_ssm/ops/triton of 2.2.4

recognise:
  packages: [mamba-ssm]
  module: mamba_ssm

needs:
  - {working: triton, source: *source}

examples:
  - version: "2.2.4"
    texts: {mamba_ssm/__init__.py: ""}
    verdicts: {A100: runs}
