pass:
  - name: a chart and its version
    object: &shop
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop }
      spec:
        project: shop
        source: &chart { repoURL: &charts "https://charts.example", chart: shop, targetRevision: 2.4.0 }
  - name: a folder
    object: { <<: *shop, spec: { project: shop, source: { repoURL: &git "https://git.example/shop", path: . } } }
  - name: a source that only supplies values, and an ignored one
    object: { <<: *shop, spec: { project: shop, source: {}, sources: [*chart, { repoURL: *git, ref: values }] } }
  - name: the hydrator takes the place of sources
    object: { <<: *shop, spec: { project: shop, sourceHydrator: { drySource: { repoURL: *git, path: shop } } } }
  - name: a patch
    object: { <<: *shop, spec: { source: { targetRevision: staging } } }
fail:
  - name: a chart without a version
    object: { <<: *shop, spec: { project: shop, source: { repoURL: *charts, chart: shop } } }
    findings: [{ at: /spec/source/targetRevision, message: the source has a chart but no targetRevision }]
  - name: no source
    object: { <<: *shop, spec: { project: shop, destination: { name: edge }, sources: [] } }
    findings: [{ at: /spec/source, message: the Application has no source }]
  - name: ref does not do for a single source
    object: { <<: *shop, spec: { project: shop, source: { repoURL: *git, ref: values } } }
    findings: [{ at: /spec/source/path, message: the source has no path or chart }]
  - name: each of several is checked
    object: { <<: *shop, spec: { project: shop, sources: [{ path: shop }, { repoURL: *git }] } }
    findings:
      - { at: /spec/sources/0/repoURL, message: "sources[0] has no repoURL" }
      - { at: /spec/sources/1/path, message: "sources[1] has no path, chart or ref" }
  - name: a template
    object:
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      spec: { template: { spec: { project: shop, source: { repoURL: "{{.url}}" } } } }
    findings: [{ at: /spec/template/spec/source/path, message: the source has no path or chart }]
