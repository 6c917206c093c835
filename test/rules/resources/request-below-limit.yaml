pass:
  - name: they are equal as quantities
    pod:
      containers:
        - name: app
          resources: { requests: { cpu: 1000m, memory: 1024Mi }, limits: { cpu: 1, memory: 1Gi } }
  - name: a limit becomes the request, and a request needs no limit
    pod: { containers: [{ name: app, resources: { requests: { cpu: 1 }, limits: { memory: 1Gi } } }] }
  - name: only the chosen resources are compared
    parameters: { resources: [memory] }
    pod: { containers: [{ name: app, resources: { requests: { cpu: 1 }, limits: { cpu: 2 } } }] }
  - name: the container's limit overrides a LimitRange's
    pod: { containers: [{ name: app, resources: { requests: { cpu: 1 }, limits: { cpu: 1 } } }] }
    others:
      [
        &range {
          apiVersion: v1,
          kind: LimitRange,
          metadata: { name: defaults },
          spec: { limits: [{ type: Container, default: { cpu: 2 } }] },
        },
      ]
fail:
  - name: less memory is requested
    pod: { containers: [{ name: app, resources: { requests: { memory: 1G }, limits: { memory: 1Gi } } }] }
    findings:
      - at: /containers/0/resources/requests/memory
        message: container "app" requests 1G of memory, below its limit of 1Gi
  - name: the pod's own resources
    pod: { resources: { requests: { cpu: 1 }, limits: { cpu: 2 } } }
    findings:
      - { at: /resources/requests/cpu, message: "the pod requests 1 of cpu, below its limit of 2" }
  - name: a LimitRange supplies a higher limit
    pod: { containers: [{ name: app, resources: { requests: { cpu: 1 } } }] }
    others: [*range]
    findings:
      - at: /containers/0/resources/requests/cpu
        message: container "app" requests 1 of cpu, below the LimitRange's default limit of 2
