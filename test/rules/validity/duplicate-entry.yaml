pass:
  - name: two ports with names of their own
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers:
          - name: app
            image: app:1
            ports: [{ name: http, containerPort: 80 }]
          - name: proxy
            image: proxy:1
            ports: [{ name: proxy, containerPort: 81 }]
fail:
  - name: one name in two containers
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers:
          - name: app
            image: app:1
            ports: [{ name: http, containerPort: 80 }]
          - name: proxy
            image: proxy:1
            ports: [{ name: http, containerPort: 81 }]
    findings:
      - at: /spec/containers/1/ports/0/name
        message: container "proxy" sets ports[0].name to "http", which is taken already
