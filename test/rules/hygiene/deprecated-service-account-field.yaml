pass:
  - name: the current field
    pod: { serviceAccountName: web }
  - name: both, as the API server writes them
    pod: { serviceAccount: web, serviceAccountName: web }
  - name: a custom resource's own field
    object: { apiVersion: example.com/v1, kind: Agent, spec: { serviceAccount: web, containers: [{ image: app }] } }
fail:
  - name: only the deprecated field
    pod: { serviceAccount: web }
    findings:
      - { at: /serviceAccount, message: the pod uses the deprecated field serviceAccount }
    fixed: { serviceAccountName: web }
  - name: the two differ
    pod: { serviceAccount: old, serviceAccountName: web }
    findings:
      - { at: /serviceAccount, message: 'the pod runs as "web", so serviceAccount: "old" is ignored' }
    fixed: { serviceAccountName: web }
