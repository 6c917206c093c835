pass:
  - name: only chartRef
    object: &release
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: { name: shop }
      spec: { interval: 10m, chartRef: { kind: OCIRepository, name: shop } }
  - name: only chart
    object: { <<: *release, spec: { interval: 10m, chart: { spec: { chart: shop } } } }
  - name: a patch
    object: { <<: *release, spec: { values: { replicas: 3 } } }
fail:
  - name: chart was left behind
    object:
      <<: *release
      spec:
        interval: 10m
        chart: { spec: { chart: shop, sourceRef: { kind: HelmRepository, name: acme } } }
        chartRef: { kind: OCIRepository, name: shop }
    findings: [{ at: /spec/chartRef, message: the HelmRelease has both chart and chartRef }]
  - name: neither
    object: { <<: *release, spec: { interval: 10m, values: { replicas: 3 } } }
    findings: [{ at: /spec/chart, message: the HelmRelease has neither chart nor chartRef }]
