pass:
  - name: no aliases
    pod:
      containers: [{ name: app }]
  - name: an empty list
    pod:
      hostAliases: []
      containers: [{ name: app }]
fail:
  - name: an alias
    pod:
      hostAliases: [{ ip: 192.0.2.7, hostnames: [db.example.com] }]
      containers: [{ name: app }]
    findings:
      - at: /hostAliases
        message: the pod overrides DNS with hostAliases
