# Weekly: build to a tarball, check it against the published tag, then push.
include:
  - local: .gitlab/gpucompat.yml

stages: [build, check, push]

variables:
  IMAGE: $CI_REGISTRY_IMAGE/pytorch-notebook:cuda12-latest

build:
  stage: build
  image: quay.io/buildah/stable
  variables:
    STORAGE_DRIVER: vfs
  script:
    - buildah build -t "$IMAGE" images/pytorch-notebook/cuda12
    - buildah push "$IMAGE" oci-archive:image.tar
  artifacts:
    paths: [image.tar]
    expire_in: 1 day

check:
  stage: check
  extends: .gpucompat
  variables:
    GPUCOMPAT_IMAGE: $CI_REGISTRY_IMAGE/gpucompat:latest
    GPUCOMPAT_SITE: gpulab
    GPUCOMPAT_INPUT: image.tar
    GPUCOMPAT_NAME: $IMAGE
    GPUCOMPAT_BASELINE: $IMAGE
    GPUCOMPAT_FLAGS: --require pytorch

push:
  stage: push
  image:
    name: quay.io/skopeo/stable
    entrypoint: [""]
  script:
    - echo "$CI_REGISTRY_PASSWORD" | skopeo login -u "$CI_REGISTRY_USER" --password-stdin "$CI_REGISTRY"
    # The same layer digests let next week's check find this image in its cache.
    - skopeo copy --preserve-digests oci-archive:image.tar "docker://$IMAGE"
