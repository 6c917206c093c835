pass:
  - name: one handler
    pod:
      containers: [{ name: app, image: "app:1.0", readinessProbe: { httpGet: { port: 8080 } } }]
  - name: readiness may ask for several successes
    pod:
      containers: [{ name: app, image: "app:1.0", readinessProbe: { httpGet: { port: 8080 }, successThreshold: 3 } }]
  - name: a sidecar may have probes
    pod:
      initContainers:
        [{ name: proxy, image: "app:1.0", restartPolicy: Always, startupProbe: { httpGet: { port: 8080 } } }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: Knative supplies the handler and the port
    object:
      apiVersion: serving.knative.dev/v1
      kind: Service
      metadata: { name: web }
      spec:
        template:
          {
            spec:
              {
                containers:
                  [{ name: app, image: "app:1.0", readinessProbe: {}, livenessProbe: { httpGet: { path: / } } }],
              },
          }
fail:
  - name: two handlers
    pod:
      containers:
        [{ name: app, image: "app:1.0", readinessProbe: { httpGet: { port: 8080 }, tcpSocket: { port: 8080 } } }]
    findings:
      - at: /containers/0/readinessProbe/tcpSocket
        message: container "app" sets readinessProbe.tcpSocket, which cannot go with httpGet
  - name: no handler
    except: [serving.knative.dev]
    pod:
      containers: [{ name: app, image: "app:1.0", readinessProbe: { periodSeconds: 5 } }]
    findings:
      - at: /containers/0/readinessProbe
        message: container "app" sets readinessProbe without exec, httpGet, tcpSocket or grpc
  - name: no port
    except: [serving.knative.dev]
    pod:
      containers: [{ name: app, image: "app:1.0", readinessProbe: { httpGet: { path: / } } }]
    findings:
      - at: /containers/0/readinessProbe/httpGet/port
        message: container "app" has no readinessProbe.httpGet.port
  - name: hooks without a handler or a command
    pod:
      containers: [{ name: app, image: "app:1.0", lifecycle: { postStart: {}, preStop: { exec: {} } } }]
    findings:
      - at: /containers/0/lifecycle/postStart
        message: container "app" sets lifecycle.postStart without exec, httpGet, tcpSocket or sleep
      - at: /containers/0/lifecycle/preStop/exec/command
        message: container "app" has no lifecycle.preStop.exec.command
  - name: liveness asks for two successes
    pod:
      containers: [{ name: app, image: "app:1.0", livenessProbe: { httpGet: { port: 8080 }, successThreshold: 2 } }]
    findings:
      - at: /containers/0/livenessProbe/successThreshold
        message: container "app" sets livenessProbe.successThreshold to 2, which is above 1
  - name: a negative delay
    pod:
      containers: [{ name: app, image: "app:1.0", startupProbe: { httpGet: { port: 8080 }, initialDelaySeconds: -1 } }]
    findings:
      - at: /containers/0/startupProbe/initialDelaySeconds
        message: container "app" sets startupProbe.initialDelaySeconds to -1, which is below 0
  - name: a grace period for readiness
    pod:
      containers:
        [{ name: app, image: "app:1.0", readinessProbe: { httpGet: { port: 8080 }, terminationGracePeriodSeconds: 5 } }]
    findings:
      - at: /containers/0/readinessProbe/terminationGracePeriodSeconds
        message: container "app" sets readinessProbe.terminationGracePeriodSeconds to 5, which a readiness probe cannot have
  - name: a header's name
    pod:
      containers:
        [
          {
            name: app,
            image: "app:1.0",
            readinessProbe: { httpGet: { port: 80, httpHeaders: [{ name: X_Probe, value: "1" }] } },
          },
        ]
    findings:
      - at: /containers/0/readinessProbe/httpGet/httpHeaders/0/name
        message: container "app" sets readinessProbe.httpGet.httpHeaders[0].name to "X_Probe", which is not an HTTP header name
  - name: an init container that is no sidecar
    pod:
      initContainers: [{ name: setup, image: "app:1.0", readinessProbe: { httpGet: { port: 8080 } } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /initContainers/0/readinessProbe
        message: 'init container "setup" sets readinessProbe, which needs restartPolicy: Always'
