name: my-lab
driver: "550.54.14"
launcher: hook
clusters:
  - {name: old, gpu: GTX 1080 Ti, note: teaching only}
  - {name: big, gpu: a100, driver: "580.65.06", slurm: {feature: a100, gres: a100}}
  - {name: arm, gpu: GH200, cpu: arm64}
  - {name: new, compute_capability: "12.1", driver: "580.95.05"}
groups:
  medium: [old, big]
