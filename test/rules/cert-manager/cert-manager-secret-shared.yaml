pass:
  - name: each has its own Secret
    object: &web
      apiVersion: cert-manager.io/v1
      kind: Certificate
      metadata: { name: web, namespace: shop }
      spec: { secretName: tls }
    others: [{ <<: *web, metadata: { name: api, namespace: shop }, spec: { secretName: api-tls } }]
  - name: the other is in another namespace, or in none
    filesOnly: true
    object: *web
    others: [{ <<: *web, metadata: { name: api, namespace: blog } }, { <<: *web, metadata: { name: api } }]
  - name: the same Certificate is written twice
    object: *web
    others: [*web]
fail:
  - name: two Certificates have one Secret
    object: *web
    others: &rival [{ <<: *web, metadata: { name: api, namespace: shop } }]
    settings: { complete: true }
    findings:
      - &shared { at: /spec/secretName, message: the Secret "tls" also belongs to the Certificate "api" }
  - name: the files may be alternatives
    object: *web
    others: *rival
    findings: [{ <<: *shared, severity: warning }]
