pass:
  - name: an ordinary user
    pod:
      containers: [{ name: app, securityContext: { runAsUser: 1000 } }]
  - name: no user, and root's group
    pod:
      containers: [{ name: app, securityContext: { runAsGroup: 0 } }]
  - name: a value of the wrong type is skipped
    pod:
      containers: [{ name: app, securityContext: { runAsUser: "0" } }]
  - name: a user namespace is excused from v1.35
    settings: { podSecurity: { level: restricted, version: v1.35 } }
    pod: &isolated
      hostUsers: false
      containers: [{ name: app, securityContext: { runAsUser: 0 } }]
fail:
  - name: user 0
    pod:
      containers: [{ name: app, securityContext: { runAsUser: 0 } }]
    findings: &root
      - { at: /containers/0/securityContext/runAsUser, message: 'container "app" sets runAsUser: 0' }
  - name: the pod's user counts even if overridden
    pod:
      securityContext: { runAsUser: 0 }
      containers: [{ name: app, securityContext: { runAsUser: 1000 } }]
    findings:
      - { at: /securityContext/runAsUser, message: "the pod sets runAsUser: 0" }
  - name: a user namespace is not excused before v1.35
    settings: { podSecurity: { level: restricted, version: v1.34 } }
    pod: *isolated
    findings: *root
