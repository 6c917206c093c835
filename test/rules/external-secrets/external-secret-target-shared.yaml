pass:
  - name: each has its own Secret
    object: &secret
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: { name: web, namespace: shop }
      spec: { target: { name: credentials } }
    others: [&api { <<: *secret, metadata: { name: api, namespace: shop }, spec: {} }]
  - name: both merge into a Secret that neither owns
    object: &merging { <<: *secret, spec: &merge { target: { name: credentials, creationPolicy: Merge } } }
    others: [{ <<: *api, spec: *merge }]
  - name: the other writes a ConfigMap
    object: *secret
    others: [{ <<: *api, spec: { target: { name: credentials, manifest: { apiVersion: v1, kind: ConfigMap } } } }]
  - name: the other is in another namespace
    object: *secret
    others: [{ <<: *secret, metadata: { name: api, namespace: blog } }]
fail:
  - name: the Secret has the other's own name
    object: *secret
    others: &owner [{ <<: *api, metadata: { name: credentials, namespace: shop } }]
    settings: { complete: true }
    findings:
      - &owned { at: /spec/target/name, message: the Secret "credentials" is owned by the ExternalSecret "credentials" }
  - name: a merge, among files that may be alternatives
    object: *merging
    others: *owner
    findings: [{ <<: *owned, severity: warning }]
