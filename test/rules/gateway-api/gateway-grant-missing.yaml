pass:
  - name: the backend's namespace grants access
    object: &route
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: { name: basket, namespace: shop }
      spec: { rules: &rules [{ backendRefs: [{ name: stock, namespace: store, port: 80 }] }] }
    others:
      - &grant
        apiVersion: gateway.networking.k8s.io/v1beta1
        kind: ReferenceGrant
        metadata: { name: routes, namespace: store }
        spec:
          from: [&from { group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: shop }]
          to: [&to { group: "", kind: Service }]
  - name: the route's own namespace
    object: { <<: *route, metadata: { name: basket, namespace: store } }
  - name: a route without a namespace may be put there
    object: { <<: *route, metadata: { name: basket } }
  - name: the grant names the Service
    object: *route
    others: [{ <<: *grant, spec: { from: [*from], to: [{ <<: *to, name: stock }] } }]
  - name: the grant holds a variable
    object: *route
    others: [{ <<: *grant, spec: { from: [{ <<: *from, namespace: "${TENANT}" }], to: [*to] } }]
  - name: the grant's own namespace holds a variable
    object: *route
    filesOnly: true
    others: [{ <<: *grant, metadata: { name: routes, namespace: "${STORE}" } }]
  - name: a route of a mesh
    object: { <<: *route, spec: { parentRefs: [{ group: "", kind: Service, name: stock }], rules: *rules } }
fail:
  - name: the grant names another Service
    object: *route
    others: [{ <<: *grant, spec: { from: [*from], to: [{ <<: *to, name: prices }] } }]
    findings: &ungranted
      - at: /spec/rules/0/backendRefs/0/namespace
        message: no ReferenceGrant was found in "store" that lets HTTPRoutes of "shop" use the Service "stock"
  - name: the grant is in the route's namespace
    object: *route
    others: [{ <<: *grant, metadata: { name: routes, namespace: shop } }]
    findings: *ungranted
  - name: the grant is for GRPCRoutes
    object: *route
    others: [{ <<: *grant, spec: { from: [{ <<: *from, kind: GRPCRoute }], to: [*to] } }]
    findings: *ungranted
  - name: a certificate, where only Services are granted
    object:
      {
        <<: *route,
        kind: Gateway,
        spec: { listeners: [{ tls: { certificateRefs: [{ name: tls, namespace: store }] } }] },
      }
    others: [{ <<: *grant, spec: { from: [{ <<: *from, kind: Gateway }], to: [*to] } }]
    findings:
      - at: /spec/listeners/0/tls/certificateRefs/0/namespace
        message: no ReferenceGrant was found in "store" that lets Gateways of "shop" use the Secret "tls"
