name: tensorrt
title: TensorRT
role: library
need: feature
serves: TensorRT engines
traits: [importable, loads-engines]
source: https://docs.nvidia.com/deeplearning/tensorrt/

recognise:
  files: [libnvinfer*.so*]
  packages: [tensorrt*, libnvinfer*, nvidia-tensorrt]
files:
  - {match: [libnvinfer_builder_resource*, libnvinfer_*plugin*], need: peripheral}
versions:
  - {of: self, from: {headers: [NvInferVersion.h], keys: [NV_TENSORRT_MAJOR, NV_TENSORRT_MINOR, NV_TENSORRT_PATCH]}}
claims:
  variables: [TRT_VERSION]
  labels: [com.nvidia.tensorrt.version]

rules:
  - versions: ">=10.5"
    gpus: "<7.5"
    code: unsupported-gpu
    message: needs Turing or newer
    advice: Use TensorRT 10.4 or older on Volta, and 8.6 or older on Pascal.
    source: https://github.com/JuliaPackaging/Yggdrasil/issues/10421
  - versions: ">=10"
    gpus: "<7.0"
    code: unsupported-gpu
    message: needs Volta or newer
    advice: Use TensorRT 8.6 or older.
    source: https://github.com/NVIDIA/TensorRT/issues/3826
  - versions: ">=8.6"
    gpus: "<6.0"
    code: unsupported-gpu
    message: no longer supports Maxwell
    advice: Use TensorRT 8.5 or older.
    source: https://github.com/NVIDIA/TensorRT/issues/3589
  - versions: ">=8.6"
    gpus: "<5.0"
    code: unsupported-gpu
    message: no longer supports Kepler
    advice: Use TensorRT 8.5 or older.
    source: https://docs.nvidia.com/deeplearning/tensorrt/archives/
  - versions: "<10.8"
    gpus: ">=10.0"
    code: unsupported-gpu
    message: predates Blackwell
    advice: Use TensorRT 10.8 or later.
    source: https://github.com/NVIDIA/TensorRT CHANGELOG.md

examples:
  - version: "10.9.0"
    files: {libnvinfer.so.10: sm_70 sm_80, libnvinfer_plugin.so.10: sm_90}
    verdicts: {V100: partial unsupported-gpu, A100: runs}
