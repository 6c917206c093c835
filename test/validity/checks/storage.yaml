- object: &pod
    apiVersion: v1
    kind: Pod
    spec: { containers: [{ name: app, image: app }], volumes: [{ name: data }] }
  at: spec.volumes.0
  rejected:
    - { csi: { driver: "a_b" } }
    - { csi: { driver: a×64 } }
    - { csi: { driver: a, nodePublishSecretRef: {} } }
    - { csi: { driver: a, nodePublishSecretRef: { name: A } } }
    - { gitRepo: { repository: a, directory: ../a } }
    - { gcePersistentDisk: { pdName: a, partition: 256 } }
    - { awsElasticBlockStore: { volumeID: a, partition: -1 } }
    - { cinder: { volumeID: a, secretRef: {} } }
    - { scaleIO: { gateway: a, system: a, secretRef: { name: a } } }
    - { storageos: {} }
    - { storageos: { volumeName: A } }
    - { fc: {} }
    - { fc: { targetWWNs: [a] } }
    - { fc: { targetWWNs: [a], lun: 0, wwids: [a] } }
    - { flocker: {} }
    - { flocker: { datasetName: a/b } }
    - { quobyte: { registry: a, volume: a } }
    - { flexVolume: { driver: a, options: { kubernetes.io/a: a } } }
    - { azureDisk: { diskName: a, diskURI: /subscriptions/a } }
    - { azureDisk: { diskName: a, diskURI: "https://a", kind: Managed } }
    - { iscsi: { targetPortal: a, iqn: disk, lun: 0 } }
    - { iscsi: { targetPortal: a, iqn: iqn.2001-04.com.example, lun: 0 } }
    - { iscsi: { targetPortal: a, iqn: eui.123, lun: 0 } }
    - { iscsi: { targetPortal: a, iqn: eui.a×16, lun: 0, chapAuthSession: true } }
    - { iscsi: { targetPortal: a, iqn: eui.a×16, lun: 0, initiatorName: a } }
    - { iscsi: { targetPortal: a×60, iqn: eui.a×16, lun: 0, initiatorName: naa.a×32 } }
    - { configMap: { name: a, items: [{ key: a, path: ..a }] } }
    - { downwardAPI: { items: [{ path: a, resourceFieldRef: { resource: limits.cpu } }] } }
    - {
        downwardAPI:
          { items: [{ path: a, resourceFieldRef: { resource: limits.cpu, containerName: app, divisor: 2 } }] },
      }
    - {
        projected:
          {
            sources:
              [
                { configMap: { name: a, items: [{ key: a, path: a }] } },
                { secret: { name: a, items: [{ key: a, path: a }] } },
              ],
          },
      }
    - {
        ephemeral:
          {
            volumeClaimTemplate:
              {
                metadata: { name: a },
                spec: &claim { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } },
              },
          },
      }
    - { ephemeral: { volumeClaimTemplate: { metadata: { labels: { a: "a b" } }, spec: *claim } } }
    - { ephemeral: { volumeClaimTemplate: { metadata: { annotations: { "a b": a } }, spec: *claim } } }
  warned:
    - { gitRepo: { repository: a } }
    - { rbd: { monitors: [a], image: a } }
    - { cephfs: { monitors: [a] } }
    - { glusterfs: { endpoints: a, path: a } }
    - { quobyte: { registry: "a:1,[::1]:2", volume: a } }
    - { projected: { sources: [{}] } }
    - { configMap: { name: a, items: [{ key: a, path: a }, { key: b, path: a }] } }
    - { secret: { secretName: a, items: [{ key: a, path: a/b }, { key: b, path: a }] } }
  accepted:
    - {}
    - { csi: { driver: Disk.Example.com } }
    - { fc: { wwids: [a] } }
    - { azureDisk: { diskName: a, diskURI: /subscriptions/a, kind: Managed } }
    - { iscsi: { targetPortal: a, iqn: "iqn.2001-04.com.example:storage.disk1", lun: 0 } }
    - { secret: { secretName: a, items: [{ key: a, path: a/b }, { key: a, path: a/..b }] } }
    - { ephemeral: { volumeClaimTemplate: { metadata: { creationTimestamp: $null, labels: { a: b } }, spec: *claim } } }

