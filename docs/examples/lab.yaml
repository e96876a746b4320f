name: lab
clusters:
  - {name: teaching, gpu: GTX 1080 Ti, driver: "535.183.01"}
  - {name: research, gpu: A100, driver: "570.133.20"}
  - {name: new, gpu: RTX 5090, driver: "580.95.05"}
