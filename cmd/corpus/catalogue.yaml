# What `corpus catalogue` puts into the catalogue of builds.

# Each row stands for every release that its index has, from `since` on. With conda,
# each CUDA variant of a release is a build. The pins are tried where cuDNN rules out
# a GPU, and make a further build if they gain one. A build that gets the pinned cuDNN by
# chance is kept only with the pins.
measured:
  - {package: pytorch, pip: torch, since: "2.1", specs: ["torch=={version}"], cpus: [amd64, arm64]}
  - package: tensorflow
    pip: tensorflow
    since: "2.14"
    specs: ["tensorflow[and-cuda]=={version}"]
    pins: &wheel [nvidia-cudnn-cu12==9.10.2.21]
  - {package: jax, pip: jax, since: "0.6", specs: ["jax[cuda12]=={version}"], pins: *wheel, cpus: [amd64, arm64]}
  - {package: jax, pip: jax, since: "0.7.2", specs: ["jax[cuda13]=={version}"], cpus: [amd64, arm64]}
  - package: onnxruntime
    pip: onnxruntime-gpu
    since: "1.21"
    specs: ["onnxruntime-gpu[cuda,cudnn]=={version}"]
    pins: *wheel
    note: Call onnxruntime.preload_dlls() before the first session.

  - {package: pytorch, conda: pytorch, since: "2.1", specs: ["pytorch={version}={build}"], pins: &conda [cudnn=9.10.2]}
  - {package: tensorflow, conda: tensorflow, since: "2.14", specs: ["tensorflow={version}={build}"], pins: *conda}
  - {package: jax, conda: jaxlib, since: "0.6", specs: ["jax={version}", "jaxlib={version}={build}"], pins: *conda}
  - {package: onnxruntime, conda: onnxruntime, since: "1.21", specs: ["onnxruntime={version}={build}"], pins: *conda}

channel: conda-forge
pytorch_index: https://download.pytorch.org/whl

# The x86-64 variants on PyTorch's own index, apart from those that PyPI has. Each is
# judged from its TORCH_CUDA_ARCH_LIST and the real wheel of its cuDNN.
declared:
  - version: 2.1.2
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==8.7.0.84
    source: &builder21 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh
      at 55d40b1b06 (release/2.1)
  - version: 2.2.2
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==8.7.0.84
    source: &builder22 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh
      at af60d11447 (release/2.2)
  - version: 2.3.1
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==8.7.0.84
    source: &builder23 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh
      at ba10bae9fe (release/2.3)
  - version: 2.4.1
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==9.1.0.70
    source: &builder24 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh
      at 4ce1afeb22 (release/2.4)
  - version: 2.4.1
    cuda: "12.4"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.1.0.70
    source: *builder24
  - version: 2.5.1
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==9.1.0.70
    source: &builder25 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh at aec5fb5de2 (release/2.5);
      cuDNN from a copy of PyTorch's RELEASE.md
  - version: 2.5.1
    cuda: "12.1"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.1.0.70
    source: *builder25
  - version: 2.6.0
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==9.1.0.70
    source: &table >-
      https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf,
      which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
  - version: 2.6.0
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.5.1.17
    source: *table
  - version: 2.7.1
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==9.1.0.70
    source: *table
  - version: 2.7.1
    cuda: "12.8"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu12==9.7.1.26
    source: *table
  - version: 2.8.0
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - version: 2.8.0
    cuda: "12.9"
    arch_list: 7.0;7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - version: 2.9.1
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - version: 2.9.1
    cuda: "13.0"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu13==9.13.0.50
    source: *table
  - version: 2.10.0
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - version: 2.10.0
    cuda: "13.0"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu13==9.15.1.9
    source: *table
  - version: 2.11.0
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - version: 2.11.0
    cuda: "12.8"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu12==9.19.0.56
    source: &quoted >-
      https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf,
      which is derived from PyTorch's build scripts; cuDNN from third parties' copies of the wheel's requirements
  - version: 2.11.0
    cuda: "12.9"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu12==9.17.1.4
    source: *quoted
  - version: 2.12.1
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - version: 2.12.1
    cuda: "13.2"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu13==9.20.0.48
    source: *table
  - version: 2.13.0
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - version: 2.13.0
    cuda: "12.9"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu12==9.20.0.48
    source: *quoted
  - version: 2.13.0
    cuda: "13.2"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu13==9.20.0.48
    source: *table
  - version: 2.14.0
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: &wheel214 >-
      torch/cuda/__init__.py of PyPI's torch 2.14.1, and a copy of PyTorch's RELEASE.md;
      cuDNN from https://github.com/pytorch/pytorch/pull/194367
  - version: 2.14.0
    cuda: "13.2"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu13==9.24.0.43
    source: *wheel214
