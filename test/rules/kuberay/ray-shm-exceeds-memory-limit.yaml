pass:
  - name: the volume is smaller than the limit
    cluster:
      workerGroupSpecs:
        - groupName: gpu
          template:
            spec:
              containers:
                - name: ray
                  resources: { limits: { memory: 8Gi } }
                  volumeMounts: &mounts [{ name: shm, mountPath: /dev/shm }]
              volumes: &volumes [{ name: shm, emptyDir: { medium: Memory, sizeLimit: 4Gi } }]
  - name: equal sizes in different units
    pod:
      containers: [{ name: ray, resources: { limits: { memory: 4096Mi } }, volumeMounts: *mounts }]
      volumes: *volumes
  - name: a small sidecar that does not mount it
    pod:
      containers:
        - { name: logs, resources: { limits: { memory: 128Mi } } }
        - { name: ray, resources: { limits: { memory: 8Gi } }, volumeMounts: *mounts }
      volumes: *volumes
  - name: a read-only mount
    pod:
      containers:
        - name: reader
          resources: { limits: { memory: 128Mi } }
          volumeMounts: [{ name: shm, mountPath: /dev/shm, readOnly: true }]
      volumes: *volumes
  - name: a volume on disk
    pod:
      containers: [{ name: ray, resources: { limits: { memory: 1Gi } }, volumeMounts: *mounts }]
      volumes: [{ name: shm, emptyDir: { sizeLimit: 4Gi } }]
  - name: no limit, and a limit that is no quantity
    pod:
      containers:
        - { name: ray, volumeMounts: *mounts }
        - { name: other, resources: { limits: { memory: 1GB } }, volumeMounts: *mounts }
      volumes: *volumes
  - name: a job's submitter is no Ray group
    object:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: { name: train }
      spec:
        submitterPodTemplate:
          spec:
            containers: [{ name: submit, resources: { limits: { memory: 1Gi } }, volumeMounts: *mounts }]
            volumes: *volumes
fail:
  - name: a worker group
    cluster:
      workerGroupSpecs:
        - groupName: gpu
          template:
            spec:
              containers: [{ name: ray, resources: { limits: { memory: 2Gi } }, volumeMounts: *mounts }]
              volumes: *volumes
    findings:
      - at: /workerGroupSpecs/0/template/spec/volumes/0/emptyDir/sizeLimit
        message: volume "shm" may hold 4Gi of memory, above the 2Gi limit of container "ray" of worker group "gpu"
  - name: one finding for each container that mounts it, however often
    pod:
      initContainers: [{ name: warm, resources: { limits: { memory: 4G } }, volumeMounts: *mounts }]
      containers:
        - name: ray
          resources: { limits: { memory: 4294967295 } }
          volumeMounts: [{ name: shm, mountPath: /dev/shm }, { name: shm, mountPath: /tmp/shm }]
      volumes: *volumes
    findings:
      - at: /volumes/0/emptyDir/sizeLimit
        message: volume "shm" may hold 4Gi of memory, above the 4G limit of init container "warm"
      - at: /volumes/0/emptyDir/sizeLimit
        message: volume "shm" may hold 4Gi of memory, above the 4294967295 limit of container "ray"
  - name: the pod's limit stands in for the container's
    pod:
      resources: { limits: { memory: 3Gi } }
      containers: [{ name: ray, volumeMounts: *mounts }]
      volumes: *volumes
    findings:
      - at: /volumes/0/emptyDir/sizeLimit
        message: volume "shm" may hold 4Gi of memory, above the 3Gi limit of container "ray"
