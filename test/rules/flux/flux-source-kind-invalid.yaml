pass:
  - name: an OCIRepository in chartRef
    object: &release
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: shop }
      spec: { interval: 10m, chartRef: { kind: OCIRepository, name: shop } }
  - name: a Bucket in sourceRef
    object: { <<: *release, spec: { chart: { spec: { sourceRef: { kind: Bucket, name: charts } } } } }
  - name: an ExternalArtifact in a Kustomization
    object: &apps
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      spec: { sourceRef: { kind: ExternalArtifact, name: apps } }
  - name: a variable
    object: { <<: *apps, spec: { sourceRef: { kind: "${SOURCE_KIND}", name: apps } } }
fail:
  - name: an OCIRepository in sourceRef
    object:
      <<: *release
      spec: { interval: 10m, chart: { spec: { chart: shop, sourceRef: { kind: OCIRepository, name: shop } } } }
    findings:
      - { at: /spec/chart/spec/sourceRef/kind, message: a HelmRelease's sourceRef cannot be of kind "OCIRepository" }
  - name: a HelmRepository in chartRef
    object: { <<: *release, spec: { chartRef: { kind: HelmRepository, name: acme } } }
    findings: [{ at: /spec/chartRef/kind, message: a HelmRelease's chartRef cannot be of kind "HelmRepository" }]
  - name: a HelmRepository in a Kustomization
    object: { <<: *apps, spec: { sourceRef: { kind: HelmRepository, name: acme } } }
    findings: [{ at: /spec/sourceRef/kind, message: a Kustomization's sourceRef cannot be of kind "HelmRepository" }]
