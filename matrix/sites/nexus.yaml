name: nexus
description: Nexus; clusters go by their GRES string
source: Nexus documentation, "Nexus/GPUs"
clusters:
  - {name: h100-nvl, gpu: H100 NVL, note: the page's 188 GB are two cards of 94 GB, slurm: {gres: h100-nvl}}
  - {name: h100-sxm, gpu: H100 SXM, memory_gb: [80], slurm: {gres: h100-sxm}}
  - {name: l40s, gpu: L40S, slurm: {gres: l40s}}
  - {name: rtx6000ada, gpu: RTX 6000 Ada, slurm: {gres: rtx6000ada}}
  - {name: a100, gpu: A100 80GB, slurm: {gres: a100}}
  - {name: rtx3070, gpu: RTX 3070, slurm: {gres: rtx3070}}
  - {name: rtx3090, gpu: RTX 3090, slurm: {gres: rtx3090}}
  - {name: rtxa4000, gpu: RTX A4000, slurm: {gres: rtxa4000}}
  - {name: rtxa5000, gpu: RTX A5000, slurm: {gres: rtxa5000}}
  - {name: rtxa6000, gpu: RTX A6000, slurm: {gres: rtxa6000}}
  - {name: rtx2080ti, gpu: RTX 2080 Ti, slurm: {gres: rtx2080ti}}
  - {name: gtx1080ti, gpu: GTX 1080 Ti, slurm: {gres: gtx1080ti}}
  - {name: p6000, gpu: Quadro P6000, slurm: {gres: p6000}}
  - {name: p100, gpu: Tesla P100, memory_gb: [16], slurm: {gres: p100}}
  - {name: titanxpascal, gpu: TITAN X (Pascal), slurm: {gres: titanxpascal}}
  - {name: titanxp, gpu: TITAN Xp, slurm: {gres: titanxp}}
  - {name: gtxtitanx, gpu: GTX TITAN X, slurm: {gres: gtxtitanx}}
