name: parasol
description: PARASOL, formerly DSMLP; cards that its page does not name go by their generation
source: PARASOL documentation, "GPU Hardware & CUDA"
cuda_majors: [12, 13]
clusters:
  - {name: turing, compute_capability: "7.5"}
  - {name: a30, gpu: A30}
  - {name: ada, compute_capability: "8.9"}
  - {name: h100, gpu: H100 PCIe}
  - {name: h100-2g.20gb, gpu: H100 PCIe MIG 2g.20gb, note: a MIG slice}
  - {name: rtx-pro-6000, gpu: RTX PRO 6000}
