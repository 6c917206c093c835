pass:
  - name: the pod's profile covers its containers
    pod:
      securityContext: { seccompProfile: { type: RuntimeDefault } }
      containers: [{ name: app }]
  - name: the container has its own
    pod: &confined
      containers: [{ name: app, securityContext: { seccompProfile: { type: RuntimeDefault } } }]
  - name: Unconfined is left to seccomp-unconfined
    pod:
      securityContext: { seccompProfile: { type: Unconfined } }
      containers: [{ name: app }]
  - name: a mistyped context of the pod proves nothing
    pod: { securityContext: hardened, containers: [{ name: app }] }
  - name: Windows is excused from v1.25
    settings: { podSecurity: { level: restricted, version: v1.25 } }
    pod: &windows
      os: { name: windows }
      containers: [{ name: app }]
fail:
  - name: no profile
    pod:
      containers: [{ name: app }]
    findings: &missing
      - { at: /containers/0/securityContext/seccompProfile, message: 'container "app" has no seccomp profile' }
    fixed: *confined
  - name: one container's profile does not cover another
    pod:
      <<: *confined
      initContainers: [{ name: setup, securityContext: { seccompProfile: null } }]
    findings:
      - at: /initContainers/0/securityContext/seccompProfile
        message: 'init container "setup" has no seccomp profile'
    fixed:
      <<: *confined
      initContainers: [{ name: setup, securityContext: { seccompProfile: { type: RuntimeDefault } } }]
  - name: the annotation does not count
    object: &annotated
      apiVersion: v1
      kind: Pod
      metadata: { name: web, annotations: { seccomp.security.alpha.kubernetes.io/pod: runtime/default } }
      spec: { containers: [{ name: app }] }
    findings:
      - { at: /spec/containers/0/securityContext/seccompProfile, message: 'container "app" has no seccomp profile' }
    fixed: { <<: *annotated, spec: *confined }
  - name: Windows before v1.25, where no fix is valid
    settings: { podSecurity: { level: restricted, version: v1.24 } }
    pod: *windows
    findings: *missing
  - name: no fix that would contradict the container's annotation
    object:
      <<: *annotated
      metadata: { name: web, annotations: { container.seccomp.security.alpha.kubernetes.io/app: localhost/app.json } }
    findings:
      - { at: /spec/containers/0/securityContext/seccompProfile, message: 'container "app" has no seccomp profile' }
