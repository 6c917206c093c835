pass:
  - name: the reference names the Gateway's namespace
    object: &route
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: { name: basket, namespace: shop }
      spec: { parentRefs: [{ name: front, namespace: edge }] }
    others:
      - &gateway
        apiVersion: gateway.networking.k8s.io/v1
        kind: Gateway
        metadata: { name: front, namespace: edge }
        spec:
          gatewayClassName: cilium
          listeners:
            - { name: web, port: 80, protocol: HTTP }
  - name: a Gateway without a namespace may be put there
    object: *route
    filesOnly: true
    others: [{ <<: *gateway, metadata: { name: front } }]
  - name: the reference holds a variable
    object: { <<: *route, spec: { parentRefs: [{ name: "${GATEWAY}" }, { name: front, namespace: "${EDGE}" }] } }
  - name: the Gateway's name holds a variable
    object: *route
    filesOnly: true
    others: [{ <<: *gateway, metadata: { name: "${NAME}", namespace: edge } }]
  - name: the Gateway's namespace holds a variable
    object: *route
    filesOnly: true
    others: [{ <<: *gateway, metadata: { name: front, namespace: "${EDGE}" } }]
  - name: a mesh has Services for parents
    object: { <<: *route, spec: { parentRefs: [{ group: "", kind: Service, name: basket }] } }
  - name: the Gateways are kept elsewhere
    object: *route
    settings: { complete: true, elsewhere: [{ kinds: [Gateway] }] }
    filesOnly: true
  - name: the input keeps no Gateways
    object: *route
    filesOnly: true
fail:
  - name: the reference means the route's own namespace
    object: { <<: *route, spec: { parentRefs: [{ name: front }] } }
    others: [*gateway]
    findings:
      - at: /spec/parentRefs/0/name
        message: the HTTPRoute attaches to the Gateway "front", which is not in the namespace "shop" but in "edge"
  - name: a ListenerSet's parent
    object: { <<: *route, kind: ListenerSet, spec: { parentRef: { name: back } } }
    others: [*gateway]
    findings:
      - at: /spec/parentRef/name
        message: the ListenerSet attaches to the Gateway "back", which was not found in the namespace "shop"
  - name: a Gateway is no ListenerSet
    object: { <<: *route, kind: TCPRoute, spec: { parentRefs: [{ kind: ListenerSet, name: front, namespace: edge }] } }
    others: [*gateway]
    findings:
      - at: /spec/parentRefs/0/name
        message: the TCPRoute attaches to the ListenerSet "front", which was not found in the namespace "edge"
