name: vllm
title: vLLM
role: extension
extends: pytorch
source: https://github.com/vllm-project/vllm CMakeLists.txt; measured on vllm 0.10.2

recognise:
  packages: [vllm]
  module: vllm
files:
  - {match: ["_C.*", "_C_stable_libtorch.*", "_moe_C*"], need: required}
  # Below Ampere it uses attention back ends that have no kernels of their own.
  - {match: ["_vllm_fa*"], pick: any, gpus: ">=8.0"}
  - {match: ["_flashmla*", "_qutlass*", "_deep_gemm*", "deep_gemm/*"], need: peripheral}

needs:
  # Its second engine compiles every model, and is the only one from 0.11. The first still serves older GPUs.
  - &triton
    working: triton
    versions: ">=0.11"
    source: https://github.com/vllm-project/vllm/issues/14075, 15329, 11865
  - {<<: *triton, versions: ">=0.6.4 <0.11", gpus: ">=8.0"}
  # These releases sample with FlashInfer, and do not ask whether it can compile.
  - working: flashinfer
    versions: ">=0.21 <0.34"
    gpus: ">=8.0"
    switch: VLLM_USE_FLASHINFER_SAMPLER=1
    source: vllm/envs.py and v1/sample/ops/topk_topp_sampler.py of 0.20.0, 0.21.0, 0.22.0, 0.33.0 and 0.34.0

examples:
  - version: "0.10.2"
    files:
      vllm/_C.abi3.so: sm_75 sm_80 sm_90 sm_100
      vllm/_flashmla_C.abi3.so: sm_90a
      vllm/vllm_flash_attn/_vllm_fa2_C.abi3.so: sm_80 compute_80
      vllm/vllm_flash_attn/_vllm_fa3_C.abi3.so: sm_90a
    verdicts: {T4: runs, A100: runs, H100: runs, B200: jit jit}
