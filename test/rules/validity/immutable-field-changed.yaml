# The server's own verdicts are in test/validity/updates/. These cases hold the wording, the deployers and the unknowns.
pass:
  - name: a binding gets another subject
    previous: &binding
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: reader }
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: reader }
      subjects: [{ kind: ServiceAccount, name: web }]
  - name: Flux forces the update
    previous: *binding
    object: &rebound
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: writer }
    delivery: { applied: server-side, isForced: true }
  - name: an annotation has Flux force it
    previous: *binding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web, annotations: { kustomize.toolkit.fluxcd.io/force: "Enabled" } }
      roleRef: { kind: Role, name: writer }
    delivery: { applied: server-side }
  - name: Flux only creates it
    previous: *binding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web, annotations: { kustomize.toolkit.fluxcd.io/ssa: "IfNotPresent" } }
      roleRef: { kind: Role, name: writer }
    delivery: { applied: server-side }
  - name: Argo CD replaces it by force
    previous: *binding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web, annotations: { argocd.argoproj.io/sync-options: "Force=true,Replace=true" } }
      roleRef: { kind: Role, name: writer }
    delivery: { application: {}, applied: client-side }
  - name: Argo CD heeds the options of the cluster's object, though the change takes them away
    previous:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web, annotations: { argocd.argoproj.io/sync-options: "Force=true,Replace=true" } }
      roleRef: { kind: Role, name: reader }
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: writer }
    delivery: { application: {}, applied: server-side }
  - name: the Application replaces it, and its own force ends in a line break
    previous: *binding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web, annotations: { argocd.argoproj.io/sync-options: "Force=true\n" } }
      roleRef: { kind: Role, name: writer }
    delivery: { application: {}, applied: whole }
  - name: it is a hook of Argo CD
    previous: *binding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web, annotations: { argocd.argoproj.io/hook: "PreSync" } }
      roleRef: { kind: Role, name: writer }
    delivery: { application: {}, applied: client-side }
  - name: it is a hook of Helm
    previous: *binding
    object: &hook
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web, annotations: { helm.sh/hook: "pre-upgrade" } }
      roleRef: { kind: Role, name: writer }
    delivery: { isFromChart: true }
  - name: its name is generated
    previous:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { generateName: web- }
      roleRef: { kind: Role, name: reader }
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { generateName: web- }
      roleRef: { kind: Role, name: writer }
  - name: a chart names its Job after the release's revision
    previous: &first
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate-1 }
      spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:1" }] } } }
    object: &second
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate-1 }
      spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "app:2" }] } } }
    delivery: { isFromChart: true }
  - name: a variable may stand for the old value
    previous: *binding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web }
      roleRef: { kind: Role, name: "${ROLE}" }
  - name: a size is a variable
    previous:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: "1Gi" } } }
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: "${SIZE}Gi" } } }
  - name: SOPS has encrypted a value anew
    previous:
      apiVersion: v1
      kind: Secret
      metadata: { name: db }
      immutable: true
      stringData: { password: "ENC[AES256_GCM,data:YQ==]" }
    object:
      apiVersion: v1
      kind: Secret
      metadata: { name: db }
      immutable: true
      stringData: { password: "ENC[AES256_GCM,data:Yg==]" }
  - name: a client-side apply clears the default strategy
    previous: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: app }] } }
    object: &recreated
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: app }] } }
        strategy: { type: Recreate }
    delivery: { application: {}, applied: client-side }
  - name: a replacement leaves no default strategy
    previous: &set
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: app }] } }
    object: &manual
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: app }] } }
        updateStrategy: { type: OnDelete }
    delivery: { applied: whole }
  - name: the cluster has given a claim its class and volume
    previous: &bound
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
        managedFields:
          - manager: kustomize-controller
            operation: Apply
            fieldsV1: { "f:spec": { "f:accessModes": {}, "f:resources": { "f:requests": { "f:storage": {} } } } }
          - { manager: kube-controller-manager, operation: Update, fieldsV1: { "f:spec": { "f:volumeName": {} } } }
      spec:
        {
          accessModes: [ReadWriteOnce],
          storageClassName: standard,
          volumeName: pvc-1,
          resources: { requests: { storage: "1Gi" } },
        }
      status: { phase: Bound, capacity: { storage: 1Gi } }
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: "1Gi" } } }
    delivery: { isPreviousLive: true }
  - name: a claim names the default class
    previous: &claim
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: "1Gi" } } }
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], storageClassName: standard, resources: { requests: { storage: "1Gi" } } }
    others:
      &classes [
        {
          apiVersion: storage.k8s.io/v1,
          kind: StorageClass,
          metadata: { name: standard, annotations: { storageclass.kubernetes.io/is-default-class: "true" } },
        },
      ]
