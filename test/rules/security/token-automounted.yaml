pass:
  - name: the pod opts out
    pod: { automountServiceAccountToken: false, containers: [{ name: app }] }
  - name: its account opts out
    pod: &web { serviceAccountName: web }
    others:
      [&account { apiVersion: v1, kind: ServiceAccount, metadata: { name: web }, automountServiceAccountToken: false }]
  - name: the default account opts out
    pod: { containers: [{ name: app }] }
    others: [{ <<: *account, metadata: { name: default } }]
  - name: one of two accounts of that name opts out
    filesOnly: true
    pod: *web
    others: [&plain { apiVersion: v1, kind: ServiceAccount, metadata: { name: web } }, *account]
  - name: the account is declared to exist elsewhere
    settings: { elsewhere: [{ kinds: [ServiceAccount] }] }
    pod: *web
fail:
  - name: the token is mounted by default
    pod: { containers: [{ name: app }] }
    findings: &mounted [{ at: /automountServiceAccountToken, message: the pod mounts a service account token }]
    fixed: { containers: [{ name: app }], automountServiceAccountToken: false }
  - name: the account does not opt out
    pod: *web
    others: [*plain]
    findings: *mounted
    fixed: &fixed { serviceAccountName: web, automountServiceAccountToken: false }
  - name: the pod overrides its account
    pod: { serviceAccountName: web, automountServiceAccountToken: true }
    others: [*account]
    findings: *mounted
    fixed: *fixed
