pass:
  - name: the section is a listener
    object: &route
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: { name: basket, namespace: edge }
      spec: { parentRefs: [{ name: front, sectionName: web }] }
    others: &gateways
      - &gateway
        apiVersion: gateway.networking.k8s.io/v1
        kind: Gateway
        metadata: { name: front, namespace: edge }
        spec:
          gatewayClassName: cilium
          listeners:
            - { name: web, port: 80, protocol: HTTP }
            - { name: secure, port: 443, protocol: HTTPS }
  - name: one listener has both name and port
    object: { <<: *route, spec: { parentRefs: [{ name: front, sectionName: secure, port: 443 }] } }
    others: *gateways
  - name: the Gateway is unknown
    object: &wrong { <<: *route, spec: { parentRefs: [{ name: front, sectionName: https }] } }
  - name: a listener's name holds a variable
    object: *wrong
    others:
      [{ <<: *gateway, spec: { gatewayClassName: cilium, listeners: [{ name: "${NAME}", port: 80, protocol: HTTP }] } }]
  - name: another variant of the Gateway has it
    object: *wrong
    filesOnly: true
    others:
      [
        *gateway,
        { <<: *gateway, spec: { gatewayClassName: cilium, listeners: [{ name: https, port: 443, protocol: HTTPS }] } },
      ]
  - name: a patch need not list every listener
    object: *wrong
    others: [{ <<: *gateway, spec: { listeners: [{ name: web, port: 8080 }] } }]
fail:
  - name: no listener has the name
    object: *wrong
    others: *gateways
    findings: &nameless
      - { at: /spec/parentRefs/0/sectionName, message: the Gateway "front" has no listener "https" }
  - name: other Gateways may be elsewhere, but not this one
    object: *wrong
    others: *gateways
    settings: { elsewhere: [{ namespaces: [edge] }] }
    findings: *nameless
  - name: no listener has the port
    object:
      { <<: *route, spec: { parentRefs: [{ name: front, port: 8080 }, { name: front, sectionName: web, port: 443 }] } }
    others: *gateways
    findings:
      - { at: /spec/parentRefs/0/port, message: the Gateway "front" has no listener on port 8080 }
      - { at: /spec/parentRefs/1/port, message: the Gateway "front" has no listener "web" on port 443 }
