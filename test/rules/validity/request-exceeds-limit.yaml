pass:
  - name: the request is below the limit
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { requests: { memory: 512Mi }, limits: { memory: 1Gi } } }]
  - name: equal amounts in different units
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { requests: { cpu: 1000m }, limits: { cpu: 1 } } }]
  - name: a device with a limit alone
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { limits: { nvidia.com/gpu: 1 } } }]
  - name: a request without a limit
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { requests: { cpu: 8 } } }]
  - name: what is no quantity is skipped
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { requests: { memory: 2GB }, limits: { memory: 1Gi } } }]
fail:
  - name: the request is above the limit
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { requests: { memory: 2Gi }, limits: { memory: 1Gi } } }]
    findings:
      - at: /containers/0/resources/requests/memory
        message: container "app" sets resources.requests.memory to "2Gi", which is above the limit of 1Gi
  - name: a device without a limit
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { requests: { nvidia.com/gpu: 1 } } }]
    findings:
      - at: /containers/0/resources/limits/nvidia.com~1gpu
        message: container "app" has no resources.limits["nvidia.com/gpu"]
  - name: a device with another limit
    pod:
      containers:
        [{ name: app, image: "app:1.0", resources: { requests: { nvidia.com/gpu: 1 }, limits: { nvidia.com/gpu: 2 } } }]
    findings:
      - at: /containers/0/resources/requests/nvidia.com~1gpu
        message: container "app" sets resources.requests["nvidia.com/gpu"] to 1, which differs from the limit of 2
  - name: huge pages with another limit
    pod:
      containers:
        [
          {
            name: app,
            image: "app:1.0",
            resources: { requests: { cpu: 1, hugepages-2Mi: 2Mi }, limits: { hugepages-2Mi: 4Mi } },
          },
        ]
    findings:
      - at: /containers/0/resources/requests/hugepages-2Mi
        message: container "app" sets resources.requests.hugepages-2Mi to "2Mi", which differs from the limit of 4Mi
  - name: the pod's own resources
    pod:
      resources: { requests: { cpu: 2 }, limits: { cpu: 1 } }
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /resources/requests/cpu
        message: the pod sets resources.requests.cpu to 2, which is above the limit of 1
  - name: a custom resource known only by its shape
    object:
      apiVersion: example.com/v1
      kind: Worker
      metadata: { name: web }
      spec:
        template:
          {
            spec:
              {
                containers: [{ name: app, image: "app:1.0", resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } }],
              },
          }
    findings:
      - at: /spec/template/spec/containers/0/resources/requests/cpu
        message: container "app" sets resources.requests.cpu to 2, which is above the limit of 1
        severity: warning
