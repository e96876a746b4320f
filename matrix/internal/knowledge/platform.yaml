# The date on which any data file here was last checked against its sources.
data_version: "2027-01-01"

# Each CUDA release, the PTX that it writes, and the Linux driver that came with
# it: the oldest that can compile that PTX.
toolkits:
  - {cuda: "9.0", ptx: "6.0", driver: "384.81", source: &releases "https://github.com/mesonbuild/meson mesonbuild/modules/cuda.py; https://github.com/JuliaGPU/CUDA.jl compatibility.jl"}
  - {cuda: "9.1", ptx: "6.1", driver: "390.46", source: *releases}
  - {cuda: "9.2", ptx: "6.2", driver: "396.26", source: *releases}
  - {cuda: "10.0", ptx: "6.3", driver: "410.48", source: *releases}
  - {cuda: "10.1", ptx: "6.4", driver: "418.39", source: *releases}
  - {cuda: "10.2", ptx: "6.5", driver: "440.33", source: *releases}
  - {cuda: "11.0", ptx: "7.0", driver: "450.36.06", source: *releases}
  - {cuda: "11.1", ptx: "7.1", driver: "455.23", source: *releases}
  - {cuda: "11.2", ptx: "7.2", driver: "460.27.03", source: *releases}
  - {cuda: "11.3", ptx: "7.3", driver: "465.19.01", source: *releases}
  - {cuda: "11.4", ptx: "7.4", driver: "470.42.01", source: *releases}
  - {cuda: "11.5", ptx: "7.5", driver: "495.29.05", source: *releases}
  - {cuda: "11.6", ptx: "7.6", driver: "510.39.01", source: *releases}
  - {cuda: "11.7", ptx: "7.7", driver: "515.43.04", source: *releases}
  - {cuda: "11.8", ptx: "7.8", driver: "520.61.05", source: *releases}
  - {cuda: "12.0", ptx: "8.0", driver: "525.60.13", source: *releases}
  - {cuda: "12.1", ptx: "8.1", driver: "530.30.02", source: *releases}
  - {cuda: "12.2", ptx: "8.2", driver: "535.54.03", source: *releases}
  - {cuda: "12.3", ptx: "8.3", driver: "545.23.06", source: *releases}
  - {cuda: "12.4", ptx: "8.4", driver: "550.54.14", source: *releases}
  - {cuda: "12.5", ptx: "8.5", driver: "555.42.02", source: *releases}
  - {cuda: "12.6", ptx: "8.5", driver: "560.28.03", source: *releases}
  - {cuda: "12.8", ptx: "8.7", driver: "570.26", source: *releases}
  - {cuda: "12.9", ptx: "8.8", driver: "575.51.03", source: *releases}
  - {cuda: "13.0", ptx: "9.0", driver: "580.65.06", source: *releases}
  - {cuda: "13.1", ptx: "9.1", driver: "590.44.01", source: *releases}
  - {cuda: "13.2", ptx: "9.2", driver: "595.45.04", source: *releases}
  - {cuda: "13.3", ptx: "9.3", driver: "610.43.02", source: *releases}
  - {cuda: "13.4", ptx: "9.4", driver: "615", source: &wheels "PTX measured on NVIDIA's wheels; the branch is that of nvidia-ml-py 13.615.71 and 13.620.70"}
  - {cuda: "13.5", ptx: "9.5", driver: "620", source: *wheels}

# Minor-version compatibility: cubins of any release of a major run on this
# driver. Before CUDA 11, each release needs its own.
floors:
  - {cuda: "11", driver: "450.80.02", source: &minor "https://docs.nvidia.com/deploy/cuda-compatibility/minor-version-compatibility.html"}
  - {cuda: "12", driver: "525.60.13", source: *minor}
  - {cuda: "13", driver: "580.65.06", source: *minor}

# Jetson's drivers know a later CUDA than their number suggests.
jetson_drivers:
  - {cuda: "12.6", driver: "540.4.0", source: public nvidia-smi output of Jetson Orin modules}

# The oldest driver that unpacks fatbins built with nvcc's --compress-mode.
# NVIDIA's own libraries use it too and still claim their major's floor.
zstd: {driver: "550.54.14", source: "https://github.com/ollama/ollama/pull/12258"}

# The newest branch that is known to refuse nvidia-smi's field compute_cap.
without_compute_cap: {driver: "470", source: "https://github.com/huggingface/candle/issues/733"}

