pass:
  - name: the listener takes every namespace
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
            - { name: web, port: 80, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }
  - name: the route is in the Gateway's namespace
    object: &beside { <<: *route, metadata: { name: basket, namespace: edge } }
    others:
      &closed [
        { <<: *gateway, spec: { gatewayClassName: cilium, listeners: [{ name: web, port: 80, protocol: HTTP }] } },
      ]
  - name: a route without a namespace may be put there
    object: { <<: *route, metadata: { name: basket } }
    others: *closed
  - name: the namespace has the label
    object: *route
    others:
      - &selecting {
          <<: *gateway,
          spec:
            {
              gatewayClassName: cilium,
              listeners:
                [
                  {
                    name: web,
                    port: 80,
                    protocol: HTTP,
                    allowedRoutes: { namespaces: { from: Selector, selector: { matchLabels: { public: "true" } } } },
                  },
                ],
            },
        }
      - &namespace { apiVersion: v1, kind: Namespace, metadata: { name: shop, labels: { public: "true" } } }
  - name: the namespace's labels are unknown
    object: *route
    others: [*selecting]
  - name: every namespace is labelled with its name
    object: *route
    others:
      &byName [
        {
          <<: *gateway,
          spec:
            {
              gatewayClassName: cilium,
              listeners:
                [
                  {
                    name: web,
                    port: 80,
                    protocol: HTTP,
                    allowedRoutes:
                      {
                        namespaces:
                          { from: Selector, selector: { matchLabels: { kubernetes.io/metadata.name: shop } } },
                      },
                  },
                ],
            },
        },
      ]
  - name: a controller's own protocol may take any kind
    object: &tcp { <<: *beside, kind: TCPRoute }
    others:
      [{ <<: *gateway, spec: { gatewayClassName: cilium, listeners: [{ name: mesh, port: 15008, protocol: HBONE }] } }]
  - name: a variable says which namespaces
    object: *route
    others:
      [
        {
          <<: *gateway,
          spec:
            {
              gatewayClassName: cilium,
              listeners: [{ name: web, port: 80, protocol: HTTP, allowedRoutes: { namespaces: { from: "${FROM}" } } }],
            },
        },
      ]
fail:
  - name: a listener takes only its own namespace by default
    object: *route
    others: *closed
    findings: &foreign
      - &refusal
        at: /spec/parentRefs/0
        message: the Gateway "front" has no listener for this reference that takes routes of the namespace "shop"
  - name: the open listener is not the one that is asked for
    object: { <<: *route, spec: { parentRefs: [{ name: front, namespace: edge, sectionName: web }] } }
    others:
      [
        {
          <<: *gateway,
          spec:
            {
              gatewayClassName: cilium,
              listeners:
                [
                  { name: web, port: 80, protocol: HTTP },
                  { name: open, port: 81, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } },
                ],
            },
        },
      ]
    findings: *foreign
  - name: the namespace lacks the label
    object: *route
    others: [*selecting, { <<: *namespace, metadata: { name: shop } }]
    findings: [{ <<: *refusal, severity: warning }]
  - name: the selector names another namespace
    object: { <<: *route, metadata: { name: basket, namespace: blog } }
    others: *byName
    findings:
      - at: /spec/parentRefs/0
        message: the Gateway "front" has no listener for this reference that takes routes of the namespace "blog"
        severity: warning
  - name: the protocol does not fit
    object: *tcp
    others: *closed
    findings:
      - { at: /spec/parentRefs/0, message: the Gateway "front" has no listener for this reference that takes TCPRoutes }
  - name: the kind is not listed
    object: *beside
    others:
      [
        {
          <<: *gateway,
          spec:
            {
              gatewayClassName: cilium,
              listeners: [{ name: web, port: 80, protocol: HTTP, allowedRoutes: { kinds: [{ kind: GRPCRoute }] } }],
            },
        },
      ]
    findings:
      - {
          at: /spec/parentRefs/0,
          message: the Gateway "front" has no listener for this reference that takes HTTPRoutes,
        }
