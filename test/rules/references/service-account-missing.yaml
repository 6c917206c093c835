pass:
  - name: the account exists
    pod: &pod { serviceAccountName: web, containers: [{ name: app }] }
    others: [{ apiVersion: v1, kind: ServiceAccount, metadata: { name: web } }]
  - name: every namespace has the default account
    pod: { serviceAccountName: default, containers: [{ name: app }] }
  - name: the account is declared to exist elsewhere
    settings: { elsewhere: [{ kinds: [ServiceAccount], names: [w*] }] }
    pod: *pod
  - name: an account without a namespace is in any
    object: &inShop { apiVersion: v1, kind: Pod, metadata: { name: web, namespace: shop }, spec: *pod }
    others: [{ apiVersion: v1, kind: ServiceAccount, metadata: { name: web } }]
  - name: a placeholder
    pod: { serviceAccountName: "${ACCOUNT}" }
fail:
  - name: no account has the name
    pod: *pod
    others: [{ apiVersion: v1, kind: ServiceAccount, metadata: { name: website } }]
    findings:
      - { at: /serviceAccountName, message: &message 'the pod uses the service account "web", which was not found' }
  - name: the account is in another namespace
    object: *inShop
    others: [{ apiVersion: v1, kind: ServiceAccount, metadata: { name: web, namespace: blog } }]
    findings: [{ at: /spec/serviceAccountName, message: *message }]
  - name: the deprecated field counts
    pod: { serviceAccount: web, containers: [{ name: app }] }
    findings: [{ at: /serviceAccount, message: *message }]
