pass:
  - name: a constraint with a selector
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1 }]
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector: { matchLabels: { app: web } }
fail:
  - name: a constraint without a selector
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1 }]
        topologySpreadConstraints: [{ maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule }]
    findings:
      - at: /spec/topologySpreadConstraints/0
        message: the pod sets topologySpreadConstraints[0], which matches no pod without a labelSelector
