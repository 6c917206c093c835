pass:
  - name: the Service exists
    object: &ingress
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web, namespace: shop }
      spec: { defaultBackend: &backend { service: { name: web, port: { number: 80 } } } }
    others: [{ apiVersion: v1, kind: Service, metadata: { name: web, namespace: shop } }]
  - name: a resource backend
    object: { <<: *ingress, spec: { defaultBackend: { resource: { kind: Bucket, name: assets } } } }
  - name: an action of the AWS load balancer
    object: { <<: *ingress, spec: { defaultBackend: { service: { name: redirect, port: { name: use-annotation } } } } }
  - name: a placeholder
    object: { <<: *ingress, spec: { defaultBackend: { service: { name: $SERVICE } } } }
  - name: the API server's Service
    object: { <<: *ingress, metadata: { name: api }, spec: { defaultBackend: { service: { name: kubernetes } } } }
  - name: the Service is declared to exist elsewhere
    settings: { elsewhere: [{ kinds: [Service], names: [web] }] }
    object: *ingress
  - name: an operator names the Service after its resource
    filesOnly: true
    object: { <<: *ingress, spec: { defaultBackend: { service: { name: my-train-head-svc } } } }
    others: [&ray { apiVersion: ray.io/v1, kind: RayCluster, metadata: { name: my-train } }]
fail:
  - name: no Service has the name
    object: *ingress
    findings:
      - &finding
        at: /spec/defaultBackend/service/name
        message: &message the Ingress sends requests to the Service "web", which was not found
  - name: a path's Service is in another namespace
    object: { <<: *ingress, spec: { rules: [{ http: { paths: [{ path: /, backend: *backend }] } }] } }
    others: [{ apiVersion: v1, kind: Service, metadata: { name: web, namespace: blog } }]
    findings: [{ at: /spec/rules/0/http/paths/0/backend/service/name, message: *message }]
  - name: the spelling of v1beta1
    object: { <<: *ingress, apiVersion: extensions/v1beta1, spec: { backend: { serviceName: web, servicePort: 80 } } }
    findings: [{ at: /spec/backend/serviceName, message: *message }]
  - name: an operator may make it
    filesOnly: true
    object: *ingress
    others: [*ray]
    findings: [{ <<: *finding, severity: info }]
