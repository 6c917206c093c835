pass:
  - name: a Backend
    object: &backend
      apiVersion: aigateway.envoyproxy.io/v1beta1
      kind: AIServiceBackend
      metadata: { name: llama }
      spec:
        { schema: &schema { name: OpenAI }, backendRef: { name: llama, kind: Backend, group: gateway.envoyproxy.io } }
  - name: a patch
    object: { <<: *backend, spec: { schema: *schema } }
  - name: a variable
    object: { <<: *backend, spec: { backendRef: { name: llama, kind: "${KIND}" } } }
fail:
  - name: a Service
    object: { <<: *backend, spec: { schema: *schema, backendRef: { name: llama, kind: Service, port: 8000 } } }
    findings:
      &service [{ at: /spec/backendRef/kind, message: 'backendRef is of kind "Service", but must be a Backend' }]
  - name: no kind means a Service
    object: { <<: *backend, spec: { backendRef: { name: llama } } }
    findings: *service
  - name: no group
    object: { <<: *backend, spec: { schema: *schema, backendRef: { name: llama, kind: Backend } } }
    findings: &group [{ at: /spec/backendRef/group, message: backendRef does not have the group gateway.envoyproxy.io }]
    fixed: *backend
  - name: the AI gateway's own group
    object:
      {
        <<: *backend,
        spec: { schema: *schema, backendRef: { name: llama, kind: Backend, group: aigateway.envoyproxy.io } },
      }
    findings: *group
    fixed: *backend
  - name: no fix for another gateway's Backend
    object: { <<: *backend, spec: { backendRef: { name: llama, kind: Backend, group: gateway.example.com } } }
    findings: *group
