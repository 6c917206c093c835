pass:
  - name: one source, and the mode 0644
    pod:
      volumes: [{ name: data, secret: { secretName: tls, defaultMode: 420 } }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: no source means an emptyDir
    pod:
      volumes: [{ name: data }]
      containers: [{ name: app, image: "app:1.0" }]
  - name: dots within a name
    pod:
      volumes: [{ name: data }]
      containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data, subPath: a..b/c }] }]
fail:
  - name: a mode in decimal
    pod:
      volumes: [{ name: data, secret: { secretName: tls, defaultMode: 644 } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/0/secret/defaultMode
        message: the pod sets volumes[0].secret.defaultMode to 644, which is no file mode
  - name: two sources
    pod:
      volumes: [{ name: data, emptyDir: {}, configMap: { name: web } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/0/emptyDir
        message: the pod sets volumes[0].emptyDir, which cannot go with configMap
  - name: a Secret without its name
    pod:
      volumes: [{ name: data, secret: {} }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/0/secret/secretName
        message: the pod has no volumes[0].secret.secretName
  - name: an absolute subPath
    pod:
      volumes: [{ name: data }]
      containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data, subPath: /logs }] }]
    findings:
      - at: /containers/0/volumeMounts/0/subPath
        message: container "app" sets volumeMounts[0].subPath to "/logs", which is not a relative path without ..
  - name: a subPath that leaves the volume
    pod:
      volumes: [{ name: data }]
      containers:
        [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data, subPath: a/../../b }] }]
    findings:
      - at: /containers/0/volumeMounts/0/subPath
        message: container "app" sets volumeMounts[0].subPath to "a/../../b", which is not a relative path without ..
  - name: both kinds of subPath
    pod:
      volumes: [{ name: data }]
      containers:
        [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data, subPath: a, subPathExpr: b }] }]
    findings:
      - at: /containers/0/volumeMounts/0/subPathExpr
        message: container "app" sets volumeMounts[0].subPathExpr, which cannot go with subPath
  - name: a mount without a path
    pod:
      volumes: [{ name: data }]
      containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, readOnly: true }] }]
    findings:
      - at: /containers/0/volumeMounts/0/mountPath
        message: container "app" has no volumeMounts[0].mountPath
  - name: an item with an absolute path
    pod:
      volumes: [{ name: data, configMap: { name: web, items: [{ key: a, path: /etc/a }] } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/0/configMap/items/0/path
        message: the pod sets volumes[0].configMap.items[0].path to "/etc/a", which is not a relative path without ..
  - name: a field that no file can hold
    pod:
      volumes: [{ name: data, downwardAPI: { items: [{ path: ip, fieldRef: { fieldPath: status.podIP } }] } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/0/downwardAPI/items/0/fieldRef/fieldPath
        message: the pod sets volumes[0].downwardAPI.items[0].fieldRef.fieldPath to "status.podIP", which is not supported
  - name: a token that expires too soon
    pod:
      volumes:
        [{ name: data, projected: { sources: [{ serviceAccountToken: { path: token, expirationSeconds: 60 } }] } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/0/projected/sources/0/serviceAccountToken/expirationSeconds
        message: the pod sets volumes[0].projected.sources[0].serviceAccountToken.expirationSeconds to 60, which is below 600
  - name: a host path that steps back
    pod:
      volumes: [{ name: data, hostPath: { path: /var/../etc } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/0/hostPath/path
        message: the pod sets volumes[0].hostPath.path to "/var/../etc", which holds ".."
  - name: a relative export
    pod:
      volumes: [{ name: data, nfs: { server: nas, path: exports } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/0/nfs/path
        message: the pod sets volumes[0].nfs.path to "exports", which is not an absolute path
  - name: a PersistentVolume without a source
    object:
      apiVersion: v1
      kind: PersistentVolume
      metadata: { name: web }
      spec:
        capacity: { storage: 1Gi }
        accessModes: [ReadWriteOnce]
    findings:
      - at: /spec
        message: the PersistentVolume sets spec, which has no source
  - name: a local volume without its node
    object:
      apiVersion: v1
      kind: PersistentVolume
      metadata: { name: web }
      spec:
        capacity: { storage: 1Gi }
        accessModes: [ReadWriteOnce]
        local: { path: /mnt/disk }
    findings:
      - at: /spec/nodeAffinity
        message: the PersistentVolume has no spec.nodeAffinity
  - name: an abbreviated access mode
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: web }
      spec:
        accessModes: [RWO]
        resources: { requests: { storage: 1Gi } }
    findings:
      - at: /spec/accessModes/0
        message: the PersistentVolumeClaim sets spec.accessModes[0] to "RWO", which is not supported
