pass:
  - name: a probe of the pod itself
    pod:
      containers: [{ name: app, livenessProbe: { httpGet: { port: 8080 } } }]
  - name: an empty host
    pod:
      containers: [{ name: app, livenessProbe: { tcpSocket: { host: "", port: 8080 } } }]
  - name: a Host header
    pod:
      containers:
        - name: app
          readinessProbe: { httpGet: { port: 8080, httpHeaders: [{ name: Host, value: shop.example.com }] } }
fail:
  - name: a probe of another host
    pod:
      containers: [{ name: app, livenessProbe: { httpGet: { host: db.example.com, port: 8080 } } }]
    findings:
      - at: /containers/0/livenessProbe/httpGet/host
        message: 'container "app" aims its livenessProbe at the host "db.example.com"'
  - name: the other probes, with loopback as no excuse
    pod:
      containers:
        - name: app
          readinessProbe: { tcpSocket: { host: localhost, port: 8080 } }
          startupProbe: { httpGet: { host: 127.0.0.1, port: 8080 } }
    findings:
      - at: /containers/0/readinessProbe/tcpSocket/host
        message: 'container "app" aims its readinessProbe at the host "localhost"'
      - at: /containers/0/startupProbe/httpGet/host
        message: 'container "app" aims its startupProbe at the host "127.0.0.1"'
  - name: the hooks of a sidecar
    pod:
      initContainers:
        - name: proxy
          restartPolicy: Always
          lifecycle:
            postStart: { httpGet: { host: registry, port: 80 } }
            preStop: { tcpSocket: { host: registry, port: 80 } }
      containers: [{ name: app }]
    findings:
      - at: /initContainers/0/lifecycle/postStart/httpGet/host
        message: 'init container "proxy" aims its postStart at the host "registry"'
      - at: /initContainers/0/lifecycle/preStop/tcpSocket/host
        message: 'init container "proxy" aims its preStop at the host "registry"'
