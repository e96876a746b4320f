name: dgl
title: DGL
role: extension
extends: pytorch
traits: [optional-gpu]
source: measured on dgl 2.1.0 and conda-forge's dgl 2.3.0; dgl/graphbolt/__init__.py

recognise:
  packages: [dgl, dgl-cu*]
  module: dgl
files:
  - {match: [libdgl.so], is: core}
  # There is one for each PyTorch release, and it loads only that of the one in use.
  - {match: ["libgraphbolt_pytorch_*"], pick: any}
  - {match: ["libdgl_sparse_pytorch_*", "libtensoradapter_*"], need: peripheral}

advice:
  cpu_build:
    text: For the GPU, install DGL from its own index or from conda-forge. PyPI has only the CPU build.

examples:
  - version: "2.1.0"
    files: {dgl/libdgl.so: ""}
    verdicts: {A100: partial cpu-build}
  - version: "2.3.0"
    files: {dgl/libdgl.so: sm_70 sm_80, dgl/graphbolt/libgraphbolt_pytorch_2.3.1.so: sm_70 sm_80}
    verdicts: {A100: runs, H100: partial no-kernel}
