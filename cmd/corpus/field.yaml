# Serving stacks as their makers install them, and stacks in which a job needs more than libraries, or
# something that only came along is at fault. recipe.go describes the keys.

recipes:
  - {name: vllm0.36, kind: plain, base: cuda13.0-devel, pip: [vllm==0.36.0], sdists: true, verdicts: [runs]}
  - {name: vllm0.35, kind: plain, base: cuda13.0-devel, pip: [vllm==0.35.*], sdists: true, verdicts: [runs]}
  - {name: vllm0.34, kind: plain, base: cuda13.0-devel, pip: [vllm==0.34.*], sdists: true, verdicts: [runs]}
  - {name: vllm0.33, kind: plain, base: cuda13.0-devel, pip: [vllm==0.33.*], sdists: true, verdicts: [runs]}
  - {name: vllm0.32, kind: plain, base: cuda13.0-devel, pip: [vllm==0.32.*], sdists: true, verdicts: [runs]}
  - {name: vllm0.31, kind: plain, base: cuda13.0-devel, pip: [vllm==0.31.*], sdists: true, verdicts: [runs]}
  - name: sglang0.5.23
    kind: plain
    base: cuda13.0-devel
    pip: [--prerelease=allow, sglang==0.5.23]
    sdists: true
    verdicts: [runs]
  # These pin a release of cuda-tile that PyPI has no wheel of. SGLang 1.0.1 needs packages that it lacks altogether.
  - name: sglang0.5.22
    kind: plain
    base: cuda13.0-devel
    script: |
      printf '%s\n' 'cuda-tile==1.6.0' >overrides
      uv pip install -q --prerelease=allow --override overrides --link-mode hardlink --python-version 3.11 \
        --python-platform x86_64-manylinux_2_36 --target $SITE sglang==0.5.22
    verdicts: [runs]
  - name: sglang0.5.21
    kind: plain
    base: cuda13.0-devel
    script: |
      printf '%s\n' 'cuda-tile==1.6.0' >overrides
      uv pip install -q --prerelease=allow --override overrides --link-mode hardlink --python-version 3.11 \
        --python-platform x86_64-manylinux_2_36 --target $SITE sglang==0.5.21
    verdicts: [runs]

  - name: vllm0.22
    kind: plain
    source: https://github.com/odysseus-dev/odysseus/issues/228
    base: cuda13.0-devel
    pip: [vllm==0.22.0]
    as_of: "2026-06-02"
    verdicts: [runs]
  - name: vllm0.8.5-v100
    kind: plain
    source: https://github.com/QwenLM/Qwen3/issues/1294
    base: gcc
    pip: [vllm==0.8.5]
    as_of: "2025-04-30"
    gpu: V100
    verdicts: [runs]

  - name: jax0.6-cusolver-lacks-symbol
    kind: mended
    source: https://github.com/Model3DBio/AlphaFold3-Conda-Install/issues/2
    pip: ["jax[cuda12]==0.6.1", nvidia-cublas-cu12==12.8.4.1, nvidia-cusolver-cu12==11.7.4.40]
    as_of: "2025-06-02"
    gpu: RTX 5090
    verdicts: [runs, partial]
  - name: torch2.6-cudnn9.0-first
    kind: broken
    pip: [torch==2.6.0]
    script: |
      uv pip install -q --no-deps --link-mode hardlink --target old nvidia-cudnn-cu12==9.0.0.312
      mkdir -p usr/local/cuda/lib64
      mv old/nvidia/cudnn/lib/libcudnn* usr/local/cuda/lib64
      rm -r old
    env: {LD_LIBRARY_PATH: /usr/local/cuda/lib64}
    check: python3 -c 'import torch; torch.backends.cudnn.version()' 2>&1 | grep incompatibility
    verdicts: [partial]
    mentions: [cuDNN]

  - name: cupy13-without-headers
    kind: broken
    base: cuda12.4-runtime
    pip: [cupy-cuda12x==13.6.0]
    check: |
      python3 -c 'import cupy; from cupy_backends.cuda.libs import nvrtc
      own = cupy.__path__[0] + "/_core/include"
      program = nvrtc.createProgram("#include <cuda_fp16.h>", "half.cu", [], [])
      try: nvrtc.compileProgram(program, ["-I" + own, "-I/usr/local/cuda/include"])
      finally: print(nvrtc.getProgramLog(program))' 2>&1 | grep 'cannot open source file "cuda_fp16.h"'
    verdicts: [fails]
    mentions: [headers]
  - name: cupy13-with-headers
    kind: mended
    base: cuda12.4-devel
    pip: [cupy-cuda12x==13.6.0]
    check: |
      python3 -c 'import cupy; from cupy_backends.cuda.libs import nvrtc
      own = cupy.__path__[0] + "/_core/include"
      program = nvrtc.createProgram("#include <cuda_fp16.h>", "half.cu", [], [])
      try: nvrtc.compileProgram(program, ["-I" + own, "-I/usr/local/cuda/include"])
      finally: print(nvrtc.getProgramLog(program))'
    verdicts: [runs]
  - name: torch2.13-slim
    kind: broken
    pip: [torch==2.13.0, numpy]
    check: python3 -c 'from triton.backends.nvidia.driver import CudaUtils; CudaUtils()' 2>&1 | grep 'C compiler'
    env: {TRITON_LIBCUDA_PATH: /run/driver}
    verdicts: [partial]
    mentions: [C compiler]
  - name: torch2.2-numpy2
    kind: broken
    pip: [torch==2.2.2, numpy==2.0.1]
    check: python3 -c 'import torch; torch.zeros(1).numpy()' 2>&1 | grep 'Numpy is not available'
    verdicts: [partial]
    mentions: [numpy]
  - name: torch2.3-numpy2
    kind: mended
    pip: [torch==2.3.0, numpy==2.0.1]
    check: python3 -c 'import torch; torch.zeros(1).numpy()'
    verdicts: [runs]
