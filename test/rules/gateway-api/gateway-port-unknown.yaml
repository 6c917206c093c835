pass:
  - name: the Service has the port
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
  - name: the Service is unknown
    object: *route
  - name: an ExternalName has no ports
    object: *route
    others: [{ <<: *service, spec: { type: ExternalName, externalName: shop.example.com } }]
  - name: the Service's port is a variable
    object: *route
    others: [{ <<: *service, spec: { ports: [{ port: "${PORT}" }] } }]
fail:
  - name: the port is the container's
    object: { <<: *route, spec: { rules: [{ backendRefs: [{ name: basket, port: 8080 }] }] } }
    others: [*service]
    findings:
      - { at: /spec/rules/0/backendRefs/0/port, message: the Service "basket" has no port 8080 }
