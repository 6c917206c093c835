pass:
  - name: a high port
    pod:
      containers: [{ name: app, ports: [{ containerPort: 8080 }] }]
  - name: the first free port, and values that are no port
    pod:
      containers: [{ name: app, ports: [{ containerPort: 1024 }, { containerPort: 0 }, { containerPort: "80" }, {}] }]
fail:
  - name: port 80
    pod:
      containers: [{ name: app, ports: [{ containerPort: 80 }] }]
    findings:
      - at: /containers/0/ports/0/containerPort
        message: container "app" declares the privileged port 80
  - name: the last privileged port, over UDP
    pod:
      containers: [{ name: app, ports: [{ containerPort: 1023, protocol: UDP }] }]
    findings:
      - at: /containers/0/ports/0/containerPort
        message: container "app" declares the privileged port 1023
