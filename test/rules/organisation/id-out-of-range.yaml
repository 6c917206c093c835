pass:
  - name: a user within the range
    parameters: { runAsUser: [{ min: 1000, max: 1999 }] }
    pod:
      securityContext: { runAsUser: 1000 }
      containers: [{ name: app }]
  - name: an unset ID, and one that has no ranges
    parameters: { runAsUser: [{ min: 1000, max: 1999 }] }
    pod:
      securityContext: { fsGroup: 0 }
      containers: [{ name: app }]
  - name: the upper end, and a second range
    parameters: { supplementalGroups: [{ min: 10, max: 20 }, { min: 5000 }] }
    pod:
      securityContext: { supplementalGroups: [20, 70000] }
      containers: [{ name: app }]
  - name: containers inherit the pod's ID
    parameters: { required: [runAsUser] }
    pod:
      securityContext: { runAsUser: 1000 }
      containers: [{ name: app }]
  - name: Windows has no IDs
    parameters: { required: [runAsUser, fsGroup] }
    pod:
      os: { name: windows }
      containers: [{ name: app }]
fail:
  - name: a user below the range
    parameters: { runAsUser: [{ min: 1000, max: 1999 }] }
    pod:
      securityContext: { runAsUser: 999 }
      containers: [{ name: app }]
    findings:
      - at: /securityContext/runAsUser
        message: the pod has 999 in runAsUser, outside 1000 to 1999
  - name: a container overrides the pod's
    parameters: { runAsUser: [{ min: 1000, max: 1999 }] }
    pod:
      securityContext: { runAsUser: 1000 }
      containers: [{ name: app, securityContext: { runAsUser: 2000 } }]
    findings:
      - at: /containers/0/securityContext/runAsUser
        message: container "app" has 2000 in runAsUser, outside 1000 to 1999
  - name: groups
    parameters:
      runAsGroup: [{ min: 1 }]
      fsGroup: [{ min: 10, max: 20 }, { min: 40, max: 50 }]
      supplementalGroups: [{ max: 10 }]
    pod:
      securityContext: { runAsGroup: 0, fsGroup: 30, supplementalGroups: [1, 11] }
      containers: [{ name: app }]
    findings:
      - at: /securityContext/runAsGroup
        message: the pod has 0 in runAsGroup, outside 1 and up
      - at: /securityContext/fsGroup
        message: the pod has 30 in fsGroup, outside 10 to 20 or 40 to 50
      - at: /securityContext/supplementalGroups/1
        message: the pod has 11 in supplementalGroups, outside 0 to 10
  - name: required IDs
    parameters: { required: [runAsUser, fsGroup] }
    pod:
      containers: [{ name: app }]
    findings:
      - at: /containers/0/securityContext/runAsUser
        message: container "app" does not set runAsUser
      - at: /securityContext/fsGroup
        message: the pod does not set fsGroup
  - name: a misspelt bound admits nothing
    parameters: { runAsUser: [{ minimum: 1000 }] }
    pod:
      securityContext: { runAsUser: 0 }
      containers: [{ name: app }]
    findings:
      - at: /securityContext/runAsUser
        message: the pod has 0 in runAsUser, outside a range with keys other than min and max
