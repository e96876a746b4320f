rules:
  - may_fail:
      - clusters: [teaching]
        reason: its courses stay on the PyTorch 2.4 image
