# What an inventory keeps by name. It also keeps every file with device code,
# and whatever links to a kept library. The names are deliberately broad: a
# saved report can only be judged by what was kept.
files:
  - source: https://docs.nvidia.com/cuda/cuda-installation-guide-linux/ (package contents)
    names: [libcuda.so*, "libcuda{-,.}*", libcudart*.so*, libcudnn*.so*, libcublas*.so*, libcufft*.so*, libcurand*.so*,
      libcusolver*.so*, libcusparse*.so*, libcufile*.so*, libcupti*.so*, libcutensor*.so*, libcudss*.so*,
      libnvrtc*.so*, libnvJitLink*.so*, libnvjpeg*.so*, libnvinfer*.so*, libnvshmem*.so*, libnccl*.so*, libnpp*.so*,
      libmagma*.so*, libgdrapi.so*, ptxas, ptxas-*, nsys, ncu]
  - source: the wheels and conda-forge packages of each project
    names: [libtorch.so, libtorch_*.so, libc10_*.so, libtensorflow*.so*, _pywrap_tensorflow_internal.so, xla_cuda_plugin.so,
      libonnxruntime*.so*, onnxruntime_pybind11_state*.so, libggml*.so*, libllama.so*, libbitsandbytes*.so,
      libctranslate2*.so*, libtriton.so]
  - source: the ROCm and oneAPI runtimes
    names: [libamdhip64*.so*, libsycl*.so*]
packages:
  - source: each project's name on PyPI, conda-forge and NVIDIA's Debian repository
    names: ["*torch*", tensorflow*, "tf{-,_}nightly*", jax, jaxlib, "jax{-,_}*", cupy*, onnxruntime*, "*triton*", nvidia*, cuda*, cudnn*,
      libcudnn*, nccl*, libnccl*, tensorrt*, nsight*, bitsandbytes, xformers, vllm, "flash{-,_}attn*", ctranslate2, "llama{-,_,.}cpp*"]
