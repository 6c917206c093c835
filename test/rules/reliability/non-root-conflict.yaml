pass:
  - name: the user is not root
    pod: { containers: [{ name: app, securityContext: { runAsNonRoot: true, runAsUser: 10001 } }] }
  - name: the container lifts the pod's ban
    pod:
      securityContext: { runAsNonRoot: true }
      containers: [{ name: app, securityContext: { runAsNonRoot: false, runAsUser: 0 } }]
  - name: the container overrides the pod's user
    pod:
      securityContext: { runAsNonRoot: true, runAsUser: 0 }
      containers: [{ name: app, securityContext: { runAsUser: 10001 } }]
  - name: the image chooses the user
    pod: { securityContext: { runAsNonRoot: true }, containers: [{ name: app }] }
  - name: Windows ignores runAsUser
    pod:
      nodeSelector: { kubernetes.io/os: windows }
      containers: [{ name: app, securityContext: { runAsNonRoot: true, runAsUser: 0 } }]
fail:
  - name: root in a pod that bans it
    pod:
      securityContext: { runAsNonRoot: true }
      containers: [{ name: app, securityContext: { runAsUser: 0 } }]
    findings:
      - at: /containers/0/securityContext/runAsUser
        message: 'container "app" has runAsNonRoot: true and runAsUser: 0, so it cannot start'
  - name: the user comes from the pod
    pod:
      securityContext: { runAsUser: 0 }
      initContainers: [{ name: setup, securityContext: { runAsNonRoot: true } }]
    findings:
      - at: /securityContext/runAsUser
        message: 'init container "setup" has runAsNonRoot: true and runAsUser: 0, so it cannot start'
