pass:
  - name: the runtime's profile
    pod: &confined
      containers: [{ name: app, securityContext: { seccompProfile: { type: RuntimeDefault } } }]
  - name: a profile on the node
    pod:
      securityContext: { seccompProfile: { type: Localhost, localhostProfile: web.json } }
      containers: [{ name: app }]
  - name: no profile
    pod:
      containers: [{ name: app }]
  - name: the field is not read before v1.19
    settings: { podSecurity: { level: baseline, version: v1.18 } }
    pod: &unconfined
      containers: [{ name: app, securityContext: { seccompProfile: { type: Unconfined } } }]
  - name: annotations are not read from v1.19
    settings: { podSecurity: { level: baseline, version: v1.19 } }
    object: &annotated
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
        annotations:
          seccomp.security.alpha.kubernetes.io/pod: unconfined
          container.seccomp.security.alpha.kubernetes.io/app: ""
      spec: { containers: [{ name: app }] }
  - name: the allowed annotations, and one for no container
    settings: { podSecurity: { level: baseline, version: v1.18 } }
    object:
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
        annotations:
          seccomp.security.alpha.kubernetes.io/pod: runtime/default
          container.seccomp.security.alpha.kubernetes.io/a: docker/default
          container.seccomp.security.alpha.kubernetes.io/b: localhost/web.json
          container.seccomp.security.alpha.kubernetes.io/gone: unconfined
      spec: { containers: [{ name: a }, { name: b }] }
  - name: restricted excuses Windows from v1.25
    settings: { podSecurity: { level: restricted, version: v1.25 } }
    pod: &windows
      <<: *unconfined
      os: { name: windows }
fail:
  - name: an unconfined container
    pod: *unconfined
    findings: &found
      - at: /containers/0/securityContext/seccompProfile/type
        message: 'container "app" sets seccompProfile.type: "Unconfined"'
    fixed: *confined
  - name: the field is read from v1.19
    settings: { podSecurity: { level: baseline, version: v1.19 } }
    pod: *unconfined
    findings: *found
    fixed: *confined
  - name: the pod's profile counts even if overridden
    pod:
      <<: *confined
      securityContext: { seccompProfile: { type: Unconfined } }
    findings:
      - { at: /securityContext/seccompProfile/type, message: 'the pod sets seccompProfile.type: "Unconfined"' }
    fixed:
      <<: *confined
      securityContext: { seccompProfile: { type: RuntimeDefault } }
  - name: a named profile without a type has no fix
    pod:
      securityContext: { seccompProfile: { localhostProfile: web.json } }
      containers: [{ name: app }]
    findings:
      - { at: /securityContext/seccompProfile/type, message: the pod sets seccompProfile without a type }
  - name: annotations are read before v1.19
    settings: { podSecurity: { level: baseline, version: v1.18 } }
    object: *annotated
    findings:
      - at: /metadata/annotations/seccomp.security.alpha.kubernetes.io~1pod
        message: 'an annotation gives the pod the seccomp profile "unconfined"'
      - at: /metadata/annotations/container.seccomp.security.alpha.kubernetes.io~1app
        message: 'an annotation gives container "app" the seccomp profile ""'
    fixed:
      <<: *annotated
      metadata:
        name: web
        annotations:
          seccomp.security.alpha.kubernetes.io/pod: runtime/default
          container.seccomp.security.alpha.kubernetes.io/app: runtime/default
  - name: baseline never excuses Windows
    settings: { podSecurity: { level: baseline, version: v1.25 } }
    pod: *windows
    findings: *found
    fixed:
      <<: *confined
      os: { name: windows }
  - name: no fix for the field alone, where an annotation says the same
    object: &twice
      apiVersion: v1
      kind: Pod
      metadata: { name: web, annotations: { seccomp.security.alpha.kubernetes.io/pod: unconfined } }
      spec: { securityContext: { seccompProfile: { type: Unconfined } } }
    findings:
      - { at: /spec/securityContext/seccompProfile/type, message: 'the pod sets seccompProfile.type: "Unconfined"' }
  - name: nor for the annotation alone
    settings: { podSecurity: { level: baseline, version: v1.18 } }
    object: *twice
    findings:
      - at: /metadata/annotations/seccomp.security.alpha.kubernetes.io~1pod
        message: an annotation gives the pod the seccomp profile "unconfined"
