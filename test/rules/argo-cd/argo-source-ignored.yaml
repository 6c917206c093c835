pass:
  - name: only sources
    object: &shop
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop }
      spec: { project: shop, sources: [&web { repoURL: "https://git.example/shop", path: web }] }
  - name: an empty list does not count
    object: { <<: *shop, spec: { source: *web, sources: [] } }
  - name: the hydrator ignores both
    object: { <<: *shop, spec: { source: *web, sources: [*web], sourceHydrator: {} } }
fail:
  - name: a second source was added beside the first
    object:
      <<: *shop
      spec: { project: shop, source: *web, sources: [{ repoURL: "https://git.example/shop", path: worker }] }
    findings: [{ at: /spec/source, message: "the Application has sources, so Argo CD ignores its source" }]
