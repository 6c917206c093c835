pass:
  - name: the Service exists
    object: &route
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: { name: basket, namespace: shop }
      spec: { rules: [{ backendRefs: [{ name: basket, port: 80 }] }] }
    others:
      - &service
        apiVersion: v1
        kind: Service
        metadata: { name: basket, namespace: shop }
        spec: { ports: [{ port: 80, targetPort: 8080 }] }
  - name: a backend of another kind
    object:
      {
        <<: *route,
        spec: { rules: [{ backendRefs: [{ group: gateway.envoyproxy.io, kind: Backend, name: basket }] }] },
      }
  - name: the name holds a variable
    object: { <<: *route, spec: { rules: [{ backendRefs: [{ name: "${APP}", port: 80 }] }] } }
  - name: an operator makes the Service
    object: { <<: *route, spec: { rules: [{ backendRefs: [{ name: metrics-service, port: 80 }] }] } }
    filesOnly: true
    others:
      [{ apiVersion: grafana.integreatly.org/v1beta1, kind: Grafana, metadata: { name: metrics, namespace: shop } }]
fail:
  - name: the name is misspelt
    object: { <<: *route, spec: { rules: [{ backendRefs: [{ name: baskett, port: 80 }] }] } }
    others: [*service, { apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: { name: front } }]
    findings:
      - at: /spec/rules/0/backendRefs/0/name
        message: the HTTPRoute sends requests to the Service "baskett", which was not found in the namespace "shop"
  - name: a mirror in another namespace
    object:
      {
        <<: *route,
        spec: { rules: [{ filters: [{ requestMirror: { backendRef: { name: basket, namespace: test } } }] }] },
      }
    others: [*service]
    findings:
      - at: /spec/rules/0/filters/0/requestMirror/backendRef/name
        message: the HTTPRoute sends requests to the Service "basket", which is not in the namespace "test" but in "shop"
  - name: an operator may make it
    object: *route
    others: [{ apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: { name: db, namespace: shop } }]
    findings:
      - at: /spec/rules/0/backendRefs/0/name
        message: the HTTPRoute sends requests to the Service "basket", which was not found in the namespace "shop"
        severity: info
