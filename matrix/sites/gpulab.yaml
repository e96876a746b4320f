name: gpulab
description: imec's GPULab; clusters go by their number
source: GPULab documentation, "Software compatibility by GPU architecture"
clusters:
  - {name: "1", gpu: GTX 1080 Ti}
  - {name: "3", gpu: RTX 2080 Ti, note: "the page calls it GTX 2080 Ti and lists it under Pascal, with capability 7.5"}
  - {name: "4", gpu: GTX 1080 Ti}
  - {name: "5", gpu: RTX 4090}
  - {name: "6", gpu: Tesla V100}
  - {name: "8", gpu: A40}
  - {name: "9", gpu: RTX 5090}
  - {name: "10", gpu: RTX A6000}
  - {name: "11", gpu: H200}
  - {name: "101", gpu: A100}
  - {name: "102", gpu: RTX 4000 Ada}
  - {name: "103", gpu: Tesla V100}
