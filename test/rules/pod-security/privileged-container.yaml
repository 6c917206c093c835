pass:
  - name: privileged is false
    pod:
      containers: [{ name: app, securityContext: { privileged: false } }]
  - name: privileged is unset
    pod:
      containers: [{ name: app }]
  - name: a value of the wrong type is skipped
    pod:
      containers: [{ name: app, securityContext: { privileged: "true" } }]
fail:
  - name: a privileged container
    pod:
      containers: [{ name: app, securityContext: { privileged: true } }]
    findings:
      - at: /containers/0/securityContext/privileged
        message: 'container "app" sets privileged: true'
    fixed:
      containers: [{ name: app, securityContext: { privileged: false } }]
  - name: init and ephemeral containers count too
    pod:
      initContainers: [{ name: setup, securityContext: { privileged: true } }]
      containers: [{ name: app }]
      ephemeralContainers: [{ name: debug, securityContext: { privileged: true } }]
    findings:
      - at: /initContainers/0/securityContext/privileged
        message: 'init container "setup" sets privileged: true'
      - at: /ephemeralContainers/0/securityContext/privileged
        message: 'ephemeral container "debug" sets privileged: true'
    fixed:
      initContainers: [{ name: setup, securityContext: { privileged: false } }]
      containers: [{ name: app }]
      ephemeralContainers: [{ name: debug, securityContext: { privileged: false } }]
  - name: no fix where a mount needs the privilege
    pod:
      containers:
        - name: app
          securityContext: { privileged: true }
          volumeMounts: [{ name: pods, mountPath: /pods, mountPropagation: Bidirectional }]
    findings: [{ at: /containers/0/securityContext/privileged, message: 'container "app" sets privileged: true' }]