- object:
    <<: *pod
    spec:
      serviceAccountName: a
      containers: [{ name: app, image: app }]
      volumes:
        [
          { name: a, persistentVolumeClaim: { claimName: a } },
          { name: b, persistentVolumeClaim: { claimName: b } },
          { name: c },
        ]
  at: spec
  rejected:
    - { containers: [{ name: a, image: a, volumeDevices: [{ name: c, devicePath: /c }] }] }
    - { containers: [{ name: a, image: a, volumeDevices: [{ name: a, devicePath: /a/../b }] }] }
    - { containers: [{ name: a, image: a, volumeDevices: [{ name: a, devicePath: /a }, { name: a, devicePath: /b }] }] }
    - { containers: [{ name: a, image: a, volumeDevices: [{ name: a, devicePath: /a }, { name: b, devicePath: /a }] }] }
    - {
        containers:
          [
            {
              name: a,
              image: a,
              volumeDevices: &devices [{ name: a, devicePath: /a }],
              volumeMounts: [{ name: a, mountPath: /b }],
            },
          ],
      }
    - { containers: [{ name: a, image: a, volumeDevices: *devices, volumeMounts: [{ name: b, mountPath: /a }] }] }
    - { containers: [{ name: a, image: a, volumeDevices: *devices }], hostUsers: false }
    - { containers: [{ name: a, image: a, volumeMounts: [{ name: a, mountPath: /a, recursiveReadOnly: Enabled }] }] }
    - {
        containers:
          [
            {
              name: a,
              image: a,
              volumeMounts:
                [
                  {
                    name: a,
                    mountPath: /a,
                    readOnly: true,
                    recursiveReadOnly: IfPossible,
                    mountPropagation: HostToContainer,
                  },
                ],
            },
          ],
      }
    - {
        volumes:
          [{ name: a, projected: { sources: [{ serviceAccountToken: { path: a, expirationSeconds: 4294967297 } }] } }],
      }
  warned:
    - { volumes: [{ name: a, projected: { sources: { ×: 2, of: { serviceAccountToken: { path: a } } } } }] }
  accepted:
    - {
        containers:
          [
            {
              name: a,
              image: a,
              volumeDevices: *devices,
              volumeMounts: [{ name: b, mountPath: /b, recursiveReadOnly: Disabled }],
            },
          ],
      }

- object: { apiVersion: v1, kind: PersistentVolumeClaim, spec: *claim }
  rejected:
    - { spec: null }
    - { spec: { accessModes: [ReadWriteOncePod, ReadWriteOnce] } }
    - { spec: { volumeMode: "" } }
    - { spec: { volumeAttributesClassName: Fast } }
    - { spec: { resources: { requests: { storage: $null } } } }
    - { spec: { dataSource: { kind: PersistentVolumeClaim, name: "" } } }
    - { spec: { dataSourceRef: { kind: VolumeSnapshot, name: a } } }
    - { spec: { dataSourceRef: { apiGroup: A_b, kind: A, name: a } } }
    - {
        spec:
          {
            dataSource: { kind: PersistentVolumeClaim, name: a },
            dataSourceRef: { kind: PersistentVolumeClaim, name: b },
          },
      }
  warned:
    - { metadata: { annotations: { volume.beta.kubernetes.io/storage-class: a } } }
    - { spec: { resources: { requests: { storage: 0.1Gi } } } }
  accepted:
    - { spec: { dataSource: { kind: VolumeSnapshot, name: a } } }
    - { spec: { dataSourceRef: { kind: A, name: a, namespace: b } } }
    - { spec: { volumeAttributesClassName: "", storageClassName: "" } }

