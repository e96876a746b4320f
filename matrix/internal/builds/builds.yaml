# Written by `corpus catalogue` from cmd/corpus/catalogue.yaml. Do not edit.
date: "2026-12-29"
builds:
  - package: pytorch
    version: 2.16.0
    cuda: "13.2"
    cudnn: 9.28.1
    python: "3.12"
    manager: pip
    specs: [torch==2.16.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.15.0
    cuda: "13.2"
    cudnn: 9.26.0
    python: "3.12"
    manager: pip
    specs: [torch==2.15.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.14.1
    cuda: "13.0"
    cudnn: 9.24.0
    python: "3.12"
    manager: pip
    specs: [torch==2.14.1]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.14.0
    cuda: "13.0"
    cudnn: 9.24.0
    python: "3.12"
    manager: pip
    specs: [torch==2.14.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.13.0
    cuda: "13.0"
    cudnn: 9.20.0
    python: "3.12"
    manager: pip
    specs: [torch==2.13.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.12.1
    cuda: "13.0"
    cudnn: 9.20.0
    python: "3.12"
    manager: pip
    specs: [torch==2.12.1]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.12.0
    cuda: "13.0"
    cudnn: 9.20.0
    python: "3.12"
    manager: pip
    specs: [torch==2.12.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.11.0
    cuda: "13.0"
    cudnn: 9.19.0
    python: "3.12"
    manager: pip
    specs: [torch==2.11.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
      - {cpu: arm64, gpus: ["8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.10.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: [torch==2.10.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.9.1
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: [torch==2.9.1]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.9.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: [torch==2.9.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.8.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: [torch==2.8.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.7.1
    cuda: "12.6"
    cudnn: 9.5.1
    python: "3.12"
    manager: pip
    specs: [torch==2.7.1]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.7.0
    cuda: "12.6"
    cudnn: 9.5.1
    python: "3.12"
    manager: pip
    specs: [torch==2.7.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.6.0
    cuda: "12.4"
    cudnn: 9.1.0
    python: "3.12"
    manager: pip
    specs: [torch==2.6.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.5.1
    cuda: "12.4"
    cudnn: 9.1.0
    python: "3.12"
    manager: pip
    specs: [torch==2.5.1]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.5.0
    cuda: "12.4"
    cudnn: 9.1.0
    python: "3.12"
    manager: pip
    specs: [torch==2.5.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.4.1
    cuda: "12.1"
    cudnn: 9.1.0
    python: "3.12"
    manager: pip
    specs: [torch==2.4.1]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.4.0
    cuda: "12.1"
    cudnn: 9.1.0
    python: "3.12"
    manager: pip
    specs: [torch==2.4.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.3.1
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    manager: pip
    specs: [torch==2.3.1]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.3.0
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    manager: pip
    specs: [torch==2.3.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.2.2
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    manager: pip
    specs: [torch==2.2.2]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.2.1
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    manager: pip
    specs: [torch==2.2.1]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.2.0
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.12"
    manager: pip
    specs: [torch==2.2.0]
    source: measured on PyPI
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.1.2
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.11"
    manager: pip
    specs: [torch==2.1.2]
    source: measured on PyPI
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.1.1
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.11"
    manager: pip
    specs: [torch==2.1.1]
    source: measured on PyPI
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.1.0
    cuda: "12.1"
    cudnn: 8.9.2
    python: "3.11"
    manager: pip
    specs: [torch==2.1.0]
    source: measured on PyPI
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: tensorflow
    version: 2.22.1
    cuda: "12.5"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['tensorflow[and-cuda]==2.22.1']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.22.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.22.0']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.22.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.20.0']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.20.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.19.1']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.19.0']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.18.1']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.18.0']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.17.1']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.17.0']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.16.2']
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
    manager: pip
    specs: ['tensorflow[and-cuda]==2.15.1']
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
    manager: pip
    specs: ['jax[cuda12]==0.12.1']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.12.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.12.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.12.0.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.12.0.1']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.12.0.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.12.0.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.12.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.12.0']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.12.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.12.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.11.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.11.2']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.11.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.11.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.11.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.11.1']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.11.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.11.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.11.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.11.0']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.11.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.11.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.10.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.10.2']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.10.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.10.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.10.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.10.1']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.10.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.10.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.10.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.10.0']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.10.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.10.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.9.2']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.9.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.9.1']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.9.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.0.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.9.0.1']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.0.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.9.0.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.9.0']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.9.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.3
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.8.3']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.3
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.8.3']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.8.2']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.8.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.8.1']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.8.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.0
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.8.0']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.8.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.8.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.7.2
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.7.2']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.7.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.7.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.7.1
    cuda: "12.9"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.7.1']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.7.1
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.7.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.7.0
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.7.0']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.7.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.7.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.6.2
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.6.2']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.6.2
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.6.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.6.0
    cuda: "12.8"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.6.0']
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.6.0
    cuda: "12.8"
    cudnn: 9.10.2
    python: "3.12"
    manager: pip
    specs: ['jax[cuda12]==0.6.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
      - {cpu: arm64, gpus: ["5.0", "5.2"], verdict: partial, driver: 525.60.13}
      - {cpu: arm64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: arm64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: arm64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: arm64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.12.1
    cuda: "13.4"
    cudnn: 9.29.0
    python: "3.12"
    manager: pip
    specs: ['jax[cuda13]==0.12.1']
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
    manager: pip
    specs: ['jax[cuda13]==0.12.0.1']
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
    manager: pip
    specs: ['jax[cuda13]==0.12.0']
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
    manager: pip
    specs: ['jax[cuda13]==0.11.2']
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
    manager: pip
    specs: ['jax[cuda13]==0.11.1']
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
    manager: pip
    specs: ['jax[cuda13]==0.11.0']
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
    manager: pip
    specs: ['jax[cuda13]==0.10.2']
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
    manager: pip
    specs: ['jax[cuda13]==0.10.1']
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
    manager: pip
    specs: ['jax[cuda13]==0.10.0']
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
    manager: pip
    specs: ['jax[cuda13]==0.9.2']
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
    manager: pip
    specs: ['jax[cuda13]==0.9.1']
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
    manager: pip
    specs: ['jax[cuda13]==0.9.0.1']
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
    manager: pip
    specs: ['jax[cuda13]==0.9.0']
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
    manager: pip
    specs: ['jax[cuda13]==0.8.3']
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
    manager: pip
    specs: ['jax[cuda13]==0.8.2']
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
    manager: pip
    specs: ['jax[cuda13]==0.8.1']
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
    manager: pip
    specs: ['jax[cuda13]==0.8.0']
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
    manager: pip
    specs: ['jax[cuda13]==0.7.2']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.32.0']
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.31.1
    cuda: "13.0"
    python: "3.12"
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.31.1']
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.31.0
    cuda: "13.0"
    python: "3.12"
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.31.0']
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.30.0
    cuda: "13.0"
    python: "3.12"
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.30.0']
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.29.0
    cuda: "13.0"
    python: "3.12"
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.29.0']
    note: Call onnxruntime.preload_dlls() before the first session.
    source: measured on PyPI
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"], verdict: runs, driver: 580.65.06}
  - package: onnxruntime
    version: 1.28.0
    cuda: "13.0"
    python: "3.12"
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.28.0']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.26.0']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.26.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.25.1']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.25.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.25.0']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.25.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.24.4']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.24.4']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.24.1']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.24.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.23.2']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.23.2']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.23.0']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.23.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.22.0']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.22.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.21.1']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.21.1']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.21.0']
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
    manager: pip
    specs: ['onnxruntime-gpu[cuda,cudnn]==1.21.0']
    pins: [nvidia-cudnn-cu12==9.10.2.21]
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
    manager: conda
    index: conda-forge
    specs: [pytorch=2.10.0=cuda129*]
    pins: [cudnn=9.10.2]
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
    manager: conda
    index: conda-forge
    specs: [pytorch=2.5.1=cuda120*]
    pins: [cudnn=9.10.2]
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
    manager: conda
    index: conda-forge
    specs: [pytorch=2.5.1=cuda118*]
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
    version: 2.5.1
    cuda: "12.6"
    cudnn: 9.10.2
    python: "3.11"
    manager: conda
    index: conda-forge
    specs: [pytorch=2.5.1=cuda126*]
    pins: [cudnn=9.10.2]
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
    manager: conda
    index: conda-forge
    specs: [pytorch=2.3.1=cuda118*]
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
    manager: conda
    index: conda-forge
    specs: [pytorch=2.3.1=cuda120*]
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
    manager: conda
    index: conda-forge
    specs: [pytorch=2.1.2=cuda118*]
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
  - package: pytorch
    version: 2.1.0
    cuda: "11.8"
    cudnn: 8.9.7
    python: "3.10"
    manager: conda
    index: conda-forge
    specs: [pytorch=2.1.0=cuda118*]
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
    manager: conda
    index: conda-forge
    specs: [tensorflow=2.14.0=cuda118*]
    source: measured on conda-forge
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.5", "3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: partial, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: jax
    version: 0.10.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: conda
    index: conda-forge
    specs: [jax=0.10.2, jaxlib=0.10.2=cuda129*]
    pins: [cudnn=9.10.2]
    source: measured on conda-forge
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.11"
    manager: conda
    index: conda-forge
    specs: [jax=0.9.2, jaxlib=0.9.2=cuda129*]
    pins: [cudnn=9.10.2]
    source: measured on conda-forge
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.9.0
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.12"
    manager: conda
    index: conda-forge
    specs: [jax=0.9.0, jaxlib=0.9.0=cuda129*]
    pins: [cudnn=9.10.2]
    source: measured on conda-forge
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.7.2
    cuda: "12.9"
    cudnn: 9.10.2
    python: "3.13"
    manager: conda
    index: conda-forge
    specs: [jax=0.7.2, jaxlib=0.7.2=cuda129*]
    pins: [cudnn=9.10.2]
    source: measured on conda-forge
    features: [bf16, fp4, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: runs, driver: "615"}
  - package: jax
    version: 0.6.0
    cuda: "12.6"
    cudnn: 9.10.2
    python: "3.10"
    manager: conda
    index: conda-forge
    specs: [jax=0.6.0, jaxlib=0.6.0=cuda126*]
    pins: [cudnn=9.10.2]
    source: measured on conda-forge
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: onnxruntime
    version: 1.30.0
    cuda: "12.9"
    python: "3.14"
    manager: conda
    index: conda-forge
    specs: [onnxruntime=1.30.0=*cuda129]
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
    manager: conda
    index: conda-forge
    specs: [onnxruntime=1.22.0=*cuda]
    pins: [cudnn=9.10.2]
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
    manager: conda
    index: conda-forge
    specs: [onnxruntime=1.21.1=*cuda]
    pins: [cudnn=9.10.2]
    source: measured on conda-forge
    features: [bf16, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: jit, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: jit, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: jit, driver: "615"}
  - package: pytorch
    version: 2.1.2
    cuda: "11.8"
    cudnn: 8.7.0
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.1.2]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 55d40b1b06 (release/2.1)
    features: [bf16, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
  - package: pytorch
    version: 2.2.2
    cuda: "11.8"
    cudnn: 8.7.0
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.2.2]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at af60d11447 (release/2.2)
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
  - package: pytorch
    version: 2.3.1
    cuda: "11.8"
    cudnn: 8.7.0
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.3.1]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at ba10bae9fe (release/2.3)
    features: [bf16, flash-attention-2, fp8, tf32]
    support:
      - {cpu: amd64, gpus: ["3.7", "5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
  - package: pytorch
    version: 2.4.1
    cuda: "11.8"
    cudnn: 9.1.0
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.4.1]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 4ce1afeb22 (release/2.4)
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
  - package: pytorch
    version: 2.4.1
    cuda: "12.4"
    cudnn: 9.1.0
    manager: pip
    index: https://download.pytorch.org/whl/cu124
    specs: [torch==2.4.1]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh and common/install_cuda.sh at 4ce1afeb22 (release/2.4)
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.5.1
    cuda: "11.8"
    cudnn: 9.1.0
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.5.1]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh at aec5fb5de2 (release/2.5); cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
  - package: pytorch
    version: 2.5.1
    cuda: "12.1"
    cudnn: 9.1.0
    manager: pip
    index: https://download.pytorch.org/whl/cu121
    specs: [torch==2.5.1]
    declared: true
    source: https://github.com/pytorch/builder manywheel/build_cuda.sh at aec5fb5de2 (release/2.5); cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.6.0
    cuda: "11.8"
    cudnn: 9.1.0
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.6.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
  - package: pytorch
    version: 2.6.0
    cuda: "12.6"
    cudnn: 9.5.1
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.6.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.7.1
    cuda: "11.8"
    cudnn: 9.1.0
    manager: pip
    index: https://download.pytorch.org/whl/cu118
    specs: [torch==2.7.1]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["3.7"], verdict: partial, driver: 450.80.02}
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"], verdict: runs, driver: 450.80.02}
      - {cpu: amd64, gpus: ["8.6"], verdict: runs, driver: "455.23"}
      - {cpu: amd64, gpus: ["8.9", "9.0"], verdict: runs, driver: 520.61.05}
  - package: pytorch
    version: 2.7.1
    cuda: "12.8"
    cudnn: 9.7.1
    manager: pip
    index: https://download.pytorch.org/whl/cu128
    specs: [torch==2.7.1]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.8.0
    cuda: "12.6"
    cudnn: 9.10.2
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.8.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.8.0
    cuda: "12.9"
    cudnn: 9.10.2
    manager: pip
    index: https://download.pytorch.org/whl/cu129
    specs: [torch==2.8.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.9.1
    cuda: "12.6"
    cudnn: 9.10.2
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.9.1]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.9.1
    cuda: "13.0"
    cudnn: 9.13.0
    manager: pip
    index: https://download.pytorch.org/whl/cu130
    specs: [torch==2.9.1]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "12.0"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: partial, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.10.0
    cuda: "12.6"
    cudnn: 9.10.2
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.10.0
    cuda: "13.0"
    cudnn: 9.15.1
    manager: pip
    index: https://download.pytorch.org/whl/cu130
    specs: [torch==2.10.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.11.0
    cuda: "12.6"
    cudnn: 9.10.2
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.11.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.11.0
    cuda: "12.8"
    cudnn: 9.19.0
    manager: pip
    index: https://download.pytorch.org/whl/cu128
    specs: [torch==2.11.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from third parties' copies of the wheel's requirements
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.11.0
    cuda: "12.9"
    cudnn: 9.17.1
    manager: pip
    index: https://download.pytorch.org/whl/cu129
    specs: [torch==2.11.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from third parties' copies of the wheel's requirements
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.12.1
    cuda: "12.6"
    cudnn: 9.10.2
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.12.1]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.12.1
    cuda: "13.2"
    cudnn: 9.20.0
    manager: pip
    index: https://download.pytorch.org/whl/cu132
    specs: [torch==2.12.1]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.13.0
    cuda: "12.6"
    cudnn: 9.10.2
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.13.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.13.0
    cuda: "12.9"
    cudnn: 9.20.0
    manager: pip
    index: https://download.pytorch.org/whl/cu129
    specs: [torch==2.13.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from third parties' copies of the wheel's requirements
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
      - {cpu: amd64, gpus: ["10.0", "12.0"], verdict: runs, driver: "570.26"}
      - {cpu: amd64, gpus: ["10.3", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.13.0
    cuda: "13.2"
    cudnn: 9.20.0
    manager: pip
    index: https://download.pytorch.org/whl/cu132
    specs: [torch==2.13.0]
    declared: true
    source: https://github.com/racinmat/pytorch-compatibility data/compatibility_table.json at 4f3ec19caf, which is derived from PyTorch's build scripts; cuDNN from a copy of PyTorch's RELEASE.md
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
  - package: pytorch
    version: 2.14.0
    cuda: "12.6"
    cudnn: 9.10.2
    manager: pip
    index: https://download.pytorch.org/whl/cu126
    specs: [torch==2.14.0]
    declared: true
    source: torch/cuda/__init__.py of PyPI's torch 2.14.1, and a copy of PyTorch's RELEASE.md; cuDNN from https://github.com/pytorch/pytorch/pull/194367
    features: [bf16, flash-attention-2, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6", "8.9", "9.0"], verdict: runs, driver: 525.60.13}
  - package: pytorch
    version: 2.14.0
    cuda: "13.2"
    cudnn: 9.24.0
    manager: pip
    index: https://download.pytorch.org/whl/cu132
    specs: [torch==2.14.0]
    declared: true
    source: torch/cuda/__init__.py of PyPI's torch 2.14.1, and a copy of PyTorch's RELEASE.md; cuDNN from https://github.com/pytorch/pytorch/pull/194367
    features: [bf16, flash-attention-2, fp4, fp8, tf32, torch.compile]
    support:
      - {cpu: amd64, gpus: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "10.3", "12.0", "12.1"], verdict: runs, driver: 580.65.06}
      - {cpu: amd64, gpus: ["10.7"], verdict: partial, driver: "615"}
