name: nvrtc
title: NVRTC
role: library
need: feature
serves: kernels compiled at run time
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: [libnvrtc*.so*]
  packages: [nvidia-cuda-nvrtc*, cuda-nvrtc*]
  bundles: [cudatoolkit]
sonames:
  - {cuda: ">=12", name: "libnvrtc.so.{major}"}
  - {cuda: ">=11.2", name: libnvrtc.so.11.2}
versions:
  - {of: cuda, from: {function: own-release}}
install:
  conda: cuda-nvrtc
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[nvrtc]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=11", requirement: "nvidia-cuda-nvrtc-cu{major}", folder: nvidia/cuda_nvrtc/lib}

rules:
  # PyTorch asks NVRTC for the GPU's own target. It knows to ask for less only of
  # releases up to 11.0 and, from PyTorch 1.13, up to 11.7.
  - cuda: ">=11.8"
    used_by: pytorch
    predates_gpu: true
    code: compiler-too-old
    message: &nvrtc cannot compile for this GPU
    advice: &nvrtcAdvice Use a PyTorch build for CUDA {first_cuda} or later.
    symptom: &nvrtcSymptom invalid value for --gpu-architecture
    source: https://github.com/pytorch/pytorch (codegenOutputQuery)
  - cuda: ">=11.1 <11.8"
    used_by: pytorch<1.13
    predates_gpu: true
    code: compiler-too-old
    message: *nvrtc
    advice: *nvrtcAdvice
    symptom: *nvrtcSymptom
    source: https://github.com/pytorch/pytorch/issues/87618
  # CuPy asks for the cubin of the newest target that NVRTC has, which a later major does not run.
  - used_by: cupy
    gpus: ">=9.0 <12.1"
    predates_gpu: true
    code: compiler-too-old
    message: *nvrtc
    symptom: CUDA_ERROR_NO_BINARY_FOR_GPU
    source: cupy/cuda/compiler.py of 13.4.1, 13.6.0 and 14.3.0
  # Other software has kernels in its files that show this.
  - cuda: ">=13"
    gpus: "<7.5"
    used_by: openmm
    code: unsupported-gpu
    message: no longer supports Maxwell, Pascal and Volta
    advice: Use OpenMM's build for CUDA 12.
    symptom: *nvrtcSymptom
    source: https://docs.nvidia.com/datacenter/tesla/drivers/cuda-toolkit-driver-and-architecture-matrix.html

examples:
  - version: "12.8.93"
    files: {libnvrtc.so.12: ""}
    verdicts: {B200: runs, B300: partial compiler-too-old}
