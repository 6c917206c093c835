pass:
  - name: the mount is read-only
    pod:
      containers: [{ name: app, volumeMounts: [{ name: logs, mountPath: /logs, readOnly: true }] }]
      volumes: &logs [{ name: logs, hostPath: { path: /var/log } }]
  - name: other volumes may be written
    pod:
      containers: [{ name: app, volumeMounts: [{ name: tmp, mountPath: /tmp }, { name: unknown, mountPath: /x }] }]
      volumes: [{ name: tmp, emptyDir: {} }, { name: logs, hostPath: { path: /var/log } }]
fail:
  - name: a mount is writable by default
    pod:
      containers: [{ name: app, volumeMounts: [{ name: logs, mountPath: /logs }] }]
      volumes: *logs
    findings:
      - {
          at: /containers/0/volumeMounts/0/readOnly,
          message: container "app" can write to the node through volume "logs",
        }
    fixed:
      containers: [{ name: app, volumeMounts: [{ name: logs, mountPath: /logs, readOnly: true }] }]
      volumes: *logs
  - name: false in an init container
    pod:
      initContainers: [{ name: setup, volumeMounts: [{ name: logs, readOnly: false }] }]
      volumes: *logs
    findings:
      - at: /initContainers/0/volumeMounts/0/readOnly
        message: init container "setup" can write to the node through volume "logs"
    fixed:
      initContainers: [{ name: setup, volumeMounts: [{ name: logs, readOnly: true }] }]
      volumes: *logs
