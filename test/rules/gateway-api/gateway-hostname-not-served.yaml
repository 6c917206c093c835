pass:
  - name: the wildcard covers the names
    object: &route
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: { name: basket, namespace: edge }
      spec: { parentRefs: [{ name: front }], hostnames: [shop.example.com, eu.shop.example.com] }
    others: &gateways
      - &gateway
        apiVersion: gateway.networking.k8s.io/v1
        kind: Gateway
        metadata: { name: front, namespace: edge }
        spec:
          gatewayClassName: cilium
          listeners:
            - { name: web, port: 80, protocol: HTTP, hostname: "*.example.com" }
  - name: the route's wildcard covers the listener
    object: { <<: *route, spec: { parentRefs: [{ name: front }], hostnames: ["*.com"] } }
    others: *gateways
  - name: the listener takes any name
    object: *route
    others: [{ <<: *gateway, spec: { gatewayClassName: cilium, listeners: [{ name: web, port: 80, protocol: HTTP }] } }]
  - name: a name holds a variable
    object: { <<: *route, spec: { parentRefs: [{ name: front }], hostnames: ["shop.${DOMAIN}"] } }
    others: *gateways
  - name: an unknown parent may take the other name
    object:
      {
        <<: *route,
        spec: { parentRefs: [{ name: front }, { name: back }], hostnames: &two [shop.example.com, shop.internal] },
      }
    others: *gateways
fail:
  - name: a wildcard does not cover its own domain
    object: { <<: *route, spec: { parentRefs: [{ name: front }], hostnames: [example.com] } }
    others: *gateways
    findings:
      - at: /spec/parentRefs/0
        message: the Gateway "front" has no listener for this reference that takes any of the route's hostnames
  - name: one of the names is ignored
    object: { <<: *route, spec: { parentRefs: [{ name: front }], hostnames: *two } }
    others: *gateways
    findings:
      - at: /spec/hostnames/1
        message: no listener that the route attaches to takes the hostname "shop.internal"
        severity: warning
