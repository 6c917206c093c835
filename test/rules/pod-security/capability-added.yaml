pass:
  - name: a capability of the usual set
    pod:
      containers: [{ name: app, securityContext: { capabilities: { add: [NET_BIND_SERVICE] } } }]
  - name: the rest of that set
    pod:
      containers:
        - name: app
          securityContext:
            capabilities:
              add:
                [
                  AUDIT_WRITE,
                  CHOWN,
                  DAC_OVERRIDE,
                  FOWNER,
                  FSETID,
                  KILL,
                  MKNOD,
                  SETFCAP,
                  SETGID,
                  SETPCAP,
                  SETUID,
                  SYS_CHROOT,
                ]
  - name: dropping is not adding
    pod:
      containers: [{ name: app, securityContext: { capabilities: { drop: [SYS_ADMIN] } } }]
  - name: values of the wrong type are skipped
    pod:
      containers:
        - { name: app, securityContext: { capabilities: { add: SYS_ADMIN } } }
        - { name: proxy, securityContext: { capabilities: { add: [21] } } }
  - name: restricted excuses Windows from v1.25
    settings: { podSecurity: { level: restricted, version: v1.25 } }
    pod: &windows
      os: { name: windows }
      containers: [{ name: app, securityContext: { capabilities: { add: [SYS_ADMIN] } } }]
fail:
  - name: SYS_ADMIN
    pod:
      containers: [{ name: app, securityContext: { capabilities: { add: [SYS_ADMIN] } } }]
    findings: &admin
      - at: /containers/0/securityContext/capabilities/add/0
        message: 'container "app" adds the capability "SYS_ADMIN"'
  - name: the spelling is exact
    pod:
      containers: [{ name: app, securityContext: { capabilities: { add: [CHOWN, chown, CAP_CHOWN] } } }]
    findings:
      - at: /containers/0/securityContext/capabilities/add/1
        message: 'container "app" adds the capability "chown"'
      - at: /containers/0/securityContext/capabilities/add/2
        message: 'container "app" adds the capability "CAP_CHOWN"'
  - name: NET_RAW and ALL, in init and ephemeral containers
    pod:
      initContainers: [{ name: setup, securityContext: { capabilities: { add: [NET_RAW] } } }]
      containers: [{ name: app }]
      ephemeralContainers: [{ name: debug, securityContext: { capabilities: { add: [ALL] } } }]
    findings:
      - at: /initContainers/0/securityContext/capabilities/add/0
        message: 'init container "setup" adds the capability "NET_RAW"'
      - at: /ephemeralContainers/0/securityContext/capabilities/add/0
        message: 'ephemeral container "debug" adds the capability "ALL"'
  - name: a null item reaches admission as the empty name
    pod:
      containers: [{ name: app, securityContext: { capabilities: { add: [null] } } }]
    findings:
      - { at: /containers/0/securityContext/capabilities/add/0, message: 'container "app" adds the capability ""' }
  - name: restricted does not excuse Windows before v1.25
    settings: { podSecurity: { level: restricted, version: v1.24 } }
    pod: *windows
    findings: *admin
  - name: baseline never excuses Windows
    settings: { podSecurity: { level: baseline, version: v1.25 } }
    pod: *windows
    findings: *admin
