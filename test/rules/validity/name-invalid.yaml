pass:
  - name: lower-case letters, hyphens and dots
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web-settings.v2 }
  - name: a prefix may end in a hyphen
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { generateName: web- }
  - name: RBAC names are loose
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: "system:Web_Reader" }
  - name: so are a budget's
    object:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: Web_Budget }
      spec:
        minAvailable: 1
  - name: the server drops the namespace of what has none
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: { name: web, namespace: Not_Used }
  - name: a later version may let a Service start with a digit
    settings: { kubernetesVersion: "1.36" }
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: 3scale }
      spec:
        ports: [{ port: 80 }]
  - name: an external name may end in a dot
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        type: ExternalName
        externalName: db.example.com.
  - name: a kind that may belong to another tool
    object:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: Web_Shop }
fail:
  - name: capitals and an underscore
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: Web_Settings }
    findings:
      - at: /metadata/name
        message: the ConfigMap sets metadata.name to "Web_Settings", which is not a DNS subdomain
  - name: a prefix
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { generateName: Web- }
    findings:
      - at: /metadata/generateName
        message: the ConfigMap sets metadata.generateName to "Web-", which is not a DNS subdomain
  - name: a namespace with a dot
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web, namespace: shop.eu }
    findings:
      - at: /metadata/namespace
        message: the ConfigMap sets metadata.namespace to "shop.eu", which is not a DNS label
  - name: a Namespace with a dot
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop.eu }
    findings:
      - at: /metadata/name
        message: the Namespace sets metadata.name to "shop.eu", which is not a DNS label
  - name: a StatefulSet with a dot
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: db.v2 }
      spec:
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /metadata/name
        message: the StatefulSet sets metadata.name to "db.v2", which is not a DNS label
  - name: a Service that starts with a digit
    settings: { kubernetesVersion: "1.34" }
    object:
      apiVersion: v1
      kind: Service
      metadata: { name: 3scale }
      spec:
        ports: [{ port: 80 }]
    findings:
      - at: /metadata/name
        message: the Service sets metadata.name to "3scale", which is not a DNS label that starts with a letter
  - name: a CronJob of 53 characters
    object:
      apiVersion: batch/v1
      kind: CronJob
      metadata: { name: nightly-nightly-nightly-nightly-nightly-nightly-clean }
      spec:
        schedule: "0 3 * * *"
        jobTemplate:
          { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } } } }
    findings:
      - at: /metadata/name
        message: the CronJob sets metadata.name to "nightly-nightly-nightly-nightly-nightly-nightly-clean", which has more than 52 characters
  - name: a Job of 64 characters
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate-migrate-migrate-migrate-migrate-migrate-migrate-database }
      spec:
        template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1.0" }] } }
    findings:
      - at: /metadata/name
        message: the Job sets metadata.name to "migrate-migrate-migrate-migrate-migrate-migrate-migrate-database", which has more than 63 characters
  - name: a role with a slash
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: { name: web/reader }
    findings:
      - at: /metadata/name
        message: the Role sets metadata.name to "web/reader", which is not a URL path segment
  - name: a container and a volume
    pod:
      containers: [{ name: web.app, image: "app:1.0" }]
      volumes: [{ name: tls_certs }]
    findings:
      - at: /containers/0/name
        message: container "web.app" sets name to "web.app", which is not a DNS label
      - at: /volumes/0/name
        message: the pod sets volumes[0].name to "tls_certs", which is not a DNS label
  - name: a pod's references
    pod:
      serviceAccountName: Web
      containers: [{ name: app, image: "app:1.0", envFrom: [{ secretRef: { name: DB } }] }]
    findings:
      - at: /serviceAccountName
        message: the pod sets serviceAccountName to "Web", which is not a DNS subdomain
      - at: /containers/0/envFrom/0/secretRef/name
        message: container "app" sets envFrom[0].secretRef.name to "DB", which is not a DNS subdomain
  - name: a storage class
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: web }
      spec:
        storageClassName: Fast_SSD
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 1Gi } }
    findings:
      - at: /spec/storageClassName
        message: the PersistentVolumeClaim sets spec.storageClassName to "Fast_SSD", which is not a DNS subdomain
  - name: a claim template with a dot
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        volumeClaimTemplates:
          - metadata: { name: data.v2 }
            spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/volumeClaimTemplates/0/metadata/name
        message: the StatefulSet sets spec.volumeClaimTemplates[0].metadata.name to "data.v2", which is not a DNS label
  - name: an APIService is named for its version and group
    object:
      apiVersion: apiregistration.k8s.io/v1
      kind: APIService
      metadata: { name: web }
      spec:
        group: example.com
        version: v1
        groupPriorityMinimum: 100
        versionPriority: 10
    findings:
      - at: /metadata/name
        message: the APIService sets metadata.name to "web", which does not follow from spec
  - name: a provisioner
    object:
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata: { name: web }
      provisioner: example.com/nfs/v4
    findings:
      - at: /provisioner
        message: the StorageClass sets provisioner to "example.com/nfs/v4", which is not a qualified name
  - name: a kind that we do not know
    object:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: Web, namespace: shop }
    findings:
      - at: /metadata/name
        message: the Widget sets metadata.name to "Web", which is not a DNS subdomain
        severity: warning
  - name: a variable that envsubst may yet fill in
    object:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web-$STAGE }
    findings:
      - at: /metadata/name
        message: the ConfigMap sets metadata.name to "web-$STAGE", which is not a DNS subdomain
        severity: warning
