name: cuda
title: CUDA
role: library
need: required
traits: [in-toolkit]
source: https://docs.nvidia.com/cuda/cuda-toolkit-release-notes/

recognise:
  files: ["libcudart{.,-}*so*"]
  packages: [nvidia-cuda-runtime*, cuda-cudart*, cudatoolkit, libcudart*]
sonames:
  - {cuda: ">=12", name: "libcudart.so.{major}"}
  - {cuda: "11", name: libcudart.so.11.0}
  - {name: "libcudart.so.{major}.{minor}"}
versions:
  - {of: cuda, from: {function: own-release}}
claims:
  tag: '(?:^|[-_.])(?:cuda-?(\d{1,2}(?:\.\d)?)|cu(?:da)?(\d\d)(\d))(?:$|[-_.])'
  variables: [CUDA_VERSION]
  labels: [com.nvidia.cuda.version]
install:
  conda: cuda-cudart
  wheels:
    - {cuda: ">=13", requirement: "cuda-toolkit[cudart]=={major}.*", folder: "nvidia/cu{major}/lib"}
    - {cuda: ">=11", requirement: "nvidia-cuda-runtime-cu{major}", folder: nvidia/cuda_runtime/lib}

rules:
  - versions: ">=13"
    gpus: "<7.5"
    code: unsupported-gpu
    message: no longer supports Maxwell, Pascal and Volta
    advice: Use an {image} built for CUDA 12.
    symptom: no kernel image is available for execution on the device
    source: &toolkit https://docs.nvidia.com/datacenter/tesla/drivers/cuda-toolkit-driver-and-architecture-matrix.html
  - versions: ">=12"
    gpus: "<5.0"
    code: unsupported-gpu
    message: no longer supports Kepler
    advice: Use an {image} built for CUDA 11.
    source: *toolkit
  - versions: ">=11"
    gpus: "<3.5"
    code: unsupported-gpu
    message: no longer supports compute capability 3.0
    advice: Use an {image} built for CUDA 10.2.
    source: *toolkit

examples:
  - version: "13.0.96"
    files: {libcudart.so.13: ""}
    verdicts: {V100: fails unsupported-gpu mixed-cuda, T4: runs mixed-cuda}
