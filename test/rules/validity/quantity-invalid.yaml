pass:
  - name: binary and decimal suffixes
    pod:
      containers:
        [{ name: app, image: "app:1.0", resources: { limits: { memory: 1Gi, cpu: 500m, nvidia.com/gpu: 1 } } }]
  - name: an exponent, a fraction and huge pages
    pod:
      containers:
        [{ name: app, image: "app:1.0", resources: { limits: { memory: "1e9", cpu: 0.5, hugepages-2Mi: 2Mi } } }]
  - name: a suffix alone is read as zero
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { limits: { memory: Gi } } }]
  - name: a value of the wrong type is skipped
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { limits: { memory: [1Gi] } } }]
fail:
  - name: GB is no suffix
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { limits: { memory: 1GB } } }]
    findings:
      - at: /containers/0/resources/limits/memory
        message: container "app" sets resources.limits.memory to "1GB", which is no quantity
  - name: nor is a capital K
    pod:
      volumes: [{ name: tmp, emptyDir: { sizeLimit: 1K } }]
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /volumes/0/emptyDir/sizeLimit
        message: the pod sets volumes[0].emptyDir.sizeLimit to "1K", which is no quantity
  - name: a negative amount
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { requests: { cpu: -1 } } }]
    findings:
      - at: /containers/0/resources/requests/cpu
        message: container "app" sets resources.requests.cpu to -1, which is negative
  - name: a device without its domain
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { limits: { gpu: 1 } } }]
    findings:
      - at: /containers/0/resources/limits/gpu
        message: container "app" has the key resources.limits.gpu, which is no resource
  - name: half a device
    pod:
      containers: [{ name: app, image: "app:1.0", resources: { limits: { nvidia.com/gpu: 0.5 } } }]
    findings:
      - at: /containers/0/resources/limits/nvidia.com~1gpu
        message: container "app" sets resources.limits["nvidia.com/gpu"] to 0.5, which is no whole number
  - name: a device for the whole pod
    settings: { kubernetesVersion: "1.34" }
    pod:
      resources: { limits: { nvidia.com/gpu: 1 } }
      containers: [{ name: app, image: "app:1.0" }]
    findings:
      - at: /resources/limits/nvidia.com~1gpu
        message: the pod has the key resources.limits["nvidia.com/gpu"], which only a container may ask for
  - name: a claim for nothing
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: web }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 0 } }
    findings:
      - at: /spec/resources/requests/storage
        message: the PersistentVolumeClaim sets spec.resources.requests.storage to 0, which is zero
  - name: a quota
    object:
      apiVersion: v1
      kind: ResourceQuota
      metadata: { name: web }
      spec:
        hard: { requests.memory: 10 Gi }
    findings:
      - at: /spec/hard/requests.memory
        message: the ResourceQuota sets spec.hard["requests.memory"] to "10 Gi", which is no quantity
  - name: a variable may yet be replaced
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: web }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: "${SIZE:=5Gi}" } }
    findings:
      - at: /spec/resources/requests/storage
        message: the PersistentVolumeClaim sets spec.resources.requests.storage to "${SIZE:=5Gi}", which is no quantity
        severity: warning
