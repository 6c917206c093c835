pass:
  - name: other groups
    pod:
      securityContext: { runAsGroup: 1000, fsGroup: 1000, supplementalGroups: [44] }
      containers: [{ name: app }]
  - name: no group is set
    pod:
      containers: [{ name: app }]
  - name: a user namespace
    pod:
      hostUsers: false
      containers: [{ name: app, securityContext: { runAsGroup: 0 } }]
fail:
  - name: a container's group
    pod:
      containers: [{ name: app, securityContext: { runAsGroup: 0 } }]
    findings:
      - at: /containers/0/securityContext/runAsGroup
        message: 'container "app" has the root group in runAsGroup'
  - name: the pod's groups
    pod:
      securityContext: { runAsGroup: 0, fsGroup: 0, supplementalGroups: [44, 0] }
      containers: [{ name: app }]
    findings:
      - at: /securityContext/runAsGroup
        message: the pod has the root group in runAsGroup
      - at: /securityContext/fsGroup
        message: the pod has the root group in fsGroup
      - at: /securityContext/supplementalGroups/1
        message: the pod has the root group in supplementalGroups
