pass:
  - name: the Secret exists
    object: &gateway
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata: { name: front, namespace: edge }
      spec:
        listeners: [{ name: secure, port: 443, protocol: HTTPS, tls: { certificateRefs: [{ name: shop-tls }] } }]
    others: [{ apiVersion: v1, kind: Secret, metadata: { name: shop-tls, namespace: edge } }]
  - name: a Certificate makes it
    object: *gateway
    filesOnly: true
    others:
      - &certificate
        apiVersion: cert-manager.io/v1
        kind: Certificate
        metadata: { name: shop-tls, namespace: edge }
        spec: { secretName: shop-tls }
  - name: a Certificate makes one whose name holds a variable
    object: *gateway
    filesOnly: true
    others: [{ <<: *certificate, spec: { secretName: "${DOMAIN/./-}-tls" } }]
  - name: an ExternalSecret makes it
    object: *gateway
    filesOnly: true
    others: [{ <<: *certificate, apiVersion: external-secrets.io/v1, kind: ExternalSecret, spec: {} }]
  - name: the Gateway asks cert-manager for it
    object:
      {
        <<: *gateway,
        metadata: { name: front, namespace: edge, annotations: { cert-manager.io/cluster-issuer: acme } },
      }
    filesOnly: true
  - name: TLS is passed through
    object:
      { <<: *gateway, spec: { listeners: [{ tls: { mode: Passthrough, certificateRefs: [{ name: shop-tls }] } }] } }
fail:
  - name: the reference has the Certificate's own name
    object: *gateway
    others: [{ <<: *certificate, spec: { secretName: shop } }]
    findings:
      - &missing
        at: /spec/listeners/0/tls/certificateRefs/0/name
        message: the listener needs the Secret "shop-tls", which was not found in the namespace "edge"
  - name: the input keeps no certificates
    object: *gateway
    findings: [{ <<: *missing, severity: info }]
