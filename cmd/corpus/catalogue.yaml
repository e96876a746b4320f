# What `corpus catalogue` puts into the catalogue of builds.

# Each row stands for every release that its index has, from `since` on. With conda,
# each CUDA variant of a release is a build. The pins are tried where cuDNN rules out
# a GPU, and make a further build if they gain one. A build that gets the pinned cuDNN by
# chance is kept only with the pins. Each build is also measured beside each of its companions,
# which are the packages that must be of a matching release.
measured:
  - package: pytorch
    pip: torch
    since: "2.1"
    specs: ["torch=={version}"]
    companions: &companions [torchvision, torchaudio, xformers]
    cpus: &both [amd64, arm64]
  - package: tensorflow
    pip: tensorflow
    since: "2.14"
    specs: ["tensorflow[and-cuda]=={version}"]
    pins: &wheel [nvidia-cudnn-cu12==9.10.2.21]
  - {package: jax, pip: jax, binaries: jaxlib, since: "0.4.26", specs: ["jax[cuda12]=={version}"], pins: *wheel, cpus: *both}
  - {package: jax, pip: jax, binaries: jaxlib, since: "0.7.2", specs: ["jax[cuda13]=={version}"], cpus: *both}
  - package: onnxruntime
    pip: onnxruntime-gpu
    since: "1.21"
    specs: ["onnxruntime-gpu[cuda,cudnn]=={version}"]
    pins: *wheel
    note: Call onnxruntime.preload_dlls() before the first session.

  - package: pytorch
    conda: pytorch
    since: "2.1"
    specs: ["pytorch={version}={build}"]
    pins: &conda [cudnn=9.10.2]
    companions: *companions
  - {package: tensorflow, conda: tensorflow, since: "2.14", specs: ["tensorflow={version}={build}"], pins: *conda}
  - {package: jax, conda: jaxlib, since: "0.6", specs: ["jax={version}", "jaxlib={version}={build}"], pins: *conda}
  - {package: onnxruntime, conda: onnxruntime, since: "1.21", specs: ["onnxruntime={version}={build}"], pins: *conda}

# A build chooses these packages itself, directly or not, so a project's lines for them would hold it back.
# The names are those in the requirements of the builds above, and of the CPU builds that they replace.
brings:
  all:
    - nvidia-{cublas,cuda-*,cudnn,cufft,cufile,curand,cusolver,cusparse,cusparselt,nccl,nvjitlink,nvshmem,nvtx,nvvm}{,-cu1?}
    - "{cuda-toolkit,cuda-bindings,cuda-version,cudatoolkit,cudnn}"
  pytorch: ["{triton,pytorch-triton,torchtriton,libtorch}", "{pytorch-cpu,pytorch-gpu,pytorch-cuda,pytorch-mutex,cpuonly}"]
  jax: [jax-cuda*]

channel: conda-forge
pytorch_index: https://download.pytorch.org/whl
# These companions have a build there for each CUDA release. torchaudio up to 2.11.0 refuses any other one
# than PyTorch's, in _check_cuda_version of its _extension/utils.py.
on_pytorch_index: [torchvision, torchaudio]

# The x86-64 variants on PyTorch's own index, apart from those that PyPI has. Each is
# judged from its TORCH_CUDA_ARCH_LIST and the real wheel of its cuDNN.
declared:
  - versions: [2.1.0, 2.1.1, 2.1.2]
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==8.7.0.84
    source: &builder21 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh
      at 55d40b1b06 (release/2.1)
  - versions: [2.2.0, 2.2.1, 2.2.2]
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==8.7.0.84
    source: &builder22 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh
      at af60d11447 (release/2.2)
  - versions: [2.3.0, 2.3.1]
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==8.7.0.84
    source: &builder23 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh
      at ba10bae9fe (release/2.3)
  - versions: [2.4.0, 2.4.1]
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==9.1.0.70
    source: &builder24 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh
      at 4ce1afeb22 (release/2.4)
  - versions: [2.4.0, 2.4.1]
    cuda: "12.4"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.1.0.70
    source: *builder24
  - versions: [2.5.0, 2.5.1]
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==9.1.0.70
    source: &builder25 >-
      https://github.com/pytorch/builder manywheel/build_cuda.sh at aec5fb5de2 (release/2.5);
      cuDNN from a copy of PyTorch's RELEASE.md
  - versions: [2.5.0, 2.5.1]
    cuda: "12.1"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.1.0.70
    source: *builder25
  - versions: [2.6.0]
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==9.1.0.70
    source: &table >-
      https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf,
      which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
  - versions: [2.6.0]
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.5.1.17
    source: *table
  - versions: [2.7.0, 2.7.1]
    cuda: "11.8"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;3.7;9.0
    cudnn: nvidia-cudnn-cu11==9.1.0.70
    source: *table
  - versions: [2.7.0, 2.7.1]
    cuda: "12.8"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu12==9.7.1.26
    source: *table
  - versions: [2.8.0]
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - versions: [2.8.0]
    cuda: "12.9"
    arch_list: 7.0;7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - versions: [2.9.0, 2.9.1]
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - versions: [2.9.0, 2.9.1]
    cuda: "13.0"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu13==9.13.0.50
    source: *table
  - versions: [2.10.0]
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - versions: [2.10.0]
    cuda: "13.0"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu13==9.15.1.9
    source: *table
  - versions: [2.11.0]
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - versions: [2.11.0]
    cuda: "12.8"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu12==9.19.0.56
    source: &quoted >-
      https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf,
      which is derived from PyTorch's build scripts; cuDNN from third parties' copies of the wheel's requirements
  - versions: [2.11.0]
    cuda: "12.9"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0+PTX
    cudnn: nvidia-cudnn-cu12==9.17.1.4
    source: *quoted
  - versions: [2.12.0, 2.12.1]
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - versions: [2.12.0, 2.12.1]
    cuda: "13.2"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu13==9.20.0.48
    source: *table
  - versions: [2.13.0]
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: *table
  - versions: [2.13.0]
    cuda: "12.9"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu12==9.20.0.48
    source: *quoted
  - versions: [2.13.0]
    cuda: "13.2"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu13==9.20.0.48
    source: *table
  - versions: [2.14.0, 2.14.1]
    cuda: "12.6"
    arch_list: 5.0;6.0;7.0;7.5;8.0;8.6;9.0
    cudnn: nvidia-cudnn-cu12==9.10.2.21
    source: &wheel214 >-
      torch/cuda/__init__.py of PyPI's torch 2.14.1, and a copy of PyTorch's RELEASE.md;
      cuDNN from https://github.com/pytorch/pytorch/pull/194367
  - versions: [2.14.0, 2.14.1]
    cuda: "13.2"
    arch_list: 7.5;8.0;8.6;9.0;10.0;12.0
    cudnn: nvidia-cudnn-cu13==9.24.0.43
    source: *wheel214
