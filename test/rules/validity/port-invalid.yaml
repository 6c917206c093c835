pass:
  - name: a number and a short name
    pod:
      containers: [{ name: app, image: "app:1.0", ports: [{ name: http, containerPort: 8080 }] }]
  - name: a Service's own port name may be long
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ name: prometheus-metrics, port: 80, targetPort: http }]
  - name: zero leaves a host port or a target unset
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ port: 80, targetPort: 0, nodePort: 0 }]
  - name: equal ports on the host's network
    pod:
      hostNetwork: true
      containers: [{ name: app, image: "app:1.0", ports: [{ containerPort: 53, hostPort: 53 }] }]
  - name: a value of the wrong type is skipped
    pod:
      containers: [{ name: app, image: "app:1.0", ports: [{ containerPort: "80" }] }]
  - name: an ExternalName allocates no port, so the server takes it
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { type: ExternalName, externalName: web.example, ports: [{ port: 80, nodePort: 300080 }] }
fail:
  - name: a name of more than 15 characters
    pod:
      containers: [{ name: app, image: "app:1.0", ports: [{ name: prometheus-metrics, containerPort: 9090 }] }]
    findings:
      - at: /containers/0/ports/0/name
        message: container "app" sets ports[0].name to "prometheus-metrics", which is not a port name
  - name: a double hyphen, and capitals
    pod:
      containers:
        [{ name: app, image: "app:1.0", ports: [{ name: a--b, containerPort: 80 }, { name: HTTP, containerPort: 81 }] }]
    findings:
      - at: /containers/0/ports/0/name
        message: container "app" sets ports[0].name to "a--b", which is not a port name
      - at: /containers/0/ports/1/name
        message: container "app" sets ports[1].name to "HTTP", which is not a port name
  - name: numbers out of range
    pod:
      containers: [{ name: app, image: "app:1.0", ports: [{ containerPort: 65536, hostPort: -1 }] }]
    findings:
      - at: /containers/0/ports/0/containerPort
        message: container "app" sets ports[0].containerPort to 65536, which is above 65535
      - at: /containers/0/ports/0/hostPort
        message: container "app" sets ports[0].hostPort to -1, which is below 0
  - name: a probe of port 0
    except: [serving.knative.dev]
    pod:
      containers: [{ name: app, image: "app:1.0", readinessProbe: { tcpSocket: { port: 0 } } }]
    findings:
      - at: /containers/0/readinessProbe/tcpSocket/port
        message: container "app" sets readinessProbe.tcpSocket.port to 0, which is below 1
  - name: a probe's port in quotes
    pod:
      containers: [{ name: app, image: "app:1.0", readinessProbe: { httpGet: { port: "80" } } }]
    findings:
      - at: /containers/0/readinessProbe/httpGet/port
        message: container "app" sets readinessProbe.httpGet.port to "80", which is not a port name
  - name: a Service's target in quotes
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ port: 80, targetPort: "80" }]
    findings:
      - at: /spec/ports/0/targetPort
        message: the Service sets spec.ports[0].targetPort to "80", which is not a port name
  - name: a Service's port out of range
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports: [{ port: 70000, targetPort: 80 }]
    findings:
      - at: /spec/ports/0/port
        message: the Service sets spec.ports[0].port to 70000, which is above 65535
  - name: different ports on the host's network
    pod:
      hostNetwork: true
      containers: [{ name: app, image: "app:1.0", ports: [{ containerPort: 80, hostPort: 8080 }] }]
    findings:
      - at: /containers/0/ports/0/hostPort
        message: container "app" sets ports[0].hostPort to 8080, which differs from containerPort under hostNetwork
  - name: a range that ends before it starts
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: web }
      spec:
        podSelector: {}
        ingress: [{ ports: [{ port: 90, endPort: 80 }] }]
    findings:
      - at: /spec/ingress/0/ports/0/endPort
        message: the NetworkPolicy sets spec.ingress[0].ports[0].endPort to 80, which needs a numeric port that is no higher
  - name: a node port that only a dry run accepts
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { type: NodePort, ports: [{ port: 80, nodePort: 300080 }] }
    findings:
      - at: /spec/ports/0/nodePort
        message: the Service sets spec.ports[0].nodePort to 300080, which is no port
  - name: the port of a load balancer's health check
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 300080, ports: [{ port: 80 }] }
    findings:
      - at: /spec/healthCheckNodePort
        message: the Service sets spec.healthCheckNodePort to 300080, which is no port
