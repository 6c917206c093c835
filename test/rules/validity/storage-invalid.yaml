pass:
  - name: a claim for one pod
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
      spec:
        accessModes: [ReadWriteOncePod]
        resources: { requests: { storage: 1Gi } }
fail:
  - name: a claim for one pod and for one node
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
      spec:
        accessModes: [ReadWriteOncePod, ReadWriteOnce]
        resources: { requests: { storage: 1Gi } }
    findings:
      - at: /spec/accessModes
        message: the PersistentVolumeClaim sets spec.accessModes, which has ReadWriteOncePod beside another mode
  - name: a device that is no claim
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: web }
      spec:
        containers:
          - name: app
            image: app:1
            volumeDevices: [{ name: disk, devicePath: /dev/disk }]
        volumes: [{ name: disk, emptyDir: {} }]
    findings:
      - at: /spec/containers/0/volumeDevices/0/name
        message: container "app" sets volumeDevices[0].name to "disk", which is no claim