fail:
  - name: a binding gets another role
    previous: *binding
    object: *rebound
    findings:
      - at: /roleRef/name
        message: the RoleBinding changes roleRef.name from "reader" to "writer", but roleRef is immutable
  - name: Argo CD replaces it without force
    previous: *binding
    object:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: web, annotations: { argocd.argoproj.io/sync-options: "Replace=true" } }
      roleRef: { kind: Role, name: writer }
    delivery: { application: {}, applied: client-side }
    findings:
      - at: /roleRef/name
        message: the RoleBinding changes roleRef.name from "reader" to "writer", but roleRef is immutable
  - name: Flux takes no notice of Helm's annotation
    previous: *binding
    object: *hook
    delivery: { applied: server-side }
    findings:
      - at: /roleRef/name
        message: the RoleBinding changes roleRef.name from "reader" to "writer", but roleRef is immutable
  - name: Argo CD may leave the field as it is
    previous: *binding
    object: *rebound
    delivery: { application: {}, applied: client-side, keepsLiveFields: true }
    findings:
      - at: /roleRef/name
        message: the RoleBinding changes roleRef.name from "reader" to "writer", but roleRef is immutable
        severity: warning
  - name: the old value may have come from a Secret
    previous: *binding
    object: *rebound
    delivery: { holdsSecrets: true }
    findings:
      - at: /roleRef/name
        message: the RoleBinding changes roleRef.name to "writer", but roleRef is immutable
  - name: a selector changes
    previous: *web
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: shop } }
        template: { metadata: { labels: { app: shop } }, spec: { containers: [{ name: app, image: app }] } }
    findings:
      - at: /spec/selector/matchLabels/app
        message: the Deployment changes spec.selector.matchLabels.app from "web" to "shop", but spec.selector is immutable
  - name: a claim template grows
    previous:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: app }] } }
        volumeClaimTemplates: [{ metadata: { name: data }, spec: { resources: { requests: { storage: 1Gi } } } }]
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: app }] } }
        volumeClaimTemplates: [{ metadata: { name: data }, spec: { resources: { requests: { storage: 2Gi } } } }]
    findings:
      - at: /spec/volumeClaimTemplates/0/spec/resources/requests/storage
        message: the StatefulSet changes spec.volumeClaimTemplates[0].spec.resources.requests.storage from "1Gi" to "2Gi", but spec.volumeClaimTemplates is immutable
  - name: under Argo CD, the revision of a release is always 1
    previous: *first
    object: *second
    delivery: { application: {}, applied: client-side, isFromChart: true }
    findings:
      - at: /spec/template/spec/containers/0/image
        message: container "app" changes image from "app:1" to "app:2", but spec.template is immutable
  - name: the text around a variable changes
    previous:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate }
      spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "${HOST}/app:1" }] } } }
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate }
      spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: "${HOST}/app:2" }] } } }
    findings:
      - at: /spec/template/spec/containers/0/image
        message: container "app" changes image from "${HOST}/app:1" to "${HOST}/app:2", but spec.template is immutable
  - name: the default strategy stays
    previous: *web
    object: *recreated
    findings:
      - at: /spec/strategy/type
        message: the Deployment sets spec.strategy.type to "Recreate", which cannot go with the default rollingUpdate that stays in the cluster's object
  - name: Helm may apply on the client's side
    previous: *web
    object: *recreated
    delivery: { isFromChart: true }
    findings:
      - at: /spec/strategy/type
        message: the Deployment sets spec.strategy.type to "Recreate", which cannot go with the default rollingUpdate that stays in the cluster's object
        severity: warning
  - name: a client-side apply leaves a StatefulSet's default strategy
    previous: *set
    object: *manual
    delivery: { application: {}, applied: client-side }
    findings:
      - at: /spec/updateStrategy/type
        message: the StatefulSet sets spec.updateStrategy.type to "OnDelete", which cannot go with the default rollingUpdate that stays in the cluster's object
  - name: neither of a Secret's values is shown
    previous: &secret
      apiVersion: v1
      kind: Secret
      metadata: { name: db }
      immutable: true
      stringData: { password: "first" }
    object: &rotated
      apiVersion: v1
      kind: Secret
      metadata: { name: db }
      immutable: true
      stringData: { password: "second" }
    findings:
      - at: /stringData/password
        message: the Secret changes stringData.password, but it is marked as immutable
  - name: a chart may look its password up
    previous: *secret
    object: *rotated
    delivery: { isFromChart: true }
    findings:
      - at: /stringData/password
        message: the Secret changes stringData.password, but it is marked as immutable
        severity: warning
  - name: Helm may leave a chart's CRD as it is
    previous:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec:
        {
          group: example.com,
          scope: Namespaced,
          names: { plural: widgets, kind: Widget },
          versions: [{ name: v1, storage: true }],
        }
    object:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec:
        {
          group: example.com,
          scope: Cluster,
          names: { plural: widgets, kind: Widget },
          versions: [{ name: v1, storage: true }],
        }
    delivery: { isFromChart: true }
    findings:
      - at: /spec/scope
        message: the CustomResourceDefinition changes spec.scope from "Namespaced" to "Cluster", but the field is immutable
        severity: warning
  - name: a claim names another class than the cluster's object has
    previous: *bound
    object: &fast
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], storageClassName: fast, resources: { requests: { storage: "1Gi" } } }
    delivery: { isPreviousLive: true }
    findings:
      - at: /spec/storageClassName
        message: the PersistentVolumeClaim changes spec.storageClassName from "standard" to "fast", but that part of a claim is immutable
  - name: a claim names another class than the default
    previous: *claim
    object: *fast
    others: *classes
    findings:
      - at: /spec/storageClassName
        message: the PersistentVolumeClaim sets spec.storageClassName to "fast", but it has got the default class "standard"
        severity: warning
  - name: before 1.33, a StatefulSet's history limit is immutable
    previous: *set
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: app }] } }
        revisionHistoryLimit: 3
    settings: { kubernetesVersion: "1.30" }
    findings:
      - at: /spec/revisionHistoryLimit
        message: the StatefulSet changes spec.revisionHistoryLimit from 10 to 3, but the field is immutable
