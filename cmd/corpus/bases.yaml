# What a stack may name as its `base`. Each is installed once, and the stacks get hard links to its files.
#
# Those with CUDA stand in for nvidia/cuda: its layout and variables, with NVIDIA's own binaries from PyPI, conda-forge
# and Debian. They lack its compat folder, and their NVIDIA_REQUIRE_CUDA names fewer brands of cards.

shared:
  # Moves NVIDIA's wheels to where its Debian packages would be, without headers or unversioned links.
  - &runtime |
    release=$(ls $SITE | sed -n 's/^nvidia_cuda_nvrtc[_cu0-9]*-\([0-9]*\.[0-9]*\).*/\1/p')
    mkdir -p usr/local/cuda-$release/targets/x86_64-linux/lib
    ln -s cuda-$release usr/local/cuda
    ln -s targets/x86_64-linux/lib usr/local/cuda/lib64
    find $SITE/nvidia -name 'libnccl.so.*' -exec mv -t usr/lib/x86_64-linux-gnu {} +
    find $SITE/nvidia -name '*.so.*' -exec mv -t usr/local/cuda/lib64/ {} +
    rm -r $SITE/nvidia*
    echo /usr/local/cuda/targets/x86_64-linux/lib >etc/ld.so.conf.d/000_cuda.conf
    ldconfig -r .

  # Adds the wheels' headers, and the compiler from wherever that release of it is to be had.
  - &devel |
    cuda=$PWD/usr/local/cuda
    release=$(readlink $cuda | cut -d- -f2)
    mkdir -p $cuda/bin $cuda/targets/x86_64-linux/include $cuda/lib64/stubs
    ln -s targets/x86_64-linux/include $cuda/include
    for part in $SITE/nvidia/*/include $SITE/nvidia/*/bin $SITE/nvidia/*/nvvm; do
      if [ -d $part ]; then mkdir -p $cuda/${part##*/} && cp -alf $part/. $cuda/${part##*/}/; fi
    done
    find $SITE/nvidia \( -name '*.a' -o -name 'libcupti.so.*' \) -exec mv -t $cuda/lib64/ {} +
    case $release in
    11.8)
      pool=http://deb.debian.org/debian/pool/non-free/n/nvidia-cuda-toolkit
      curl -fsS -o nvcc.deb $pool/nvidia-cuda-toolkit_11.8.89~11.8.0-5~deb12u1_amd64.deb
      dpkg-deb -x nvcc.deb nvcc
      mkdir -p $cuda/nvvm/bin
      mv nvcc/usr/lib/nvidia-cuda-toolkit/bin/cicc $cuda/nvvm/bin
      mv -t $cuda/bin nvcc/usr/lib/nvidia-cuda-toolkit/bin/nvcc nvcc/usr/bin/fatbinary nvcc/usr/bin/nvlink \
        nvcc/usr/bin/cudafe++
      printf '%s\n' 'TOP = $(_HERE_)/..' 'NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice' \
        'PATH += $(TOP)/nvvm/bin:$(_HERE_):' 'INCLUDES += "-I$(TOP)/include"' >$cuda/bin/nvcc.profile ;;
    12.*)
      # The earliest releases have NVVM within nvcc's own package.
      nvvm=nvvm-tools
      if [ $release = 12.1 ]; then nvvm=; fi
      micromamba create -qy --override-channels -c conda-forge --no-deps -p "$PWD/nvcc" \
        $(printf "cuda-%s=$release " nvcc-tools $nvvm cudart-static_linux-64 driver-dev_linux-64)
      cp -alf nvcc/bin nvcc/nvvm $cuda/
      cp -alf nvcc/targets/x86_64-linux/lib $cuda/targets/x86_64-linux ;;
    13.*)
      mkdir -p $cuda/nvvm/lib64
      mv $SITE/nvidia/cu13/lib/libnvvm.so.4 $cuda/nvvm/lib64 ;;
    esac
    rm -rf nvcc nvcc.deb $SITE/nvidia* $cuda/*/__init__.py
    chmod +x $cuda/bin/*
    if [ ! -e $cuda/nvvm/lib64/libnvvm.so.4 ]; then ln -s libnvvm.so $cuda/nvvm/lib64/libnvvm.so.4; fi
    for library in $cuda/lib64/*.so.*; do ln -sf "${library##*/}" "${library%.so.*}.so"; done
    ldconfig -r .

  - &cudnn |
    find $SITE/nvidia -name 'libcudnn*.so.*' -exec mv -t usr/lib/x86_64-linux-gnu {} +
    if [ -d usr/local/cuda/include ]; then
      mv $SITE/nvidia/cudnn/include/*.h usr/include
      for library in usr/lib/x86_64-linux-gnu/libcudnn*; do ln -s "${library##*/}" "${library%.so.*}.so"; done
    fi
    rm -r $SITE/nvidia*
    ldconfig -r .

  - &compiler [gcc, g++, make, python3-dev]

  - &env
    PATH: /usr/local/nvidia/bin:/usr/local/cuda/bin:$PATH
    LD_LIBRARY_PATH: /usr/local/nvidia/lib:/usr/local/nvidia/lib64
    NVIDIA_VISIBLE_DEVICES: all
    NVIDIA_DRIVER_CAPABILITIES: compute,utility

