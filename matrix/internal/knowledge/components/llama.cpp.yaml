name: llama.cpp
role: application
traits: [falls-back-to-cpu]
source: https://github.com/ggml-org/llama.cpp docs/build.md

recognise:
  files: [libggml*.so*, libllama.so*]
  packages: [llama.cpp, llama-cpp-python]
files:
  # Ollama ships one copy per CUDA major and tries each.
  - {match: [libggml-cuda*], pick: any}

advice:
  cpu_build:
    text: Use a build with libggml-cuda (GGML_CUDA=ON) for this platform.
    symptom: no error; the model runs on the CPU

examples:
  - version: "0.3.16"
    files: {cuda_v12/libggml-cuda.so: sm_70, cuda_v13/libggml-cuda.so: sm_80}
    verdicts: {V100: runs, A100: runs, H100: fails no-kernel}
