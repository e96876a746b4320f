# Unless its operators were built ahead, it has no binaries: it compiles each with nvcc when it is first used.
name: deepspeed
title: DeepSpeed
role: extension
extends: pytorch
source: measured on conda-forge's deepspeed 0.14.0, which has its operators built ahead; its op_builder

recognise:
  packages: [deepspeed]
  module: deepspeed
files:
  # These parts of its inference engine are built only for Ampere and later.
  - {match: ["*ragged_device_ops*", "*cutlass_ops*"], gpus: ">=8.0"}

needs:
  # Importing it asks nvcc for its version, even where the operators were built ahead.
  - tool: nvcc-of-pytorch
    unless: [DS_SKIP_CUDA_CHECK]
    symptom: CUDA_HOME does not exist, unable to compile CUDA op(s)
    source: deepspeed/git_version_info.py and ops/op_builder/builder.py of 0.15.1

examples:
  - version: "0.14.0"
    files: {deepspeed/ops/adam/fused_adam_op.so: sm_70 sm_80, deepspeed/inference/v2/ragged_device_ops.so: sm_80}
    verdicts: {V100: runs, A100: runs, H100: partial no-kernel no-kernel}