- object:
    apiVersion: v1
    kind: PersistentVolume
    spec: { accessModes: [ReadWriteOnce], capacity: { storage: 1Gi }, csi: { driver: a, volumeHandle: a } }
  at: spec
  rejected:
    - { capacity: { cpu: 1 } }
    - { accessModes: [ReadWriteOncePod, ReadOnlyMany] }
    - { nodeAffinity: {} }
    - { nodeAffinity: { required: { nodeSelectorTerms: [{ matchFields: [{ key: a, operator: In, values: [a] }] }] } } }
    - { volumeAttributesClassName: "" }
    - { csi: null, hostPath: { path: /a }, volumeAttributesClassName: a }
    - { csi: null, hostPath: { path: / }, persistentVolumeReclaimPolicy: Recycle }
    - { csi: { nodePublishSecretRef: { name: a } } }
    - { csi: { controllerExpandSecretRef: { name: a, namespace: a.b } } }
    - { csi: null, cinder: { volumeID: a, secretRef: { name: a } } }
    - { csi: null, azureFile: { secretName: a, shareName: a, secretNamespace: "" } }
    - { csi: null, glusterfs: { endpoints: a, path: a, endpointsNamespace: A } }
  warned:
    - { persistentVolumeReclaimPolicy: Recycle }
    - { csi: null, rbd: { monitors: [a], image: a } }
    - {
        nodeAffinity:
          {
            required: { nodeSelectorTerms: [{ matchExpressions: [{ key: beta.kubernetes.io/os, operator: Exists }] }] },
          },
      }
  accepted:
    - { csi: { nodeStageSecretRef: { name: a } }, volumeAttributesClassName: a }

- object: { apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: example.com/a }
  rejected:
    - { parameters: { "": a } }
    - { parameters: { a: a×262144 } }
    - { reclaimPolicy: Recycle }
    - { allowedTopologies: { ×: 2, of: { matchLabelExpressions: [{ key: a, values: [a] }] } } }
    - { allowedTopologies: [{ matchLabelExpressions: { ×: 2, of: { key: a, values: ["a#"] } } }] }
    - { allowedTopologies: [{ matchLabelExpressions: [{ key: a, values: [a, a] }] }] }
    - { allowedTopologies: [{ matchLabelExpressions: [{ key: "a b", values: [a] }] }] }
  warned:
    - { allowedTopologies: [{ matchLabelExpressions: [{ key: failure-domain.beta.kubernetes.io/zone, values: [a] }] }] }
  accepted:
    - { allowedTopologies: { ×: 2, of: { matchLabelExpressions: [{ key: a, values: ["a#"] }] } } }

- object: { apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, driverName: a, parameters: { a: b } }
  rejected: [{ parameters: null }, { parameters: { a: null } }, { driverName: "a b" }, { metadata: { name: A } }]
  accepted: [{}]

- object: { apiVersion: storage.k8s.io/v1, kind: CSIDriver, spec: {} }
  rejected:
    - { metadata: { name: A_b } }
    - { spec: { tokenRequests: [{ audience: "" }, { audience: "" }] } }
    - { spec: { tokenRequests: [{ audience: a, expirationSeconds: 599 }] } }
    - { spec: { tokenRequests: [{ audience: a, expirationSeconds: 4294967297 }] } }
  accepted: [{ spec: { tokenRequests: [{ audience: a }, { audience: "" }] } }]

- object: { apiVersion: storage.k8s.io/v1, kind: CSINode, spec: { drivers: [{ name: a, nodeID: a }] } }
  at: spec.drivers.0
  rejected:
    [{ name: a_b }, { nodeID: a×257 }, { allocatable: { count: -1 } }, { topologyKeys: [a, a] }, { topologyKeys: [""] }]
  accepted: [{}]

- object: { apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, storageClassName: a }
  rejected: [{ storageClassName: A }, { capacity: -1 }, { nodeTopology: { matchLabels: { a: "a b" } } }]
  accepted: [{}]

- object:
    {
      apiVersion: storage.k8s.io/v1,
      kind: VolumeAttachment,
      spec: { attacher: a, nodeName: a, source: { persistentVolumeName: a } },
    }
  at: spec
  rejected: [{ source: null }, { source: { persistentVolumeName: null } }, { nodeName: A }, { attacher: a_b }]
  accepted: [{}]
