apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: data
spec:
  interval: 10m
  chart:
    spec:
      chart: ./examples/flux/chart
      sourceRef: { kind: GitRepository, name: flux-system, namespace: flux-system }
  values:
    persistence:
      size: 10GB
