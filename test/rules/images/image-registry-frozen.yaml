pass:
  - name: the current registry
    pod:
      containers: [{ name: app, image: "registry.k8s.io/pause:3.9" }]
  - name: a mirror of the old one
    pod:
      containers: [{ name: app, image: "mirror.example.com/k8s.gcr.io/pause:3.9" }]
fail:
  - name: the old registry
    pod:
      containers: [{ name: app, image: "k8s.gcr.io/pause:3.9" }]
    findings:
      - at: /containers/0/image
        message: 'container "app" pulls from k8s.gcr.io, which is frozen'
    fixed:
      containers: [{ name: app, image: "registry.k8s.io/pause:3.9" }]
