persistence:
  size: 1Gi
