# Real stacks, on which gpucompat is held against really loading each GPU module. recipe.go describes the keys.
#
# Whether a module loads is never written here: the probes find that out. A verdict follows from that outcome and
# docs/verdicts.md, or from the stack's source. None comes from gpucompat's own output.

shared:
  # Where a package allows a range of NVIDIA's wheels, it gets those of PyTorch 2.8, which saves gigabytes.
  - &cuda12
    - nvidia-cublas-cu12==12.8.4.1
    - nvidia-cuda-cupti-cu12==12.8.90
    - nvidia-cuda-nvcc-cu12==12.9.86
    - nvidia-cuda-nvrtc-cu12==12.8.93
    - nvidia-cuda-runtime-cu12==12.8.90
    - nvidia-cudnn-cu12==9.10.2.21
    - nvidia-cufft-cu12==11.3.3.83
    - nvidia-cufile-cu12==1.13.1.3
    - nvidia-curand-cu12==10.3.9.90
    - nvidia-cusolver-cu12==11.7.3.90
    - nvidia-cusparse-cu12==12.5.8.93
    - nvidia-nccl-cu12==2.27.3
    - nvidia-nvjitlink-cu12==12.8.93

  # The libraries of NVIDIA's runtime images with cuDNN, as wheels.
  - &toolkit11
    - nvidia-cublas-cu11==11.11.3.6
    - nvidia-cuda-nvrtc-cu11==11.8.89
    - nvidia-cuda-runtime-cu11==11.8.89
    - nvidia-cudnn-cu11==8.9.6.50
    - nvidia-cufft-cu11==10.9.0.58
    - nvidia-curand-cu11==10.3.0.86
    - nvidia-cusolver-cu11==11.4.1.48
    - nvidia-cusparse-cu11==11.7.5.86
    - nvidia-nccl-cu11==2.21.5
    - nvidia-nvtx-cu11==11.8.86
  - &toolkit12
    - nvidia-cublas-cu12==12.4.5.8
    - nvidia-cuda-nvrtc-cu12==12.4.127
    - nvidia-cuda-runtime-cu12==12.4.127
    - nvidia-cudnn-cu12==9.1.0.70
    - nvidia-cufft-cu12==11.2.1.3
    - nvidia-curand-cu12==10.3.5.147
    - nvidia-cusolver-cu12==11.6.1.9
    - nvidia-cusparse-cu12==12.3.1.170
    - nvidia-nccl-cu12==2.21.5
    - nvidia-nvjitlink-cu12==12.4.127

  # Turns NVIDIA's wheels into a toolkit in /usr/local/cuda, with the unversioned links of a devel image.
  - &asToolkit |
    mkdir -p usr/local/cuda/lib64
    find $SITE/nvidia -path '*/lib/*.so*' -exec mv -t usr/local/cuda/lib64 {} +
    find $SITE/nvidia -maxdepth 2 -name nvvm -exec mv -t usr/local/cuda {} +
    for part in cuda_nvcc/bin cuda_runtime/include; do
      if [ -d $SITE/nvidia/$part ]; then mv $SITE/nvidia/$part usr/local/cuda; fi
    done
    rm -r $SITE/nvidia $SITE/nvidia_*.dist-info
    for library in usr/local/cuda/lib64/*.so.*; do
      ln -sf "${library##*/}" "${library%.so.*}.so"
    done
    if [ -d usr/local/cuda/nvvm ]; then ln -s libnvvm.so usr/local/cuda/nvvm/lib64/libnvvm.so.4; fi
  - &toolkitEnv {LD_LIBRARY_PATH: /usr/local/cuda/lib64}

  # Two wheels leave these out. One list for both saves a second Debian root.
  - &systemLibraries [libquadmath0, libx11-6]

  - &wheelsOnPath
    LD_LIBRARY_PATH: "$SITE/nvidia/cublas/lib:$SITE/nvidia/cuda_cupti/lib:$SITE/nvidia/cuda_nvrtc/lib:\
      $SITE/nvidia/cuda_runtime/lib:$SITE/nvidia/cudnn/lib:$SITE/nvidia/cufft/lib:$SITE/nvidia/curand/lib:\
      $SITE/nvidia/cusolver/lib:$SITE/nvidia/cusparse/lib:$SITE/nvidia/nccl/lib:$SITE/nvidia/nvjitlink/lib"

  # The C library of Red Hat 8 in place of Debian's, with conda's C++ library beside it.
  - &glibc228 |
    mkdir -p lib64 usr
    cp -al opt/conda/x86_64-conda-linux-gnu/sysroot/lib64/*.so* lib64
    cp -al opt/conda/lib/libstdc++.so* opt/conda/lib/libgcc_s.so.1 opt/conda/lib/libz.so* lib64
    ln -s ../lib64 usr/lib64
    rm -r opt/conda/x86_64-conda-linux-gnu opt/conda/conda-meta/sysroot_*

recipes:
  # Failures that users met.

  - name: torch2.6-audio2.10
    kind: broken
    field: true
    source: https://github.com/deepbeepmeep/Wan2GP/issues/1479
    pip: [torch==2.6.0]
    on_top: [torchaudio==2.10.0]
    modules: [pytorch, torchaudio]
    verdicts: [partial]
    mentions: [aoti_torch_abi_version]

  - name: torch2.8-vision0.19
    kind: broken
    field: true
    pip: [torch==2.8.0, numpy, pillow]
    on_top: [torchvision==0.19.0]
    modules: [pytorch, torchvision]
    verdicts: [partial]

  - name: torch2.5-old-nvjitlink
    kind: broken
    field: true
    source: https://github.com/pytorch/pytorch/issues/144244
    pip: [torch==2.5.1]
    script: &oldNvJitLink |
      uv pip install -q --link-mode hardlink --target old nvidia-nvjitlink-cu12==12.2.140
      mkdir -p usr/local/cuda/lib64
      mv old/nvidia/nvjitlink/lib/libnvJitLink.so.12 usr/local/cuda/lib64
      rm -r old
    env: *toolkitEnv
    modules: [pytorch]
    verdicts: [fails]
    mentions: [__nvJitLinkComplete_12_4]

  - name: tf2.16
    kind: broken
    field: true
    source: https://github.com/tensorflow/tensorflow/issues/63362
    pip: ["tensorflow[and-cuda]==2.16.1"]
    modules: [tensorflow]
    verdicts: [cpu-only]

  - name: torch2.6-ort1.20
    kind: broken
    field: true
    source: https://github.com/microsoft/onnxruntime/issues/23643
    pip: [torch==2.6.0, onnxruntime-gpu==1.20.2]
    modules: [pytorch, onnxruntime]
    verdicts: [partial]
    mentions: [libcudnn_adv.so.9]

  - name: torch2.5-ct4.5-on-path
    kind: mended
    field: true
    source: https://github.com/OpenNMT/CTranslate2/issues/1826
    pip: [torch==2.5.1, ctranslate2==4.5.0]
    env: {LD_LIBRARY_PATH: $SITE/nvidia/cudnn/lib}
    modules: [pytorch, ctranslate2]
    gpu: RTX 3090

  - name: torch2.5-ct4.5
    kind: broken
    field: true
    source: https://github.com/SYSTRAN/faster-whisper/issues/1182
    pip: [torch==2.5.1, ctranslate2==4.5.0]
    modules: [pytorch, ctranslate2]
    gpu: RTX 3090
    verdicts: [partial]
    mentions: [nvidia/cudnn/lib]

  - name: torch2.5-ct4.4
    kind: broken
    field: true
    source: https://github.com/m-bain/whisperX/issues/1154
    pip: [torch==2.5.1, ctranslate2==4.4.0]
    modules: [pytorch, ctranslate2]
    gpu: RTX 3090
    verdicts: [partial]
    mentions: [cuDNN 8]

  - name: jax0.4-plugin0.5
    kind: broken
    field: true
    source: https://github.com/PlasmaControl/DESC/issues/1534
    pip: [jax==0.4.38, jaxlib==0.4.38, "jax-cuda12-plugin[with-cuda]==0.5.0", jax-cuda12-pjrt==0.5.0]
    constraints: *cuda12
    modules: [jax]
    verdicts: [fails, cpu-only]

  - name: openmm8.3-driver550
    kind: broken
    field: true
    source: https://github.com/googlecolab/colabtools/issues/5584
    pip: &openmm83 [openmm==8.3.1, openmm-cuda-12==8.3.1]
    constraints:
      - nvidia-cuda-nvrtc-cu12==12.6.77
      - nvidia-cuda-cupti-cu12==12.8.90
      - nvidia-cuda-nvcc-cu12==12.9.86
      - nvidia-cuda-runtime-cu12==12.8.90
      - nvidia-cufft-cu12==11.3.3.83
      - nvidia-nvjitlink-cu12==12.8.93
    modules: [openmm]
    gpu: T4
    driver: 550.54.15
    verdicts: [fails]
    codes: [ptx-too-new]

  - name: numba0.60-driver550
    kind: broken
    field: true
    source: https://github.com/googlecolab/colabtools/issues/5081
    pip: &numba60 [numba==0.60.0, numba-cuda==0.0.17.1]
    on_top: &nvvm125
      - nvidia-cuda-nvcc-cu12==12.5.82
      - nvidia-cuda-nvrtc-cu12==12.5.82
      - nvidia-cuda-runtime-cu12==12.5.82
    script: *asToolkit
    env: *toolkitEnv
    modules: [numba]
    gpu: T4
    driver: 550.54.15
    verdicts: [fails]
    codes: [ptx-too-new]

  - name: paddle2.6
    kind: plain
    field: true
    source: https://github.com/PaddlePaddle/Paddle/issues/64591
    pip: [paddlepaddle-gpu==2.6.1, numpy<2, setuptools]
    on_top: *toolkit11
    script: *asToolkit
    env: *toolkitEnv
    modules: [paddle]
    gpu: T4

  - name: xgboost1.6-k80
    kind: broken
    field: true
    source: https://github.com/dmlc/xgboost/issues/8493
    pip: [xgboost==1.6.2, setuptools<80]
    modules: [xgboost]
    gpu: K80
    verdicts: [fails]
    codes: [no-kernel]

  - name: faiss1.7.1-rtx3090
    kind: broken
    field: true
    source: https://github.com/facebookresearch/faiss/issues/2027
    conda: [python=3.9]
    python: "3.9"
    pip: [faiss-gpu==1.7.1.post2, numpy<2]
    modules: [faiss]
    gpu: RTX 3090
    driver: 470.57.02
    verdicts: [fails, partial]

  - name: warp1.7-driver580
    kind: broken
    field: true
    source: https://github.com/NVIDIA/warp/issues/940
    pip: [warp-lang==1.7.1]
    modules: [warp]
    driver: "580"
    verdicts: [runs, partial, fails]
    codes: [known-bug]

  - name: ort1.17-on-cuda12
    kind: broken
    field: true
    pip: &ort117 [onnxruntime-gpu==1.17.1, numpy<2]
    on_top: *toolkit12
    script: *asToolkit
    env: *toolkitEnv
    modules: [onnxruntime]
    verdicts: [cpu-only]
    mentions: [CUDA 12]

  - name: jax0.6-old-cudnn
    kind: broken
    field: true
    pip: ["jax[cuda12]==0.6.2"]
    constraints: *cuda12
    on_top: [nvidia-cudnn-cu12==9.1.0.70]
    modules: [jax]
    verdicts: [fails, cpu-only]
    codes: [library-too-old]

  - name: faiss1.14
    kind: plain
    field: true
    pip: [faiss-gpu-cu12==1.14.1.post1]
    constraints: *cuda12
    modules: [faiss]

  - name: lightgbm4.5
    kind: broken
    field: true
    source: https://lightgbm.readthedocs.io/en/v4.5.0/Installation-Guide.html#build-cuda-version
    pip: [lightgbm==4.5.0]
    lists: [lightgbm]
    verdicts: [cpu-only]

  - name: dgl2.1
    kind: broken
    field: true
    source: https://www.dgl.ai/pages/start.html
    on_top: [dgl==2.1.0]
    lists: [dgl]
    verdicts: [cpu-only]

  - name: cudf26.10
    kind: plain
    field: true
    pip: [cudf-cu12==26.10.2]
    constraints: &rapids
      - cupy-cuda12x==14.3.0
      - numba-cuda==0.30.4
      - nvidia-cublas-cu12==12.8.4.1
      - nvidia-cuda-nvrtc-cu12==12.8.93
      - nvidia-cufft-cu12==11.3.3.83
      - nvidia-cusolver-cu12==11.7.3.90
      - nvidia-nccl-cu12==2.27.3
      - nvidia-nvjitlink-cu12==12.9.86
    modules: [cudf, cupy]

  # The report has PyTorch 2.7.0, whose NVIDIA wheels no other stack would share.
  # The files for its CUDA 12.6 and for 12.8 both need glibc 2.34.
  - name: torch2.8-bnb0.45-glibc2.28
    kind: broken
    field: true
    source: https://github.com/bitsandbytes-foundation/bitsandbytes/issues/1610
    bare: true
    conda: &oldSystem [python=3.11, libstdcxx, sysroot_linux-64=2.28]
    pip: [torch==2.8.0, bitsandbytes==0.45.5]
    script: *glibc228
    modules: [pytorch, bitsandbytes]
    verdicts: [partial]
    mentions: [GLIBC_2.34]

  # Their remedies, and stacks that work against appearances. Remedies that are plain installs are further down.

  - name: torch2.5-own-nvjitlink-first
    kind: mended
    pip: [torch==2.5.1]
    script: *oldNvJitLink
    env: {LD_LIBRARY_PATH: "$SITE/nvidia/nvjitlink/lib:/usr/local/cuda/lib64"}
    modules: [pytorch]

  - name: tf2.16-on-path
    kind: mended
    pip: ["tensorflow[and-cuda]==2.16.1"]
    env: *wheelsOnPath
    modules: [tensorflow]

  - name: torch2.6-ort1.20-on-path
    kind: mended
    pip: [torch==2.6.0, onnxruntime-gpu==1.20.2]
    env: *wheelsOnPath
    modules: [pytorch, onnxruntime]

  - name: torch2.8-bnb0.48-glibc2.28
    kind: mended
    bare: true
    conda: *oldSystem
    pip: [torch==2.8.0, bitsandbytes==0.48.1]
    script: *glibc228
    modules: [pytorch, bitsandbytes]

  # The file for CUDA 12.4 was built on an older system than its neighbours.
  - name: torch2.6-bnb0.45-glibc2.28
    kind: mended
    bare: true
    conda: *oldSystem
    pip: [torch==2.6.0, bitsandbytes==0.45.5]
    script: *glibc228
    modules: [pytorch, bitsandbytes]

  - name: ct4.4-cudnn8-on-path
    kind: mended
    pip: [ctranslate2==4.4.0, setuptools<80, nvidia-cublas-cu12==12.3.4.1, nvidia-cudnn-cu12==8.9.7.29]
    constraints: [nvidia-cuda-nvrtc-cu12==12.3.107]
    env: {LD_LIBRARY_PATH: "$SITE/nvidia/cublas/lib:$SITE/nvidia/cudnn/lib"}
    modules: [ctranslate2]
    gpu: RTX 3090

  - name: openmm8.3-nvrtc12.4-driver550
    kind: mended
    source: https://github.com/googlecolab/colabtools/issues/5584
    pip: *openmm83
    constraints:
      - nvidia-cuda-nvrtc-cu12==12.4.127
      - nvidia-cuda-cupti-cu12==12.4.127
      - nvidia-cuda-nvcc-cu12==12.3.107
      - nvidia-cuda-runtime-cu12==12.4.127
      - nvidia-cufft-cu12==11.2.1.3
      - nvidia-nvjitlink-cu12==12.4.127
    modules: [openmm]
    gpu: T4
    driver: 550.54.15

  # PyTorch asks for no more than GCC 7's C++ library has.
  - name: torch2.8-gcc7-libstdcxx
    kind: mended
    pip: [torch==2.8.0]
    script: &oldLibstdcxx |
      micromamba create -y -q --override-channels -c conda-forge --no-deps -p "$PWD/old" libstdcxx-ng=7.3.0
      mkdir -p opt/gcc7/lib
      cp -L old/lib/libstdc++.so.6 opt/gcc7/lib
      rm -r old
    env: {LD_LIBRARY_PATH: /opt/gcc7/lib}
    modules: [pytorch]

  # Other breakages of the same kinds.

  - name: torch2.8-old-nccl
    kind: broken
    pip: [torch==2.8.0]
    on_top: [nvidia-nccl-cu12==2.19.3]
    modules: [pytorch]
    verdicts: [fails]

  - name: torch2.8-nccl-cu11-on-top
    kind: broken
    pip: [torch==2.8.0]
    on_top: [nvidia-nccl-cu11==2.21.5]
    modules: [pytorch]
    verdicts: [fails]

  - name: torch2.6-no-cusparselt
    kind: broken
    pip: [torch==2.6.0]
    script: rm -r $SITE/cusparselt $SITE/nvidia_cusparselt_cu12-*
    modules: [pytorch]
    verdicts: [fails]

  - name: torch2.6-xformers0.0.32
    kind: broken
    pip: [torch==2.6.0, numpy]
    on_top: [xformers==0.0.32.post1]
    modules: [pytorch, xformers]
    verdicts: [partial]

  - name: torch2.6-vllm0.10
    kind: broken
    pip: [torch==2.6.0]
    on_top: [vllm==0.10.2]
    modules: [pytorch, vllm]
    verdicts: [partial]

  - name: torch2.8-audio2.5
    kind: broken
    pip: [torch==2.8.0]
    on_top: [torchaudio==2.5.1]
    modules: [pytorch, torchaudio]
    verdicts: [partial]

  - name: torch2.5-vision0.23
    kind: broken
    pip: [torch==2.5.1, numpy, pillow]
    on_top: [torchvision==0.23.0]
    modules: [pytorch, torchvision]
    verdicts: [partial]

  - name: openmm8.6-old-libstdcxx
    kind: broken
    pip: ["openmm[cuda12]==8.6.1"]
    constraints: *cuda12
    script: *oldLibstdcxx
    env: {LD_LIBRARY_PATH: /opt/gcc7/lib}
    modules: [openmm]
    verdicts: [fails]
    mentions: [GLIBCXX_3.4.2]

  - name: torch2.6-cupy13
    kind: broken
    pip: [torch==2.6.0, cupy-cuda12x==13.6.0]
    modules: [pytorch, cupy]
    verdicts: [partial]
    mentions: [libcusolver.so.11]

  - name: paddle2.6-no-libgomp
    kind: broken
    pip: [paddlepaddle-gpu==2.6.1, numpy<2, setuptools]
    on_top: *toolkit11
    script: |
      rm usr/lib/x86_64-linux-gnu/libgomp.so*
    env: *wheelsOnPath
    modules: [paddle]
    verdicts: [fails]
    mentions: [libgomp.so.1]

  - name: tf2.18-bare
    kind: broken
    pip: [tensorflow==2.18.0]
    modules: [tensorflow]
    verdicts: [cpu-only]

  - name: ort1.20-wheels-out-of-reach
    kind: broken
    pip: [onnxruntime-gpu==1.20.2]
    on_top: *toolkit12
    modules: [onnxruntime]
    verdicts: [cpu-only]

  - name: cupy13-bare
    kind: broken
    pip: [cupy-cuda12x==13.6.0]
    modules: [cupy]
    verdicts: [fails]

  - name: mxnet1.9-on-cuda12
    kind: broken
    pip: &mxnet [mxnet-cu112==1.9.1, numpy<1.24]
    on_top: *toolkit12
    script: *asToolkit
    env: *toolkitEnv
    modules: [mxnet]
    verdicts: [fails]

  - name: mxnet1.9-no-libquadmath
    kind: broken
    pip: *mxnet
    on_top: *toolkit11
    script: *asToolkit
    env: *toolkitEnv
    modules: [mxnet]
    verdicts: [fails]
    mentions: [libquadmath.so.0]

  - name: taichi1.7-no-libx11
    kind: broken
    pip: [taichi==1.7.4]
    modules: [taichi]
    verdicts: [fails]
    mentions: [libX11.so.6]

  # Plain installs.

  - name: torch2.5
    kind: plain
    pip: [torch==2.5.1, torchvision==0.20.1, torchaudio==2.5.1]
    modules: [pytorch, torchvision, torchaudio, triton]

  - name: torch2.8-cupy14
    kind: plain
    pip: [torch==2.8.0, cupy-cuda12x==14.3.0]
    modules: [pytorch, cupy]

  - name: torch2.5-spconv2.3
    kind: plain
    pip: [torch==2.5.1, spconv-cu120==2.3.6, setuptools, numpy<2]
    modules: [pytorch, spconv]

  - name: torch2.6
    kind: plain
    pip: [torch==2.6.0, torchvision==0.21.0, torchaudio==2.6.0]
    modules: [pytorch, torchvision, torchaudio, triton]

  - name: torch2.6-xformers0.0.29
    kind: plain
    pip: [torch==2.6.0, xformers==0.0.29.post3]
    modules: [pytorch, xformers]

  - name: torch2.6-bnb0.45
    kind: plain
    pip: [torch==2.6.0, bitsandbytes==0.45.5]
    modules: [pytorch, bitsandbytes]

  - name: torch2.8
    kind: plain
    pip: [torch==2.8.0, torchvision==0.23.0, torchaudio==2.8.0]
    modules: [pytorch, torchvision, torchaudio, triton]

  - name: torch2.8-bnb0.48
    kind: plain
    pip: [torch==2.8.0, bitsandbytes==0.48.1]
    modules: [pytorch, bitsandbytes]

  - name: torch2.8-ort1.23
    kind: plain
    pip: [torch==2.8.0, onnxruntime-gpu==1.23.0]
    modules: [pytorch, onnxruntime]

  - name: vllm0.10
    kind: plain
    base: gcc
    pip: [vllm==0.10.2, transformers<5]
    constraints: [cupy-cuda12x==14.3.0]
    modules: [pytorch, vllm, xformers, torchvision, torchaudio, cupy]

  - name: transformer-engine2.5
    kind: plain
    pip: [transformer-engine==2.5.0, transformer-engine-cu12==2.5.0]
    on_top: *toolkit12
    script: *asToolkit
    env: *toolkitEnv
    modules: [transformer-engine]
    gpu: H100

  - name: torch2.8-xformers0.0.32
    kind: plain
    pip: [torch==2.8.0, xformers==0.0.32.post2]
    modules: [pytorch, xformers]

  - name: tf2.18
    kind: plain
    pip: ["tensorflow[and-cuda]==2.18.0"]
    modules: [tensorflow]

  - name: tf2.18-on-toolkit
    kind: plain
    pip: ["tensorflow[and-cuda]==2.18.0"]
    script: *asToolkit
    env: *toolkitEnv
    modules: [tensorflow]

  - name: tf2.16-on-toolkit
    kind: plain
    pip: ["tensorflow[and-cuda]==2.16.1"]
    script: *asToolkit
    env: *toolkitEnv
    modules: [tensorflow]

  - name: tf2.15-on-toolkit
    kind: plain
    pip: [tensorflow==2.15.1]
    on_top:
      - nvidia-cublas-cu12==12.3.4.1
      - nvidia-cuda-nvcc-cu12==12.3.107
      - nvidia-cuda-nvrtc-cu12==12.3.107
      - nvidia-cuda-runtime-cu12==12.3.101
      - nvidia-cudnn-cu12==8.9.7.29
      - nvidia-cufft-cu12==11.0.12.1
      - nvidia-curand-cu12==10.3.4.107
      - nvidia-cusolver-cu12==11.5.4.101
      - nvidia-cusparse-cu12==12.2.0.103
      - nvidia-nccl-cu12==2.19.3
      - nvidia-nvjitlink-cu12==12.3.101
    script: *asToolkit
    env: *toolkitEnv
    modules: [tensorflow]

  - name: jax0.4
    kind: plain
    pip: ["jax[cuda12]==0.4.38"]
    constraints: *cuda12
    modules: [jax]

  - name: jax0.5
    kind: plain
    pip: ["jax[cuda12]==0.5.0"]
    constraints: *cuda12
    modules: [jax]

  - name: jax0.6
    kind: plain
    pip: ["jax[cuda12]==0.6.2"]
    constraints: *cuda12
    modules: [jax]

  - name: cupy13-on-toolkit
    kind: plain
    pip: [cupy-cuda12x==13.6.0]
    on_top: *toolkit12
    script: *asToolkit
    env: *toolkitEnv
    modules: [cupy]

  - name: cupy14
    kind: plain
    pip: ["cupy-cuda12x[ctk]==14.3.0"]
    constraints: *cuda12
    modules: [cupy]

  - name: cupy14-on-toolkit
    kind: plain
    pip: [cupy-cuda12x==14.3.0]
    on_top: *toolkit12
    script: *asToolkit
    env: *toolkitEnv
    modules: [cupy]

  - name: ort1.17-on-cuda11
    kind: plain
    pip: *ort117
    on_top: *toolkit11
    script: *asToolkit
    env: *toolkitEnv
    modules: [onnxruntime]

  - name: ort1.20-on-toolkit
    kind: plain
    pip: [onnxruntime-gpu==1.20.2]
    on_top: *toolkit12
    script: *asToolkit
    env: *toolkitEnv
    modules: [onnxruntime]

  - name: ort1.23
    kind: plain
    pip: ["onnxruntime-gpu[cuda,cudnn]==1.23.0"]
    first: import onnxruntime; onnxruntime.preload_dlls()
    script: echo 'import onnxruntime; onnxruntime.preload_dlls()' >opt/serve.py
    constraints: *cuda12
    modules: [onnxruntime]

  - name: ct4.5-on-toolkit
    kind: plain
    pip: [ctranslate2==4.5.0, setuptools<80]
    on_top: *toolkit12
    script: *asToolkit
    env: *toolkitEnv
    modules: [ctranslate2]

  - name: ct4.9-on-toolkit
    kind: plain
    pip: [ctranslate2==4.9.4]
    on_top: *toolkit12
    script: *asToolkit
    env: *toolkitEnv
    modules: [ctranslate2]

  - name: faiss1.7.2
    kind: plain
    conda: [python=3.9]
    python: "3.9"
    pip: [faiss-gpu==1.7.2, numpy<2]
    modules: [faiss]
    gpu: T4

  - name: mxnet1.9
    kind: plain
    debian: *systemLibraries
    pip: *mxnet
    on_top: *toolkit11
    script: *asToolkit
    env: *toolkitEnv
    modules: [mxnet]

  - name: openmm8.6
    kind: plain
    pip: ["openmm[cuda12]==8.6.1"]
    constraints: *cuda12
    modules: [openmm]

  - name: numba0.60-on-toolkit
    kind: plain
    pip: *numba60
    on_top: *nvvm125
    script: *asToolkit
    env: *toolkitEnv
    modules: [numba]

  - name: numba0.68
    kind: plain
    pip: [numba==0.68.1, "numba-cuda[cu12]==0.30.4", cuda-toolkit==12.8.2.0]
    modules: [numba]

  - name: warp1.7-driver570
    kind: plain
    source: https://github.com/NVIDIA/warp/issues/940
    pip: [warp-lang==1.7.1]
    modules: [warp]
    driver: "570"

  - name: warp1.20
    kind: plain
    pip: [warp-lang==1.20.1]
    modules: [warp]

  - name: xgboost1.6
    kind: plain
    pip: [xgboost==1.6.2, setuptools<80]
    modules: [xgboost]

  - name: xgboost2.0
    kind: plain
    pip: [xgboost==2.0.3]
    modules: [xgboost]

  - name: xgboost2.1
    kind: plain
    pip: [xgboost==2.1.4]
    constraints: *cuda12
    modules: [xgboost]

  - name: xgboost3.2
    kind: plain
    pip: [xgboost==3.2.0]
    constraints: *cuda12
    modules: [xgboost]

  - name: catboost1.2
    kind: plain
    pip: [catboost==1.2.10]
    modules: [catboost]

  - name: taichi1.7
    kind: plain
    debian: *systemLibraries
    pip: [taichi==1.7.4]
    modules: [taichi]

  - name: cuml26.10
    kind: plain
    pip: [cuml-cu12==26.10.0]
    constraints: *rapids
    modules: [cuml, cudf]

  - name: conda-openmm8.3
    kind: plain
    conda: [python=3.11, openmm=8.3.1, cuda-version=12.9]
    cuda: "12.9"
    modules: [openmm]


  - name: conda-torch2.10
    kind: plain
    conda: [python=3.13, "pytorch=2.10.0=cuda129_mkl_py313*", libcudnn=9.10.2.21]
    cuda: "12.9"
    python: "3.13"
    modules: [pytorch]

  - name: conda-gromacs
    kind: plain
    conda: [python=3.11, "gromacs=*=nompi_cuda*", cuda-version=12.9]
    cuda: "12.9"
    modules: [gromacs]

  - name: torch2.8-sgl-kernel0.3
    kind: plain
    debian: [libnuma1]
    pip: [torch==2.8.0, numpy, sgl-kernel==0.3.9.post2]
    modules: [pytorch, sgl-kernel]
    gpu: H100

  - name: torch2.8-sgl-kernel0.3-no-libnuma
    kind: broken
    pip: [torch==2.8.0, numpy, sgl-kernel==0.3.9.post2]
    modules: [pytorch, sgl-kernel]
    gpu: H100
    verdicts: [partial]
    mentions: [libnuma.so.1]
