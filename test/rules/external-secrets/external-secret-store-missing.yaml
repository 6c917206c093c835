pass:
  - name: the store exists
    object: &secret
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: { name: web, namespace: shop }
      spec: { secretStoreRef: { kind: ClusterSecretStore, name: vault } }
    others:
      - &store { apiVersion: external-secrets.io/v1, kind: ClusterSecretStore, metadata: { name: vault } }
  - name: a SecretStore in the same namespace
    object: &local { <<: *secret, spec: { secretStoreRef: { name: vault } } }
    others: [&own { <<: *store, kind: SecretStore, metadata: { name: vault, namespace: shop } }]
  - name: a ClusterExternalSecret may use the SecretStore of any namespace
    object:
      {
        <<: *secret,
        kind: ClusterExternalSecret,
        metadata: { name: web },
        spec: { externalSecretSpec: { secretStoreRef: { name: vault } } },
      }
    others: [*own]
  - name: the reference holds a variable
    object: { <<: *secret, spec: { secretStoreRef: { name: "${STORE}" } } }
  - name: the store's name holds a variable
    object: *secret
    filesOnly: true
    others: [{ <<: *store, metadata: { name: "${STORE}" } }]
  - name: the input keeps no stores
    object: *secret
    filesOnly: true
fail:
  - name: the name is misspelt
    object: { <<: *secret, spec: { secretStoreRef: { kind: ClusterSecretStore, name: valut } } }
    others: [*store]
    findings:
      - {
          at: /spec/secretStoreRef/name,
          message: 'the ExternalSecret uses the ClusterSecretStore "valut", which was not found',
        }
  - name: the store is in another namespace
    object: *local
    others: [{ <<: *own, metadata: { name: vault, namespace: vault } }]
    findings:
      - at: /spec/secretStoreRef/name
        message: the ExternalSecret uses the SecretStore "vault", which is not in the namespace "shop" but in "vault"
  - name: the store of one entry
    object: { <<: *secret, spec: { dataFrom: [{ sourceRef: { storeRef: { name: vault } } }] } }
    others: [*store]
    findings:
      - at: /spec/dataFrom/0/sourceRef/storeRef/name
        message: the ExternalSecret uses the SecretStore "vault", which was not found in the namespace "shop"
  - name: a PushSecret, in a complete input
    settings: { complete: true }
    object:
      {
        <<: *secret,
        apiVersion: external-secrets.io/v1alpha1,
        kind: PushSecret,
        spec: { secretStoreRefs: [{ name: vault }] },
      }
    findings:
      - at: /spec/secretStoreRefs/0/name
        message: the PushSecret uses the SecretStore "vault", which was not found in the namespace "shop"
