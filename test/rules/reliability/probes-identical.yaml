pass:
  - name: the probes ask different questions
    pod:
      containers:
        - name: app
          livenessProbe: { httpGet: { path: /alive, port: 8080 } }
          readinessProbe: { httpGet: { path: /ready, port: 8080 } }
  - name: liveness waits longer
    pod:
      containers:
        - name: app
          livenessProbe: { tcpSocket: { port: 8080 }, failureThreshold: 4 }
          readinessProbe: { tcpSocket: { port: 8080 } }
  - name: other commands, handlers, services or headers
    pod:
      containers:
        - { name: a, livenessProbe: { exec: { command: [test, a] } }, readinessProbe: { exec: { command: [test, b] } } }
        - { name: b, livenessProbe: { tcpSocket: { port: 80 } }, readinessProbe: { httpGet: { port: 80 } } }
        - { name: c, livenessProbe: { grpc: { port: 80 } }, readinessProbe: { grpc: { port: 80, service: ready } } }
        - name: d
          livenessProbe: { httpGet: { port: 80 } }
          readinessProbe: { httpGet: { port: 80, httpHeaders: [{ name: Probe, value: ready }] } }
fail:
  - name: the same probe twice
    pod:
      containers:
        - name: app
          livenessProbe: { httpGet: { path: /health, port: 8080 } }
          readinessProbe: { httpGet: { path: /health, port: 8080 } }
    findings: &same
      - at: /containers/0/livenessProbe
        message: the liveness probe of container "app" repeats its readiness probe and gives up no later
  - name: the same but for defaults and the port's name
    pod:
      containers:
        - name: app
          ports: [{ name: http, containerPort: 8080 }]
          livenessProbe: { httpGet: { port: 8080, path: /, scheme: HTTP }, periodSeconds: 10, failureThreshold: 3 }
          readinessProbe: { httpGet: { port: http } }
    findings: *same
  - name: liveness gives up sooner
    pod:
      containers:
        - name: app
          livenessProbe: { exec: { command: [check] }, periodSeconds: 5 }
          readinessProbe: { exec: { command: [check] } }
    findings: *same
