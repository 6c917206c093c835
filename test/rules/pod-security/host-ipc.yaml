pass:
  - name: hostIPC is unset
    pod:
      containers: [{ name: app }]
  - name: hostIPC is false
    pod: { hostIPC: false, containers: [{ name: app }] }
  - name: a value of the wrong type is skipped
    pod: { hostIPC: "true", containers: [{ name: app }] }
fail:
  - name: hostIPC is true
    pod:
      hostIPC: true
      containers: [{ name: app }]
    findings:
      - { at: /hostIPC, message: "the pod sets hostIPC: true" }
  - name: a user namespace is no excuse
    pod: { hostIPC: true, hostUsers: false, containers: [{ name: app }] }
    findings:
      - { at: /hostIPC, message: "the pod sets hostIPC: true" }
