pass:
  - name: memory in mebibytes and CPU in thousandths
    pod: { containers: [{ name: app, resources: { limits: { cpu: 500m, memory: 512Mi } } }] }
  - name: 1.1Gi as the API server writes it
    pod: { containers: [{ name: app, resources: { limits: { memory: 1181116006400m }, requests: { memory: 1.1Gi } } }] }
  - name: zero, and a device that is shared in thousandths
    pod: { containers: [{ name: app, resources: { requests: { memory: 0m, example.com/gpu: 500m } } }] }
  - name: a ratio is no amount
    object: { apiVersion: v1, kind: LimitRange, spec: { limits: [{ maxLimitRequestRatio: { memory: 1500m } }] } }
fail:
  - name: a lower-case m
    pod: { containers: [{ name: app, resources: { limits: { memory: 512m } } }] }
    findings:
      - { at: /containers/0/resources/limits/memory, message: "memory is 512m, where m means thousandths of a byte" }
    fixed: { containers: [{ name: app, resources: { limits: { memory: 512Mi } } }] }
  - name: a fraction, which the API server writes with an m
    pod: { resources: { requests: { memory: 0.5 } } }
    findings:
      - { at: /resources/requests/memory, message: "memory is 0.5, which is no whole number of bytes" }
  - name: the size of a volume
    pod: { volumes: [{ name: tmp, emptyDir: { sizeLimit: 2000m } }] }
    findings:
      - { at: /volumes/0/emptyDir/sizeLimit, message: "sizeLimit is 2000m, where m means thousandths of a byte" }
    fixed: { volumes: [{ name: tmp, emptyDir: { sizeLimit: 2000Mi } }] }
  - name: a claim
    object: { apiVersion: v1, kind: PersistentVolumeClaim, spec: &small { resources: { requests: { storage: 100m } } } }
    findings:
      - { at: /spec/resources/requests/storage, message: "storage is 100m, where m means thousandths of a byte" }
    fixed: { apiVersion: v1, kind: PersistentVolumeClaim, spec: &meant { resources: { requests: { storage: 100Mi } } } }
  - name: a claim template
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      spec: { template: { spec: {} }, volumeClaimTemplates: [{ spec: *small }] }
    findings:
      - at: /spec/volumeClaimTemplates/0/spec/resources/requests/storage
        message: storage is 100m, where m means thousandths of a byte
    fixed:
      apiVersion: apps/v1
      kind: StatefulSet
      spec: { template: { spec: {} }, volumeClaimTemplates: [{ spec: *meant }] }
  - name: a quota
    object: { apiVersion: v1, kind: ResourceQuota, spec: { hard: { limits.cpu: 900m, limits.memory: 900m } } }
    findings:
      - { at: /spec/hard/limits.memory, message: "limits.memory is 900m, where m means thousandths of a byte" }
    fixed: { apiVersion: v1, kind: ResourceQuota, spec: { hard: { limits.cpu: 900m, limits.memory: 900Mi } } }
  - name: a namespace's default
    object: { apiVersion: v1, kind: LimitRange, spec: { limits: [{ default: { memory: 64m } }] } }
    findings:
      - { at: /spec/limits/0/default/memory, message: "memory is 64m, where m means thousandths of a byte" }
    fixed: { apiVersion: v1, kind: LimitRange, spec: { limits: [{ default: { memory: 64Mi } }] } }
  - name: a request and its limit are mended together
    pod: { resources: { requests: { memory: 256m }, limits: { memory: 512m } } }
    findings:
      - { at: /resources/requests/memory, message: "memory is 256m, where m means thousandths of a byte" }
      - { at: /resources/limits/memory, message: "memory is 512m, where m means thousandths of a byte" }
    fixed: { resources: { requests: { memory: 256Mi }, limits: { memory: 512Mi } } }
  - name: no fix that would pass the limit
    pod: { resources: { requests: { memory: 500m }, limits: { memory: 128Mi } } }
    findings:
      - { at: /resources/requests/memory, message: "memory is 500m, where m means thousandths of a byte" }
  - name: no fix for what looks like a count of bytes
    pod: { resources: { limits: { memory: 134217728m } } }
    findings:
      - { at: /resources/limits/memory, message: "memory is 134217728m, where m means thousandths of a byte" }