recipes:
  - name: gcc
    debian: *compiler

  - name: cuda11.8-runtime
    on_top: &libraries118 [
      nvidia-cublas-cu11==11.11.3.6, nvidia-cuda-nvrtc-cu11==11.8.89, nvidia-cuda-runtime-cu11==11.8.89,
      nvidia-cufft-cu11==10.9.0.58, nvidia-curand-cu11==10.3.0.86, nvidia-cusolver-cu11==11.4.1.48,
      nvidia-cusparse-cu11==11.7.5.86, nvidia-nccl-cu11==2.21.5, nvidia-npp-cu11==11.8.0.86,
      nvidia-nvjpeg-cu11==11.9.0.86, nvidia-nvtx-cu11==11.8.86]
    script: *runtime
    env:
      <<: *env
      CUDA_VERSION: 11.8.0
      NVIDIA_REQUIRE_CUDA: >-
        cuda>=11.8 driver>=470,driver<471
  - name: cuda11.8-devel
    base: cuda11.8-runtime
    debian: *compiler
    pip: [
      nvidia-cuda-nvcc-cu11==11.8.89, nvidia-cuda-cccl-cu11==11.8.89, nvidia-cuda-cupti-cu11==11.8.87]
    on_top: *libraries118
    script: *devel
  - {name: cuda11.8-cudnn-runtime, base: cuda11.8-runtime, on_top: [nvidia-cudnn-cu11==8.9.6.50], script: *cudnn}
  - {name: cuda11.8-cudnn-devel, base: cuda11.8-devel, on_top: [nvidia-cudnn-cu11==8.9.6.50], script: *cudnn}

  - name: cuda12.1-runtime
    on_top: &libraries121 [
      nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105,
      nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107,
      nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.20.5, nvidia-npp-cu12==12.1.0.40,
      nvidia-nvjitlink-cu12==12.1.105, nvidia-nvjpeg-cu12==12.2.0.2, nvidia-nvtx-cu12==12.1.105]
    script: *runtime
    env:
      <<: *env
      CUDA_VERSION: 12.1.1
      NVIDIA_REQUIRE_CUDA: >-
        cuda>=12.1 driver>=470,driver<471 driver>=525,driver<526
  - name: cuda12.1-devel
    base: cuda12.1-runtime
    debian: *compiler
    pip: [
      nvidia-cuda-nvcc-cu12==12.1.105, nvidia-cuda-cccl-cu12==12.1.109, nvidia-cuda-cupti-cu12==12.1.105]
    on_top: *libraries121
    script: *devel
  - {name: cuda12.1-cudnn-runtime, base: cuda12.1-runtime, on_top: [nvidia-cudnn-cu12==8.9.2.26], script: *cudnn}
  - {name: cuda12.1-cudnn-devel, base: cuda12.1-devel, on_top: [nvidia-cudnn-cu12==8.9.2.26], script: *cudnn}

  - name: cuda12.4-runtime
    on_top: &libraries124 [
      nvidia-cublas-cu12==12.4.5.8, nvidia-cuda-nvrtc-cu12==12.4.127, nvidia-cuda-runtime-cu12==12.4.127,
      nvidia-cufft-cu12==11.2.1.3, nvidia-curand-cu12==10.3.5.147, nvidia-cusolver-cu12==11.6.1.9,
      nvidia-cusparse-cu12==12.3.1.170, nvidia-nccl-cu12==2.21.5, nvidia-npp-cu12==12.2.5.30,
      nvidia-nvjitlink-cu12==12.4.127, nvidia-nvjpeg-cu12==12.3.1.117, nvidia-nvtx-cu12==12.4.127]
    script: *runtime
    env:
      <<: *env
      CUDA_VERSION: 12.4.1
      NVIDIA_REQUIRE_CUDA: >-
        cuda>=12.4 driver>=470,driver<471 driver>=525,driver<526 driver>=535,driver<536
  - name: cuda12.4-devel
    base: cuda12.4-runtime
    debian: *compiler
    pip: [
      nvidia-cuda-nvcc-cu12==12.4.131, nvidia-cuda-cccl-cu12==12.4.127, nvidia-cuda-cupti-cu12==12.4.127]
    on_top: *libraries124
    script: *devel
  - {name: cuda12.4-cudnn-runtime, base: cuda12.4-runtime, on_top: [nvidia-cudnn-cu12==9.1.0.70], script: *cudnn}
  - {name: cuda12.4-cudnn-devel, base: cuda12.4-devel, on_top: [nvidia-cudnn-cu12==9.1.0.70], script: *cudnn}

  - name: cuda12.8-runtime
    on_top: &libraries128 [
      nvidia-cublas-cu12==12.8.4.1, nvidia-cuda-nvrtc-cu12==12.8.93, nvidia-cuda-runtime-cu12==12.8.90,
      nvidia-cufft-cu12==11.3.3.83, nvidia-cufile-cu12==1.13.1.3, nvidia-curand-cu12==10.3.9.90,
      nvidia-cusolver-cu12==11.7.3.90, nvidia-cusparse-cu12==12.5.8.93, nvidia-nccl-cu12==2.27.3,
      nvidia-npp-cu12==12.3.3.100, nvidia-nvjitlink-cu12==12.8.93, nvidia-nvjpeg-cu12==12.3.5.92,
      nvidia-nvtx-cu12==12.8.90]
    script: *runtime
    env:
      <<: *env
      LD_LIBRARY_PATH: /usr/local/nvidia/lib:/usr/local/nvidia/lib64:/usr/local/cuda/lib64
      CUDA_VERSION: 12.8.1
      NVIDIA_REQUIRE_CUDA: >-
        cuda>=12.8 brand=tesla,driver>=470,driver<471 brand=nvidia,driver>=470,driver<471
        brand=tesla,driver>=535,driver<536 brand=nvidia,driver>=535,driver<536 brand=tesla,driver>=550,driver<551
        brand=nvidia,driver>=550,driver<551 brand=tesla,driver>=560,driver<561 brand=nvidia,driver>=560,driver<561
        brand=tesla,driver>=565,driver<566 brand=nvidia,driver>=565,driver<566
  - name: cuda12.8-devel
    base: cuda12.8-runtime
    debian: *compiler
    pip: [
      nvidia-cuda-nvcc-cu12==12.8.93, nvidia-cuda-cccl-cu12==12.8.90, nvidia-cuda-cupti-cu12==12.8.90]
    on_top: *libraries128
    script: *devel
  - {name: cuda12.8-cudnn-runtime, base: cuda12.8-runtime, on_top: [nvidia-cudnn-cu12==9.10.2.21], script: *cudnn}
  - {name: cuda12.8-cudnn-devel, base: cuda12.8-devel, on_top: [nvidia-cudnn-cu12==9.10.2.21], script: *cudnn}

  - name: cuda13.0-runtime
    on_top: &libraries130 [
      nvidia-cublas==13.1.0.3, nvidia-cuda-nvrtc==13.0.88, nvidia-cuda-runtime==13.0.96, nvidia-cufft==12.0.0.61,
      nvidia-cufile==1.15.1.6, nvidia-curand==10.4.0.35, nvidia-cusolver==12.0.4.66, nvidia-cusparse==12.6.3.3,
      nvidia-nccl-cu13==2.28.9, nvidia-npp==13.0.1.2, nvidia-nvjitlink==13.0.88, nvidia-nvjpeg==13.0.1.86,
      nvidia-nvtx==13.0.85]
    script: *runtime
    env:
      <<: *env
      LD_LIBRARY_PATH: /usr/local/nvidia/lib:/usr/local/nvidia/lib64:/usr/local/cuda/lib64
      CUDA_VERSION: 13.0.2
      NVIDIA_REQUIRE_CUDA: >-
        cuda>=13.0 brand=tesla,driver>=535,driver<536 brand=nvidia,driver>=535,driver<536
        brand=tesla,driver>=550,driver<551 brand=nvidia,driver>=550,driver<551 brand=tesla,driver>=565,driver<566
        brand=nvidia,driver>=565,driver<566 brand=tesla,driver>=570,driver<571 brand=nvidia,driver>=570,driver<571
        brand=tesla,driver>=575,driver<576 brand=nvidia,driver>=575,driver<576
  - name: cuda13.0-devel
    base: cuda13.0-runtime
    debian: *compiler
    pip: [
      nvidia-cuda-nvcc==13.0.88, nvidia-cuda-crt==13.0.88, nvidia-nvvm==13.0.88, nvidia-cuda-cccl==13.0.85,
      nvidia-cuda-cupti==13.0.85]
    on_top: *libraries130
    script: *devel
  - {name: cuda13.0-cudnn-runtime, base: cuda13.0-runtime, on_top: [nvidia-cudnn-cu13==9.19.0.56], script: *cudnn}
  - {name: cuda13.0-cudnn-devel, base: cuda13.0-devel, on_top: [nvidia-cudnn-cu13==9.19.0.56], script: *cudnn}
