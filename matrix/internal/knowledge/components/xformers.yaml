name: xformers
role: extension
extends: pytorch
source: https://github.com/facebookresearch/xformers .github/workflows/wheels_build.yml, xformers/ops/fmha/flash3.py

recognise:
  packages: [xformers]
  module: xformers
files:
  # Its dispatcher picks these on the GPUs given, and passes them by elsewhere.
  - {match: &flash3 ["_C_flashattention3*", "flash_attn_3/*"], versions: ">=0.0.33", need: peripheral}
  - {match: *flash3, versions: ">=0.0.31", gpus: ">=8.0"}
  - {match: *flash3, gpus: ">=9.0"}
  - {match: ["_C_flashattention.*"], gpus: ">=8.0"}

advice:
  no_kernel:
    - text: >-
        Use another attention back end, such as PyTorch's scaled_dot_product_attention,
        or rebuild xformers with TORCH_CUDA_ARCH_LIST="{arch_list}".

rules:
  - versions: ">=0.0.30 <0.0.33"
    has_file: ["_C_flashattention3*", "flash_attn_3/*"]
    gpus: ">=12.0"
    code: known-bug
    message: sends half-precision attention to its Hopper kernels, which fail on this GPU
    symptom: "CUDA error (flash_fwd_launch_template.h): invalid argument"
    source: https://github.com/facebookresearch/xformers/issues/1323, 1329

examples:
  - version: "0.0.32"
    files: &files {xformers/_C.so: sm_75 sm_80 sm_120, xformers/flash_attn_3/_C.so: sm_80 sm_120}
    verdicts: {T4: runs, A100: runs, RTX 5090: partial known-bug}
  - version: "0.0.33"
    files: *files
    verdicts: {RTX 5090: runs}
