pass:
  - name: the Service has the port
    object: &monitor
      apiVersion: monitoring.coreos.com/v1
      kind: ServiceMonitor
      metadata: { name: web, namespace: shop }
      spec: { selector: &selector { matchLabels: &labels { app: web } }, endpoints: [{ port: metrics }] }
    others:
      - &service
        apiVersion: v1
        kind: Service
        metadata: { name: web, namespace: shop, labels: *labels }
        spec: { selector: *labels, ports: [{ name: metrics, port: 9090 }] }
  - name: one of the Services has it
    object: *monitor
    others:
      [
        *service,
        &plain {
          <<: *service,
          metadata: { name: public, namespace: shop, labels: *labels },
          spec: { selector: *labels, ports: [{ port: 80 }] },
        },
      ]
  - name: nothing is selected
    object: *monitor
  - name: the name is a pattern
    object: { <<: *monitor, spec: { selector: *selector, endpoints: [{ port: metrics|http }, { port: m.trics }] } }
    others: [*service]
  - name: the pod has the port, or a sidecar will
    object:
      {
        <<: *monitor,
        kind: PodMonitor,
        spec:
          {
            selector: *selector,
            podMetricsEndpoints: [{ port: metrics }, { portNumber: 9090 }, { port: http-envoy-prom }],
          },
      }
    others:
      - &pod
        apiVersion: v1
        kind: Pod
        metadata: { name: web, namespace: shop, labels: *labels }
        spec: { containers: [{ name: app, ports: [{ name: metrics, containerPort: 9090 }] }] }
fail:
  - name: the Service's port has no name
    object: *monitor
    others: [*plain]
    findings:
      - { at: /spec/endpoints/0/port, message: no Service that the ServiceMonitor selects has a port named "metrics" }
  - name: a number for a name, in another namespace
    object:
      {
        <<: *monitor,
        metadata: { name: web, namespace: monitoring },
        spec: { selector: *selector, namespaceSelector: { matchNames: [blog, shop] }, endpoints: [{ port: "9090" }] },
      }
    others: [*service]
    findings:
      - { at: /spec/endpoints/0/port, message: no Service that the ServiceMonitor selects has a port named "9090" }
  - name: the pod has neither port
    object:
      {
        <<: *monitor,
        kind: PodMonitor,
        spec: { selector: *selector, podMetricsEndpoints: [{ port: http }, { portNumber: 80 }] },
      }
    others: [*pod]
    findings:
      - { at: /spec/podMetricsEndpoints/0/port, message: no pod that the PodMonitor selects has a port named "http" }
      - { at: /spec/podMetricsEndpoints/1/portNumber, message: no pod that the PodMonitor selects has a port 80 }
