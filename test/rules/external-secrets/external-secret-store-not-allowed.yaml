pass:
  - name: the store lists the namespace
    object: &secret
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: { name: web, namespace: shop }
      spec: { secretStoreRef: { kind: ClusterSecretStore, name: vault } }
    others:
      - &store
        apiVersion: external-secrets.io/v1
        kind: ClusterSecretStore
        metadata: { name: vault }
        spec: { conditions: [{ namespaces: [blog] }, { namespaces: [shop] }] }
  - name: the store has no conditions
    object: *secret
    others: [{ <<: *store, spec: {} }]
  - name: a pattern may match
    object: *secret
    others: [{ <<: *store, spec: { conditions: [{ namespaceRegexes: [sh.*] }] } }]
  - name: the namespace's labels are unknown
    object: *secret
    others:
      [&selecting { <<: *store, spec: { conditions: [{ namespaceSelector: { matchLabels: { vault: "true" } } }] } }]
fail:
  - name: the store lists another namespace
    object: *secret
    others: [{ <<: *store, spec: { conditions: [{ namespaces: [blog] }] } }]
    findings:
      - &refusal {
          at: /spec/secretStoreRef/name,
          message: the ClusterSecretStore "vault" does not serve the namespace "shop",
        }
  - name: the namespace lacks the label
    object: *secret
    others: [*selecting, { apiVersion: v1, kind: Namespace, metadata: { name: shop } }]
    findings: [{ <<: *refusal, severity: warning }]
