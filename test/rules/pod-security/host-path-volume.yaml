pass:
  - name: an emptyDir
    pod:
      containers: [{ name: app }]
      volumes: [{ name: cache, emptyDir: {} }]
  - name: a null or mistyped hostPath is skipped
    pod:
      containers: [{ name: app }]
      volumes: [{ name: cache, hostPath: null }, { name: logs, hostPath: /var/log }]
  - name: restricted admits a volume that also has an allowed source
    settings: { podSecurity: { level: restricted, version: v1.34 } }
    pod:
      containers: [{ name: app }]
      volumes: [{ name: cache, emptyDir: {}, hostPath: { path: /var/cache } }]
fail:
  - name: a folder of the node
    pod:
      containers: [{ name: app }]
      volumes: [{ name: cache, hostPath: { path: /var/cache } }]
    findings: &cache
      - { at: /volumes/0/hostPath, message: 'volume "cache" mounts "/var/cache" from the node' }
  - name: a read-only mount is no excuse
    pod:
      containers: [{ name: app, volumeMounts: [{ name: cache, mountPath: /cache, readOnly: true }] }]
      volumes: [{ name: cache, hostPath: { path: /var/cache } }]
    findings: *cache
  - name: baseline denies it beside another source
    settings: { podSecurity: { level: baseline, version: v1.34 } }
    pod:
      containers: [{ name: app }]
      volumes: [{ name: cache, emptyDir: {}, hostPath: { path: /var/cache } }]
    findings: *cache
  - name: restricted includes baseline
    settings: { podSecurity: { level: restricted, version: v1.34 } }
    pod:
      containers: [{ name: app }]
      volumes: [{ name: cache, hostPath: { path: /var/cache } }]
    findings: *cache
  - name: no path
    pod:
      containers: [{ name: app }]
      volumes: [{ name: cache, hostPath: {} }]
    findings:
      - { at: /volumes/0/hostPath, message: 'volume "cache" mounts a path from the node' }
