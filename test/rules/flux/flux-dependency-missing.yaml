pass:
  - name: the dependency exists
    object: &apps
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: { name: apps, namespace: flux-system }
      spec: { path: ./apps, dependsOn: [{ name: infrastructure }] }
    others:
      - apiVersion: kustomize.toolkit.fluxcd.io/v1
        kind: Kustomization
        metadata: { name: infrastructure, namespace: flux-system }
  - name: the entry names another namespace
    object: &shop
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: shop, namespace: shop }
      spec: { dependsOn: [{ name: redis, namespace: data }] }
    others:
      [&redis { apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: { name: redis, namespace: data } }]
  - name: bootstrapping makes flux-system
    object: { <<: *apps, spec: { dependsOn: [{ name: flux-system }] } }
  - name: the entry holds a variable
    object: { <<: *apps, spec: { dependsOn: [{ name: "infra-${CLUSTER}" }] } }
fail:
  - name: the dependency has another name
    object: *apps
    others:
      - apiVersion: kustomize.toolkit.fluxcd.io/v1
        kind: Kustomization
        metadata: { name: infra, namespace: flux-system }
    findings:
      - at: /spec/dependsOn/0/name
        message: the Kustomization depends on the Kustomization "infrastructure", which was not found in the namespace "flux-system"
  - name: the dependency is in another namespace
    object: { <<: *shop, spec: { dependsOn: [{ name: redis }] } }
    others: [*redis]
    findings:
      - at: /spec/dependsOn/0/name
        message: the HelmRelease depends on the HelmRelease "redis", which is not in the namespace "shop" but in "data"
    fixed: *shop
  - name: a HelmRelease cannot wait for a Kustomization
    object: *shop
    others: [{ <<: *redis, apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization }]
    findings:
      - at: /spec/dependsOn/0/name
        message: the HelmRelease depends on the HelmRelease "redis", which was not found in the namespace "data"
  - name: it is not offered itself
    object: { <<: *shop, metadata: { name: redis, namespace: shop } }
    findings:
      - at: /spec/dependsOn/0/name
        message: the HelmRelease depends on the HelmRelease "redis", which was not found in the namespace "data"
