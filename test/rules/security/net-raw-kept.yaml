pass:
  - name: it is dropped by name
    pod:
      containers: [{ name: app, securityContext: { capabilities: { drop: [NET_RAW] } } }]
  - name: all are dropped, in any letter case
    pod:
      containers: [{ name: app, securityContext: { capabilities: { drop: [all], add: [CHOWN] } } }]
  - name: Windows has no capabilities
    pod:
      os: { name: windows }
      containers: [{ name: app }]
fail:
  - name: nothing is dropped
    pod:
      containers: [{ name: app }]
    findings:
      - at: /containers/0/securityContext/capabilities/drop
        message: 'container "app" does not drop NET_RAW'
  - name: only another is dropped
    pod:
      containers: [{ name: app, securityContext: { capabilities: { drop: [MKNOD] } } }]
    findings:
      - at: /containers/0/securityContext/capabilities/drop
        message: 'container "app" does not drop NET_RAW'
  - name: it is added back
    pod:
      containers: [{ name: app, securityContext: { capabilities: { drop: [ALL], add: [NET_RAW] } } }]
    findings:
      - at: /containers/0/securityContext/capabilities/add/0
        message: 'container "app" adds NET_RAW'
  - name: a privileged container has them all
    pod:
      containers: [{ name: app, securityContext: { privileged: true, capabilities: { drop: [ALL] } } }]
    findings:
      - at: /containers/0/securityContext/privileged
        message: 'container "app" has NET_RAW, since it is privileged'
