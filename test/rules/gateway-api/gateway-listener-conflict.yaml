pass:
  - name: the host names differ
    object: &gateway
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata: { name: front, namespace: edge }
      spec:
        listeners:
          - &shop { name: shop, port: 443, protocol: HTTPS, hostname: shop.example.com }
          - { name: blog, port: 443, protocol: HTTPS, hostname: blog.example.com }
          - { name: mail, port: 443, protocol: TLS, hostname: mail.example.com }
  - name: TCP beside UDP
    object:
      <<: *gateway
      spec:
        listeners:
          - { name: tcp, port: 53, protocol: TCP }
          - { name: udp, port: 53, protocol: UDP }
fail:
  - name: TCP beside HTTPS
    object:
      <<: *gateway
      spec:
        listeners:
          - { name: web, port: 443, protocol: HTTPS }
          - { name: raw, port: 443, protocol: TCP }
    findings:
      - { at: /spec/listeners/1/port, message: "the listener has TCP on port 443, where an earlier listener has HTTPS" }
  - name: HTTP beside HTTPS
    object:
      <<: *gateway
      spec:
        listeners:
          - { name: plain, port: 443, protocol: HTTP }
          - { name: secure, port: 443, protocol: HTTPS }
    findings:
      - at: /spec/listeners/1/port
        message: the listener has HTTPS on port 443, where an earlier listener has HTTP
        severity: warning
  - name: a listener is repeated
    object:
      <<: *gateway
      spec:
        listeners:
          - { name: web, port: 80, protocol: HTTP }
          - { name: web, port: 80, protocol: HTTP }
    findings:
      - { at: /spec/listeners/1/name, message: an earlier listener is also named "web" }
      - { at: /spec/listeners/1/port, message: "an earlier listener has the same port 80, protocol and hostname" }
  - name: a ListenerSet repeats a listener of its Gateway
    object: { <<: *gateway, kind: ListenerSet, spec: { parentRef: { name: front }, listeners: [*shop] } }
    others: [*gateway]
    findings:
      - {
          at: /spec/listeners/0/port,
          message: "a listener of the Gateway has the same port 443, protocol and hostname",
        }
