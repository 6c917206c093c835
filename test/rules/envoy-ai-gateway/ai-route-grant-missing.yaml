pass:
  - name: the backend's namespace grants access
    object: &route
      apiVersion: aigateway.envoyproxy.io/v1beta1
      kind: AIGatewayRoute
      metadata: { name: chat, namespace: shop }
      spec: { rules: [{ backendRefs: [{ name: llama, namespace: models }] }] }
    others:
      - &grant
        apiVersion: gateway.networking.k8s.io/v1beta1
        kind: ReferenceGrant
        metadata: { name: routes, namespace: models }
        spec:
          from: [&from { group: aigateway.envoyproxy.io, kind: AIGatewayRoute, namespace: shop }]
          to: [&to { group: aigateway.envoyproxy.io, kind: AIServiceBackend }]
  - name: the route's own namespace
    object: { <<: *route, metadata: { name: chat, namespace: models } }
  - name: a route without a namespace may be put there
    object: { <<: *route, metadata: { name: chat } }
  - name: the controller does not compare names
    object: *route
    others: [{ <<: *grant, spec: { from: [*from], to: [{ <<: *to, name: mistral }] } }]
  - name: the grant holds a variable
    object: *route
    others: [{ <<: *grant, spec: { from: [{ <<: *from, namespace: "${TENANT}" }], to: [*to] } }]
  - name: a grant for pools
    object: &pooled
      <<: *route
      spec:
        rules:
          [
            {
              backendRefs: [{ name: pool, namespace: models, group: inference.networking.k8s.io, kind: InferencePool }],
            },
          ]
    others: [{ <<: *grant, spec: { from: [*from], to: [{ group: inference.networking.k8s.io, kind: InferencePool }] } }]
fail:
  - name: the grant is for HTTPRoutes
    object: *route
    others:
      - {
          <<: *grant,
          spec: { from: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: shop }], to: [*to] },
        }
    findings: &ungranted
      - at: /spec/rules/0/backendRefs/0/namespace
        message: no ReferenceGrant was found in "models" that lets routes of "shop" use its AIServiceBackends
  - name: the grant is in the route's namespace
    object: *route
    others: [{ <<: *grant, metadata: { name: routes, namespace: shop } }]
    findings: *ungranted
  - name: the grant is for another namespace
    object: *route
    others: [{ <<: *grant, spec: { from: [{ <<: *from, namespace: blog }], to: [*to] } }]
    findings: *ungranted
  - name: a grant for backends does not cover pools
    object: *pooled
    others: [*grant]
    findings:
      - at: /spec/rules/0/backendRefs/0/namespace
        message: no ReferenceGrant was found in "models" that lets routes of "shop" use its InferencePools
