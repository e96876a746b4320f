name: onnxruntime
title: ONNX Runtime
role: framework
traits: [falls-back-to-cpu, often-cpu-only, supporting]
source: https://github.com/microsoft/onnxruntime/issues/26516

recognise:
  files: [libonnxruntime*.so*, onnxruntime_pybind11_state*.so]
  packages: [onnxruntime, onnxruntime-gpu, onnxruntime-cpp, onnxruntime-training]
  module: onnxruntime
files:
  - {match: [libonnxruntime_providers_cuda.so*], is: core}
  - {match: [libonnxruntime_providers_shared.so*], is: global}
  - {match: [onnxruntime_pybind11_state*.so], is: imported}
searches:
  # See onnxruntime/__init__.py, which has no such function in 1.20.2.
  - {folders: [nvidia/*/lib], versions: ">=1.21", call: onnxruntime.preload_dlls()}

advice:
  no_kernel:
    - {text: "Use an ONNX Runtime build that includes {target}."}
  cpu_build:
    text: Install onnxruntime-gpu in place of onnxruntime.
    symptom: CUDAExecutionProvider is not among the available providers

examples:
  - version: "1.23.0"
    files: {onnxruntime/capi/libonnxruntime_providers_cuda.so: sm_80 sm_90a compute_90a}
    verdicts: {H100: runs, B200: fails no-kernel}
