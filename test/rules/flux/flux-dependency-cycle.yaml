pass:
  - name: a chain
    object: &apps
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: { name: apps, namespace: flux-system }
      spec: { path: ./apps, dependsOn: [{ name: infra }] }
    others:
      - &infra
        apiVersion: kustomize.toolkit.fluxcd.io/v1
        kind: Kustomization
        metadata: { name: infra, namespace: flux-system }
        spec: { path: ./infra }
  - name: two paths to one dependency
    object: { <<: *apps, spec: { dependsOn: [{ name: infra }, { name: crds }] } }
    others:
      - &needsCrds { <<: *infra, spec: { dependsOn: [{ name: crds }] } }
      - &crds { <<: *infra, metadata: { name: crds, namespace: flux-system } }
  - name: it only leads to a cycle
    object: *apps
    others: [*needsCrds, { <<: *crds, spec: { dependsOn: [{ name: infra }] } }]
  - name: the way back leads to another namespace
    object: *apps
    others: [{ <<: *infra, spec: { dependsOn: [{ name: apps, namespace: shop }] } }]
  - name: the way back is of another kind
    object: *apps
    others:
      - {
          <<: *infra,
          apiVersion: helm.toolkit.fluxcd.io/v2,
          kind: HelmRelease,
          spec: &back { dependsOn: [{ name: apps }] },
        }
  - name: readyExpr need not wait for readiness
    object: *apps
    others: [{ <<: *infra, spec: { dependsOn: [{ name: apps, readyExpr: dep.metadata.generation > 0 }] } }]
  - name: an object without a namespace is not taken for its namesake
    object: { <<: *apps, metadata: { name: apps }, spec: { dependsOn: [{ name: apps, namespace: shared }] } }
fail:
  - name: two wait for each other
    object: *apps
    others:
      - &needsApps
        apiVersion: kustomize.toolkit.fluxcd.io/v1
        kind: Kustomization
        metadata: { name: infra, namespace: flux-system }
        spec: { path: ./infra, dependsOn: [{ name: apps }] }
    findings:
      - &pair
        at: /spec/dependsOn/0/name
        message: "the Kustomization is on a dependsOn cycle: flux-system/apps -> flux-system/infra -> flux-system/apps"
  - name: it waits for itself
    object: { <<: *apps, spec: *back }
    findings: [{ at: /spec/dependsOn/0/name, message: the Kustomization depends on itself }]
  - name: three releases across namespaces, and an entry that is not on the cycle
    object: &release
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: web, namespace: shop }
      spec: { dependsOn: [{ name: cache }, { name: db, namespace: data }] }
    others:
      - { <<: *release, metadata: { name: cache, namespace: shop }, spec: {} }
      - { <<: *release, metadata: { name: db, namespace: data }, spec: { dependsOn: [{ name: backup }] } }
      - {
          <<: *release,
          metadata: { name: backup, namespace: data },
          spec: { dependsOn: [{ name: web, namespace: shop }] },
        }
    findings:
      - at: /spec/dependsOn/1/name
        message: "the HelmRelease is on a dependsOn cycle: shop/web -> data/db -> data/backup -> shop/web"
  - name: none has a namespace
    object: { <<: *apps, metadata: { name: apps } }
    others: [{ <<: *needsApps, metadata: { name: infra } }]
    findings: [{ <<: *pair, message: "the Kustomization is on a dependsOn cycle: apps -> infra -> apps" }]
  - name: a member has several versions
    filesOnly: true
    object: *apps
    others: [*infra, *needsApps]
    findings: [{ <<: *pair, severity: warning }]