# first_cuda and last_cuda are the toolkits that can target the capability. Driver
# branches outside first_driver and last_driver do not bind the card. A tegra
# capability runs only its own cubins, and no other GPU runs those. The common
# ones get a row when no site and no GPU is given.
capabilities:
  - {cc: "3.0", architecture: Kepler, first_cuda: "9.0", last_cuda: "10", last_driver: "470", source: &matrix "https://docs.nvidia.com/datacenter/tesla/drivers/cuda-toolkit-driver-and-architecture-matrix.html"}
  - {cc: "3.5", architecture: Kepler, first_cuda: "9.0", last_cuda: "11", last_driver: "470", source: *matrix}
  - {cc: "3.7", architecture: Kepler, first_cuda: "9.0", last_cuda: "11", last_driver: "470", source: *matrix}
  - {cc: "5.0", architecture: Maxwell, first_cuda: "9.0", last_cuda: "12", last_driver: "580", source: *matrix}
  - {cc: "5.2", architecture: Maxwell, first_cuda: "9.0", last_cuda: "12", last_driver: "580", common: GTX TITAN X, source: *matrix}
  - {cc: "5.3", architecture: Maxwell, first_cuda: "9.0", tegra: true, source: &torch "https://github.com/pytorch/pytorch torch/cuda/__init__.py"}
  - {cc: "6.0", architecture: Pascal, first_cuda: "9.0", last_cuda: "12", first_driver: "367", last_driver: "580", common: P100, source: *matrix}
  - {cc: "6.1", architecture: Pascal, first_cuda: "9.0", last_cuda: "12", first_driver: "367", last_driver: "580", common: GTX 1080 Ti, source: *matrix}
  - {cc: "6.2", architecture: Pascal, first_cuda: "9.0", tegra: true, source: *torch}
  - {cc: "7.0", architecture: Volta, first_cuda: "9.0", last_cuda: "12", first_driver: "384", last_driver: "580", common: V100, source: *matrix}
  - {cc: "7.2", architecture: Volta, first_cuda: "9.2", tegra: true, source: *torch}
  - {cc: "7.5", architecture: Turing, first_cuda: "10.0", first_driver: "410", common: T4, source: *matrix}
  - {cc: "8.0", architecture: Ampere, first_cuda: "11.0", first_driver: "450", common: A100, source: *matrix}
  - {cc: "8.6", architecture: Ampere, first_cuda: "11.1", first_driver: "455", common: A40, source: *matrix}
  - {cc: "8.7", architecture: Ampere, first_cuda: "11.4", tegra: true, source: *torch}
  - {cc: "8.8", architecture: Ampere, first_cuda: "13.0", tegra: true, source: *torch}
  - {cc: "8.9", architecture: Ada Lovelace, first_cuda: "11.8", first_driver: "520", common: L40S, source: *matrix}
  - {cc: "9.0", architecture: Hopper, first_cuda: "11.8", first_driver: "520", common: H100, source: *matrix}
  - {cc: "10.0", architecture: Blackwell, first_cuda: "12.8", first_driver: "570", common: B200, source: *matrix}
  - {cc: "10.1", architecture: Blackwell, first_cuda: "12.8", tegra: true, same_as: 110, source: *torch}
  - {cc: "10.3", architecture: Blackwell Ultra, first_cuda: "12.9", first_driver: "580", common: B300, source: *matrix}
  - {cc: "10.7", architecture: Rubin, first_cuda: "13.4", first_driver: "615", source: *matrix}
  - {cc: "11.0", architecture: Blackwell, first_cuda: "13.0", tegra: true, same_as: 101, source: *torch}
  - {cc: "12.0", architecture: Blackwell, first_cuda: "12.8", first_driver: "570", common: RTX 5090, source: *matrix}
  - {cc: "12.1", architecture: Blackwell, first_cuda: "12.9", first_driver: "580", common: GB10, source: *matrix}

# The brands that a card of each class may report, by the name that
# NVIDIA_REQUIRE_* uses and NVML's number. Which one it is cannot be told from
# the model alone.
brands:
  - {name: tesla, id: 2, classes: [datacenter], source: &brands "https://github.com/NVIDIA/libnvidia-container src/driver.c; nvml.h"}
  - {name: nvidia, id: 14, classes: [datacenter, workstation, jetson], source: *brands}
  - {name: quadro, id: 1, classes: [workstation], source: *brands}
  - {name: quadrortx, id: 12, classes: [workstation], source: *brands}
  - {name: nvidiartx, id: 13, classes: [workstation], source: *brands}
  - {name: geforce, id: 5, classes: [geforce], source: *brands}
  - {name: geforcertx, id: 15, classes: [geforce], source: *brands}
  - {name: titan, id: 6, classes: [geforce], source: *brands}
  - {name: titanrtx, id: 16, classes: [geforce], source: *brands}

# Whether a card may use a cuda-compat that has no note of its own. A class
# without a row may or may not.
forward_compat:
  - {class: datacenter, eligible: true, source: &forward "https://docs.nvidia.com/deploy/cuda-compatibility/forward-compatibility.html"}
  - {class: jetson, eligible: true, source: *forward}
  - {class: geforce, eligible: false, source: *forward}

# Names of other makers' accelerators, in lower case with spaces between words.
other_vendors:
  - {vendor: AMD, names: '\b(amd|radeon|instinct|mi ?\d+[a-z]?|rx ?\d{3,4}\w*|gfx\w+|v[3-7][1-4]0)\b', source: AMD's product names}
  - {vendor: Intel, names: '\b(intel|arc|gaudi ?\d?|pvc|(max|flex) ?\d{3,4}|[ab][357][1578]0)\b', source: Intel's product names}

# What else a node's Slurm feature can mean if it is spelled like a card, in
# lower case. Such a feature settles no GPU.
lookalikes:
  - {what: a processor, names: '^(780|9[78]0|16[356]0|30[5-7]0|50[5-8]0)$', source: Intel's names of Xeon and Core processors}
  - {what: a cloud's machine family, names: '^(p[46]|m[46]|t4g|a2)$', source: the names of Amazon EC2's and Google Compute Engine's machine families}

# A feature needs the GPU, a CUDA release that knows it and, where listed, one
# of the components in working order.
features:
  - {name: bf16, gpus: ">=8.0", cuda: "11", source: &ptxas "measured with ptxas 13.2"}
  - {name: tf32, gpus: ">=8.0", cuda: "11", source: *ptxas}
  - {name: fp8, gpus: ">=8.9", cuda: "11.8", source: *ptxas}
  - {name: fp4, gpus: ">=10.0", cuda: "12.8", source: *ptxas}
  - {name: flash-attention-2, gpus: ">=8.0", cuda: "11", any_of: [flash-attn, "pytorch>=2.2"], source: "https://github.com/Dao-AILab/flash-attention README.md"}
  - {name: torch.compile, gpus: ">=7.0", cuda: "11", any_of: [triton], source: "https://github.com/triton-lang/triton/issues/5066"}
