pass:
  - name: an ordinary Windows container
    pod:
      containers: [{ name: app, securityContext: { windowsOptions: { runAsUserName: ContainerUser } } }]
  - name: hostProcess is false
    pod:
      securityContext: { windowsOptions: { hostProcess: false } }
      containers: [{ name: app }]
  - name: a value of the wrong type is skipped
    pod:
      containers: [{ name: app, securityContext: { windowsOptions: { hostProcess: "true" } } }]
fail:
  - name: a HostProcess container
    pod:
      containers: [{ name: app, securityContext: { windowsOptions: { hostProcess: true } } }]
    findings:
      - at: /containers/0/securityContext/windowsOptions/hostProcess
        message: 'container "app" sets hostProcess: true'
  - name: the pod's value counts even if overridden
    pod:
      securityContext: { windowsOptions: { hostProcess: true } }
      containers: [{ name: app, securityContext: { windowsOptions: { hostProcess: false } } }]
    findings:
      - { at: /securityContext/windowsOptions/hostProcess, message: "the pod sets hostProcess: true" }
  - name: init and ephemeral containers count too
    pod:
      initContainers: [{ name: setup, securityContext: { windowsOptions: { hostProcess: true } } }]
      containers: [{ name: app }]
      ephemeralContainers: [{ name: debug, securityContext: { windowsOptions: { hostProcess: true } } }]
    findings:
      - at: /initContainers/0/securityContext/windowsOptions/hostProcess
        message: 'init container "setup" sets hostProcess: true'
      - at: /ephemeralContainers/0/securityContext/windowsOptions/hostProcess
        message: 'ephemeral container "debug" sets hostProcess: true'
