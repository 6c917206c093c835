pass:
  - name: the volume is smaller than the limit
    pod:
      containers:
        - name: app
          resources: { limits: { memory: 2Gi } }
          volumeMounts: &mounts [{ name: shm, mountPath: /dev/shm }]
      volumes: &volumes [{ name: shm, emptyDir: { medium: Memory, sizeLimit: 1Gi } }]
  - name: a Ray group has a rule of its own
    cluster:
      headGroupSpec:
        template:
          spec:
            containers: [{ name: ray, resources: { limits: { memory: 512Mi } }, volumeMounts: *mounts }]
            volumes: *volumes
fail:
  - name: the volume is larger than the limit
    except: [ray.io]
    pod:
      containers: [{ name: app, resources: { limits: { memory: 512Mi } }, volumeMounts: *mounts }]
      volumes: *volumes
    findings:
      - at: /volumes/0/emptyDir/sizeLimit
        message: volume "shm" may hold 1Gi of memory, above the 512Mi limit of container "app"
