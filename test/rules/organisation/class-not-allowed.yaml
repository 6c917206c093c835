pass:
  - name: an allowed priority class
    parameters: { priorityClasses: [low, normal] }
    pod:
      priorityClassName: low
      containers: [{ name: app }]
  - name: no class, and a class that has no list
    parameters: { priorityClasses: [low, normal] }
    pod:
      runtimeClassName: kata
      containers: [{ name: app }]
  - name: a glob
    parameters: { storageClasses: ["standard-*"] }
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: example }
      spec: { storageClassName: standard-rwo }
  - name: the old annotation names a class too
    parameters: { ingressClasses: [internal], required: [ingress] }
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example, annotations: { kubernetes.io/ingress.class: internal } }
      spec:
        rules: []
  - name: a pod needs no storage or ingress class
    parameters: { required: [storage, ingress] }
    pod:
      volumes: [{ name: tmp, emptyDir: {} }]
      containers: [{ name: app }]
fail:
  - name: another priority class
    parameters: { priorityClasses: [low, normal] }
    pod:
      priorityClassName: system-node-critical
      containers: [{ name: app }]
    findings:
      - at: /priorityClassName
        message: the pod uses the priority class "system-node-critical", which is not allowed
  - name: another runtime class
    parameters: { runtimeClasses: [gvisor] }
    pod:
      runtimeClassName: runc
      containers: [{ name: app }]
    findings:
      - at: /runtimeClassName
        message: the pod uses the runtime class "runc", which is not allowed
  - name: required classes, empty or absent
    parameters: { required: [priority, runtime] }
    pod:
      priorityClassName: ""
      containers: [{ name: app }]
    findings:
      - at: /priorityClassName
        message: the pod names no priority class
      - at: /runtimeClassName
        message: the pod names no runtime class
  - name: a claim
    parameters: { storageClasses: ["standard-*"] }
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: example }
      spec: { storageClassName: premium }
    findings:
      - at: /spec/storageClassName
        message: the claim uses the storage class "premium", which is not allowed
  - name: a claim without a class
    parameters: { required: [storage] }
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: example }
      spec: { accessModes: [ReadWriteOnce] }
    findings:
      - at: /spec/storageClassName
        message: the claim names no storage class
  - name: a claim's annotation overrides its field
    parameters: { storageClasses: ["standard-*"] }
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: example, annotations: { volume.beta.kubernetes.io/storage-class: premium } }
      spec: { storageClassName: standard-rwo }
    findings:
      - at: /metadata/annotations/volume.beta.kubernetes.io~1storage-class
        message: the claim uses the storage class "premium", which is not allowed
  - name: an ephemeral volume
    parameters: { storageClasses: ["standard-*"] }
    pod:
      volumes: [{ name: tmp, ephemeral: { volumeClaimTemplate: { spec: { storageClassName: premium } } } }]
      containers: [{ name: app }]
    findings:
      - at: /volumes/0/ephemeral/volumeClaimTemplate/spec/storageClassName
        message: volume "tmp" uses the storage class "premium", which is not allowed
  - name: a StatefulSet's claim template
    parameters: { storageClasses: ["standard-*"] }
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: example }
      spec:
        template: { spec: { containers: [{ name: db }] } }
        volumeClaimTemplates: [{ metadata: { name: data }, spec: { storageClassName: premium } }]
    findings:
      - at: /spec/volumeClaimTemplates/0/spec/storageClassName
        message: claim template "data" uses the storage class "premium", which is not allowed
  - name: an Ingress
    parameters: { ingressClasses: [internal] }
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: example }
      spec:
        ingressClassName: public
    findings:
      - at: /spec/ingressClassName
        message: the Ingress uses the ingress class "public", which is not allowed
