pass:
  - name: the Gateway takes every namespace
    object: &set
      apiVersion: gateway.networking.k8s.io/v1
      kind: ListenerSet
      metadata: { name: basket, namespace: shop }
      spec: { parentRef: { name: front, namespace: edge } }
    others:
      - &gateway
        apiVersion: gateway.networking.k8s.io/v1
        kind: Gateway
        metadata: { name: front, namespace: edge }
        spec: { gatewayClassName: cilium, allowedListeners: { namespaces: { from: All } } }
  - name: the Gateway is unknown
    object: *set
  - name: the Gateway takes its own namespace
    object: { <<: *set, metadata: { name: basket, namespace: edge } }
    others:
      &same [{ <<: *gateway, spec: { gatewayClassName: cilium, allowedListeners: { namespaces: { from: Same } } } }]
fail:
  - name: a Gateway takes none by default
    object: *set
    others: [{ <<: *gateway, spec: { gatewayClassName: cilium } }]
    findings: &refused
      - { at: /spec/parentRef, message: the Gateway "front" takes no ListenerSets of this namespace }
  - name: the set is in another namespace
    object: *set
    others: *same
    findings: *refused
