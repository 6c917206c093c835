pass:
  - name: two containers with their own names
    pod:
      containers:
        - { name: app, image: "app:1.0" }
        - { name: proxy, image: "app:1.0" }
  - name: variables and port numbers may repeat
    pod:
      containers:
        [
          {
            name: app,
            image: "app:1.0",
            env: [{ name: A }, { name: A }],
            ports: [{ containerPort: 80 }, { containerPort: 80 }],
          },
        ]
  - name: so may port names across containers
    pod:
      containers:
        - { name: app, image: "app:1.0", ports: [{ name: http, containerPort: 80 }] }
        - { name: proxy, image: "app:1.0", ports: [{ name: http, containerPort: 81 }] }
  - name: one host port for two protocols
    pod:
      containers:
        [
          {
            name: app,
            image: "app:1.0",
            ports: [{ containerPort: 53, hostPort: 53 }, { containerPort: 53, hostPort: 53, protocol: UDP }],
          },
        ]
  - name: an init container has given its host port back
    pod:
      initContainers: [{ name: setup, image: "app:1.0", ports: [{ containerPort: 53, hostPort: 53 }] }]
      containers: [{ name: app, image: "app:1.0", ports: [{ containerPort: 53, hostPort: 53 }] }]
fail:
  - name: two containers with one name
    pod:
      containers:
        - { name: app, image: "app:1.0" }
        - { name: app, image: "app:1.0" }
    findings:
      - at: /containers/1/name
        message: container "app" sets name to "app", which is taken already
  - name: an init container with the name of another
    pod:
      initContainers: [{ name: app, image: "app:1.0" }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /initContainers/0/name
        message: init container "app" sets name to "app", which is taken already
  - name: two volumes
    pod:
      volumes: [{ name: data }, { name: data }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/1/name
        message: the pod sets volumes[1].name to "data", which is taken already
  - name: two port names
    pod:
      containers:
        [{ name: app, image: "app:1.0", ports: [{ name: http, containerPort: 80 }, { name: http, containerPort: 81 }] }]
    findings:
      - at: /containers/0/ports/1/name
        message: container "app" sets ports[1].name to "http", which is taken already
  - name: two mounts on one path
    pod:
      volumes: [{ name: a }, { name: b }]
      containers:
        [{ name: app, image: "app:1.0", volumeMounts: [{ name: a, mountPath: /data }, { name: b, mountPath: /data }] }]
    findings:
      - at: /containers/0/volumeMounts/1/mountPath
        message: container "app" sets volumeMounts[1].mountPath to "/data", which is taken already
  - name: one host port in two containers
    pod:
      containers:
        - { name: app, image: "app:1.0", ports: [{ containerPort: 53, hostPort: 53 }] }
        - { name: proxy, image: "app:1.0", ports: [{ containerPort: 53, hostPort: 53, protocol: TCP }] }
    findings:
      - at: /containers/1/ports/0/hostPort
        message: container "proxy" sets ports[0].hostPort to 53, which is taken already
