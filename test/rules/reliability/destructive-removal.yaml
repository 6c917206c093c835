fail:
  - name: Flux prunes a claim
    object: &claim
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
    delivery: &pruned
      removal:
        deployers:
          - &pruning
            old: &apps { kind: Kustomization, metadata: { name: apps }, spec: { prune: true } }
            new: *apps
    findings:
      - &byFlux
        at: /metadata/name
        message: the change removes "data", so Flux deletes the PersistentVolumeClaim and, unless its volume is retained, its data
  - name: the same change turns pruning on
    object: *claim
    delivery:
      removal:
        deployers:
          [{ old: &unpruned { kind: Kustomization, metadata: { name: apps }, spec: { prune: false } }, new: *apps }]
    findings: [*byFlux]
  - name: a Kustomization goes, and takes its Namespace along
    object: &namespace { apiVersion: v1, kind: Namespace, metadata: { name: shop } }
    delivery: { removal: { deployers: [{ old: *apps }, *pruning] } }
    findings:
      - &withKustomization
        at: /metadata/name
        message: the change removes the Kustomization "apps", so Flux deletes the Namespace and all that is in it
  - name: a Kustomization that does not prune has a deletion policy that deletes
    object: *namespace
    delivery:
      removal:
        {
          deployers:
            [
              {
                old: { kind: Kustomization, metadata: { name: apps }, spec: { prune: false, deletionPolicy: Delete } },
              },
            ],
        }
    findings: [*withKustomization]
  - name: a release with a CRD among its templates is uninstalled
    object:
      &crd {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: widgets.example.com },
      }
    delivery:
      { removal: { deployers: [{ old: &release { kind: HelmRelease, metadata: { name: operator } } }, *pruning] } }
    findings:
      - at: /metadata/name
        message: the change removes the HelmRelease "operator", so Helm deletes the CustomResourceDefinition and every object of its kind
  - name: a chart no longer makes a volume
    object:
      {
        apiVersion: v1,
        kind: PersistentVolume,
        metadata: { name: disk },
        spec: { persistentVolumeReclaimPolicy: Delete },
      }
    delivery: &upgraded { removal: { deployers: [] } }
    findings:
      - { at: /metadata/name, message: 'the change removes "disk", so Helm deletes the PersistentVolume and its data' }
  - name: a StatefulSet deletes its claims with itself
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: db }
      spec:
        {
          persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete },
          volumeClaimTemplates: [{ metadata: { name: data } }],
        }
    delivery: *pruned
    findings:
      - { at: /metadata/name, message: 'the change removes "db", so Flux deletes the StatefulSet and its claims' }
  - name: Argo CD prunes a Namespace that is only marked against deletion
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, annotations: { argocd.argoproj.io/sync-options: Delete=false } }
    delivery: &synced
      removal:
        deployers:
          - old:
              &shop {
                kind: Application,
                metadata: { name: shop },
                spec: { syncPolicy: { automated: { prune: true } } },
              }
            new: *shop
    findings:
      - {
          at: /metadata/name,
          message: 'the change removes "shop", so Argo CD deletes the Namespace and all that is in it',
        }
  - name: the first value of a sync option counts
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, annotations: { argocd.argoproj.io/sync-options: "Prune=true,Prune=false" } }
    delivery: *synced
    findings:
      - at: /metadata/name
        message: the change removes "shop", so Argo CD deletes the Namespace and all that is in it
  - name: an Application with the finalizer goes
    object: *namespace
    delivery: &cascading
      removal:
        deployers:
          - old:
              &finalized {
                kind: Application,
                metadata: { name: shop, finalizers: [resources-finalizer.argocd.argoproj.io/background] },
              }
    findings:
      - &withApplication
        at: /metadata/name
        message: the change removes the Application "shop", so Argo CD deletes the Namespace and all that is in it
  - name: an ApplicationSet no longer makes an Application
    object: *namespace
    delivery:
      removal:
        {
          deployers:
            [{ old: *finalized }, { old: &set { kind: ApplicationSet, metadata: { name: shops } }, new: *set }],
        }
    findings: [*withApplication]
pass:
  - name: the claim is marked to be kept
    object:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data, annotations: { kustomize.toolkit.fluxcd.io/prune: disabled } }
    delivery: *pruned
  - name: a label marks it, in capitals
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, labels: { kustomize.toolkit.fluxcd.io/prune: Disabled } }
    delivery: *pruned
  - name: nothing takes it away
    object: *claim
  - name: pruning is off
    object: *claim
    delivery: { removal: { deployers: [{ old: *apps, new: *unpruned }] } }
  - name: a release is left behind by a Kustomization that does not prune
    object: *claim
    delivery: { removal: { deployers: [{ old: *release }, { old: *unpruned, new: *unpruned }] } }
  - name: a release is marked to be kept
    object: *claim
    delivery:
      removal:
        deployers:
          - old:
              {
                kind: HelmRelease,
                metadata: { name: db, annotations: { kustomize.toolkit.fluxcd.io/prune: disabled } },
              }
          - *pruning
  - name: a Kustomization orphans its objects
    object: *claim
    delivery:
      removal: { deployers: [{ old: { kind: Kustomization, spec: { prune: true, deletionPolicy: Orphan } } }] }
  - name: a suspended Kustomization deletes nothing as it goes
    object: *claim
    delivery: { removal: { deployers: [{ old: { kind: Kustomization, spec: { prune: true, suspend: true } } }] } }
  - name: Helm keeps it
    object: &kept
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data, annotations: { helm.sh/resource-policy: keep } }
    delivery: *upgraded
  - name: Helm never deletes what lies in the folder crds
    object: *crd
    delivery: { isChartCrd: true, removal: { deployers: [{ old: *release }] } }
  - name: a hook is no part of a release
    object:
      {
        apiVersion: v1,
        kind: PersistentVolumeClaim,
        metadata: { name: scratch, annotations: { helm.sh/hook: pre-install } },
      }
    delivery: *upgraded
  - name: a StatefulSet leaves its claims
    object:
      {
        apiVersion: apps/v1,
        kind: StatefulSet,
        metadata: { name: db },
        spec: { volumeClaimTemplates: [{ metadata: { name: data } }] },
      }
    delivery: *pruned
  - name: an Application prunes only by hand
    object: *claim
    delivery:
      { removal: { deployers: [{ old: *shop, new: { kind: Application, spec: { syncPolicy: { automated: {} } } } }] } }
  - name: the object asks Argo CD for a confirmation
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, annotations: { argocd.argoproj.io/sync-options: "Validate=false, Prune=confirm" } }
    delivery: *synced
  - name: sync options stand on lines of their own
    object:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop, annotations: { argocd.argoproj.io/sync-options: "Validate=false,\nPrune=false\n" } }
    delivery: *synced
  - name: an Application without the finalizer leaves its objects
    object: *claim
    delivery: { removal: { deployers: [{ old: *shop }] } }
  - name: an Application leaves its CRDs
    object: *crd
    delivery: *cascading
  - name: an Application leaves what Helm would keep
    object: *kept
    delivery: *cascading
  - name: an ApplicationSet deletes no Application
    object: *claim
    delivery:
      removal:
        deployers:
          [
            { old: *finalized },
            { old: *set, new: { kind: ApplicationSet, spec: { syncPolicy: { applicationsSync: create-update } } } },
          ]
