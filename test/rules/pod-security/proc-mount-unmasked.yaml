pass:
  - name: the default mount
    pod:
      containers: [{ name: app, securityContext: { procMount: Default } }]
  - name: procMount is unset
    pod:
      containers: [{ name: app }]
  - name: a user namespace, with no standard set
    pod: &isolated
      hostUsers: false
      containers: [{ name: app, securityContext: { procMount: Unmasked } }]
  - name: baseline excuses a user namespace from v1.35
    settings: { podSecurity: { level: baseline, version: v1.35 } }
    pod: *isolated
fail:
  - name: an unmasked mount
    pod:
      containers: [{ name: app, securityContext: { procMount: Unmasked } }]
    findings: &unmasked
      - { at: /containers/0/securityContext/procMount, message: 'container "app" sets procMount: "Unmasked"' }
  - name: the node's users are no excuse
    pod: { <<: *isolated, hostUsers: true }
    findings: *unmasked
  - name: baseline does not excuse a user namespace before v1.35
    settings: { podSecurity: { level: baseline, version: v1.34 } }
    pod: *isolated
    findings: *unmasked
  - name: restricted never excuses it
    settings: { podSecurity: { level: restricted, version: v1.35 } }
    pod: *isolated
    findings: *unmasked
  - name: any other value
    pod:
      containers: [{ name: app, securityContext: { procMount: default } }]
    findings:
      - { at: /containers/0/securityContext/procMount, message: 'container "app" sets procMount: "default"' }
