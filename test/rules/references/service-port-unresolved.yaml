pass:
  - name: a selected pod declares the port
    object: &service
      apiVersion: v1
      kind: Service
      metadata: { name: web, namespace: shop }
      spec: { selector: { app: web }, ports: [{ port: 80, targetPort: http }] }
    others:
      - apiVersion: v1
        kind: Pod
        metadata: { name: web, namespace: shop, labels: { app: web } }
        spec: &declares { containers: [{ name: app, ports: [{ name: http, containerPort: 8080 }] }] }
  - name: no pod is selected, which is another rule's to say
    object: *service
  - name: a template that has only its labels says nothing about ports
    object: *service
    others:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: shop }
        spec: { template: { metadata: { labels: { app: web } } } }
  - name: a number needs no declaration
    object: { <<: *service, spec: { selector: { app: web }, ports: [{ port: 80, targetPort: 9090 }] } }
    others:
      - &other
        apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: shop }
        spec:
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: app, ports: [{ name: web, containerPort: 8080 }] }] }
  - name: an operator may add the port to some of the selected pods
    filesOnly: true
    object: *service
    others:
      - *other
      - apiVersion: example.com/v1
        kind: Server
        spec:
          { template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: "web:1" }] } } }
fail:
  - name: the pods name the port differently
    object: *service
    others: [*other]
    findings: &unresolved
      - { at: /spec/ports/0/targetPort, message: no pod that the Service selects has a port named "http" }
  - name: only pods that are not selected declare it
    object: *service
    others:
      - *other
      - { apiVersion: v1, kind: Pod, metadata: { name: a, namespace: blog, labels: { app: web } }, spec: *declares }
      - { apiVersion: v1, kind: Pod, metadata: { name: b, namespace: shop, labels: { app: db } }, spec: *declares }
    findings: *unresolved
  - name: a Rollout's template is copied as it is
    filesOnly: true
    object: *service
    others: [{ <<: *other, apiVersion: argoproj.io/v1alpha1, kind: Rollout }]
    findings: *unresolved
