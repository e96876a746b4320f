name: openmm
title: OpenMM
role: application
# A plugin that does not load is passed over in silence.
traits: [falls-back-to-cpu, optional-gpu]
source: measured on openmm-cuda-12 8.3.1 and 8.6.1, and on conda-forge's openmm 8.1.2

recognise:
  files: [libOpenMMCUDA.so]
  packages: [openmm, openmm-cuda-*]
  plugins: [openmm-cuda-*]
  module: openmm
files:
  # The other CUDA plugins build on this one, and find their libraries loaded.
  # Up to 8.0 it is the second of these that links to NVRTC.
  - {match: [libOpenMMCUDA.so, libOpenMMCudaCompiler.so], is: core}
  - {match: [libOpenMM.so], is: imported}
uses:
  - {library: nvrtc, how: link, need: required}
compiles:
  library: nvrtc
  advice: Pin NVRTC to {major}.{minor} or older (pip's nvidia-cuda-nvrtc wheel, or conda's cuda-version).
  symptom: "Error loading CUDA module: CUDA_ERROR_UNSUPPORTED_PTX_VERSION (222)"
  source: https://github.com/openmm/openmm/issues/3585; https://github.com/googlecolab/colabtools/issues/5584

advice:
  cpu_build:
    text: For the CUDA platform, install openmm[cuda12]. Its OpenCL platform is not judged.

examples:
  - version: "8.3.1"
    files: {OpenMM.libs/lib/plugins/libOpenMMCUDA.so: ""}
    verdicts: {T4: runs, B200: runs}
  - version: "8.6.1"
    files: {OpenMM.libs/lib/libOpenMM.so: ""}
    verdicts: {T4: cpu-only cpu-build}
