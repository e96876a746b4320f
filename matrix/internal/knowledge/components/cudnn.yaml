name: cudnn
title: cuDNN
role: library
need: feature
serves: convolutions and RNNs
traits: [opens-own-parts]
source: https://docs.nvidia.com/deeplearning/cudnn/

recognise:
  files: [libcudnn*.so*]
  packages: [nvidia-cudnn*, libcudnn*, cudnn, "cudnn[0-9]*"]
static:
  kernels: [_ZN5cudnn, cask_cudnn, cudnnTensorStruct, 'RNN_persist_[fb]p']
  source: measured on torch 1.7.1, and the cuDNN wheel of torch 2.8.0
sonames:
  - {name: "libcudnn.so.{built}"}
uses:
  - {library: cublas, how: dlopen-own-cuda, symptom: "Could not load library libcublasLt.so.{major}"}
versions:
  - of: self
    from: {headers: [cudnn_version*.h, cudnn.h, "cudnn_v?.h"], keys: [CUDNN_MAJOR, CUDNN_MINOR, CUDNN_PATCHLEVEL]}
claims:
  tag: '(?:^|[-_.])cudnn-?(\d{1,2})(?:$|[-_.])'
  variables: [CUDNN_VERSION, NV_CUDNN_VERSION]
  labels: [com.nvidia.cudnn.version]
symbols: [cudnn]
install:
  conda: "cudnn=={own}.*"
  older: {gpus: "<7.5", bound: "<9.11"}
  wheels:
    - {cuda: ">=11", requirement: "nvidia-cudnn-cu{major}=={own}.*", folder: nvidia/cudnn/lib}

advice:
  symptom: CUDNN_STATUS_EXECUTION_FAILED
  no_kernel:
    - {gpus: "<7.5", text: "Pin cuDNN to 9.10.2 or older, built for CUDA 11 or 12."}
    - {gpus: ">=10.0", text: "Use cuDNN 9.7 or later built for CUDA 12.8 or later."}

rules:
  - versions: ">=9.11"
    gpus: "<7.5"
    code: unsupported-gpu
    message: no longer supports Maxwell, Pascal and Volta
    source: >-
      measured on nvidia-cudnn-cu12 9.10.2.21, 9.11.0.98, 9.11.1.4 and 9.12.0.46;
      https://github.com/pytorch/pytorch torch/backends/cudnn/__init__.py
  - versions: "<9"
    gpus: ">=10.0"
    code: unsupported-gpu
    message: predates Blackwell
    source: &forward https://docs.nvidia.com/deeplearning/cudnn/backend/v9.6.0/developer/forward-compatibility.html
  - versions: ">=9 <9.7"
    gpus: ">=10.0"
    effect: jit
    code: jit
    message: predates Blackwell and is compiled from PTX, which serves only some of its operations
    symptom: a long first start, or CUDNN_STATUS_NOT_SUPPORTED
    source: *forward
  - cuda: "<12"
    gpus: ">=10.0"
    code: unsupported-gpu
    message: does not support Blackwell in its build for CUDA 11
    source: &cudnn https://docs.nvidia.com/deeplearning/cudnn/ (support matrix of each release)
  - versions: "<8.5"
    gpus: ">=9.0"
    code: unsupported-gpu
    message: predates Hopper
    advice: Use cuDNN 8.6 or later.
    source: *cudnn
  - versions: "<8"
    gpus: ">=8.0"
    code: unsupported-gpu
    message: predates Ampere
    advice: Use cuDNN 8 or later with CUDA 11 or later.
    source: *cudnn
  - versions: ">=9"
    gpus: "<5.0"
    code: unsupported-gpu
    message: no longer supports Kepler
    advice: Use cuDNN 8 built for CUDA 11.
    source: *cudnn
  - versions: "9.0.0"
    cuda: ">=11.0 <11.4"
    effect: warning
    code: known-bug
    message: fails in cudnnRNNBackwardWeights_v8 with CUDA 11.0 to 11.3
    advice: To train RNNs, use another cuDNN release or CUDA 11.4 or later.
    source: ABCI user guide, chapter "GPU"

examples:
  - version: "9.11.0.98"
    files: {libcudnn.so.9: sm_70 sm_80}
    verdicts: {V100: partial unsupported-gpu, A100: runs}
