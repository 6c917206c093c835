pass:
  - name: the pod's value covers its containers
    pod:
      securityContext: { runAsNonRoot: true }
      containers: [{ name: app }]
  - name: each container has its own
    pod: &prevented
      containers: [{ name: app, securityContext: { runAsNonRoot: true } }]
  - name: a value of the wrong type is skipped
    pod: { securityContext: { runAsNonRoot: "true" }, containers: [{ name: app }] }
  - name: a mistyped context of the pod proves nothing
    pod: { securityContext: hardened, containers: [{ name: app }] }
  - name: a user namespace is excused from v1.35
    settings: { podSecurity: { level: restricted, version: v1.35 } }
    pod:
      hostUsers: false
      securityContext: { runAsNonRoot: false }
      containers: [{ name: app }]
  - name: a container's exemption covers it
    settings: { exemptions: [{ containers: [setup] }] }
    pod: { <<: *prevented, initContainers: [{ name: setup }] }
fail:
  - name: nothing is set
    pod:
      containers: [{ name: app }]
    findings: &unset
      - { at: /containers/0/securityContext/runAsNonRoot, message: 'container "app" does not set runAsNonRoot: true' }
    fixed: *prevented
  - name: a user other than root is not enough
    pod: { securityContext: { runAsUser: 1000 }, containers: [{ name: app }] }
    findings: *unset
    fixed: { <<: *prevented, securityContext: { runAsUser: 1000 } }
  - name: a container's false overrides the pod's true
    pod:
      securityContext: { runAsNonRoot: true }
      containers: [{ name: app, securityContext: { runAsNonRoot: false } }]
    findings:
      - { at: /containers/0/securityContext/runAsNonRoot, message: 'container "app" sets runAsNonRoot: false' }
    fixed: { <<: *prevented, securityContext: { runAsNonRoot: true } }
  - name: the pod's false counts even if overridden
    pod: { <<: *prevented, securityContext: { runAsNonRoot: false } }
    findings: &podFalse
      - { at: /securityContext/runAsNonRoot, message: "the pod sets runAsNonRoot: false" }
    fixed: { <<: *prevented, securityContext: { runAsNonRoot: true } }
  - name: the pod's false is reported once
    pod: { securityContext: { runAsNonRoot: false }, containers: [{ name: app }, { name: proxy }] }
    findings: *podFalse
    fixed: { securityContext: { runAsNonRoot: true }, containers: [{ name: app }, { name: proxy }] }
  - name: no fix for a container that runs as user 0
    pod: { securityContext: { runAsUser: 0 }, containers: [{ name: app }] }
    findings: *unset
  - name: no fix for a pod with such a container
    pod:
      securityContext: { runAsNonRoot: false }
      containers: [{ name: app, securityContext: { runAsUser: 0 } }]
    findings: *podFalse
  - name: a user namespace is not excused before v1.35
    settings: { podSecurity: { level: restricted, version: v1.34 } }
    pod: { hostUsers: false, containers: [{ name: app }] }
    findings: *unset
    fixed: { <<: *prevented, hostUsers: false }
  - name: Windows is not excused
    pod: { os: { name: windows }, containers: [{ name: app }] }
    findings: *unset
    fixed: { <<: *prevented, os: { name: windows } }
