- object: &deployment
    apiVersion: apps/v1
    kind: Deployment
    spec: &spec
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web, tier: a } }
        spec: { containers: [{ name: app, image: app:1 }] }
  at: spec
  rejected: &selectors
    - { selector: { matchLabels: { tier: a } } }
    - { from: { selector: { matchLabels: { tier: a } } }, to: {} }
    - { selector: { matchLabels: { app: shop } }, template: { metadata: { labels: { app: shop } } } }
    - { selector: { matchLabels: null, matchExpressions: [{ key: app, operator: In, values: [web] }] } }
    - from: { selector: { matchExpressions: [{ key: app, operator: In, values: [web, shop] }] } }
      to: { selector: { matchExpressions: [{ key: app, operator: In, values: [shop, web] }] } }
  accepted: &templates
    - { selector: { matchExpressions: [] } }
    - { minReadySeconds: 5 }
    - { template: { metadata: { labels: { tier: b } } } }
    - { template: { spec: { containers: [{ name: other, image: app }] } } }
    - from: { selector: { matchExpressions: [{ key: app, operator: Exists }] } }
      to: { selector: { matchExpressions: [{ key: app, operator: Exists, values: [] }] } }
- {
    object: { apiVersion: apps/v1, kind: ReplicaSet, spec: *spec },
    at: spec,
    rejected: *selectors,
    accepted: *templates,
  }
- object: &daemons { apiVersion: apps/v1, kind: DaemonSet, spec: *spec }
  at: spec
  rejected: *selectors
  accepted: *templates
- object: &set { apiVersion: apps/v1, kind: StatefulSet, spec: *spec }
  at: spec
  rejected: *selectors
  accepted: *templates

- object: *deployment
  at: spec.strategy
  rejected:
    - { type: Recreate }
    - { type: Recreate, rollingUpdate: $null }
    - { from: { rollingUpdate: { maxSurge: 1 } }, to: { type: Recreate, rollingUpdate: $null } }
    - { from: { rollingUpdate: $null }, to: { type: Recreate, rollingUpdate: $null } }
    - { from: { type: RollingUpdate }, to: { type: Recreate } }
  accepted:
    - { from: { type: Recreate }, to: {} }
    - { from: { type: Recreate }, to: { type: RollingUpdate } }
    - { from: { type: RollingUpdate, rollingUpdate: { maxSurge: 1 } }, to: { type: Recreate } }
    - { from: { rollingUpdate: { maxSurge: 25%, maxUnavailable: 25% } }, to: { type: Recreate } }
    - { from: { rollingUpdate: $null }, to: { type: Recreate } }
    - { from: { rollingUpdate: {} }, to: { type: Recreate } }
    - { rollingUpdate: { maxUnavailable: 0 } }
    - { rollingUpdate: { maxSurge: 0 } }
    - { from: { rollingUpdate: { maxSurge: 1, maxUnavailable: 1 } }, to: { type: Recreate, rollingUpdate: $null } }
- object: *daemons
  at: spec.updateStrategy
  accepted:
    - { type: OnDelete }
    - { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
    - { from: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }, to: { type: RollingUpdate } }
- object: *set
  at: spec.updateStrategy
  rejected:
    - { type: OnDelete }
    - { type: OnDelete, rollingUpdate: $null }
  accepted:
    - { from: { type: RollingUpdate }, to: { type: OnDelete } }
    - { from: { rollingUpdate: { partition: 1 } }, to: { type: OnDelete } }
    - { from: { type: OnDelete }, to: {} }
    - { from: { rollingUpdate: { partition: 1 } }, to: { type: OnDelete, rollingUpdate: $null } }

- object: *deployment
  at: spec.template.spec
  rejected:
    - { from: { volumes: [{ name: a }] }, to: { volumes: [{ name: a, configMap: { name: a } }] } }
  accepted:
    - { from: { volumes: [{ name: a, emptyDir: {} }] }, to: { volumes: [{ name: a, configMap: { name: a } }] } }
    - {
        from: { volumes: [{ name: a, configMap: { name: a } }] },
        to: { volumes: [{ name: a, secret: { secretName: a } }] },
      }
    - { from: { volumes: [{ name: a, hostPath: { path: /a } }] }, to: { volumes: [{ name: a }] } }
    - { from: { serviceAccountName: a }, to: { serviceAccountName: b } }
    - { from: { hostNetwork: true }, to: {} }
