pass:
  - name: the Secret has the key
    object: &policy
      apiVersion: aigateway.envoyproxy.io/v1beta1
      kind: BackendSecurityPolicy
      metadata: { name: llama-key, namespace: shop }
      spec: { type: APIKey, apiKey: &key { secretRef: { name: llama } } }
    others:
      - &secret {
          apiVersion: v1,
          kind: Secret,
          metadata: { name: llama, namespace: shop },
          stringData: { apiKey: CHANGEME },
        }
  - name: in data
    object: *policy
    others: [{ <<: *secret, stringData: {}, data: { apiKey: eA== } }]
  - name: the Secret is not at hand
    object: *policy
  - name: one of its versions has the key
    filesOnly: true
    object: *policy
    others: [&misnamed { <<: *secret, stringData: { api-key: CHANGEME } }, *secret]
fail:
  - name: the key has another name
    object: *policy
    others: [*misnamed]
    findings: [{ at: /spec/apiKey/secretRef/name, message: &message the Secret "llama" has no key apiKey }]
  - name: secretRef.namespace is not read
    object: { <<: *policy, spec: { type: AzureAPIKey, azureAPIKey: { secretRef: { name: llama, namespace: keys } } } }
    others: [*misnamed, { <<: *secret, metadata: { name: llama, namespace: keys } }]
    findings: [{ at: /spec/azureAPIKey/secretRef/name, message: *message }]
  - name: an empty Secret may be filled in later
    object: { <<: *policy, spec: { type: AnthropicAPIKey, anthropicAPIKey: *key } }
    others: [{ <<: *secret, stringData: {} }]
    findings: [{ at: /spec/anthropicAPIKey/secretRef/name, message: *message, severity: warning }]
