# Serving stacks as their makers install them, and stacks in which a job needs more than libraries, or
# something that only came along is at fault. recipe.go describes the keys.

recipes:
  - {name: vllm0.36, kind: plain, base: cuda13.0-devel, pip: [vllm==0.36.0], sdists: true, verdicts: [runs]}
  - {name: vllm0.35, kind: plain, base: cuda13.0-devel, pip: [vllm==0.35.*], sdists: true, verdicts: [runs]}
  - {name: vllm0.34, kind: plain, base: cuda13.0-devel, pip: [vllm==0.34.*], sdists: true, verdicts: [runs]}
  - {name: vllm0.33, kind: plain, base: cuda13.0-devel, pip: [vllm==0.33.*], sdists: true, verdicts: [runs]}
  - {name: vllm0.32, kind: plain, base: cuda13.0-devel, pip: [vllm==0.32.*], sdists: true, verdicts: [runs]}
  - {name: vllm0.31, kind: plain, base: cuda13.0-devel, pip: [vllm==0.31.*], sdists: true, verdicts: [runs]}
  - name: sglang0.5.23
    kind: plain
    base: cuda13.0-devel
    pip: [--prerelease=allow, sglang==0.5.23]
    sdists: true
    verdicts: [runs]
  - name: sglang0.5.22
    kind: plain
    base: cuda13.0-devel
    pip: [--prerelease=allow, sglang==0.5.22]
    sdists: true
    verdicts: [runs]

  - name: vllm0.22
    kind: plain
    source: https://github.com/odysseus-dev/odysseus/issues/228
    base: cuda13.0-devel
    pip: [vllm==0.22.0]
    as_of: "2026-06-02"
    verdicts: [runs]
  - name: vllm0.8.5-v100
    kind: plain
    source: https://github.com/QwenLM/Qwen3/issues/1294
    base: gcc
    pip: [vllm==0.8.5]
    as_of: "2025-04-30"
    gpu: V100
    verdicts: [runs]
