- object: &claim
    apiVersion: v1
    kind: PersistentVolumeClaim
    spec: { accessModes: [ReadWriteOnce], storageClassName: growing, resources: { requests: { storage: 2Gi } } }
  at: spec
  rejected:
    - { resources: { requests: { storage: 1Gi } } }
    - { resources: { requests: { storage: 2G } } }
    - { resources: { limits: { storage: 4Gi } } }
    - { storageClassName: fixed }
    - { storageClassName: null }
    - { from: { storageClassName: "" }, to: {} }
    - { from: { storageClassName: "" }, to: { storageClassName: null } }
    - {
        from: { storageClassName: fixed },
        to: { storageClassName: fixed, <<: &more { resources: { requests: { storage: 3Gi } } } },
      }
    - { from: { storageClassName: "" }, to: { storageClassName: "", <<: *more } }
    - { accessModes: [ReadWriteMany] }
    - { accessModes: [ReadWriteOnce, ReadOnlyMany] }
    - { volumeMode: Block }
    - { selector: { matchLabels: { a: b } } }
    - { from: { volumeName: a }, to: { volumeName: b } }
    - { from: { volumeName: a }, to: {} }
    - { dataSource: &source { kind: PersistentVolumeClaim, name: a } }
    - { dataSourceRef: *source }
    - { dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: a } }
    - { from: { dataSource: *source }, to: { dataSource: { <<: *source, name: b } } }
  warned:
    - { from: { volumeAttributesClassName: gold }, to: {} }
    - { from: { volumeAttributesClassName: gold }, to: { volumeAttributesClassName: "" } }
  accepted:
    - *more
    - { resources: { requests: { storage: 2048Mi } }, volumeMode: Filesystem }
    - { from: { storageClassName: null }, to: {} }
    - { volumeName: a }
    - { dataSource: { kind: VolumeSnapshot, name: a } }
    - { dataSourceRef: { <<: *source, namespace: other } }
    - { from: { dataSourceRef: { apiGroup: example.com, kind: A, name: a } }, to: {} }
    - { volumeAttributesClassName: gold }
    - { from: { volumeAttributesClassName: gold }, to: { volumeAttributesClassName: silver } }
    - { from: { dataSource: *source }, to: { dataSourceRef: *source } }
    - { from: { dataSource: *source }, to: {} }
    - { dataSource: { apiGroup: example.com, kind: A, name: a } }
- object: *claim
  rejected:
    - &annotated {
        metadata: { annotations: { volume.beta.kubernetes.io/storage-class: growing } },
        spec: { storageClassName: null },
      }
    - { from: *annotated, to: { spec: { storageClassName: fixed } } }
    - { from: *annotated, to: { spec: { storageClassName: null } } }
  accepted:
    - { from: *annotated, to: {} }
    - { metadata: { labels: { a: b }, annotations: { a: b } } }

- object:
    apiVersion: v1
    kind: PersistentVolume
    spec: { accessModes: [ReadWriteOnce], capacity: { storage: 1Gi }, csi: { driver: a, volumeHandle: a } }
  at: spec
  rejected:
    - { csi: { volumeHandle: b } }
    - { csi: { volumeAttributes: { a: b } } }
    - { csi: { fsType: xfs } }
    - { csi: { nodeStageSecretRef: &secret { name: a, namespace: a } } }
    - { from: { csi: { controllerExpandSecretRef: *secret } }, to: {} }
    - &host { csi: null, hostPath: { path: /a } }
    - { from: *host, to: { csi: null, hostPath: { path: /b } } }
    - { from: *host, to: { csi: null, hostPath: { path: /a, type: Directory } } }
    - { volumeMode: Block }
    - from:
        &zoned {
          nodeAffinity:
            {
              required:
                {
                  nodeSelectorTerms:
                    [{ matchExpressions: [{ key: beta.kubernetes.io/os, operator: In, values: [a] }] }],
                },
            },
        }
      to:
        {
          nodeAffinity:
            {
              required:
                {
                  nodeSelectorTerms:
                    [{ matchExpressions: [{ key: beta.kubernetes.io/os, operator: In, values: [b] }] }],
                },
            },
        }
    - { from: *zoned, to: {} }
    - { from: { volumeAttributesClassName: gold }, to: {} }
  accepted:
    - { capacity: { storage: 2Gi }, accessModes: [ReadWriteMany], storageClassName: a, mountOptions: [ro] }
    - { persistentVolumeReclaimPolicy: Delete, claimRef: { name: a, namespace: a } }
    - { csi: { controllerExpandSecretRef: *secret, readOnly: false }, volumeMode: Filesystem }
    - { from: *host, to: { csi: null, hostPath: { path: /a, type: "" } } }
    - *zoned
    - from: *zoned
      to:
        {
          nodeAffinity:
            {
              required:
                { nodeSelectorTerms: [{ matchExpressions: [{ key: kubernetes.io/os, operator: In, values: [a] }] }] },
            },
        }
    - { volumeAttributesClassName: gold }

- object: { apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: a }
  rejected:
    - { provisioner: b }
    - { parameters: { a: b } }
    - { from: { parameters: { a: b } }, to: {} }
    - { from: { parameters: { a: "" } }, to: {} }
    - { parameters: {} }
    - { from: { parameters: { a: b } }, to: { parameters: $null } }
    - { reclaimPolicy: Retain }
    - { from: { reclaimPolicy: Retain }, to: {} }
    - { volumeBindingMode: WaitForFirstConsumer }
  warned: [{ from: { parameters: {} }, to: { parameters: {} } }]
  accepted:
    - { reclaimPolicy: Delete, volumeBindingMode: Immediate }
    - { parameters: $null }
    - { from: { parameters: {} }, to: {} }
    - { allowVolumeExpansion: true, mountOptions: [ro] }
    - { allowedTopologies: [{ matchLabelExpressions: [{ key: a, values: [a] }] }] }
- object: { apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, driverName: a, parameters: { a: b } }
  rejected: [{ driverName: b }, { parameters: { a: c } }]
  accepted: [{ metadata: { labels: { a: b } } }]
- object: { apiVersion: storage.k8s.io/v1, kind: CSIDriver, spec: {} }
  at: spec
  rejected:
    - { attachRequired: false }
    - { from: { attachRequired: false }, to: { podInfoOnMount: true } }
    - { volumeLifecycleModes: [Persistent, Ephemeral] }
  accepted:
    - { attachRequired: true, volumeLifecycleModes: [Persistent] }
    - { volumeLifecycleModes: [] }
    - { podInfoOnMount: true, fsGroupPolicy: File, storageCapacity: true, requiresRepublish: true, seLinuxMount: true }
- object: { apiVersion: storage.k8s.io/v1, kind: CSINode, spec: { drivers: [{ name: a, nodeID: a }] } }
  at: spec.drivers
  rejected: [[{ name: a, nodeID: b }], [{ name: a, nodeID: a, allocatable: { count: 1 } }]]
  accepted: [[{ name: b, nodeID: b }], [{ name: b, nodeID: b }, { name: a, nodeID: a }]]
- object: { apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, storageClassName: a }
  rejected: [{ storageClassName: b }, { nodeTopology: { matchLabels: { a: b } } }]
  accepted: [{ capacity: 1Gi }]
- object:
    apiVersion: storage.k8s.io/v1
    kind: VolumeAttachment
    spec: { attacher: a, nodeName: a, source: { persistentVolumeName: a } }
  rejected: [{ spec: { nodeName: b } }]
