pass:
  - name: each backend has its own policy
    object: &policy
      apiVersion: aigateway.envoyproxy.io/v1beta1
      kind: BackendSecurityPolicy
      metadata: { name: llama-key, namespace: shop }
      spec:
        { type: APIKey, targetRefs: [&target { group: aigateway.envoyproxy.io, kind: AIServiceBackend, name: llama }] }
    others:
      - <<: *policy
        metadata: { name: mistral-key, namespace: shop }
        spec: { type: APIKey, targetRefs: [{ <<: *target, name: mistral }] }
  - name: the same policy, written twice
    object: *policy
    others: [*policy]
  - name: policies of other namespaces, or of none
    filesOnly: true
    object: *policy
    others: [{ <<: *policy, metadata: { name: a, namespace: blog } }, { <<: *policy, metadata: { name: b } }]
  - name: the files hold two versions of the backend
    filesOnly: true
    object: *policy
    others:
      - &second { <<: *policy, metadata: { name: llama-key-new, namespace: shop } }
      - &backend {
          apiVersion: aigateway.envoyproxy.io/v1beta1,
          kind: AIServiceBackend,
          metadata: { name: llama, namespace: shop },
        }
      - *backend
fail:
  - name: a new policy was added beside the old one
    object: *policy
    others: [*second, *backend]
    findings:
      - at: /spec/targetRefs/0/name
        message: the AIServiceBackend "llama" is also the target of the policy "llama-key-new"
