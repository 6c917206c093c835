pass:
  - name: the backend exists
    object: &route
      apiVersion: aigateway.envoyproxy.io/v1beta1
      kind: AIGatewayRoute
      metadata: { name: chat, namespace: shop }
      spec: { rules: [{ backendRefs: [{ name: llama }] }] }
    others:
      - &backend {
          apiVersion: aigateway.envoyproxy.io/v1beta1,
          kind: AIServiceBackend,
          metadata: { name: llama, namespace: shop },
        }
  - name: the reference names its namespace
    object: { <<: *route, spec: { rules: [{ backendRefs: [{ name: llama, namespace: models }] }] } }
    others: [&shared { <<: *backend, metadata: { name: llama, namespace: models } }]
  - name: an InferencePool
    object:
      <<: *route
      spec: { rules: [{ backendRefs: [{ name: pool, group: inference.networking.k8s.io, kind: InferencePool }] }] }
  - name: a variable
    object: { <<: *route, spec: { rules: [{ backendRefs: [{ name: "${MODEL}" }] }] } }
fail:
  - name: the backend is in another namespace
    object: *route
    others: [*shared]
    findings:
      - at: /spec/rules/0/backendRefs/0/name
        message: the route uses the AIServiceBackend "llama", which was not found in the namespace "shop"
  - name: the fallback is missing
    object:
      { <<: *route, metadata: { name: chat }, spec: { rules: [{ backendRefs: [{ name: llama }, { name: spare }] }] } }
    others: [*backend]
    findings:
      - {
          at: /spec/rules/0/backendRefs/1/name,
          message: 'the route uses the AIServiceBackend "spare", which was not found',
        }
