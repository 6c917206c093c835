pass:
  - name: a rolling update
    object: &rolling
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web, namespace: shop }
      spec:
        { template: &template { metadata: &labels { labels: { app: web } }, spec: { containers: [{ name: app }] } } }
    others:
      - &service
        apiVersion: v1
        kind: Service
        metadata: { name: web, namespace: shop }
        spec: { selector: { app: web }, ports: [{ port: 80 }] }
  - name: no Service selects it
    object: &recreate { <<: *rolling, spec: { strategy: { type: Recreate }, template: *template } }
    others: [{ <<: *service, spec: { ports: [{ port: 80 }] } }]
  - name: the Service is in another namespace
    object: *recreate
    others: [{ <<: *service, metadata: { name: web, namespace: blog } }]
  - name: it mounts a claim
    object:
      <<: *rolling
      spec:
        strategy: { type: Recreate }
        template: { metadata: *labels, spec: { volumes: [{ name: data, persistentVolumeClaim: { claimName: data } }] } }
    others: [*service]
fail:
  - name: Recreate behind a Service
    object: *recreate
    others: [*service]
    findings:
      - at: /spec/strategy/type
        message: the strategy Recreate leaves the pods' Service without endpoints during each rollout
