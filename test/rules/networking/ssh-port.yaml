pass:
  - name: another port
    pod:
      containers: [{ name: app, ports: [{ containerPort: 8080 }] }]
  - name: 22 over UDP, or only on the host
    pod:
      containers: [{ name: app, ports: [{ containerPort: 22, protocol: UDP }, { containerPort: 2222, hostPort: 22 }] }]
fail:
  - name: port 22
    pod:
      containers: [{ name: app, ports: [{ containerPort: 22 }] }]
    findings:
      - at: /containers/0/ports/0/containerPort
        message: container "app" declares the SSH port 22
  - name: with the default protocol filled in
    pod:
      containers: [{ name: app, ports: [{ containerPort: 22, protocol: TCP }] }]
    findings:
      - at: /containers/0/ports/0/containerPort
        message: container "app" declares the SSH port 22
