pass:
  - name: all are dropped
    pod: &dropped
      containers: [{ name: app, securityContext: { capabilities: { drop: [ALL] } } }]
  - name: NET_BIND_SERVICE may come back
    pod:
      containers: [{ name: app, securityContext: { capabilities: { drop: [NET_RAW, ALL], add: [NET_BIND_SERVICE] } } }]
  - name: values of the wrong type are skipped
    pod:
      containers:
        - { name: app, securityContext: { capabilities: { drop: ALL } } }
        - { name: proxy, securityContext: { capabilities: [ALL] } }
  - name: Windows is excused
    pod: &windows
      os: { name: windows }
      containers: [{ name: app }]
  - name: Windows is excused from v1.25
    settings: { podSecurity: { level: restricted, version: v1.25 } }
    pod: *windows
fail:
  - name: none is dropped
    pod:
      containers: [{ name: app }]
    findings: &kept
      - {
          at: /containers/0/securityContext/capabilities/drop,
          message: 'container "app" does not drop all capabilities',
        }
    fixed: *dropped
  - name: the case is exact, and NET_RAW is not enough
    pod:
      containers: [{ name: app, securityContext: { capabilities: { drop: [all, NET_RAW] } } }]
    findings: *kept
    fixed:
      containers: [{ name: app, securityContext: { capabilities: { drop: [all, NET_RAW, ALL] } } }]
  - name: one that baseline allows is added back
    pod:
      containers: [{ name: app, securityContext: { capabilities: { drop: [ALL], add: [NET_BIND_SERVICE, CHOWN] } } }]
    findings:
      - { at: /containers/0/securityContext/capabilities/add/1, message: 'container "app" adds the capability "CHOWN"' }
  - name: Windows before v1.25, where no fix is valid
    settings: { podSecurity: { level: restricted, version: v1.24 } }
    pod: *windows
    findings: *kept
