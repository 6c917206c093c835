pass:
  - name: hostPID is unset
    pod:
      containers: [{ name: app }]
  - name: hostPID is false
    pod: { hostPID: false, containers: [{ name: app }] }
  - name: a value of the wrong type is skipped
    pod: { hostPID: "true", containers: [{ name: app }] }
fail:
  - name: hostPID is true
    pod:
      hostPID: true
      containers: [{ name: app }]
    findings:
      - { at: /hostPID, message: "the pod sets hostPID: true" }
  - name: a user namespace is no excuse
    pod: { hostPID: true, hostUsers: false, containers: [{ name: app }] }
    findings:
      - { at: /hostPID, message: "the pod sets hostPID: true" }
