pass:
  - name: hostNetwork is unset
    pod:
      containers: [{ name: app }]
  - name: hostNetwork is false
    pod: { hostNetwork: false, containers: [{ name: app }] }
  - name: a value of the wrong type is skipped
    pod: { hostNetwork: "true", containers: [{ name: app }] }
fail:
  - name: hostNetwork is true
    pod:
      hostNetwork: true
      containers: [{ name: app }]
    findings:
      - { at: /hostNetwork, message: "the pod sets hostNetwork: true" }
  - name: a user namespace is no excuse
    pod: { hostNetwork: true, hostUsers: false, containers: [{ name: app }] }
    findings:
      - { at: /hostNetwork, message: "the pod sets hostNetwork: true" }
