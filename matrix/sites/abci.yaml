name: abci
description: ABCI; clusters go by their node type
source: ABCI user guide, chapter "GPU"
clusters:
  - {name: V, gpu: Tesla V100, note: the page names no card; this one is inferred from the node type}
  - {name: A, gpu: A100, note: the page names no card; this one is inferred from the node type}
modules:
  - {load: cuda/11.2/11.2.2, component: cuda, version: "11.2.2", clusters: [V], note: for experimental use only.}
  - {load: cuda/11.2/11.2.2, component: cuda, version: "11.2.2", clusters: [A]}
  - {load: cuda/11.6/11.6.2, component: cuda, version: "11.6.2", clusters: [V], note: for experimental use only.}
  - {load: cuda/11.6/11.6.2, component: cuda, version: "11.6.2", clusters: [A]}
  - {load: cuda/11.7/11.7.1, component: cuda, version: "11.7.1"}
  - {load: cuda/11.8/11.8.0, component: cuda, version: "11.8.0"}
  - {load: cuda/12.1/12.1.1, component: cuda, version: "12.1.1"}
  - {load: cuda/12.2/12.2.0, component: cuda, version: "12.2.0"}
  - {load: cuda/12.3/12.3.2, component: cuda, version: "12.3.2"}
  - {load: cuda/12.4/12.4.0, component: cuda, version: "12.4.0"}
  - {load: cuda/12.4/12.4.1, component: cuda, version: "12.4.1"}
  - {load: cuda/12.5/12.5.0, component: cuda, version: "12.5.0"}
  - {load: cuda/12.5/12.5.1, component: cuda, version: "12.5.1"}
  - {load: cuda/12.6/12.6.1, component: cuda, version: "12.6.1"}
  - {load: cudnn/8.1/8.1.1, component: cudnn, version: "8.1.1", cuda: ["11.2"]}
  - {load: cudnn/8.3/8.3.3, component: cudnn, version: "8.3.3", cuda: ["11.2", "11.6"]}
  - {load: cudnn/8.4/8.4.1, component: cudnn, version: "8.4.1", cuda: ["11.2", "11.6", "11.7", "11.8"]}
  - {load: cudnn/8.6/8.6.0, component: cudnn, version: "8.6.0", cuda: ["11.2", "11.6", "11.7", "11.8"]}
  - {load: cudnn/8.7/8.7.0, component: cudnn, version: "8.7.0", cuda: ["11.2", "11.6", "11.7", "11.8"]}
  - {load: cudnn/8.8/8.8.1, component: cudnn, version: "8.8.1", cuda: ["11.2", "11.6", "11.7", "11.8", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"]}
  - {load: cudnn/8.9/8.9.7, component: cudnn, version: "8.9.7", cuda: ["11.2", "11.6", "11.7", "11.8", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"]}
  - {load: cudnn/9.0/9.0.0, component: cudnn, version: "9.0.0", cuda: ["11.2", "11.6", "11.7", "11.8", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"], note: cudnnRNNBackwardWeights_v8 fails with CUDA 11.0 to 11.3.}
  - {load: cudnn/9.1/9.1.1, component: cudnn, version: "9.1.1", cuda: ["11.2", "11.6", "11.7", "11.8", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"]}
  - {load: cudnn/9.2/9.2.1, component: cudnn, version: "9.2.1", cuda: ["11.2", "11.6", "11.7", "11.8", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"]}
  - {load: cudnn/9.3/9.3.0, component: cudnn, version: "9.3.0", cuda: ["11.2", "11.6", "11.7", "11.8", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"]}
  - {load: cudnn/9.4/9.4.0, component: cudnn, version: "9.4.0", cuda: ["11.2", "11.6", "11.7", "11.8", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"]}
  - {load: nccl/2.8/2.8.4-1, component: nccl, version: "2.8.4-1", cuda: ["11.2"]}
  - {load: nccl/2.11/2.11.4-1, component: nccl, version: "2.11.4-1", cuda: ["11.6"]}
  - {load: nccl/2.12/2.12.12-1, component: nccl, version: "2.12.12-1", cuda: ["11.6"]}
  - {load: nccl/2.13/2.13.4-1, component: nccl, version: "2.13.4-1", cuda: ["11.7"]}
  - {load: nccl/2.14/2.14.3-1, component: nccl, version: "2.14.3-1", cuda: ["11.7"]}
  - {load: nccl/2.15/2.15.5-1, component: nccl, version: "2.15.5-1", cuda: ["11.8"]}
  - {load: nccl/2.16/2.16.2-1, component: nccl, version: "2.16.2-1", cuda: ["11.8"]}
  - {load: nccl/2.17/2.17.1-1, component: nccl, version: "2.17.1-1", cuda: ["12.1"]}
  - {load: nccl/2.18/2.18.5-1, component: nccl, version: "2.18.5-1", cuda: ["12.2"]}
  - {load: nccl/2.19/2.19.3-1, component: nccl, version: "2.19.3-1", cuda: ["12.2", "12.3"]}
  - {load: nccl/2.20/2.20.5-1, component: nccl, version: "2.20.5-1", cuda: ["12.2", "12.4"]}
  - {load: nccl/2.21/2.21.5-1, component: nccl, version: "2.21.5-1", cuda: ["12.2", "12.4", "12.5"]}
  - {load: nccl/2.22/2.22.3-1, component: nccl, version: "2.22.3-1", cuda: ["12.2", "12.4", "12.5"]}
  - {load: gdrcopy/2.4/2.4.1, component: gdrcopy, version: "2.4.1", cuda: ["11.2", "11.6", "11.7", "11.8", "12.1", "12.2", "12.3", "12.4"], clusters: [V], note: built with gcc 8.5.0.}
  - {load: gdrcopy/2.4/2.4.1, component: gdrcopy, version: "2.4.1", cuda: ["12.4"], after: [gcc/13.2.0]}
  - {load: gdrcopy/2.4/2.4.1, component: gdrcopy, version: "2.4.1", cuda: ["11.2", "11.6", "11.7", "11.8", "12.1", "12.2", "12.3", "12.4"], clusters: [A], note: built with gcc 8.3.1.}
