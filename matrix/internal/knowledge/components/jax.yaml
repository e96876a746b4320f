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
  - {library: cusolver, how: dlopen}
  - {library: cusparse, how: dlopen}
  - {library: nccl, how: preload}
versions:
  - {of: cudnn, from: {function: pin}}
binding_pins:
  - of: jax
    on: [jax-cuda*-plugin]
    symptom: Unexpected PJRT_ExecuteOptions size
    source: measured on jax 0.4.38 with jax-cuda12-plugin 0.5.0; https://github.com/jax-ml/jax jaxlib/plugin_support.py
  - of: jax
    on: [jaxlib]
    symptom: jaxlib is version
    source: https://github.com/jax-ml/jax jax/_src/lib/__init__.py (check_jaxlib_version)

advice:
  no_kernel:
    - {text: "Use a JAX build that includes {target}."}
  cpu_build:
    text: Install jax[cuda12] or jax[cuda13].
    symptom: Falling back to cpu

examples:
  - version: "0.5.0"
    files: {jax_plugins/xla_cuda12/xla_cuda_plugin.so: sm_80 sm_90 compute_90}
    verdicts: {V100: fails no-kernel, H100: runs, B200: jit jit}
