# The same cluster with its scorers on NVIDIA cards. Needs the image's `gpu` target and NVIDIA's device plugin.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../base

patches:
  - path: scorer.yaml
  - target: { kind: ScaledObject, name: moodwire-scorer }
    patch: |-
      - { op: replace, path: /spec/maxReplicaCount, value: 2 }
