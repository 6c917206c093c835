pass:
  - name: only a level
    pod:
      containers: [{ name: app, securityContext: { seLinuxOptions: { level: "s0:c12,c34" } } }]
  - name: the types for containers
    pod:
      securityContext: { seLinuxOptions: { type: container_t } }
      containers:
        - { name: a, securityContext: { seLinuxOptions: { type: container_init_t } } }
        - { name: b, securityContext: { seLinuxOptions: { type: container_kvm_t } } }
  - name: empty strings
    pod:
      containers: [{ name: app, securityContext: { seLinuxOptions: { type: "", user: "", role: "" } } }]
  - name: container_engine_t from v1.31
    settings: { podSecurity: { level: baseline, version: v1.31 } }
    pod: &engine
      containers: [{ name: app, securityContext: { seLinuxOptions: { type: container_engine_t } } }]
fail:
  - name: a super-privileged container
    pod:
      containers: [{ name: app, securityContext: { seLinuxOptions: { type: spc_t } } }]
    findings:
      - at: /containers/0/securityContext/seLinuxOptions/type
        message: 'container "app" sets seLinuxOptions.type: "spc_t"'
  - name: the pod's user and role, even if overridden
    pod:
      securityContext: { seLinuxOptions: { user: system_u, role: system_r } }
      containers: [{ name: app, securityContext: { seLinuxOptions: { type: container_t } } }]
    findings:
      - { at: /securityContext/seLinuxOptions/user, message: 'the pod sets seLinuxOptions.user: "system_u"' }
      - { at: /securityContext/seLinuxOptions/role, message: 'the pod sets seLinuxOptions.role: "system_r"' }
  - name: container_engine_t before v1.31
    settings: { podSecurity: { level: baseline, version: v1.30 } }
    pod: *engine
    findings:
      - at: /containers/0/securityContext/seLinuxOptions/type
        message: 'container "app" sets seLinuxOptions.type: "container_engine_t"'
