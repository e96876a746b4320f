name: jax
title: JAX
role: framework
traits: [falls-back-to-cpu]
source: https://github.com/jax-ml/jax .bazelrc, docs/installation.md

recognise:
  files: [xla_cuda_plugin.so]
  packages: [jax-cuda*, jaxlib, jax-rocm*]
  module: jaxlib
files:
  # It is as small as a trace, but draws every random number.
  - {match: [_prng.so], need: required}
searches:
  - {folders: [nvidia/*/lib]}
uses:
  - {library: cuda, how: dlopen}
  - {library: cublas, how: dlopen}
  # XLA starts cuDNN before it compiles anything.
  - library: cudnn
    how: dlopen
    at_least: built-against
    fails_if_older: true
    symptom: DNN library initialization failed
  - {library: cufft, how: dlopen}
  # Earlier releases check it as they start.
  - {library: cusolver, how: dlopen, late: ">=0.6.1"}
  - {library: cusparse, how: dlopen}
  - {library: nccl, how: preload}
versions:
  - {of: cudnn, from: {function: pin}}

needs:
  - package: numpy
    range: "<2"
    versions: "<0.4.26"
    symptom: A module that was compiled using NumPy 1.x cannot be run in NumPy 2
    source: measured on jaxlib 0.4.25, whose module does not know numpy._core, and on 0.4.26
  - package: jax-cuda*-plugin
    pinned_by: jax
    symptom: Unexpected PJRT_ExecuteOptions size
    source: measured on jax 0.4.38 with jax-cuda12-plugin 0.5.0; https://github.com/jax-ml/jax jaxlib/plugin_support.py
  - package: jaxlib
    pinned_by: jax
    symptom: jaxlib is version
    source: https://github.com/jax-ml/jax jax/_src/lib/__init__.py (check_jaxlib_version)
  - tool: xla-ptxas
    symptom: No PTX compilation provider is available
    source: &plugin the messages of xla_cuda_plugin.so 0.6.1
  # These releases write PTX 8.3, whichever ptxas they find, and one on PATH comes before the wheel's.
  - tool: xla-any-ptxas
    versions: ">=0.4.32 <0.5"
    range: ">=12.3"
    symptom: "ptxas fatal: Unsupported .version 8.3"
    source: https://github.com/jax-ml/jax/issues/25718, 25344
  - tool: xla-libdevice
    need: feature
    serves: mathematical functions such as exp and log
    symptom: libdevice not found at ./libdevice.10.bc
    source: *plugin

advice:
  no_kernel:
    - {text: "Use a JAX build that includes {target}."}
  cpu_build:
    text: Install jax[cuda12] or jax[cuda13].
    symptom: Falling back to cpu

rules:
  - versions: "0.4.26"
    gpus: ">=10.0"
    code: unsupported-gpu
    message: writes PTX for sm_90a on every later GPU, and that serves only Hopper
    advice: Upgrade JAX.
    source: https://github.com/cantinilab/stories/issues/5

examples:
  - version: "0.5.0"
    files: {jax_plugins/xla_cuda12/xla_cuda_plugin.so: sm_80 sm_90 compute_90}
    verdicts: {V100: fails no-kernel, H100: runs, B200: jit jit}
