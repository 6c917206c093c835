pass:
  - name: two named ports
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ name: http, port: 80 }, { name: https, port: 443 }]
  - name: one port needs no name
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ port: 80 }]
  - name: a headless Service needs no ports
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        clusterIP: None
  - name: nor does an ExternalName
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: ExternalName
        externalName: db.example.com
  - name: one number for two protocols
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ name: tcp, port: 53 }, { name: udp, port: 53, protocol: UDP }]
fail:
  - name: one of two ports has no name
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ name: http, port: 80 }, { port: 443 }]
    findings:
      - at: /spec/ports/1/name
        message: the Service has no spec.ports[1].name
  - name: no ports
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        selector: { app: web }
    findings:
      - at: /spec/ports
        message: the Service has no spec.ports
  - name: no number
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ targetPort: 80 }]
    findings:
      - at: /spec/ports/0/port
        message: the Service has no spec.ports[0].port
  - name: a name with capitals
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ name: HTTP, port: 80 }]
    findings:
      - at: /spec/ports/0/name
        message: the Service sets spec.ports[0].name to "HTTP", which is not a DNS label
  - name: a repeated name
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ name: http, port: 80 }, { name: http, port: 81 }]
    findings:
      - at: /spec/ports/1/name
        message: the Service sets spec.ports[1].name to "http", which is taken already
  - name: a repeated number
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ name: a, port: 80 }, { name: b, port: 80, protocol: TCP }]
    findings:
      - at: /spec/ports/1/port
        message: the Service sets spec.ports[1].port to 80, which is taken already
  - name: a repeated node port
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: NodePort
        ports: [{ name: a, port: 80, nodePort: 30080 }, { name: b, port: 81, nodePort: 30080 }]
    findings:
      - at: /spec/ports/1/nodePort
        message: the Service sets spec.ports[1].nodePort to 30080, which is taken already
