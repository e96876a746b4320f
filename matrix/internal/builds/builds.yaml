# Written by `corpus catalogue` from cmd/corpus/catalogue.yaml. Do not edit.
date: "2027-01-01"
channel: conda-forge
brings:
  all:
    - nvidia-{cublas,cuda-*,cudnn,cufft,cufile,curand,cusolver,cusparse,cusparselt,nccl,nvjitlink,nvshmem,nvtx,nvvm}{,-cu1?}
    - '{cuda-toolkit,cuda-bindings,cuda-version,cudatoolkit,cudnn}'
  jax:
    - jax-cuda*
  pytorch:
    - '{triton,pytorch-triton,torchtriton,libtorch}'
    - '{pytorch-cpu,pytorch-gpu,pytorch-cuda,pytorch-mutex,cpuonly}'
builds:
  - package: pytorch
    version: 2.16.0
    cuda: "13.2"
    cudnn: 9.28.1
    python: "3.12"
    pythons: '>=3.11 <=3.15'
    glibc: 28
    manager: pip
    specs: [torch==2.16.0]
    requires: ['cuda-bindings<14,>=13.0.3', cuda-toolkit==13.2.2, fsspec>=0.8.5, networkx>=2.5.1, nvidia-cublas==13.4.3.11, nvidia-cudnn-cu13==9.28.1.4, nvidia-cusolver==12.2.0.11, nvidia-cusparselt-cu13==0.8.1.post1, nvidia-nccl-cu13==2.32.3, nvidia-nvshmem-cu13==3.8.0, setuptools>=77.0.3, sympy>=1.13.3, triton~=3.9.0, typing-extensions>=4.15.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.29.2
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.1
  - package: pytorch
    version: 2.15.0
    cuda: "13.2"
    cudnn: 9.26.0
    python: "3.12"
    pythons: '>=3.11 <=3.15'
    glibc: 28
    manager: pip
    specs: [torch==2.15.0]
    requires: ['cuda-bindings<14,>=13.0.3', cuda-toolkit==13.2.2, fsspec>=0.8.5, networkx>=2.5.1, nvidia-cudnn-cu13==9.26.0.51, nvidia-cusparselt-cu13==0.8.1, nvidia-nccl-cu13==2.30.7, nvidia-nvshmem-cu13==3.7.2, setuptools>=77.0.3, sympy>=1.13.3, triton~=3.9.0, typing-extensions>=4.13.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.29.2
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.1
  - package: pytorch
    version: 2.14.1
    cuda: "13.0"
    cudnn: 9.24.0
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    specs: [torch==2.14.1]
    requires: ['cuda-bindings<14,>=13.0.3', cuda-toolkit==13.0.3, fsspec>=0.8.5, networkx>=2.5.1, nvidia-cudnn-cu13==9.24.0.43, nvidia-cusparselt-cu13==0.8.1, nvidia-nccl-cu13==2.30.7, nvidia-nvshmem-cu13==3.4.5, setuptools>=77.0.3, sympy>=1.13.3, triton~=3.8.0, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.29.2
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.1
  - package: pytorch
    version: 2.14.0
    cuda: "13.0"
    cudnn: 9.24.0
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    specs: [torch==2.14.0]
    requires: ['cuda-bindings<14,>=13.0.3', cuda-toolkit==13.0.3, fsspec>=0.8.5, networkx>=2.5.1, nvidia-cudnn-cu13==9.24.0.43, nvidia-cusparselt-cu13==0.8.1, nvidia-nccl-cu13==2.30.7, nvidia-nvshmem-cu13==3.4.5, setuptools>=77.0.3, sympy>=1.13.3, triton~=3.8.0, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.29.0
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.1
  - package: pytorch
    version: 2.13.0
    cuda: "13.0"
    cudnn: 9.20.0
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    specs: [torch==2.13.0]
    requires: ['cuda-bindings<14,>=13.0.3', cuda-toolkit==13.0.3, fsspec>=0.8.5, networkx>=2.5.1, nvidia-cudnn-cu13==9.20.0.48, nvidia-cusparselt-cu13==0.8.1, nvidia-nccl-cu13==2.29.7, nvidia-nvshmem-cu13==3.4.5, setuptools>=77.0.3, sympy>=1.13.3, triton==3.7.1, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.28.0
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.1
  - package: pytorch
    version: 2.12.1
    cuda: "13.0"
    cudnn: 9.20.0
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    specs: [torch==2.12.1]
    requires: ['cuda-bindings<14,>=13.0.3', cuda-toolkit==13.0.2, fsspec>=0.8.5, networkx>=2.5.1, 'nvidia-cublas<=13.1.1.3,>=13.1.0.3', nvidia-cudnn-cu13==9.20.0.48, nvidia-cusparselt-cu13==0.8.1, nvidia-nccl-cu13==2.29.7, nvidia-nvshmem-cu13==3.4.5, setuptools<82, sympy>=1.13.3, triton==3.7.1, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.27.1
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.12.0
    cuda: "13.0"
    cudnn: 9.20.0
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    specs: [torch==2.12.0]
    requires: ['cuda-bindings<14,>=13.0.3', cuda-toolkit==13.0.2, fsspec>=0.8.5, networkx>=2.5.1, 'nvidia-cublas<=13.1.1.3,>=13.1.0.3', nvidia-cudnn-cu13==9.20.0.48, nvidia-cusparselt-cu13==0.8.1, nvidia-nccl-cu13==2.29.7, nvidia-nvshmem-cu13==3.4.5, setuptools<82, sympy>=1.13.3, triton==3.7.0, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.27.0
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.11.0
    cuda: "13.0"
    cudnn: 9.19.0
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    specs: [torch==2.11.0]
    requires: ['cuda-bindings<14,>=13.0.3', cuda-toolkit==13.0.2, fsspec>=0.8.5, networkx>=2.5.1, nvidia-cudnn-cu13==9.19.0.56, nvidia-cusparselt-cu13==0.8.0, nvidia-nccl-cu13==2.28.9, nvidia-nvshmem-cu13==3.4.5, setuptools<82, sympy>=1.13.3, triton==3.6.0, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.26.0
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.10.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    specs: [torch==2.10.0]
    requires: [cuda-bindings==12.9.4, fsspec>=0.8.5, networkx>=2.5.1, nvidia-cublas-cu12==12.8.4.1, nvidia-cuda-cupti-cu12==12.8.90, nvidia-cuda-nvrtc-cu12==12.8.93, nvidia-cuda-runtime-cu12==12.8.90, nvidia-cudnn-cu12==9.10.2.21, nvidia-cufft-cu12==11.3.3.83, nvidia-cufile-cu12==1.13.1.3, nvidia-curand-cu12==10.3.9.90, nvidia-cusolver-cu12==11.7.3.90, nvidia-cusparse-cu12==12.5.8.93, nvidia-cusparselt-cu12==0.7.1, nvidia-nccl-cu12==2.27.5, nvidia-nvjitlink-cu12==12.8.93, nvidia-nvshmem-cu12==3.4.5, nvidia-nvtx-cu12==12.8.90, sympy>=1.13.3, triton==3.6.0, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.25.0
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.10.0
        pythons: '>=3.10 <=3.14'
      - name: xformers
        version: 0.0.34
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
          - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.9.1
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    specs: [torch==2.9.1]
    requires: [fsspec>=0.8.5, networkx>=2.5.1, nvidia-cublas-cu12==12.8.4.1, nvidia-cuda-cupti-cu12==12.8.90, nvidia-cuda-nvrtc-cu12==12.8.93, nvidia-cuda-runtime-cu12==12.8.90, nvidia-cudnn-cu12==9.10.2.21, nvidia-cufft-cu12==11.3.3.83, nvidia-cufile-cu12==1.13.1.3, nvidia-curand-cu12==10.3.9.90, nvidia-cusolver-cu12==11.7.3.90, nvidia-cusparse-cu12==12.5.8.93, nvidia-cusparselt-cu12==0.7.1, nvidia-nccl-cu12==2.27.5, nvidia-nvjitlink-cu12==12.8.93, nvidia-nvshmem-cu12==3.3.20, nvidia-nvtx-cu12==12.8.90, sympy>=1.13.3, triton==3.5.1, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.24.1
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.9.1
        pythons: '>=3.10 <=3.14'
      - name: xformers
        version: 0.0.33.post2
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
          - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.9.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    specs: [torch==2.9.0]
    requires: [fsspec>=0.8.5, networkx>=2.5.1, nvidia-cublas-cu12==12.8.4.1, nvidia-cuda-cupti-cu12==12.8.90, nvidia-cuda-nvrtc-cu12==12.8.93, nvidia-cuda-runtime-cu12==12.8.90, nvidia-cudnn-cu12==9.10.2.21, nvidia-cufft-cu12==11.3.3.83, nvidia-cufile-cu12==1.13.1.3, nvidia-curand-cu12==10.3.9.90, nvidia-cusolver-cu12==11.7.3.90, nvidia-cusparse-cu12==12.5.8.93, nvidia-cusparselt-cu12==0.7.1, nvidia-nccl-cu12==2.27.5, nvidia-nvjitlink-cu12==12.8.93, nvidia-nvshmem-cu12==3.3.20, nvidia-nvtx-cu12==12.8.90, sympy>=1.13.3, triton==3.5.0, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.24.0
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.9.0
        pythons: '>=3.10 <=3.14'
      - name: xformers
        version: 0.0.33.post1
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
          - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.8.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.9 <=3.13'
    glibc: 28
    manager: pip
    specs: [torch==2.8.0]
    requires: [nvidia-cublas-cu12==12.8.4.1, nvidia-cuda-cupti-cu12==12.8.90, nvidia-cuda-nvrtc-cu12==12.8.93, nvidia-cuda-runtime-cu12==12.8.90, nvidia-cudnn-cu12==9.10.2.21, nvidia-cufft-cu12==11.3.3.83, nvidia-cufile-cu12==1.13.1.3, nvidia-curand-cu12==10.3.9.90, nvidia-cusolver-cu12==11.7.3.90, nvidia-cusparse-cu12==12.5.8.93, nvidia-cusparselt-cu12==0.7.1, nvidia-nccl-cu12==2.27.3, nvidia-nvjitlink-cu12==12.8.93, nvidia-nvtx-cu12==12.8.90, sympy>=1.13.3, triton==3.4.0, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.23.0
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.8.0
        pythons: '>=3.9 <=3.13'
      - name: xformers
        version: 0.0.32.post2
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["10.0"], verdict: jit, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
          - {cpu: amd64, gpus: ["12.0"], verdict: partial, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.7.1
    cuda: "12.6"
    cudnn: 9.5.1
    python: "3.12"
    pythons: '>=3.9 <=3.13'
    glibc: 28
    manager: pip
    specs: [torch==2.7.1]
    requires: [nvidia-cublas-cu12==12.6.4.1, nvidia-cuda-cupti-cu12==12.6.80, nvidia-cuda-nvrtc-cu12==12.6.77, nvidia-cuda-runtime-cu12==12.6.77, nvidia-cudnn-cu12==9.5.1.17, nvidia-cufft-cu12==11.3.0.4, nvidia-cufile-cu12==1.11.1.6, nvidia-curand-cu12==10.3.7.77, nvidia-cusolver-cu12==11.7.1.2, nvidia-cusparse-cu12==12.5.4.2, nvidia-cusparselt-cu12==0.6.3, nvidia-nccl-cu12==2.26.2, nvidia-nvjitlink-cu12==12.6.85, nvidia-nvtx-cu12==12.6.77, sympy>=1.13.3, triton==3.3.1, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.22.1
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.7.1
        pythons: '>=3.9 <=3.13'
      - name: xformers
        version: 0.0.31.post1
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.7.0
    cuda: "12.6"
    cudnn: 9.5.1
    python: "3.12"
    pythons: '>=3.9 <=3.13'
    glibc: 28
    manager: pip
    specs: [torch==2.7.0]
    requires: [nvidia-cublas-cu12==12.6.4.1, nvidia-cuda-cupti-cu12==12.6.80, nvidia-cuda-nvrtc-cu12==12.6.77, nvidia-cuda-runtime-cu12==12.6.77, nvidia-cudnn-cu12==9.5.1.17, nvidia-cufft-cu12==11.3.0.4, nvidia-cufile-cu12==1.11.1.6, nvidia-curand-cu12==10.3.7.77, nvidia-cusolver-cu12==11.7.1.2, nvidia-cusparse-cu12==12.5.4.2, nvidia-cusparselt-cu12==0.6.3, nvidia-nccl-cu12==2.26.2, nvidia-nvjitlink-cu12==12.6.85, nvidia-nvtx-cu12==12.6.77, sympy>=1.13.3, triton==3.3.0, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.22.0
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.7.0
        pythons: '>=3.9 <=3.13'
      - name: xformers
        version: 0.0.30
        pythons: '>=3.9 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.6.0
    cuda: "12.4"
    cudnn: 9.1.0
    python: "3.12"
    pythons: '>=3.9 <=3.13'
    manager: pip
    specs: [torch==2.6.0]
    requires: [nvidia-cublas-cu12==12.4.5.8, nvidia-cuda-cupti-cu12==12.4.127, nvidia-cuda-nvrtc-cu12==12.4.127, nvidia-cuda-runtime-cu12==12.4.127, nvidia-cudnn-cu12==9.1.0.70, nvidia-cufft-cu12==11.2.1.3, nvidia-curand-cu12==10.3.5.147, nvidia-cusolver-cu12==11.6.1.9, nvidia-cusparse-cu12==12.3.1.170, nvidia-cusparselt-cu12==0.6.2, nvidia-nccl-cu12==2.21.5, nvidia-nvjitlink-cu12==12.4.127, nvidia-nvtx-cu12==12.4.127, sympy==1.13.1, triton==3.2.0, typing-extensions>=4.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.21.0
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.6.0
        pythons: '>=3.9 <=3.13'
      - name: xformers
        version: 0.0.29.post3
        pythons: '>=3.9 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.5.1
    cuda: "12.4"
    cudnn: 9.1.0
    python: "3.12"
    pythons: '>=3.9 <=3.13'
    manager: pip
    specs: [torch==2.5.1]
    requires: [nvidia-cublas-cu12==12.4.5.8, nvidia-cuda-cupti-cu12==12.4.127, nvidia-cuda-nvrtc-cu12==12.4.127, nvidia-cuda-runtime-cu12==12.4.127, nvidia-cudnn-cu12==9.1.0.70, nvidia-cufft-cu12==11.2.1.3, nvidia-curand-cu12==10.3.5.147, nvidia-cusolver-cu12==11.6.1.9, nvidia-cusparse-cu12==12.3.1.170, nvidia-nccl-cu12==2.21.5, nvidia-nvjitlink-cu12==12.4.127, nvidia-nvtx-cu12==12.4.127, sympy==1.13.1, triton==3.1.0, typing-extensions>=4.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.20.1
        pythons: '>=3.9 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.5.1
        pythons: '>=3.9 <=3.12'
      - name: xformers
        version: 0.0.29.post1
        pythons: '>=3.9 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.5.0
    cuda: "12.4"
    cudnn: 9.1.0
    python: "3.12"
    pythons: '>=3.9 <=3.13'
    manager: pip
    specs: [torch==2.5.0]
    requires: [nvidia-cublas-cu12==12.4.5.8, nvidia-cuda-cupti-cu12==12.4.127, nvidia-cuda-nvrtc-cu12==12.4.127, nvidia-cuda-runtime-cu12==12.4.127, nvidia-cudnn-cu12==9.1.0.70, nvidia-cufft-cu12==11.2.1.3, nvidia-curand-cu12==10.3.5.147, nvidia-cusolver-cu12==11.6.1.9, nvidia-cusparse-cu12==12.3.1.170, nvidia-nccl-cu12==2.21.5, nvidia-nvjitlink-cu12==12.4.127, nvidia-nvtx-cu12==12.4.127, sympy==1.13.1, triton==3.1.0, typing-extensions>=4.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.20.0
        pythons: '>=3.9 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.5.0
        pythons: '>=3.9 <=3.12'
      - name: xformers
        version: 0.0.28.post2
        pythons: '>=3.9 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.4.1
    cuda: "12.1"
    cudnn: 9.1.0
    python: "3.12"
    pythons: '>=3.8 <=3.12'
    manager: pip
    specs: [torch==2.4.1]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==9.1.0.70, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.20.5, nvidia-nvtx-cu12==12.1.105, triton==3.0.0, typing-extensions>=4.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.19.1
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.4.1
        pythons: '>=3.8 <=3.12'
      - name: xformers
        version: 0.0.28.post1
        pythons: '>=3.8 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.4.0
    cuda: "12.1"
    cudnn: 9.1.0
    python: "3.12"
    pythons: '>=3.8 <=3.12'
    manager: pip
    specs: [torch==2.4.0]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==9.1.0.70, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.20.5, nvidia-nvtx-cu12==12.1.105, triton==3.0.0, typing-extensions>=4.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.19.0
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.4.0
        pythons: '>=3.8 <=3.12'
      - name: xformers
        version: 0.0.27.post2
        pythons: '>=3.8 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["9.0"], verdict: jit, driver: 530.30.02}
  - package: pytorch
    version: 2.3.1
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    pythons: '>=3.8 <=3.12'
    manager: pip
    specs: [torch==2.3.1]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==8.9.2.26, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.20.5, nvidia-nvtx-cu12==12.1.105, typing-extensions>=4.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.18.1
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.3.1
        pythons: '>=3.8 <=3.12'
      - name: xformers
        version: 0.0.27
        pythons: '>=3.8 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["9.0"], verdict: jit, driver: 530.30.02}
  - package: pytorch
    version: 2.3.0
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    pythons: '>=3.8 <=3.12'
    manager: pip
    specs: [torch==2.3.0]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==8.9.2.26, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.20.5, nvidia-nvtx-cu12==12.1.105, typing-extensions>=4.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.18.0
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.3.0
        pythons: '>=3.8 <=3.12'
      - name: xformers
        version: 0.0.26.post1
        pythons: '>=3.8 <=3.11'
  - package: pytorch
    version: 2.2.2
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    pythons: '>=3.8 <=3.12'
    manager: pip
    specs: [torch==2.2.2]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==8.9.2.26, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.19.3, nvidia-nvtx-cu12==12.1.105, typing-extensions>=4.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.17.2
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.2.2
        pythons: '>=3.8 <=3.12'
      - name: xformers
        version: 0.0.25.post1
        pythons: '>=3.8 <=3.11'
  - package: pytorch
    version: 2.2.1
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    pythons: '>=3.8 <=3.12'
    manager: pip
    specs: [torch==2.2.1]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==8.9.2.26, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.19.3, nvidia-nvtx-cu12==12.1.105, typing-extensions>=4.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.17.1
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.2.1
        pythons: '>=3.8 <=3.12'
      - name: xformers
        version: 0.0.25
        pythons: '>=3.8 <=3.11'
  - package: pytorch
    version: 2.2.0
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    pythons: '>=3.8 <=3.12'
    manager: pip
    specs: [torch==2.2.0]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==8.9.2.26, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.19.3, nvidia-nvtx-cu12==12.1.105, triton==2.2.0, typing-extensions>=4.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.17.0
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.2.0
        pythons: '>=3.8 <=3.12'
      - name: xformers
        version: 0.0.24
        pythons: '>=3.8 <=3.11'
  - package: pytorch
    version: 2.1.2
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.11"
    pythons: '>=3.8 <=3.11'
    manager: pip
    specs: [torch==2.1.2]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==8.9.2.26, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.18.1, nvidia-nvtx-cu12==12.1.105, triton==2.1.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.16.2
        pythons: '>=3.8 <=3.11'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.1.2
        pythons: '>=3.8 <=3.11'
      - name: xformers
        version: 0.0.23.post1
        pythons: '>=3.8 <=3.11'
  - package: pytorch
    version: 2.1.1
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.11"
    pythons: '>=3.8 <=3.11'
    manager: pip
    specs: [torch==2.1.1]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==8.9.2.26, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.18.1, nvidia-nvtx-cu12==12.1.105, triton==2.1.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.16.1
        pythons: '>=3.8 <=3.11'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.1.1
        pythons: '>=3.8 <=3.11'
      - name: xformers
        version: 0.0.23
        pythons: '>=3.8 <=3.11'
  - package: pytorch
    version: 2.1.0
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.11"
    pythons: '>=3.8 <=3.11'
    manager: pip
    specs: [torch==2.1.0]
    requires: [nvidia-cublas-cu12==12.1.3.1, nvidia-cuda-cupti-cu12==12.1.105, nvidia-cuda-nvrtc-cu12==12.1.105, nvidia-cuda-runtime-cu12==12.1.105, nvidia-cudnn-cu12==8.9.2.26, nvidia-cufft-cu12==11.0.2.54, nvidia-curand-cu12==10.3.2.106, nvidia-cusolver-cu12==11.4.5.107, nvidia-cusparse-cu12==12.1.0.106, nvidia-nccl-cu12==2.18.1, nvidia-nvtx-cu12==12.1.105, triton==2.1.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.16.0
        pythons: '>=3.8 <=3.11'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.1.0
        pythons: '>=3.8 <=3.11'
      - name: xformers
        version: 0.0.22.post7
        pythons: '>=3.8 <=3.11'
  - package: tensorflow
    version: 2.22.1
    cuda: "12.5"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 27
    manager: pip
    specs: ['tensorflow[and-cuda]==2.22.1']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=25.9.23, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', keras>=3.12.0, libclang>=13.0.0, 'ml-dtypes<1.0.0,>=0.5.1', numpy>=1.26.0, 'nvidia-cublas-cu12<13.0,>=12.5.3.2', 'nvidia-cuda-cupti-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvcc-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvrtc-cu12<13.0,>=12.5.82', 'nvidia-cuda-runtime-cu12<13.0,>=12.5.82', 'nvidia-cudnn-cu12<10.0,>=9.10.2.21', 'nvidia-cufft-cu12<12.0,>=11.2.3.61', 'nvidia-curand-cu12<11.0,>=10.3.6.82', 'nvidia-cusolver-cu12<12.0,>=11.6.3.83', 'nvidia-cusparse-cu12<13.0,>=12.5.1.3', 'nvidia-nccl-cu12<3.0,>=2.30.7', 'nvidia-nvjitlink-cu12<13.0,>=12.5.82', nvidia-nvshmem-cu12>=3.2.5, opt-einsum>=2.3.2, 'protobuf<8.0.0,>=6.31.1', 'requests<3,>=2.21.0', six>=1.12.0, termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 555.42.02}
      - {cpu: amd64, gpus: ["10.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: tensorflow
    version: 2.22.1
    cuda: "12.5"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 27
    manager: pip
    specs: ['tensorflow[and-cuda]==2.22.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=25.9.23, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', keras>=3.12.0, libclang>=13.0.0, 'ml-dtypes<1.0.0,>=0.5.1', numpy>=1.26.0, 'nvidia-cublas-cu12<13.0,>=12.5.3.2', 'nvidia-cuda-cupti-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvcc-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvrtc-cu12<13.0,>=12.5.82', 'nvidia-cuda-runtime-cu12<13.0,>=12.5.82', 'nvidia-cudnn-cu12<10.0,>=9.10.2.21', 'nvidia-cufft-cu12<12.0,>=11.2.3.61', 'nvidia-curand-cu12<11.0,>=10.3.6.82', 'nvidia-cusolver-cu12<12.0,>=11.6.3.83', 'nvidia-cusparse-cu12<13.0,>=12.5.1.3', 'nvidia-nccl-cu12<3.0,>=2.30.7', 'nvidia-nvjitlink-cu12<13.0,>=12.5.82', nvidia-nvshmem-cu12>=3.2.5, opt-einsum>=2.3.2, 'protobuf<8.0.0,>=6.31.1', 'requests<3,>=2.21.0', six>=1.12.0, termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 555.42.02}
      - {cpu: amd64, gpus: ["10.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: tensorflow
    version: 2.22.0
    cuda: "12.5"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 27
    manager: pip
    specs: ['tensorflow[and-cuda]==2.22.0']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=25.9.23, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', keras>=3.12.0, libclang>=13.0.0, 'ml-dtypes<1.0.0,>=0.5.1', numpy>=1.26.0, 'nvidia-cublas-cu12<13.0,>=12.5.3.2', 'nvidia-cuda-cupti-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvcc-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvrtc-cu12<13.0,>=12.5.82', 'nvidia-cuda-runtime-cu12<13.0,>=12.5.82', 'nvidia-cudnn-cu12<10.0,>=9.10.2.21', 'nvidia-cufft-cu12<12.0,>=11.2.3.61', 'nvidia-curand-cu12<11.0,>=10.3.6.82', 'nvidia-cusolver-cu12<12.0,>=11.6.3.83', 'nvidia-cusparse-cu12<13.0,>=12.5.1.3', 'nvidia-nccl-cu12<3.0,>=2.30.7', 'nvidia-nvjitlink-cu12<13.0,>=12.5.82', nvidia-nvshmem-cu12>=3.2.5, opt-einsum>=2.3.2, 'protobuf<8.0.0,>=6.31.1', 'requests<3,>=2.21.0', six>=1.12.0, termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 555.42.02}
      - {cpu: amd64, gpus: ["10.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: tensorflow
    version: 2.22.0
    cuda: "12.5"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.14'
    glibc: 27
    manager: pip
    specs: ['tensorflow[and-cuda]==2.22.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=25.9.23, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', keras>=3.12.0, libclang>=13.0.0, 'ml-dtypes<1.0.0,>=0.5.1', numpy>=1.26.0, 'nvidia-cublas-cu12<13.0,>=12.5.3.2', 'nvidia-cuda-cupti-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvcc-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvrtc-cu12<13.0,>=12.5.82', 'nvidia-cuda-runtime-cu12<13.0,>=12.5.82', 'nvidia-cudnn-cu12<10.0,>=9.10.2.21', 'nvidia-cufft-cu12<12.0,>=11.2.3.61', 'nvidia-curand-cu12<11.0,>=10.3.6.82', 'nvidia-cusolver-cu12<12.0,>=11.6.3.83', 'nvidia-cusparse-cu12<13.0,>=12.5.1.3', 'nvidia-nccl-cu12<3.0,>=2.30.7', 'nvidia-nvjitlink-cu12<13.0,>=12.5.82', nvidia-nvshmem-cu12>=3.2.5, opt-einsum>=2.3.2, 'protobuf<8.0.0,>=6.31.1', 'requests<3,>=2.21.0', six>=1.12.0, termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 555.42.02}
      - {cpu: amd64, gpus: ["10.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: tensorflow
    version: 2.20.0
    cuda: "12.5"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.9 <=3.13'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.20.0']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=24.3.25, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=3.11.0, keras>=3.10.0, libclang>=13.0.0, 'ml-dtypes<1.0.0,>=0.5.1', numpy>=1.26.0, 'nvidia-cublas-cu12<13.0,>=12.5.3.2', 'nvidia-cuda-cupti-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvcc-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvrtc-cu12<13.0,>=12.5.82', 'nvidia-cuda-runtime-cu12<13.0,>=12.5.82', 'nvidia-cudnn-cu12<10.0,>=9.3.0.75', 'nvidia-cufft-cu12<12.0,>=11.2.3.61', 'nvidia-curand-cu12<11.0,>=10.3.6.82', 'nvidia-cusolver-cu12<12.0,>=11.6.3.83', 'nvidia-cusparse-cu12<13.0,>=12.5.1.3', 'nvidia-nccl-cu12<3.0,>=2.25.1', 'nvidia-nvjitlink-cu12<13.0,>=12.5.82', opt-einsum>=2.3.2, protobuf>=5.28.0, 'requests<3,>=2.21.0', six>=1.12.0, tensorboard~=2.20.0, termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 555.42.02}
      - {cpu: amd64, gpus: ["10.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: tensorflow
    version: 2.20.0
    cuda: "12.5"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.9 <=3.13'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.20.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=24.3.25, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=3.11.0, keras>=3.10.0, libclang>=13.0.0, 'ml-dtypes<1.0.0,>=0.5.1', numpy>=1.26.0, 'nvidia-cublas-cu12<13.0,>=12.5.3.2', 'nvidia-cuda-cupti-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvcc-cu12<13.0,>=12.5.82', 'nvidia-cuda-nvrtc-cu12<13.0,>=12.5.82', 'nvidia-cuda-runtime-cu12<13.0,>=12.5.82', 'nvidia-cudnn-cu12<10.0,>=9.3.0.75', 'nvidia-cufft-cu12<12.0,>=11.2.3.61', 'nvidia-curand-cu12<11.0,>=10.3.6.82', 'nvidia-cusolver-cu12<12.0,>=11.6.3.83', 'nvidia-cusparse-cu12<13.0,>=12.5.1.3', 'nvidia-nccl-cu12<3.0,>=2.25.1', 'nvidia-nvjitlink-cu12<13.0,>=12.5.82', opt-einsum>=2.3.2, protobuf>=5.28.0, 'requests<3,>=2.21.0', six>=1.12.0, tensorboard~=2.20.0, termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 555.42.02}
      - {cpu: amd64, gpus: ["10.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: tensorflow
    version: 2.19.1
    cuda: "12.5"
    cudnn: 9.3.0
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.19.1']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=24.3.25, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=3.11.0, keras>=3.5.0, libclang>=13.0.0, 'ml-dtypes<1.0.0,>=0.5.1', 'numpy<2.2.0,>=1.26.0', nvidia-cublas-cu12==12.5.3.2, nvidia-cuda-cupti-cu12==12.5.82, nvidia-cuda-nvcc-cu12==12.5.82, nvidia-cuda-nvrtc-cu12==12.5.82, nvidia-cuda-runtime-cu12==12.5.82, nvidia-cudnn-cu12==9.3.0.75, nvidia-cufft-cu12==11.2.3.61, nvidia-curand-cu12==10.3.6.82, nvidia-cusolver-cu12==11.6.3.83, nvidia-cusparse-cu12==12.5.1.3, nvidia-nccl-cu12==2.23.4, nvidia-nvjitlink-cu12==12.5.82, opt-einsum>=2.3.2, 'protobuf!=4.21.0,!=4.21.1,!=4.21.2,!=4.21.3,!=4.21.4,!=4.21.5,<6.0.0dev,>=3.20.3', 'requests<3,>=2.21.0', six>=1.12.0, tensorboard~=2.19.0, termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 555.42.02}
      - {cpu: amd64, gpus: ["10.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: tensorflow
    version: 2.19.0
    cuda: "12.5"
    cudnn: 9.3.0
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.19.0']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=24.3.25, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=3.11.0, keras>=3.5.0, libclang>=13.0.0, 'ml-dtypes<1.0.0,>=0.5.1', 'numpy<2.2.0,>=1.26.0', nvidia-cublas-cu12==12.5.3.2, nvidia-cuda-cupti-cu12==12.5.82, nvidia-cuda-nvcc-cu12==12.5.82, nvidia-cuda-nvrtc-cu12==12.5.82, nvidia-cuda-runtime-cu12==12.5.82, nvidia-cudnn-cu12==9.3.0.75, nvidia-cufft-cu12==11.2.3.61, nvidia-curand-cu12==10.3.6.82, nvidia-cusolver-cu12==11.6.3.83, nvidia-cusparse-cu12==12.5.1.3, nvidia-nccl-cu12==2.23.4, nvidia-nvjitlink-cu12==12.5.82, opt-einsum>=2.3.2, 'protobuf!=4.21.0,!=4.21.1,!=4.21.2,!=4.21.3,!=4.21.4,!=4.21.5,<6.0.0dev,>=3.20.3', 'requests<3,>=2.21.0', six>=1.12.0, tensorboard~=2.19.0, termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 555.42.02}
      - {cpu: amd64, gpus: ["10.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: tensorflow
    version: 2.18.1
    cuda: "12.5"
    cudnn: 9.3.0
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.18.1']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=24.3.25, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=3.11.0, keras>=3.5.0, libclang>=13.0.0, 'ml-dtypes<1.0.0,>=0.4.0', 'numpy<2.1.0,>=1.26.0', nvidia-cublas-cu12==12.5.3.2, nvidia-cuda-cupti-cu12==12.5.82, nvidia-cuda-nvcc-cu12==12.5.82, nvidia-cuda-nvrtc-cu12==12.5.82, nvidia-cuda-runtime-cu12==12.5.82, nvidia-cudnn-cu12==9.3.0.75, nvidia-cufft-cu12==11.2.3.61, nvidia-curand-cu12==10.3.6.82, nvidia-cusolver-cu12==11.6.3.83, nvidia-cusparse-cu12==12.5.1.3, nvidia-nccl-cu12==2.21.5, nvidia-nvjitlink-cu12==12.5.82, opt-einsum>=2.3.2, 'protobuf!=4.21.0,!=4.21.1,!=4.21.2,!=4.21.3,!=4.21.4,!=4.21.5,<6.0.0dev,>=3.20.3', 'requests<3,>=2.21.0', six>=1.12.0, 'tensorboard<2.19,>=2.18', termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 545.23.06}
      - {cpu: amd64, gpus: ["10.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: tensorflow
    version: 2.18.0
    cuda: "12.5"
    cudnn: 9.3.0
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.18.0']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=24.3.25, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=3.11.0, keras>=3.5.0, libclang>=13.0.0, 'ml-dtypes<0.5.0,>=0.4.0', 'numpy<2.1.0,>=1.26.0', nvidia-cublas-cu12==12.5.3.2, nvidia-cuda-cupti-cu12==12.5.82, nvidia-cuda-nvcc-cu12==12.5.82, nvidia-cuda-nvrtc-cu12==12.5.82, nvidia-cuda-runtime-cu12==12.5.82, nvidia-cudnn-cu12==9.3.0.75, nvidia-cufft-cu12==11.2.3.61, nvidia-curand-cu12==10.3.6.82, nvidia-cusolver-cu12==11.6.3.83, nvidia-cusparse-cu12==12.5.1.3, nvidia-nccl-cu12==2.21.5, nvidia-nvjitlink-cu12==12.5.82, opt-einsum>=2.3.2, 'protobuf!=4.21.0,!=4.21.1,!=4.21.2,!=4.21.3,!=4.21.4,!=4.21.5,<6.0.0dev,>=3.20.3', 'requests<3,>=2.21.0', six>=1.12.0, 'tensorboard<2.19,>=2.18', termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 545.23.06}
      - {cpu: amd64, gpus: ["10.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: tensorflow
    version: 2.17.1
    cuda: "12.3"
    cudnn: 8.9.7
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.17.1']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=24.3.25, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=3.10.0, keras>=3.2.0, libclang>=13.0.0, 'ml-dtypes<0.5.0,>=0.3.1', 'numpy<2.0.0,>=1.23.5', 'numpy<2.0.0,>=1.26.0', nvidia-cublas-cu12==12.3.4.1, nvidia-cuda-cupti-cu12==12.3.101, nvidia-cuda-nvcc-cu12==12.3.107, nvidia-cuda-nvrtc-cu12==12.3.107, nvidia-cuda-runtime-cu12==12.3.101, nvidia-cudnn-cu12==8.9.7.29, nvidia-cufft-cu12==11.0.12.1, nvidia-curand-cu12==10.3.4.107, nvidia-cusolver-cu12==11.5.4.101, nvidia-cusparse-cu12==12.2.0.103, nvidia-nccl-cu12==2.19.3, nvidia-nvjitlink-cu12==12.3.101, opt-einsum>=2.3.2, 'protobuf!=4.21.0,!=4.21.1,!=4.21.2,!=4.21.3,!=4.21.4,!=4.21.5,<5.0.0dev,>=3.20.3', 'requests<3,>=2.21.0', six>=1.12.0, 'tensorboard<2.18,>=2.17', termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 545.23.06}
      - {cpu: amd64, gpus: ["10.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: tensorflow
    version: 2.17.0
    cuda: "12.3"
    cudnn: 8.9.7
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.17.0']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=24.3.25, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=3.10.0, keras>=3.2.0, libclang>=13.0.0, 'ml-dtypes<0.5.0,>=0.3.1', 'numpy<2.0.0,>=1.23.5', 'numpy<2.0.0,>=1.26.0', nvidia-cublas-cu12==12.3.4.1, nvidia-cuda-cupti-cu12==12.3.101, nvidia-cuda-nvcc-cu12==12.3.107, nvidia-cuda-nvrtc-cu12==12.3.107, nvidia-cuda-runtime-cu12==12.3.101, nvidia-cudnn-cu12==8.9.7.29, nvidia-cufft-cu12==11.0.12.1, nvidia-curand-cu12==10.3.4.107, nvidia-cusolver-cu12==11.5.4.101, nvidia-cusparse-cu12==12.2.0.103, nvidia-nccl-cu12==2.19.3, nvidia-nvjitlink-cu12==12.3.101, opt-einsum>=2.3.2, 'protobuf!=4.21.0,!=4.21.1,!=4.21.2,!=4.21.3,!=4.21.4,!=4.21.5,<5.0.0dev,>=3.20.3', 'requests<3,>=2.21.0', six>=1.12.0, 'tensorboard<2.18,>=2.17', termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: runs, driver: 545.23.06}
      - {cpu: amd64, gpus: ["10.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: tensorflow
    version: 2.16.2
    cuda: "12.3"
    cudnn: 8.9.7
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.16.2']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=23.5.26, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=3.10.0, keras>=3.0.0, libclang>=13.0.0, ml-dtypes~=0.3.1, 'numpy<2.0.0,>=1.23.5', 'numpy<2.0.0,>=1.26.0', nvidia-cublas-cu12==12.3.4.1, nvidia-cuda-cupti-cu12==12.3.101, nvidia-cuda-nvcc-cu12==12.3.107, nvidia-cuda-nvrtc-cu12==12.3.107, nvidia-cuda-runtime-cu12==12.3.101, nvidia-cudnn-cu12==8.9.7.29, nvidia-cufft-cu12==11.0.12.1, nvidia-curand-cu12==10.3.4.107, nvidia-cusolver-cu12==11.5.4.101, nvidia-cusparse-cu12==12.2.0.103, nvidia-nccl-cu12==2.19.3, nvidia-nvjitlink-cu12==12.3.101, opt-einsum>=2.3.2, 'protobuf!=4.21.0,!=4.21.1,!=4.21.2,!=4.21.3,!=4.21.4,!=4.21.5,<5.0.0dev,>=3.20.3', 'requests<3,>=2.21.0', six>=1.12.0, 'tensorboard<2.17,>=2.16', termcolor>=1.1.0, typing-extensions>=3.6.6, wrapt>=1.11.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: tensorflow
    version: 2.15.1
    cuda: "12.2"
    cudnn: 8.9.4
    python: "3.11"
    pythons: '>=3.9 <=3.11'
    glibc: 17
    manager: pip
    specs: ['tensorflow[and-cuda]==2.15.1']
    requires: [absl-py>=1.0.0, astunparse>=1.6.0, flatbuffers>=23.5.26, 'gast!=0.5.0,!=0.5.1,!=0.5.2,>=0.2.1', google-pasta>=0.1.1, 'grpcio<2.0,>=1.24.3', h5py>=2.9.0, 'keras<2.16,>=2.15.0', libclang>=13.0.0, ml-dtypes~=0.3.1, 'numpy<2.0.0,>=1.23.5', nvidia-cublas-cu12==12.2.5.6, nvidia-cuda-cupti-cu12==12.2.142, nvidia-cuda-nvcc-cu12==12.2.140, nvidia-cuda-nvrtc-cu12==12.2.140, nvidia-cuda-runtime-cu12==12.2.140, nvidia-cudnn-cu12==8.9.4.25, nvidia-cufft-cu12==11.0.8.103, nvidia-curand-cu12==10.3.3.141, nvidia-cusolver-cu12==11.5.2.141, nvidia-cusparse-cu12==12.1.2.141, nvidia-nccl-cu12==2.16.5, nvidia-nvjitlink-cu12==12.2.140, opt-einsum>=2.3.2, 'protobuf!=4.21.0,!=4.21.1,!=4.21.2,!=4.21.3,!=4.21.4,!=4.21.5,<5.0.0dev,>=3.20.3', six>=1.12.0, 'tensorboard<2.16,>=2.15', 'tensorflow-estimator<2.16,>=2.15.0', tensorflow-io-gcs-filesystem>=0.23.1, termcolor>=1.1.0, typing-extensions>=3.6.6, 'wrapt<1.15,>=1.11.0']
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["9.0"], verdict: partial, driver: 530.30.02}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: jax
    version: 0.12.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.12.1']
    requires: [jax-cuda12-plugin==0.12.1, jaxlib==0.12.1, ml-dtypes>=0.5.0, numpy>=2.2, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.12.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.12.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.12.1, jaxlib==0.12.1, ml-dtypes>=0.5.0, numpy>=2.2, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.12.0.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.12.0.1']
    requires: [jax-cuda12-plugin==0.12.0.1, 'jaxlib<=0.12.0.1,>=0.11.2', jaxlib==0.12.0.1, ml-dtypes>=0.5.0, numpy>=2.2, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.12.0.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.12.0.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.12.0.1, 'jaxlib<=0.12.0.1,>=0.11.2', jaxlib==0.12.0.1, ml-dtypes>=0.5.0, numpy>=2.2, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.12.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.12.0']
    requires: [jax-cuda12-plugin==0.12.0, 'jaxlib<=0.12.0,>=0.11.2', jaxlib==0.12.0, ml-dtypes>=0.5.0, numpy>=2.2, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.12.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.12.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.12.0, 'jaxlib<=0.12.0,>=0.11.2', jaxlib==0.12.0, ml-dtypes>=0.5.0, numpy>=2.2, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.11.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.11.2']
    requires: [jax-cuda12-plugin==0.11.2, jaxlib==0.11.2, ml-dtypes>=0.5.0, numpy>=2.1, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.11.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.11.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.11.2, jaxlib==0.11.2, ml-dtypes>=0.5.0, numpy>=2.1, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.11.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.11.1']
    requires: [jax-cuda12-plugin==0.11.1, jaxlib==0.11.1, ml-dtypes>=0.5.0, numpy>=2.1, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.11.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.11.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.11.1, jaxlib==0.11.1, ml-dtypes>=0.5.0, numpy>=2.1, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.11.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.11.0']
    requires: [jax-cuda12-plugin==0.11.0, jaxlib==0.11.0, ml-dtypes>=0.5.0, numpy>=2.1, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.11.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.12 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.11.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.11.0, jaxlib==0.11.0, ml-dtypes>=0.5.0, numpy>=2.1, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.10.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.10.2']
    requires: [jax-cuda12-plugin==0.10.2, 'jaxlib<=0.10.2,>=0.10.1', jaxlib==0.10.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.14]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.10.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.10.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.10.2, 'jaxlib<=0.10.2,>=0.10.1', jaxlib==0.10.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.14]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.10.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.10.1']
    requires: [jax-cuda12-plugin==0.10.1, jaxlib==0.10.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.14]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.10.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.10.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.10.1, jaxlib==0.10.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.14]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.10.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.10.0']
    requires: [jax-cuda12-plugin==0.10.0, jaxlib==0.10.0, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.14]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.10.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.10.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.10.0, jaxlib==0.10.0, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.14]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.9.2']
    requires: [jax-cuda12-plugin==0.9.2, jaxlib==0.9.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.9.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.9.2, jaxlib==0.9.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.9.1']
    requires: [jax-cuda12-plugin==0.9.1, jaxlib==0.9.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.9.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.9.1, jaxlib==0.9.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.0.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.9.0.1']
    requires: [jax-cuda12-plugin==0.9.0.1, jaxlib==0.9.0.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.0.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.9.0.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.9.0.1, jaxlib==0.9.0.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.9.0']
    requires: [jax-cuda12-plugin==0.9.0, jaxlib==0.9.0, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.9.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.9.0, jaxlib==0.9.0, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.8.3
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.8.3']
    requires: [jax-cuda12-plugin==0.8.3, 'jaxlib<=0.8.3,>=0.8.2', jaxlib==0.8.3, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.8.3
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.8.3']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.8.3, 'jaxlib<=0.8.3,>=0.8.2', jaxlib==0.8.3, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.8.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.8.2']
    requires: [jax-cuda12-plugin==0.8.2, jaxlib==0.8.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.8.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.8.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.8.2, jaxlib==0.8.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.8.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.8.1']
    requires: [jax-cuda12-plugin==0.8.1, jaxlib==0.8.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.8.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.8.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.8.1, jaxlib==0.8.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.8.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.8.0']
    requires: [jax-cuda12-plugin==0.8.0, jaxlib==0.8.0, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.8.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.8.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.8.0, jaxlib==0.8.0, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.7.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.7.2']
    requires: [jax-cuda12-plugin==0.7.2, jaxlib==0.7.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.7.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.7.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.7.2, jaxlib==0.7.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.7.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.7.1']
    requires: [jax-cuda12-plugin==0.7.1, jaxlib==0.7.1, ml-dtypes>=0.5.0, numpy>=1.26, scipy>=1.12]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.7.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda12]==0.7.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.7.1, jaxlib==0.7.1, ml-dtypes>=0.5.0, numpy>=1.26, scipy>=1.12]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.7.0
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.7.0']
    requires: [jax-cuda12-plugin==0.7.0, jaxlib==0.7.0, ml-dtypes>=0.5.0, numpy>=1.26, scipy>=1.12]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.7.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.7.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.7.0, jaxlib==0.7.0, ml-dtypes>=0.5.0, numpy>=1.26, scipy>=1.12]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.6.2
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.6.2']
    requires: [jax-cuda12-plugin==0.6.2, jaxlib==0.6.2, ml-dtypes>=0.5.0, numpy>=1.26, scipy>=1.12]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.6.2
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.6.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.6.2, jaxlib==0.6.2, ml-dtypes>=0.5.0, numpy>=1.26, scipy>=1.12]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.6.1
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.6.1']
    requires: [jax-cuda12-plugin==0.6.1, jaxlib==0.6.1, ml-dtypes>=0.5.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
  - package: jax
    version: 0.6.0
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.6.0']
    requires: [jax-cuda12-plugin==0.6.0, jaxlib==0.6.0, ml-dtypes>=0.5.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.6.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.6.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.6.0, jaxlib==0.6.0, ml-dtypes>=0.5.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.5.3
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.5.3']
    requires: [jax-cuda12-plugin==0.5.3, jaxlib==0.5.3, ml-dtypes>=0.4.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.5.3
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.5.3']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.5.3, jaxlib==0.5.3, ml-dtypes>=0.4.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.5.2
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.5.2']
    requires: ['jax-cuda12-plugin<=0.5.2,>=0.5.1', 'jaxlib<=0.5.2,>=0.5.1', jaxlib==0.5.1, ml-dtypes>=0.4.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.5.2
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.5.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: ['jax-cuda12-plugin<=0.5.2,>=0.5.1', 'jaxlib<=0.5.2,>=0.5.1', jaxlib==0.5.1, ml-dtypes>=0.4.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.5.1
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.5.1']
    requires: [jax-cuda12-plugin==0.5.1, jaxlib==0.5.1, ml-dtypes>=0.4.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.5.1
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.5.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.5.1, jaxlib==0.5.1, ml-dtypes>=0.4.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.5.0
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.5.0']
    requires: [jax-cuda12-plugin==0.5.0, jaxlib==0.5.0, ml-dtypes>=0.4.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.5.0
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.5.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.5.0, jaxlib==0.5.0, ml-dtypes>=0.4.0, numpy>=1.25, numpy>=1.26.0, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.38
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.38']
    requires: [jax-cuda12-plugin==0.4.38, jaxlib==0.4.38, ml-dtypes>=0.4.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.38
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.38']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.4.38, jaxlib==0.4.38, ml-dtypes>=0.4.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.37
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.37']
    requires: ['jax-cuda12-plugin<=0.4.37,>=0.4.36', 'jaxlib<=0.4.37,>=0.4.36', jaxlib==0.4.36, ml-dtypes>=0.4.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.37
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.37']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: ['jax-cuda12-plugin<=0.4.37,>=0.4.36', 'jaxlib<=0.4.37,>=0.4.36', jaxlib==0.4.36, ml-dtypes>=0.4.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.36
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.36']
    requires: [jax-cuda12-plugin==0.4.36, jaxlib==0.4.36, ml-dtypes>=0.4.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.36
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.36']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.4.36, jaxlib==0.4.36, ml-dtypes>=0.4.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.35
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.35']
    requires: ['jax-cuda12-plugin<=0.4.35,>=0.4.34', 'jaxlib<=0.4.35,>=0.4.34', jaxlib==0.4.34, ml-dtypes>=0.4.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.35
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.35']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: ['jax-cuda12-plugin<=0.4.35,>=0.4.34', 'jaxlib<=0.4.35,>=0.4.34', jaxlib==0.4.34, ml-dtypes>=0.4.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.34
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.34']
    requires: [jax-cuda12-plugin==0.4.34, jaxlib==0.4.34, ml-dtypes>=0.2.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.34
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    manager: pip
    specs: ['jax[cuda12]==0.4.34']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.4.34, jaxlib==0.4.34, ml-dtypes>=0.2.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.33
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.33']
    requires: [jax-cuda12-plugin==0.4.33, jaxlib==0.4.33, ml-dtypes>=0.2.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.33
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.33']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.4.33, jaxlib==0.4.33, ml-dtypes>=0.2.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.31
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.31']
    requires: [jax-cuda12-plugin==0.4.31, 'jaxlib<=0.4.31,>=0.4.30', jaxlib==0.4.31, ml-dtypes>=0.2.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.31
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.31']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.4.31, 'jaxlib<=0.4.31,>=0.4.30', jaxlib==0.4.31, ml-dtypes>=0.2.0, numpy>=1.24, numpy>=1.26.0, scipy>=1.10, scipy>=1.11.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.30
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.30']
    requires: [jax-cuda12-plugin==0.4.30, 'jaxlib<=0.4.30,>=0.4.27', jaxlib==0.4.30, ml-dtypes>=0.2.0, numpy>=1.22, numpy>=1.23.2, numpy>=1.26.0, scipy>=1.11.1, scipy>=1.9]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.30
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.30']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.4.30, 'jaxlib<=0.4.30,>=0.4.27', jaxlib==0.4.30, ml-dtypes>=0.2.0, numpy>=1.22, numpy>=1.23.2, numpy>=1.26.0, scipy>=1.11.1, scipy>=1.9]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.29
    cuda: "12.3"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.29']
    requires: [jax-cuda12-plugin==0.4.29, jaxlib==0.4.29, ml-dtypes>=0.4.0, numpy>=1.22, numpy>=1.23.2, numpy>=1.26.0, nvidia-cublas-cu12>=12.1.3.1, nvidia-cuda-cupti-cu12>=12.1.105, nvidia-cuda-nvcc-cu12>=12.1.105, nvidia-cuda-runtime-cu12>=12.1.105, 'nvidia-cudnn-cu12<10.0,>=9.0', nvidia-cufft-cu12>=11.0.2.54, nvidia-cusolver-cu12>=11.4.5.107, nvidia-cusparse-cu12>=12.1.0.106, nvidia-nccl-cu12>=2.18.1, nvidia-nvjitlink-cu12>=12.1.105, scipy>=1.11.1, scipy>=1.9]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.29
    cuda: "12.3"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.29']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [jax-cuda12-plugin==0.4.29, jaxlib==0.4.29, ml-dtypes>=0.4.0, numpy>=1.22, numpy>=1.23.2, numpy>=1.26.0, nvidia-cublas-cu12>=12.1.3.1, nvidia-cuda-cupti-cu12>=12.1.105, nvidia-cuda-nvcc-cu12>=12.1.105, nvidia-cuda-runtime-cu12>=12.1.105, 'nvidia-cudnn-cu12<10.0,>=9.0', nvidia-cufft-cu12>=11.0.2.54, nvidia-cusolver-cu12>=11.4.5.107, nvidia-cusparse-cu12>=12.1.0.106, nvidia-nccl-cu12>=2.18.1, nvidia-nvjitlink-cu12>=12.1.105, scipy>=1.11.1, scipy>=1.9]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: jax
    version: 0.4.28
    cuda: "12.3"
    cudnn: 8.9.7
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.28']
    requires: [jax-cuda12-plugin==0.4.28, jaxlib==0.4.28, ml-dtypes>=0.2.0, numpy>=1.22, numpy>=1.23.2, numpy>=1.26.0, nvidia-cublas-cu12>=12.1.3.1, nvidia-cuda-cupti-cu12>=12.1.105, nvidia-cuda-nvcc-cu12>=12.1.105, nvidia-cuda-runtime-cu12>=12.1.105, 'nvidia-cudnn-cu12<9.0,>=8.9.2.26', nvidia-cufft-cu12>=11.0.2.54, nvidia-cusolver-cu12>=11.4.5.107, nvidia-cusparse-cu12>=12.1.0.106, nvidia-nccl-cu12>=2.18.1, nvidia-nvjitlink-cu12>=12.1.105, scipy>=1.11.1, scipy>=1.9]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
  - package: jax
    version: 0.4.27
    cuda: "12.3"
    cudnn: 8.9.7
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.27']
    requires: [jax-cuda12-plugin==0.4.27, jaxlib==0.4.27, ml-dtypes>=0.2.0, numpy>=1.22, numpy>=1.23.2, numpy>=1.26.0, nvidia-cublas-cu12>=12.1.3.1, nvidia-cuda-cupti-cu12>=12.1.105, nvidia-cuda-nvcc-cu12>=12.1.105, nvidia-cuda-runtime-cu12>=12.1.105, 'nvidia-cudnn-cu12<9.0,>=8.9.2.26', nvidia-cufft-cu12>=11.0.2.54, nvidia-cusolver-cu12>=11.4.5.107, nvidia-cusparse-cu12>=12.1.0.106, nvidia-nccl-cu12>=2.18.1, nvidia-nvjitlink-cu12>=12.1.105, scipy>=1.11.1, scipy>=1.9]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
  - package: jax
    version: 0.4.26
    cuda: "12.3"
    cudnn: 8.9.7
    python: "3.12"
    pythons: '>=3.9 <=3.12'
    manager: pip
    specs: ['jax[cuda12]==0.4.26']
    requires: [jax-cuda12-plugin==0.4.26, jaxlib==0.4.26, ml-dtypes>=0.2.0, numpy>=1.22, numpy>=1.23.2, numpy>=1.26.0, nvidia-cublas-cu12>=12.1.3.1, nvidia-cuda-cupti-cu12>=12.1.105, nvidia-cuda-nvcc-cu12>=12.1.105, nvidia-cuda-runtime-cu12>=12.1.105, 'nvidia-cudnn-cu12<9.0,>=8.9.2.26', nvidia-cufft-cu12>=11.0.2.54, nvidia-cusolver-cu12>=11.4.5.107, nvidia-cusparse-cu12>=12.1.0.106, nvidia-nccl-cu12>=2.18.1, nvidia-nvjitlink-cu12>=12.1.105, scipy>=1.11.1, scipy>=1.9]
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: jax
    version: 0.12.1
    cuda: "13.4"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.12.1']
    requires: [jax-cuda13-plugin==0.12.1, jaxlib==0.12.1, ml-dtypes>=0.5.0, numpy>=2.2, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.12.0.1
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.12.0.1']
    requires: [jax-cuda13-plugin==0.12.0.1, 'jaxlib<=0.12.0.1,>=0.11.2', jaxlib==0.12.0.1, ml-dtypes>=0.5.0, numpy>=2.2, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.12.0
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.12.0']
    requires: [jax-cuda13-plugin==0.12.0, 'jaxlib<=0.12.0,>=0.11.2', jaxlib==0.12.0, ml-dtypes>=0.5.0, numpy>=2.2, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.11.2
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.11.2']
    requires: [jax-cuda13-plugin==0.11.2, jaxlib==0.11.2, ml-dtypes>=0.5.0, numpy>=2.1, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.11.1
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.15'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.11.1']
    requires: [jax-cuda13-plugin==0.11.1, jaxlib==0.11.1, ml-dtypes>=0.5.0, numpy>=2.1, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.11.0
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.12 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.11.0']
    requires: [jax-cuda13-plugin==0.11.0, jaxlib==0.11.0, ml-dtypes>=0.5.0, numpy>=2.1, scipy>=1.15]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.10.2
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.10.2']
    requires: [jax-cuda13-plugin==0.10.2, 'jaxlib<=0.10.2,>=0.10.1', jaxlib==0.10.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.14]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.10.1
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.10.1']
    requires: [jax-cuda13-plugin==0.10.1, jaxlib==0.10.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.14]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.10.0
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.10.0']
    requires: [jax-cuda13-plugin==0.10.0, jaxlib==0.10.0, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.14]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.2
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.9.2']
    requires: [jax-cuda13-plugin==0.9.2, jaxlib==0.9.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.1
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.9.1']
    requires: [jax-cuda13-plugin==0.9.1, jaxlib==0.9.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.0.1
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.9.0.1']
    requires: [jax-cuda13-plugin==0.9.0.1, jaxlib==0.9.0.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.0
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.9.0']
    requires: [jax-cuda13-plugin==0.9.0, jaxlib==0.9.0, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.3
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.8.3']
    requires: [jax-cuda13-plugin==0.8.3, 'jaxlib<=0.8.3,>=0.8.2', jaxlib==0.8.3, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.2
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.8.2']
    requires: [jax-cuda13-plugin==0.8.2, jaxlib==0.8.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.1
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.8.1']
    requires: [jax-cuda13-plugin==0.8.1, jaxlib==0.8.1, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.0
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.8.0']
    requires: [jax-cuda13-plugin==0.8.0, jaxlib==0.8.0, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.7.2
    cuda: "13.0"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['jax[cuda13]==0.7.2']
    requires: [jax-cuda13-plugin==0.7.2, jaxlib==0.7.2, ml-dtypes>=0.5.0, numpy>=2.0, scipy>=1.13]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: onnxruntime
    version: 1.32.0
    cuda: "13.0"
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 28
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.32.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc~=13.0, nvidia-cuda-runtime~=13.0, nvidia-cudnn-cu13~=9.0, nvidia-cufft~=12.0, nvidia-curand~=10.0, protobuf>=4.25.8]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.31.1
    cuda: "13.0"
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 28
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.31.1']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc~=13.0, nvidia-cuda-runtime~=13.0, nvidia-cudnn-cu13~=9.0, nvidia-cufft~=12.0, nvidia-curand~=10.0, protobuf>=4.25.8]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.31.0
    cuda: "13.0"
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 28
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.31.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc~=13.0, nvidia-cuda-runtime~=13.0, nvidia-cudnn-cu13~=9.0, nvidia-cufft~=12.0, nvidia-curand~=10.0, protobuf>=4.25.8]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.30.0
    cuda: "13.0"
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 28
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.30.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc~=13.0, nvidia-cuda-runtime~=13.0, nvidia-cudnn-cu13~=9.0, nvidia-cufft~=12.0, nvidia-curand~=10.0, protobuf>=4.25.8]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.29.0
    cuda: "13.0"
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 28
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.29.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc~=13.0, nvidia-cuda-runtime~=13.0, nvidia-cudnn-cu13~=9.0, nvidia-cufft~=12.0, nvidia-curand~=10.0, protobuf>=4.25.8]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.28.0
    cuda: "13.0"
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.28.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc~=13.0, nvidia-cuda-runtime~=13.0, nvidia-cudnn-cu13~=9.0, nvidia-cufft~=12.0, nvidia-curand~=10.0, protobuf>=4.25.8]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "12.0"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["12.1"], verdict: jit, driver: 580.65.06}
  - package: onnxruntime
    version: 1.26.0
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.26.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.26.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.26.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.25.1
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.25.1']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.25.1
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.25.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.25.0
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.25.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.25.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.25.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.24.4
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.24.4']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.24.4
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.24.4']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.24.1
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.24.1']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.24.1
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.14'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.24.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.23.2
    cuda: "12.2"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.23.2']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.23.2
    cuda: "12.2"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.23.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.23.0
    cuda: "12.2"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.23.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: onnxruntime
    version: 1.23.0
    cuda: "12.2"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.23.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: onnxruntime
    version: 1.22.0
    cuda: "12.2"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.22.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.22.0
    cuda: "12.2"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.22.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.21.1
    cuda: "12.2"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.21.1']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.21.1
    cuda: "12.2"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.21.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.21.0
    cuda: "12.2"
    cudnn: 9.29.0
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.21.0']
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.21.0
    cuda: "12.2"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.10 <=3.13'
    glibc: 27
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.21.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    requires: [numpy>=1.21.6, nvidia-cuda-nvrtc-cu12~=12.0, nvidia-cuda-runtime-cu12~=12.0, nvidia-cudnn-cu12~=9.0, nvidia-cufft-cu12~=11.0, nvidia-curand-cu12~=10.0]
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: pytorch
    version: 2.10.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.13"
    pythons: '>=3.13 <=3.13'
    manager: conda
    index: conda-forge
    specs: [pytorch=2.10.0=cuda129*]
    pins: [cudnn=9.10.2]
    requires: ['fmt >=12.1.0,<12.2.0a0', llvm-openmp >=22.1.0, 'mkl >=2025.3.0,<2026.0a0', mpmath <1.4, 'nccl >=2.29.3.1,<3.0a0', 'numpy >=1.23,<3', optree >=0.13.0, pybind11 <3.0.2, pybind11-abi 11, 'sleef >=3.9.0,<4.0a0', sympy >=1.13.3, triton 3.6.0, typing_extensions >=4.10.0]
    source: measured on conda-forge
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.5.1
    cuda: "12.0"
    cudnn: 9.10.2
    python: "3.11"
    pythons: '>=3.11 <=3.11'
    manager: conda
    index: conda-forge
    specs: [pytorch=2.5.1=cuda120*]
    pins: [cudnn=9.10.2]
    requires: ['cudnn >=9.3.0.75,<10.0a0', 'mkl >=2024.2.2,<2025.0a0', 'nccl >=2.23.4.1,<3.0a0', 'numpy >=1.19,<3', 'sleef >=3.7,<4.0a0', 'sympy >=1.13.1,!=1.13.2']
    source: measured on conda-forge
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.5.1
    cuda: "11.8"
    cudnn: 9.10.1
    python: "3.10"
    pythons: '>=3.10 <=3.10'
    manager: conda
    index: conda-forge
    specs: [pytorch=2.5.1=cuda118*]
    requires: ['cudatoolkit >=11.8,<12', 'cudnn >=9.3.0.75,<10.0a0', 'mkl >=2024.2.2,<2025.0a0', 'nccl >=2.23.4.1,<3.0a0', 'numpy >=1.19,<3', 'sleef >=3.7,<4.0a0', 'sympy >=1.13.1,!=1.13.2', sysroot_linux-64 >=2.17]
    source: measured on conda-forge
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.5", "3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9"], verdict: runs, driver: 520.61.05}
      - {cpu: amd64, gpus: ["9.0"], verdict: jit, driver: 520.61.05}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.20.1
  - package: pytorch
    version: 2.5.1
    cuda: "12.6"
    cudnn: 9.10.2
    python: "3.11"
    pythons: '>=3.11 <=3.11'
    manager: conda
    index: conda-forge
    specs: [pytorch=2.5.1=cuda126*]
    pins: [cudnn=9.10.2]
    requires: ['cudnn >=9.7.1.26,<10.0a0', 'cusparselt >=0.7.0.0,<0.7.0.1.0a0', 'nccl >=2.25.1.1,<3.0a0', 'numpy >=1.19,<3', 'sleef >=3.8,<4.0a0', 'sympy >=1.13.1,!=1.13.2', triton 3.1.0.*]
    source: measured on conda-forge
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.3.1
    cuda: "11.8"
    cudnn: 8.9.7
    python: "3.11"
    pythons: '>=3.11 <=3.11'
    manager: conda
    index: conda-forge
    specs: [pytorch=2.3.1=cuda118*]
    requires: ['cudatoolkit >=11.8,<12', 'cudnn >=8.9.7.29,<9.0a0', 'mkl >=2023.2.0,<2024.0a0', 'nccl >=2.21.5.1,<3.0a0', 'numpy >=1.19,<3', 'sleef >=3.5.1,<4.0a0']
    source: measured on conda-forge
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.5", "3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9"], verdict: runs, driver: 520.61.05}
      - {cpu: amd64, gpus: ["9.0"], verdict: jit, driver: 520.61.05}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.3.1
    cuda: "12.0"
    cudnn: 8.9.7
    python: "3.10"
    pythons: '>=3.10 <=3.10'
    manager: conda
    index: conda-forge
    specs: [pytorch=2.3.1=cuda120*]
    requires: ['cudnn >=8.9.7.29,<9.0a0', 'mkl >=2023.2.0,<2024.0a0', 'nccl >=2.21.5.1,<3.0a0', 'numpy >=1.19,<3', 'sleef >=3.5.1,<4.0a0']
    source: measured on conda-forge
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.1.2
    cuda: "11.8"
    cudnn: 8.9.7
    python: "3.10"
    pythons: '>=3.10 <=3.10'
    manager: conda
    index: conda-forge
    specs: [pytorch=2.1.2=cuda118*]
    requires: ['cudatoolkit >=11.8,<12', 'cudnn >=8.9.7.29,<9.0a0', 'mkl >=2023.2.0,<2024.0a0', 'nccl >=2.21.5.1,<3.0a0', 'numpy >=1.22.4,<2.0a0', 'sleef >=3.5.1,<4.0a0']
    source: measured on conda-forge
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.5", "3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9"], verdict: runs, driver: 520.61.05}
      - {cpu: amd64, gpus: ["9.0"], verdict: jit, driver: 520.61.05}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.16.1
  - package: pytorch
    version: 2.1.0
    cuda: "11.8"
    cudnn: 8.9.7
    python: "3.10"
    pythons: '>=3.10 <=3.10'
    manager: conda
    index: conda-forge
    specs: [pytorch=2.1.0=cuda118*]
    requires: ['cudatoolkit >=11.8,<12', 'cudnn >=8.8.0.121,<9.0a0', 'magma >=2.7.2,<2.7.3.0a0', 'mkl >=2023.2.0,<2024.0a0', 'nccl >=2.19.4.1,<3.0a0', 'numpy >=1.22.4,<2.0a0', 'sleef >=3.5.1,<4.0a0']
    source: measured on conda-forge
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.5", "3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9"], verdict: runs, driver: 520.61.05}
      - {cpu: amd64, gpus: ["9.0"], verdict: jit, driver: 520.61.05}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: tensorflow
    version: 2.14.0
    cuda: "11.8"
    cudnn: 8.9.7
    python: "3.11"
    pythons: '>=3.11 <=3.11'
    manager: conda
    index: conda-forge
    specs: [tensorflow=2.14.0=cuda118*]
    requires: [tensorflow-base 2.14.0, tensorflow-estimator 2.14.0]
    source: measured on conda-forge
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.5", "3.7", "5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: partial, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: partial, driver: 520.61.05}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: jax
    version: 0.10.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.12 <=3.12'
    manager: conda
    index: conda-forge
    specs: [jax=0.10.2, jaxlib=0.10.2=cuda129*]
    pins: [cudnn=9.10.2]
    requires: ['numpy >=1.25,<3', scipy >=1.9, 'openssl >=3.5.8,<4.0a0', ml_dtypes >=0.2.0, 'flatbuffers >=25.9.23,<25.9.24.0a0', 'onednn >=3.12,<4.0a0', 'cudnn >=9.10.2.21,<10.0a0', 'nccl >=2.30.7.1,<3.0a0']
    source: measured on conda-forge
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.11"
    pythons: '>=3.11 <=3.11'
    manager: conda
    index: conda-forge
    specs: [jax=0.9.2, jaxlib=0.9.2=cuda129*]
    pins: [cudnn=9.10.2]
    requires: ['numpy >=1.23,<3', 'openssl >=3.5.5,<4.0a0', scipy >=1.9, ml_dtypes >=0.2.0, 'flatbuffers >=25.9.23,<25.9.24.0a0', 'nccl >=2.29.3.1,<3.0a0', 'cudnn >=9.10.2.21,<10.0a0', 'onednn >=3.11.1,<4.0a0']
    source: measured on conda-forge
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.9.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.12 <=3.12'
    manager: conda
    index: conda-forge
    specs: [jax=0.9.0, jaxlib=0.9.0=cuda129*]
    pins: [cudnn=9.10.2]
    requires: ['numpy >=1.23,<3', 'openssl >=3.5.5,<4.0a0', scipy >=1.9, ml_dtypes >=0.2.0, 'nccl >=2.29.3.1,<3.0a0', 'cudnn >=9.10.2.21,<10.0a0']
    source: measured on conda-forge
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.7.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.13"
    pythons: '>=3.13 <=3.13'
    manager: conda
    index: conda-forge
    specs: [jax=0.7.2, jaxlib=0.7.2=cuda129*]
    pins: [cudnn=9.10.2]
    requires: ['numpy >=1.23,<3', 'openssl >=3.5.4,<4.0a0', scipy >=1.9, ml_dtypes >=0.2.0, 'cudnn >=9.10.1.4,<10.0a0', 'nccl >=2.28.7.1,<3.0a0']
    source: measured on conda-forge
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
  - package: jax
    version: 0.6.0
    cuda: "12.6"
    cudnn: 9.10.2
    python: "3.10"
    pythons: '>=3.10 <=3.10'
    manager: conda
    index: conda-forge
    specs: [jax=0.6.0, jaxlib=0.6.0=cuda126*]
    pins: [cudnn=9.10.2]
    requires: ['numpy >=1.19,<3', 'openssl >=3.5.0,<4.0a0', scipy >=1.9, ml_dtypes >=0.2.0, 'cudnn >=9.10.1.4,<10.0a0', 'nccl >=2.26.6.1,<3.0a0']
    source: measured on conda-forge
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
  - package: onnxruntime
    version: 1.30.0
    cuda: "12.9"
    python: "3.14"
    pythons: '>=3.14 <=3.14'
    manager: conda
    index: conda-forge
    specs: [onnxruntime=1.30.0=*cuda129]
    requires: ['numpy >=1.25,<3', 'cudnn >=9.10.2.21,<10.0a0']
    source: measured on conda-forge
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
  - package: onnxruntime
    version: 1.22.0
    cuda: "12.6"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.12 <=3.12'
    manager: conda
    index: conda-forge
    specs: [onnxruntime=1.22.0=*cuda]
    pins: [cudnn=9.10.2]
    requires: ['numpy >=1.19,<3', 'cudnn >=9.9.0.52,<10.0a0']
    source: measured on conda-forge
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.21.1
    cuda: "12.6"
    cudnn: 9.10.2
    python: "3.12"
    pythons: '>=3.11 <=3.12'
    manager: conda
    index: conda-forge
    specs: [onnxruntime=1.21.1=*cuda]
    pins: [cudnn=9.10.2]
    requires: ['numpy >=1.19,<3', 'cudnn >=9.8.0.87,<10.0a0']
    source: measured on conda-forge
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: pytorch
    version: 2.1.0
    cuda: "11.8"
    cudnn: 8.7.0
    pythons: '>=3.8 <=3.11'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.1.0+cu118]
    requires: [nvidia-cudnn-cu11==8.7.0.84, triton==2.1.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 55d40b1b06 (release/2.1)
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.16.0+cu118
        pythons: '>=3.8 <=3.11'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.1.0+cu118
        pythons: '>=3.8 <=3.11'
  - package: pytorch
    version: 2.1.1
    cuda: "11.8"
    cudnn: 8.7.0
    pythons: '>=3.8 <=3.11'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.1.1+cu118]
    requires: [nvidia-cudnn-cu11==8.7.0.84, triton==2.1.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 55d40b1b06 (release/2.1)
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.16.1+cu118
        pythons: '>=3.8 <=3.11'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.1.1+cu118
        pythons: '>=3.8 <=3.11'
  - package: pytorch
    version: 2.1.2
    cuda: "11.8"
    cudnn: 8.7.0
    pythons: '>=3.8 <=3.11'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.1.2+cu118]
    requires: [nvidia-cudnn-cu11==8.7.0.84, triton==2.1.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 55d40b1b06 (release/2.1)
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.16.2+cu118
        pythons: '>=3.8 <=3.11'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.1.2+cu118
        pythons: '>=3.8 <=3.11'
  - package: pytorch
    version: 2.2.0
    cuda: "11.8"
    cudnn: 8.7.0
    pythons: '>=3.8 <=3.12'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.2.0+cu118]
    requires: [nvidia-cudnn-cu11==8.7.0.84, triton==2.2.0, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at af60d11447 (release/2.2)
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.17.0+cu118
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.2.0+cu118
        pythons: '>=3.8 <=3.12'
  - package: pytorch
    version: 2.2.1
    cuda: "11.8"
    cudnn: 8.7.0
    pythons: '>=3.8 <=3.12'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.2.1+cu118]
    requires: [nvidia-cudnn-cu11==8.7.0.84, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at af60d11447 (release/2.2)
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
    companions:
      - name: torchvision
        version: 0.17.1+cu118
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.2.1+cu118
        pythons: '>=3.8 <=3.12'
  - package: pytorch
    version: 2.2.2
    cuda: "11.8"
    cudnn: 8.7.0
    pythons: '>=3.8 <=3.12'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.2.2+cu118]
    requires: [nvidia-cudnn-cu11==8.7.0.84, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at af60d11447 (release/2.2)
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
    companions:
      - name: torchvision
        version: 0.17.2+cu118
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.2.2+cu118
        pythons: '>=3.8 <=3.12'
  - package: pytorch
    version: 2.3.0
    cuda: "11.8"
    cudnn: 8.7.0
    pythons: '>=3.8 <=3.12'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.3.0+cu118]
    requires: [nvidia-cudnn-cu11==8.7.0.84, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at ba10bae9fe (release/2.3)
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
    companions:
      - name: torchvision
        version: 0.18.0+cu118
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.3.0+cu118
        pythons: '>=3.8 <=3.12'
  - package: pytorch
    version: 2.3.1
    cuda: "11.8"
    cudnn: 8.7.0
    pythons: '>=3.8 <=3.12'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.3.1+cu118]
    requires: [nvidia-cudnn-cu11==8.7.0.84, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at ba10bae9fe (release/2.3)
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
    companions:
      - name: torchvision
        version: 0.18.1+cu118
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.3.1+cu118
        pythons: '>=3.8 <=3.12'
  - package: pytorch
    version: 2.4.0
    cuda: "11.8"
    cudnn: 9.1.0
    pythons: '>=3.8 <=3.12'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.4.0+cu118]
    requires: [nvidia-cudnn-cu11==9.1.0.70, triton==3.0.0, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 4ce1afeb22 (release/2.4)
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.19.0+cu118
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.4.0+cu118
        pythons: '>=3.8 <=3.12'
  - package: pytorch
    version: 2.4.1
    cuda: "11.8"
    cudnn: 9.1.0
    pythons: '>=3.8 <=3.12'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.4.1+cu118]
    requires: [nvidia-cudnn-cu11==9.1.0.70, triton==3.0.0, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 4ce1afeb22 (release/2.4)
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.19.1+cu118
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.4.1+cu118
        pythons: '>=3.8 <=3.12'
  - package: pytorch
    version: 2.4.0
    cuda: "12.4"
    cudnn: 9.1.0
    pythons: '>=3.8 <=3.12'
    manager: pip
    index: https://download.pytorch.org/whl/cu124
    specs: [torch==2.4.0+cu124]
    requires: [nvidia-cudnn-cu12==9.1.0.70, triton==3.0.0, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 4ce1afeb22 (release/2.4)
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.19.0+cu124
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.4.0+cu124
        pythons: '>=3.8 <=3.12'
      - name: xformers
        version: 0.0.27.post2
        pythons: '>=3.8 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["9.0"], verdict: jit, driver: 530.30.02}
  - package: pytorch
    version: 2.4.1
    cuda: "12.4"
    cudnn: 9.1.0
    pythons: '>=3.8 <=3.12'
    manager: pip
    index: https://download.pytorch.org/whl/cu124
    specs: [torch==2.4.1+cu124]
    requires: [nvidia-cudnn-cu12==9.1.0.70, triton==3.0.0, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 4ce1afeb22 (release/2.4)
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.19.1+cu124
        pythons: '>=3.8 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.4.1+cu124
        pythons: '>=3.8 <=3.12'
      - name: xformers
        version: 0.0.28.post1
        pythons: '>=3.8 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.5.0
    cuda: "11.8"
    cudnn: 9.1.0
    pythons: '>=3.9 <=3.13'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.5.0+cu118]
    requires: [nvidia-cudnn-cu11==9.1.0.70, sympy==1.13.1, triton==3.1.0, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh at aec5fb5de2 (release/2.5); cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.20.0+cu118
        pythons: '>=3.9 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.5.0+cu118
        pythons: '>=3.9 <=3.12'
  - package: pytorch
    version: 2.5.1
    cuda: "11.8"
    cudnn: 9.1.0
    pythons: '>=3.9 <=3.13'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.5.1+cu118]
    requires: [nvidia-cudnn-cu11==9.1.0.70, sympy==1.13.1, triton==3.1.0, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh at aec5fb5de2 (release/2.5); cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.20.1+cu118
        pythons: '>=3.9 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.5.1+cu118
        pythons: '>=3.9 <=3.12'
  - package: pytorch
    version: 2.5.0
    cuda: "12.1"
    cudnn: 9.1.0
    pythons: '>=3.9 <=3.13'
    manager: pip
    index: https://download.pytorch.org/whl/cu121
    specs: [torch==2.5.0+cu121]
    requires: [nvidia-cudnn-cu12==9.1.0.70, sympy==1.13.1, triton==3.1.0, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh at aec5fb5de2 (release/2.5); cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.20.0+cu121
        pythons: '>=3.9 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.5.0+cu121
        pythons: '>=3.9 <=3.12'
      - name: xformers
        version: 0.0.28.post2
        pythons: '>=3.9 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.5.1
    cuda: "12.1"
    cudnn: 9.1.0
    pythons: '>=3.9 <=3.13'
    manager: pip
    index: https://download.pytorch.org/whl/cu121
    specs: [torch==2.5.1+cu121]
    requires: [nvidia-cudnn-cu12==9.1.0.70, sympy==1.13.1, triton==3.1.0, typing-extensions>=4.8.0]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh at aec5fb5de2 (release/2.5); cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.20.1+cu121
        pythons: '>=3.9 <=3.12'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.5.1+cu121
        pythons: '>=3.9 <=3.12'
      - name: xformers
        version: 0.0.29.post1
        pythons: '>=3.9 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.6.0
    cuda: "11.8"
    cudnn: 9.1.0
    pythons: '>=3.9 <=3.13'
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.6.0+cu118]
    requires: [nvidia-cudnn-cu11==9.1.0.70, sympy==1.13.1, triton==3.2.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.21.0+cu118
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.6.0+cu118
        pythons: '>=3.9 <=3.13'
  - package: pytorch
    version: 2.6.0
    cuda: "12.6"
    cudnn: 9.5.1
    pythons: '>=3.9 <=3.13'
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.6.0+cu126]
    requires: [nvidia-cudnn-cu12==9.5.1.17, sympy==1.13.1, triton==3.2.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.21.0+cu126
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.6.0+cu126
        pythons: '>=3.9 <=3.13'
      - name: xformers
        version: 0.0.29.post3
        pythons: '>=3.9 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.7.0
    cuda: "11.8"
    cudnn: 9.1.0
    pythons: '>=3.9 <=3.13'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.7.0+cu118]
    requires: [nvidia-cudnn-cu11==9.1.0.70, sympy>=1.13.3, triton==3.3.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.22.0+cu118
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.7.0+cu118
        pythons: '>=3.9 <=3.13'
  - package: pytorch
    version: 2.7.1
    cuda: "11.8"
    cudnn: 9.1.0
    pythons: '>=3.9 <=3.13'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.7.1+cu118]
    requires: [nvidia-cudnn-cu11==9.1.0.70, sympy>=1.13.3, triton==3.3.1, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.22.1+cu118
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.7.1+cu118
        pythons: '>=3.9 <=3.13'
  - package: pytorch
    version: 2.7.0
    cuda: "12.8"
    cudnn: 9.7.1
    pythons: '>=3.9 <=3.13'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu128
    specs: [torch==2.7.0+cu128]
    requires: [nvidia-cudnn-cu12==9.7.1.26, sympy>=1.13.3, triton==3.3.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.22.0+cu128
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.7.0+cu128
        pythons: '>=3.9 <=3.13'
      - name: xformers
        version: 0.0.30
        pythons: '>=3.9 <=3.12'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.7.1
    cuda: "12.8"
    cudnn: 9.7.1
    pythons: '>=3.9 <=3.13'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu128
    specs: [torch==2.7.1+cu128]
    requires: [nvidia-cudnn-cu12==9.7.1.26, sympy>=1.13.3, triton==3.3.1, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.22.1+cu128
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.7.1+cu128
        pythons: '>=3.9 <=3.13'
      - name: xformers
        version: 0.0.31.post1
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.8.0
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.9 <=3.13'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.8.0+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, sympy>=1.13.3, triton==3.4.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.23.0+cu126
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.8.0+cu126
        pythons: '>=3.9 <=3.13'
      - name: xformers
        version: 0.0.32.post2
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["10.0"], verdict: jit, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
          - {cpu: amd64, gpus: ["12.0"], verdict: partial, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.8.0
    cuda: "12.9"
    cudnn: 9.10.2
    pythons: '>=3.9 <=3.13'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu129
    specs: [torch==2.8.0+cu129]
    requires: [nvidia-cudnn-cu12==9.10.2.21, sympy>=1.13.3, triton==3.4.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.23.0+cu129
        pythons: '>=3.9 <=3.13'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.8.0+cu129
        pythons: '>=3.9 <=3.13'
      - name: xformers
        version: 0.0.32.post2
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["10.0"], verdict: jit, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
          - {cpu: amd64, gpus: ["12.0"], verdict: partial, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.9.0
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.9.0+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, fsspec>=0.8.5, networkx>=2.5.1, sympy>=1.13.3, triton==3.5.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.24.0+cu126
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.9.0+cu126
        pythons: '>=3.10 <=3.14'
      - name: xformers
        version: 0.0.33.post1
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
          - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.9.1
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.9.1+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, fsspec>=0.8.5, networkx>=2.5.1, sympy>=1.13.3, triton==3.5.1, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.24.1+cu126
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.9.1+cu126
        pythons: '>=3.10 <=3.14'
      - name: xformers
        version: 0.0.33.post2
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
          - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.9.0
    cuda: "13.0"
    cudnn: 9.13.0
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu130
    specs: [torch==2.9.0+cu130]
    requires: [nvidia-cudnn-cu13==9.13.0.50, fsspec>=0.8.5, networkx>=2.5.1, sympy>=1.13.3, triton==3.5.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "12.0"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.24.0+cu130
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.9.0+cu130
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.9.1
    cuda: "13.0"
    cudnn: 9.13.0
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu130
    specs: [torch==2.9.1+cu130]
    requires: [nvidia-cudnn-cu13==9.13.0.50, fsspec>=0.8.5, networkx>=2.5.1, sympy>=1.13.3, triton==3.5.1, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "12.0"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.24.1+cu130
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.9.1+cu130
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.10.0
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.10.0+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, fsspec>=0.8.5, networkx>=2.5.1, sympy>=1.13.3, triton==3.6.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.25.0+cu126
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.10.0+cu126
        pythons: '>=3.10 <=3.14'
      - name: xformers
        version: 0.0.34
        pythons: '>=3.9'
        support:
          - {cpu: amd64, gpus: ["7.0"], verdict: partial, driver: 525.60.13}
          - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
          - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
          - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
          - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.10.0
    cuda: "13.0"
    cudnn: 9.15.1
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu130
    specs: [torch==2.10.0+cu130]
    requires: [nvidia-cudnn-cu13==9.15.1.9, fsspec>=0.8.5, networkx>=2.5.1, sympy>=1.13.3, triton==3.6.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.25.0+cu130
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.10.0+cu130
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.11.0
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.11.0+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, fsspec>=0.8.5, networkx>=2.5.1, setuptools<82, sympy>=1.13.3, triton==3.6.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.26.0+cu126
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0+cu126
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.11.0
    cuda: "12.8"
    cudnn: 9.19.0
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu128
    specs: [torch==2.11.0+cu128]
    requires: [nvidia-cudnn-cu12==9.19.0.56, fsspec>=0.8.5, networkx>=2.5.1, setuptools<82, sympy>=1.13.3, triton==3.6.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from third parties' copies of the wheel's requirements
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.26.0+cu128
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0+cu128
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.11.0
    cuda: "12.9"
    cudnn: 9.17.1
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu129
    specs: [torch==2.11.0+cu129]
    requires: [nvidia-cudnn-cu12==9.17.1.4, fsspec>=0.8.5, networkx>=2.5.1, setuptools<82, sympy>=1.13.3, triton==3.6.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from third parties' copies of the wheel's requirements
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.26.0+cu129
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0+cu129
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.12.0
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.12.0+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, fsspec>=0.8.5, networkx>=2.5.1, setuptools<82, sympy>=1.13.3, triton==3.7.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.27.0+cu126
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0+cu126
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.12.1
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.12.1+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, fsspec>=0.8.5, networkx>=2.5.1, setuptools<82, sympy>=1.13.3, triton==3.7.1, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.27.1+cu126
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0+cu126
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.12.0
    cuda: "13.2"
    cudnn: 9.20.0
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu132
    specs: [torch==2.12.0+cu132]
    requires: [nvidia-cudnn-cu13==9.20.0.48, fsspec>=0.8.5, networkx>=2.5.1, setuptools<82, sympy>=1.13.3, triton==3.7.0, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.27.0+cu132
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
  - package: pytorch
    version: 2.12.1
    cuda: "13.2"
    cudnn: 9.20.0
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu132
    specs: [torch==2.12.1+cu132]
    requires: [nvidia-cudnn-cu13==9.20.0.48, fsspec>=0.8.5, networkx>=2.5.1, setuptools<82, sympy>=1.13.3, triton==3.7.1, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.27.1+cu132
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
  - package: pytorch
    version: 2.13.0
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.13.0+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, fsspec>=0.8.5, networkx>=2.5.1, setuptools>=77.0.3, sympy>=1.13.3, triton==3.7.1, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.28.0+cu126
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0+cu126
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.13.0
    cuda: "12.9"
    cudnn: 9.20.0
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu129
    specs: [torch==2.13.0+cu129]
    requires: [nvidia-cudnn-cu12==9.20.0.48, fsspec>=0.8.5, networkx>=2.5.1, setuptools>=77.0.3, sympy>=1.13.3, triton==3.7.1, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from third parties' copies of the wheel's requirements
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.28.0+cu129
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0+cu129
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.13.0
    cuda: "13.2"
    cudnn: 9.20.0
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu132
    specs: [torch==2.13.0+cu132]
    requires: [nvidia-cudnn-cu13==9.20.0.48, fsspec>=0.8.5, networkx>=2.5.1, setuptools>=77.0.3, sympy>=1.13.3, triton==3.7.1, typing-extensions>=4.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.28.0+cu132
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
  - package: pytorch
    version: 2.14.0
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.14.0+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, fsspec>=0.8.5, networkx>=2.5.1, setuptools>=77.0.3, sympy>=1.13.3, triton~=3.8.0, typing-extensions>=4.10.0]
    declared: true
    source: torch/cuda/__init__.py of PyPI's torch 2.14.1, and a copy of PyTorch's RELEASE.md; cuDNN from https://github.com/pytorch/pytorch/pull/194367
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchvision
        version: 0.29.0+cu126
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
      - name: torchaudio
        version: 2.11.0+cu126
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.14.1
    cuda: "12.6"
    cudnn: 9.10.2
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.14.1+cu126]
    requires: [nvidia-cudnn-cu12==9.10.2.21, fsspec>=0.8.5, networkx>=2.5.1, setuptools>=77.0.3, sympy>=1.13.3, triton~=3.8.0, typing-extensions>=4.10.0]
    declared: true
    source: torch/cuda/__init__.py of PyPI's torch 2.14.1, and a copy of PyTorch's RELEASE.md; cuDNN from https://github.com/pytorch/pytorch/pull/194367
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
    companions:
      - name: torchaudio
        version: 2.11.0+cu126
        pythons: '>=3.10 <=3.14'
  - package: pytorch
    version: 2.14.0
    cuda: "13.2"
    cudnn: 9.24.0
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu132
    specs: [torch==2.14.0+cu132]
    requires: [nvidia-cudnn-cu13==9.24.0.43, fsspec>=0.8.5, networkx>=2.5.1, setuptools>=77.0.3, sympy>=1.13.3, triton~=3.8.0, typing-extensions>=4.10.0]
    declared: true
    source: torch/cuda/__init__.py of PyPI's torch 2.14.1, and a copy of PyTorch's RELEASE.md; cuDNN from https://github.com/pytorch/pytorch/pull/194367
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
    companions:
      - name: torchvision
        version: 0.29.0+cu132
        pythons: '>=3.10 <=3.14'
        requires: ['pillow!=8.3.*,>=5.3.0']
  - package: pytorch
    version: 2.14.1
    cuda: "13.2"
    cudnn: 9.24.0
    pythons: '>=3.10 <=3.14'
    glibc: 28
    manager: pip
    index: https://download.pytorch.org/whl/cu132
    specs: [torch==2.14.1+cu132]
    requires: [nvidia-cudnn-cu13==9.24.0.43, fsspec>=0.8.5, networkx>=2.5.1, setuptools>=77.0.3, sympy>=1.13.3, triton~=3.8.0, typing-extensions>=4.10.0]
    declared: true
    source: torch/cuda/__init__.py of PyPI's torch 2.14.1, and a copy of PyTorch's RELEASE.md; cuDNN from https://github.com/pytorch/pytorch/pull/194367
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
