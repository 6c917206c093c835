pass:
  - name: escalation is forbidden
    pod: &forbidden
      containers: [{ name: app, securityContext: { allowPrivilegeEscalation: false } }]
  - name: a value of the wrong type is skipped
    pod:
      containers: [{ name: app, securityContext: { allowPrivilegeEscalation: "false" } }]
  - name: Windows is excused from v1.25
    settings: { podSecurity: { level: restricted, version: v1.25 } }
    pod: &windows
      os: { name: windows }
      containers: [{ name: app }]
fail:
  - name: it is allowed unless forbidden
    pod:
      containers: [{ name: app }]
    findings: &unset
      - at: /containers/0/securityContext/allowPrivilegeEscalation
        message: 'container "app" does not set allowPrivilegeEscalation: false'
    fixed: *forbidden
  - name: it is allowed outright, in an init container
    pod:
      <<: *forbidden
      initContainers: [{ name: setup, securityContext: { allowPrivilegeEscalation: true } }]
    findings:
      - at: /initContainers/0/securityContext/allowPrivilegeEscalation
        message: 'init container "setup" sets allowPrivilegeEscalation: true'
    fixed:
      <<: *forbidden
      initContainers: [{ name: setup, securityContext: { allowPrivilegeEscalation: false } }]
  - name: the pod has no such field
    pod:
      securityContext: { allowPrivilegeEscalation: false }
      containers: [{ name: app }]
    findings: *unset
    fixed:
      <<: *forbidden
      securityContext: { allowPrivilegeEscalation: false }
  - name: no fix for a privileged container
    pod:
      containers: [{ name: app, securityContext: { privileged: true } }]
    findings: *unset
  - name: no fix beside SYS_ADMIN
    pod:
      containers: [{ name: app, securityContext: { capabilities: { add: [SYS_ADMIN] } } }]
    findings: *unset
  - name: no fix beside CAP_SYS_ADMIN
    pod:
      containers: [{ name: app, securityContext: { capabilities: { add: [CAP_SYS_ADMIN] } } }]
    findings: *unset
  - name: Windows before v1.25, where no fix is valid
    settings: { podSecurity: { level: restricted, version: v1.24 } }
    pod: *windows
    findings: *unset
