# A GitLab CI job that stops a build which loses a cluster. Extend .gpucompat,
# and set the variables. docs/ci.md has a whole pipeline.
.gpucompat:
  image:
    name: $GPUCOMPAT_IMAGE
    entrypoint: [""]
  variables:
    # GPUCOMPAT_IMAGE    an image with gpucompat, sh and grep
    # GPUCOMPAT_SITE     a built-in site or a site file
    # GPUCOMPAT_INPUT    the archive or reference to check
    # GPUCOMPAT_NAME     optional: the name and tag that it will be pushed under
    # GPUCOMPAT_BASELINE optional: the published image; only regressions then fail
    # GPUCOMPAT_POLICY   optional: a policy file
    # GPUCOMPAT_FLAGS    optional: more flags, split at spaces
    GPUCOMPAT_CACHE_DIR: $CI_PROJECT_DIR/.gpucompat-cache
  cache:
    key: gpucompat
    paths: [.gpucompat-cache]
    when: always
  script:
    - set -f -- "${GPUCOMPAT_INPUT:?names the image to check}"
    - if [ -n "${GPUCOMPAT_NAME:-}" ]; then set -- "$@" --name "$GPUCOMPAT_NAME"; fi
    - if [ -n "${GPUCOMPAT_BASELINE:-}" ]; then set -- "$@" --baseline "$GPUCOMPAT_BASELINE"; fi
    - if [ -n "${GPUCOMPAT_POLICY:-}" ]; then set -- "$@" --policy "$GPUCOMPAT_POLICY"; fi
    - gpucompat cache prune --older-than 30d
    - gpucompat check "$@" ${GPUCOMPAT_FLAGS:-} -o junit=gpucompat/junit.xml -o html=gpucompat/report.html -o markdown=gpucompat/report.md -o json=gpucompat/report.json
  artifacts:
    when: always
    expose_as: GPU compatibility
    paths: [gpucompat/report.html, gpucompat/report.md, gpucompat/report.json]
    reports:
      junit: gpucompat/junit.xml

# Attaches what that job has read to the image, so that later scans fetch no layer.
# Extend it in a stage after the push.
.gpucompat-attach:
  image:
    name: $GPUCOMPAT_IMAGE
    entrypoint: [""]
  variables:
    # GPUCOMPAT_REFERENCE the pushed image
    GPUCOMPAT_CACHE_DIR: $CI_PROJECT_DIR/.gpucompat-cache
  cache:
    key: gpucompat
    paths: [.gpucompat-cache]
    policy: pull
  script:
    - gpucompat attach "${GPUCOMPAT_REFERENCE:?names the pushed image}" --from gpucompat/report.json
