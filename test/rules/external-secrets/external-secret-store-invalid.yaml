pass:
  - name: the credentials are beside the store
    object: &store
      apiVersion: external-secrets.io/v1
      kind: SecretStore
      metadata: { name: vault, namespace: shop }
      spec: { provider: &vault { vault: { auth: { tokenSecretRef: { name: vault, key: token } } } } }
  - name: its own namespace
    object:
      {
        <<: *store,
        spec: { provider: { vault: { auth: { tokenSecretRef: { name: vault, key: token, namespace: shop } } } } },
      }
  - name: a variable
    object:
      {
        <<: *store,
        spec:
          { provider: { vault: { auth: { tokenSecretRef: { name: vault, key: token, namespace: "${NAMESPACE}" } } } } },
      }
  - name: a store without a namespace may be put there
    object:
      {
        <<: *store,
        metadata: { name: vault },
        spec: { provider: { vault: { auth: { tokenSecretRef: { name: vault, key: token, namespace: vault } } } } },
      }
  - name: Vault takes the ExternalSecret's namespace
    object: { <<: *store, kind: ClusterSecretStore, metadata: { name: vault } }
  - name: an interval in seconds
    object: { <<: *store, spec: { refreshInterval: 60, provider: *vault } }
fail:
  - name: credentials in another namespace
    object:
      {
        <<: *store,
        spec: { provider: { vault: { auth: { tokenSecretRef: { name: vault, key: token, namespace: vault } } } } },
      }
    findings:
      - at: /spec/provider/vault/auth/tokenSecretRef/namespace
        message: the SecretStore sets spec.provider.vault.auth.tokenSecretRef.namespace to "vault", which is not the store's own
  - name: two providers
    object: { <<: *store, spec: { provider: { <<: *vault, fake: { data: [] } } } }
    findings:
      - at: /spec/provider
        message: the SecretStore sets spec.provider, which has 2 providers
  - name: 1Password needs the namespace
    object:
      {
        <<: *store,
        kind: ClusterSecretStore,
        metadata: { name: vault },
        spec: { provider: { onepassword: { auth: { secretRef: { connectTokenSecretRef: { name: connect } } } } } },
      }
    findings:
      - at: /spec/provider/onepassword/auth/secretRef/connectTokenSecretRef/namespace
        message: the ClusterSecretStore has no spec.provider.onepassword.auth.secretRef.connectTokenSecretRef.namespace