- object: *deployment
  at: spec.template.spec.containers.0
  accepted:
    - { from: { livenessProbe: { httpGet: { port: 80 } } }, to: { livenessProbe: { tcpSocket: { port: 80 } } } }
    - { from: { ports: [{ name: a, containerPort: 80 }] }, to: { ports: [{ name: a, containerPort: 81 }] } }
    - from: { env: [{ name: A, valueFrom: { fieldRef: { fieldPath: metadata.name } } }] }
      to: { env: [{ name: A, value: a }] }
    - { from: { resources: { limits: { cpu: 2 } } }, to: { resources: { limits: { cpu: 1 } } } }

- object: *set
  at: spec
  rejected:
    - { serviceName: web }
    - { from: { serviceName: web }, to: { serviceName: shop } }
    - { from: { serviceName: web }, to: {} }
    - { podManagementPolicy: Parallel }
    - { from: { podManagementPolicy: Parallel }, to: {} }
    - {
        volumeClaimTemplates:
          [
            &claim {
              metadata: { name: a },
              spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } },
            },
          ],
      }
    - { from: { volumeClaimTemplates: [*claim] }, to: {} }
    - {
        from: { volumeClaimTemplates: [*claim] },
        to: { volumeClaimTemplates: [*claim, &second { <<: *claim, metadata: { name: b } }] },
      }
    - { from: { volumeClaimTemplates: [*claim, *second] }, to: { volumeClaimTemplates: [*second, *claim] } }
  accepted:
    - { podManagementPolicy: OrderedReady }
    - { serviceName: "" }
    - { volumeClaimTemplates: [] }
    - { replicas: 3, revisionHistoryLimit: 2, ordinals: { start: 1 } }
    - { persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete } }
- object: { <<: *set, spec: { <<: *spec, volumeClaimTemplates: [*claim] } }
  at: spec.volumeClaimTemplates.0
  rejected:
    - { metadata: { name: b } }
    - { metadata: { labels: { version: "2" } } }
    - { metadata: { annotations: { a: b } } }
    - { spec: { resources: { requests: { storage: 2Gi } } } }
    - { spec: { resources: { requests: { storage: 1G } } } }
    - { spec: { resources: { limits: { storage: 2Gi } } } }
    - { spec: { storageClassName: fast } }
    - { spec: { storageClassName: "" } }
    - { spec: { accessModes: [ReadWriteMany] } }
    - { spec: { volumeMode: Block } }
    - { spec: { selector: {} } }
    - { spec: { volumeAttributesClassName: gold } }
    - { spec: { dataSource: { kind: PersistentVolumeClaim, name: a } } }
  accepted:
    - { spec: { resources: { requests: { storage: 1024Mi } } } }
    - { spec: { resources: { requests: { storage: 1073741824 } } } }
    - { spec: { volumeMode: Filesystem, storageClassName: $null } }
    - { apiVersion: v1, kind: PersistentVolumeClaim }
    - { metadata: { creationTimestamp: $null, labels: {}, annotations: {} }, status: {} }
    - { status: { phase: Pending } }

- object:
    apiVersion: v1
    kind: ReplicationController
    spec: { template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: app:1 }] } } }
  at: spec
  rejected:
    - { template: { metadata: { labels: { app: shop } } } }
    - { from: { template: { metadata: { labels: { tier: a } } } }, to: {} }
  accepted:
    - { template: { metadata: { labels: { tier: a } } } }
    - { selector: { app: shop }, template: { metadata: { labels: { app: shop } } } }
    - { from: { selector: { app: web } }, to: { template: { metadata: { labels: { app: shop } } } } }

- object: { apiVersion: apps/v1, kind: ControllerRevision, revision: 1, data: { a: 1 } }
  rejected: [{ data: { a: 2 } }, { data: { b: 1 } }]
  accepted: [{ revision: 2 }]
