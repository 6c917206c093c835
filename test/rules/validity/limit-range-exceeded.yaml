pass:
  - name: a limit within the range
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec:
        containers: [{ name: app, image: app:1, resources: { limits: { memory: 512Mi } } }]
    others:
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: sizes, namespace: shop }
        spec:
          limits: [{ type: Container, max: { memory: 1Gi }, default: { cpu: 500m } }]
  - name: a range of another namespace
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: blog }
      spec:
        containers: [{ name: app, image: app:1, resources: { limits: { memory: 2Gi } } }]
    others:
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: sizes, namespace: shop }
        spec:
          limits: [{ type: Container, max: { memory: 1Gi }, default: { cpu: 500m } }]
fail:
  - name: a limit above the maximum
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec:
        containers: [{ name: app, image: app:1, resources: { limits: { memory: 2Gi } } }]
    others:
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: sizes, namespace: shop }
        spec:
          limits: [{ type: Container, max: { memory: 1Gi }, default: { cpu: 500m } }]
    findings:
      - at: /spec/containers/0/resources/limits/memory
        message: container "app" has a memory limit of 2Gi, but the LimitRange "sizes" has a max of 1Gi
  - name: a request above the default limit
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web, namespace: shop }
      spec:
        containers: [{ name: app, image: app:1, resources: { requests: { cpu: 1 } } }]
    others:
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: sizes, namespace: shop }
        spec:
          limits: [{ type: Container, max: { memory: 1Gi }, default: { cpu: 500m } }]
    findings:
      - at: /spec/containers/0/resources/requests/cpu
        message: container "app" requests 1 of cpu, but the LimitRange "sizes" gives it a limit of 500m
  - name: neither names a namespace
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers: [{ name: app, image: app:1, resources: { limits: { memory: 2Gi } } }]
    others:
      - apiVersion: v1
        kind: LimitRange
        metadata: { name: sizes }
        spec:
          limits: [{ type: Container, max: { memory: 1Gi }, default: { cpu: 500m } }]
    findings:
      - at: /spec/containers/0/resources/limits/memory
        message: container "app" has a memory limit of 2Gi, but the LimitRange "sizes" has a max of 1Gi
        severity: warning
